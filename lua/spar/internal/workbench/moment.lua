-- Writes a test that sets up the fight as it stands, and goes on as that would.
local agents = require "spar.internal.snapshot.agents"
local core = require "spar.internal.core"
local graph = require "spar.internal.workbench.graph"
local imports = require "spar.internal.workbench.imports"
local literal = require "spar.internal.workbench.literal"
local stage = require "spar.internal.scenario.stage"
local surroundings = require "spar.internal.snapshot.surroundings"

local moment = {}

local world = core.world
local AGENTS_MOST = 500

local FILE = [[
-- A moment from a fight, at tick %d. These things are left out:
%s
local spar = require "spar"
local expect = require "spar.expect"
local snapshot = require "spar.snapshot"

%s

local function fill(target, contents)
  for key, value in pairs(contents) do
    target[key] = value
  end
  return target
end

spar.test {
  %s
  seed = %d, -- with `seeds = 100` in its place, chance decides afresh how the fight goes on
  script = function(world)
    -- The times below are ticks, so the clock first catches up with the fight's.
    world:step(%d)
    local agents = {}
    %s

    world:step()
    -- Wait for as long as the matter takes, and say what should have happened.
    %s
  end,
}
]]

---Of too many, those nearest to `centre`.
---@param centre spar.Agent?
---@return table<spar.Agent, true>
local function cast(centre)
  local living, chosen = world:agents(), {}
  centre = centre or living[1]
  table.sort(living, function(a, b)
    return a:distance_to(centre) < b:distance_to(centre)
  end)
  for index = 1, math.min(#living, AGENTS_MOST) do
    chosen[living[index]] = true
  end
  return chosen
end

---Whoever is referred to gets a place too, even if dead, and that goes for whom the dead remember.
---@param chosen table<spar.Agent, true>
---@return table<spar.Agent|spar.World, table>
local function describe_all(chosen)
  local descriptions = { [world] = surroundings.describe() }
  for agent in pairs(chosen) do
    graph.survey(agent, "")
  end
  graph.survey(descriptions[world], "world")
  for _, agent in ipairs(graph.agents) do
    if chosen[agent] or not agent.alive then
      descriptions[agent] = agents.describe(agent, agent.alive)
      graph.survey(descriptions[agent], graph.written(agent))
    end
  end
  table.sort(graph.agents, function(a, b)
    return a.id < b.id
  end)
  return descriptions
end

---@param subject spar.Agent|spar.World
---@param description table
---@param parts string[]
---@param lines string[]
local function write_restoring(subject, description, parts, lines)
  local first = #lines + 1
  for _, part in ipairs(parts) do
    local words = description[part] ~= nil and graph.written(description[part])
    lines[#lines + 1] = words and words ~= "{}" and ("  %s = %s,"):format(part, words) or nil
  end
  if lines[first] then
    table.insert(lines, first, ("snapshot.restore(%s, {"):format(graph.written(subject)))
    lines[#lines + 1] = "})"
  end
end

---@param chosen table<spar.Agent, true>
---@return string[]
local function script_lines(chosen)
  local descriptions, lines, written = describe_all(chosen), {}, graph.written
  for _, door in ipairs(core.doors()) do
    if door.zone and #core.areas(door.zone) > 0 then
      lines[#lines + 1] = ("world:set_solid(%s, %s)"):format(written(door.zone), door.solid)
    end
  end
  for _, agent in ipairs(graph.agents) do
    local place = agents.place_of(agent, not chosen[agent])
    lines[#lines + 1] = ("%s = snapshot.spawn(%s, %s)"):format(written(agent), written(agent.robot), written(place))
  end
  for _, line in ipairs(graph.preamble()) do
    lines[#lines + 1] = line
  end
  for _, agent in ipairs(graph.agents) do
    write_restoring(agent, descriptions[agent] or {}, agents.PARTS, lines)
  end
  write_restoring(world, descriptions[world], surroundings.PARTS, lines)
  return lines
end

---@return string
local function stage_fields()
  local own = stage.record.values
  local owner = not own.map and own.scenario or own
  local lines = { ("name = %s,"):format(graph.written(("%s at %.2f s"):format(own.name, world.time))) }
  lines[2] = ("seconds = %d,"):format(math.ceil(world.time) + 60)
  local fields = { map = stage.laid_rows or owner.map, walls = owner.walls, params = core.raw_copy(stage.params) }
  for name, value in pairs(fields) do
    local words = literal.of(value, imports.name_or_nil, 8)
    lines[#lines + 1] = words ~= "{}" and ("%s = %s,"):format(name, words) or nil
  end
  imports.needs_neighbours = imports.needs_neighbours or stage.has_map_beside()
  return table.concat(lines, "\n  ")
end

---@param others string one to a line
---@return string comment
local function omissions(others)
  local list = { "the scenario's script and metrics, the player's input, and the variables of modules" }
  local beyond = #world:agents() - AGENTS_MOST
  list[#list + 1] = beyond > 0 and ("the %d agents who were furthest away"):format(beyond) or nil
  for line in others:gmatch "[^\n]+" do
    list[#list + 1] = line
  end
  table.move(imports.left_out, 1, #imports.left_out, #list + 1, list)
  table.move(graph.left_out, 1, #graph.left_out, #list + 1, list)
  for index, line in ipairs(list) do
    list[index] = "--   " .. line:gsub("%c", " ")
  end
  return table.concat(list, "\n")
end

---@param selected spar.Agent?
---@param others string what else is left out, one to a line
---@return string text
---@return boolean? is_beside it belongs beside the scenario, and not in tests/
function moment.test_file(selected, others)
  local lines, head = script_lines(cast(selected)), stage_fields()
  local subject = selected and selected.alive and selected or graph.agents[1]
  local example = subject and ("expect.equal(%s.team, %s)"):format(graph.written(subject), graph.written(subject.team))
  local text = FILE:format(
    world.tick,
    omissions(others),
    table.concat(imports.lines, "\n"),
    head,
    world.seed,
    world.tick,
    table.concat(lines, "\n    "),
    example or "expect.equal(#world:agents(), 0)"
  )
  return text, imports.needs_neighbours
end

return moment
