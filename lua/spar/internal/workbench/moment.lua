-- Writes a test that sets up the fight as it stands.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local imports = require "spar.internal.workbench.imports"
local literal = require "spar.internal.workbench.literal"
local memories = require "spar.internal.workbench.memories"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"

local moment = {}

local world = core.world
local AGENTS_MOST = 500

local FILE = [[
-- A moment from a fight with seed %d, at tick %d. It lacks orders to walk, shots in flight, the scenario's own script,
-- and any functions or objects in `memory`.
local spar = require "spar"
local expect = require "spar.expect"

%s

local function fill(target, contents)
  for key, value in pairs(contents) do
    target[key] = value
  end
end

spar.test {
  %s
  script = function(world)
    -- Memories may hold times, so the clock first catches up with the fight's.
    world:step(%d)
    local agents = {}
    %s

    world:step()
    -- Wait for as long as the matter takes, and say what should have happened.
    %s
  end,
}
]]

---@param number number
---@return number
local function rounded(number)
  return math.floor(number * 1e4 + 0.5) / 1e4
end

---@param value any
---@return string?
local function refer_to(value)
  if getmetatable(value) == "agent" then
    return ("agents[%d]"):format(value.id)
  end
  return values.record_of(value) and imports.name(value)
end

---@type table<spar.Agent, true> those that the test spawns
local present = {}

---@param value any
---@return string?
local function refer_to_kept(value)
  return (present[value] or values.record_of(value)) and refer_to(value) or nil
end

---@param value any
---@return string?
local function written(value)
  return literal.of(value, refer_to, 8)
end

---A table's literal, from names and values in turn. Those that are nil or false are left out.
---@return string
local function fields(...)
  local list, parts = table.pack(...), {}
  for index = 1, list.n, 2 do
    parts[#parts + 1] = list[index + 1] and list[index] .. " = " .. written(list[index + 1]) or nil
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param kind string
---@return table[]
local function all_of(kind)
  local found = {}
  for _, record in ipairs(definitions.all) do
    found[#found + 1] = record.kind == kind and record.definition or nil
  end
  return found
end

---In id order. Of too many, those nearest to `centre`.
---@param centre spar.Agent?
---@return spar.Agent[]
local function cast(centre)
  local agents = world:agents()
  centre = centre or agents[1]
  table.sort(agents, function(a, b)
    return a:distance_to(centre) < b:distance_to(centre)
  end)
  agents = table.move(agents, 1, math.min(#agents, AGENTS_MOST), 1, {})
  table.sort(agents, function(a, b)
    return a.id < b.id
  end)
  return agents
end

---The test's agent has another id, and so would draw other offsets from the robot's variety.
---@param agent spar.Agent
---@return table<string, number>?
local function own_traits(agent)
  local traits = values.copy(core.metatable(agent.personality).overrides or {})
  for name, value in pairs(agent.personality) do
    traits[name] = agent.robot.variety[name] and value or traits[name]
  end
  return next(traits) and traits
end

---@param agent spar.Agent
---@param say fun(format: string, ...: any)
local function write_body(agent, say)
  local me, own = refer_to(agent), core.metatable(agent.personality)
  local x, y, facing = rounded(agent.x), rounded(agent.y), rounded(agent.facing)
  local place = fields("x", x, "y", y, "team", agent.team, "facing", facing, "personality", own_traits(agent))
  say("%s = world:spawn(%s, %s)", me, written(agent.robot), place)
  for name in pairs(values.merge(values.copy(agent.robot.quirks), agent.quirks)) do
    if agent.quirks[name] ~= agent.robot.quirks[name] then
      say("%s.quirks[%s] = %s", me, written(name), written(agent.quirks[name]))
    end
  end
  for overlay, ends in pairs(own.worn or {}) do
    say(
      "%s:add_overlay(%s%s)",
      me,
      written(overlay),
      ends < math.huge and ", " .. rounded((ends - world.tick) / 60) or ""
    )
  end
  if own.worn then
    say("%s:heal(math.huge)", me)
  end
  local lost = agent.full_health - agent.health
  if lost > 0 then
    say("%s:damage(%s)", me, written(lost))
  end
  for _, pathogen in ipairs(all_of "pathogen") do
    if agent:level(pathogen) > 0 then
      say("%s:expose(%s, %s)", me, written(pathogen), written(rounded(agent:level(pathogen))))
    end
  end
  for name, view in pairs(core.metatable(agent.traits).views) do
    local written_to = core.metatable(view).overrides
    if next(written_to) then
      say("%s.traits[%s] = %s", me, written(name), written(written_to))
    end
  end
end

---@param agents spar.Agent[]
---@return string[]
local function memory_lines(agents)
  local owners = { { name = "world", memory = world.memory } }
  for index, agent in ipairs(agents) do
    owners[index + 1] = { name = refer_to(agent), memory = agent.memory }
  end
  return memories.lines(owners, refer_to_kept)
end

---Whether the hazard is only where its source's running attack lies.
---@param hazard spar.HazardFacts
---@return boolean?
local function is_tied(hazard)
  return hazard.action.hit.at and hazard.source and hazard.source.action == hazard.action
end

---@param agent spar.Agent
---@return spar.Point?
local function spot_of(agent)
  local spot, action = agent.aimed_at, agent.action
  local matters = action and action.hit and (action.hit.at or action.hit.projectile and action.walk)
  return matters and spot and { x = rounded(spot.x), y = rounded(spot.y) } or nil
end

---@param agents spar.Agent[]
---@param say fun(format: string, ...: any)
local function write_relations(agents, say)
  local envoys = {}
  for _, agent in ipairs(agents) do
    if agent.team then
      envoys[agent.team] = agent
    end
  end
  for team, envoy in pairs(envoys) do
    for other_team, other in pairs(envoys) do
      if team < other_team and envoy:relation_to(other) ~= "enemy" then
        say("world:set_relation(%s, %s, %s)", written(team), written(other_team), written(envoy:relation_to(other)))
      end
    end
  end
end

---@param agent spar.Agent
---@param say fun(format: string, ...: any)
local function write_meters_and_hearing(agent, say)
  local levels, heard = {}, agent.heard
  for name in pairs(agent.robot.meters or {}) do
    levels[name] = rounded(agent:meter(name))
  end
  if next(levels) then
    say("%s:resume %s", refer_to(agent), fields("meters", levels))
  end
  if heard then
    say("%s.heard = %s", refer_to(agent), literal.of(heard, refer_to_kept, 4))
  end
end

---@param say fun(format: string, ...: any)
local function write_hazards(say)
  for _, hazard in ipairs(world:hazards()) do
    local x, y, facing, source = rounded(hazard.x), rounded(hazard.y), rounded(hazard.facing), hazard.source
    if not is_tied(hazard) then
      local place =
        fields("x", x, "y", y, "facing", facing, "source", present[source] and source, "age", rounded(hazard.age))
      say("world:hazard(%s, %s)", written(hazard.action), place)
    end
  end
end

---@param agent spar.Agent
---@param say fun(format: string, ...: any)
local function write_doings(agent, say)
  local me, action, cooldowns = refer_to(agent), agent.action, {}
  local target = agent.target and present[agent.target] and agent.target
  for _, other in ipairs(all_of "action") do
    cooldowns[other] = other ~= action and agent:cooldown(other) > 0 and rounded(agent:cooldown(other)) or nil
  end
  if target then
    say("%s.target = %s", me, written(target))
  end
  for _, pathogen in ipairs(all_of "pathogen") do
    local payload = literal.of(agent:payload(pathogen), refer_to_kept, 4)
    if payload and payload ~= "nil" then
      say("%s:set_payload(%s, %s)", me, written(pathogen), payload)
    end
  end
  if agent.state then
    say("%s.state = %s", me, written(agent.state))
  end
  local left, cooling = rounded(agent.time_left), next(cooldowns) and cooldowns
  if action then
    say(
      "%s:resume %s",
      me,
      fields("action", action, "target", target, "time_left", left, "cooldowns", cooling, "at", spot_of(agent))
    )
  elseif left > 0 or cooling then
    say("%s:resume %s", me, fields("stunned", left > 0 and left, "cooldowns", cooling))
  end
end

---@return string
local function stage_fields()
  local own = stage.record.values
  local lines = { ("name = %s,"):format(written(("%s at %.2f s"):format(own.name, world.time))) }
  lines[2] = ("seconds = %d,"):format(math.ceil(world.time) + 60)
  for _, field in ipairs { "map", "walls", "params" } do
    local value = field == "map" and stage.laid_rows
      or field == "params" and next(stage.params) and stage.params
      or field ~= "params" and own[field]
    lines[#lines + 1] = value and ("%s = %s,"):format(field, written(value)) or nil
  end
  imports.needs_neighbours = imports.needs_neighbours or stage.has_map_beside()
  return table.concat(lines, "\n  ")
end

---@param selected spar.Agent?
---@return string text
---@return boolean? is_beside it belongs beside the scenario, and not in tests/
function moment.test_file(selected)
  local agents, lines = cast(selected), {}
  local function say(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  for _, door in ipairs(core.doors()) do
    if #core.areas(door.zone) > 0 then
      say("world:set_solid(%s, %s)", written(door.zone), door.solid)
    end
  end
  for _, agent in ipairs(agents) do
    present[agent] = true
    write_body(agent, say)
  end
  write_relations(agents, say)
  for _, agent in ipairs(agents) do
    write_doings(agent, say)
    write_meters_and_hearing(agent, say)
  end
  write_hazards(say)
  for _, line in ipairs(memory_lines(agents)) do
    say("%s", line)
  end
  for _, emitter in ipairs(core.emitters()) do
    local pathogen = written(emitter.pathogen)
    emitter.pathogen = nil
    say("world:emitter(%s, %s)", pathogen, written(emitter))
  end
  local subject, head = selected or agents[1], stage_fields()
  local example = subject and ("expect.equal(%s.team, %s)"):format(refer_to(subject), written(subject.team))
  local text = FILE:format(
    world.seed,
    world.tick,
    table.concat(imports.lines, "\n"),
    head,
    world.tick,
    table.concat(lines, "\n    "),
    example or "expect.equal(#world:agents(), 0)"
  )
  return text, imports.needs_neighbours
end

return moment
