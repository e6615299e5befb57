-- A whole world or one agent as bytes, and back again. docs/reference/formats/saves.md has the format.
local agents = require "spar.internal.snapshot.agents"
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local finding = require "spar.internal.snapshot.finding"
local modules = require "spar.internal.loader.modules"
local naming = require "spar.internal.snapshot.naming"
local patching = require "spar.internal.snapshot.patching"
local personality = require "spar.internal.agent.personality"
local stage = require "spar.internal.scenario.stage"
local surroundings = require "spar.internal.snapshot.surroundings"

local saves = {}

local world = core.world

-- Of the library's notes in an agent's memory, these go by its own clock and concern nobody else.
local TRAVELLING_NOTES = { ["spar.controls"] = true, ["spar.is_played"] = true }
-- The parts of a description that mean nothing without the rest of the world.
local LOCAL_PARTS = { "cruise", "room", "busy", "traffic", "detour", "danger", "heard" }

---@param agent spar.Agent
---@return table
local function describe_body(agent)
  local kept = agents.describe(agent, true)
  core.describe_hosting(agent, kept)
  patching.note(agent, kept)
  kept.agent = agent
  return kept
end

---@param writer spar.internal.Writer
---@param agent spar.Agent
---@param has_body boolean
---@return table name
local function name_agent(writer, agent, has_body)
  local remains, birthmark = core.describe_remains(agent)
  remains.robot = nil
  local name = { kind = "agent", id = agent.id, robot = writer:number_of(agent.robot), remains = remains }
  name.has_body, name.is_dead = has_body or nil, has_body and not agent.alive or nil
  name.birthmark = not has_body and birthmark or nil
  return name
end

---@param kept table the world's description
local function check_script(kept)
  local file, line = core.describe_progress(kept)
  local collection = stage.collections[stage.collections_set_up + 1]
  if file and not stage.record.values.resume then
    local message = "cannot save while the scenario's script is waiting; give the scenario a `resume`"
    error(line > 0 and ("%s:%d: %s"):format(file, line, message) or message, 0)
  elseif collection then
    local message = "%s:%d: cannot save what `world:collect` listens for; call it in the scenario's `setup`"
    error(message:format(collection.file, collection.line), 0)
  end
end

---@return table
local function describe_world()
  local kept, later = surroundings.describe(), {}
  check_script(kept)
  for kind, handlers in pairs(kept.handlers) do
    later[kind] = table.move(handlers, (stage.set_up[kind] or 0) + 1, #handlers, 1, {})
  end
  kept.handlers, kept.params = later, stage.written_params()
  return kept
end

---@return string bytes
function saves.save()
  local roots, has_body = { describe_world() }, {}
  local writer ---@type spar.internal.Writer
  for _, agent in ipairs(core.bodies()) do
    roots[#roots + 1], has_body[agent] = describe_body(agent), true
  end
  writer = naming(function(agent)
    if not has_body[agent] then
      local kept = agents.describe(agent, false)
      roots[#roots + 1], kept.agent = kept, agent
    end
    return name_agent(writer, agent, has_body[agent])
  end)
  local head = { scenario = stage.record.name, tick = world.tick, modules = modules.required_by_fight() }
  head.teams, head.doors, head.walls, head.cell_size = roots[1].teams, core.doors(), core.describe_walls()
  return writer:finish(head, roots, function(root)
    return tostring(roots[root].agent or "world")
  end)
end

---Others are only named, so that it can find them again.
---@param agent spar.Agent
---@return string bytes
function saves.export(agent)
  local kept = describe_body(agent)
  local writer ---@type spar.internal.Writer
  for _, part in ipairs(LOCAL_PARTS) do
    kept[part] = nil
  end
  for _, carrier in pairs(kept.pathogens or {}) do
    carrier.doses, carrier.infected_by = nil, nil
  end
  kept.memory = setmetatable(core.raw_copy(kept.memory), core.metatable(kept.memory) or nil)
  for key in pairs(kept.memory) do
    if type(key) == "string" and key:find "^spar%." and not TRAVELLING_NOTES[key] then
      kept.memory[key] = nil
    end
  end
  writer = naming(function(other)
    return name_agent(writer, other, other == agent)
  end)
  return writer:finish({ tick = world.tick }, { kept }, function()
    return tostring(agent)
  end)
end

---@param name table
---@param robot spar.Robot
---@param id integer?
---@return spar.Agent
local function spawn(name, robot, id)
  local at = name.remains.at or {}
  return agents.spawn(robot, { id = id, team = name.remains.team, x = at.x or 0, y = at.y or 0 })
end

---One whose robot no longer exists counts as gone too, so that whoever remembers it finds it dead.
---@param name table
---@param robot spar.Robot?
---@param id integer?
---@return spar.Agent
local function bury(name, robot, id)
  name.remains.robot = robot or definitions.define("robot", { name = "lost robot" }, assert(modules.main).path, 1)
  local agent = core.restore_remains(name.remains, id)
  personality.give(agent)
  return agent
end

---@param kept table
local function restore_agent(kept)
  local agent = kept.agent
  patching.fit_agent(kept)
  agents.restore(agent, kept)
  if agent.alive then
    core.restore_hosting(agent, kept)
    core.set_health(agent, patching.health_of(agent, kept) or agent.health)
  end
end

---@param names table[]
---@return integer[] numbers of those that are agents, in the order of their ids
local function agents_among(names)
  local numbers = {}
  for number, name in ipairs(names) do
    numbers[#numbers + 1] = name.kind == "agent" and number or nil
  end
  table.sort(numbers, function(a, b)
    return names[a].id < names[b].id
  end)
  return numbers
end

---@param head table
---@return table<integer, any> named
---@return spar.Agent[] dying those who have a body, and are dead
local function populate(head)
  local named, dying = finding.all(head.names), {}
  for _, number in ipairs(agents_among(head.names)) do
    local name = head.names[number]
    local robot = named[name.robot]
    named[number] = (name.has_body and robot and spawn or bury)(name, robot, name.id)
    dying[#dying + 1] = name.is_dead and robot and named[number] or nil
  end
  return named, dying
end

---@param kept table the world's description
local function restore_world(kept)
  local scenario = stage.record.values
  for name, written in pairs(kept.params) do
    stage.params[name] = written[1]
  end
  world.memory = kept.memory
  if scenario.setup then
    stage.run_setup(scenario)
  end
  patching.fit_world(kept)
  surroundings.restore(kept)
  local metrics, is_waiting = core.restore_progress(kept, scenario.resume)
  if is_waiting and not scenario.resume then
    core.fail "its script was waiting, and the scenario no longer has a `resume`"
  end
  for name, value in pairs(kept.metrics or {}) do
    metrics[name] = type(name) == "string" and tonumber(value) or nil
  end
end

---Into a fight that has not begun.
---@param bytes string
function saves.load(bytes)
  local head = finding.unpack(bytes, {})[1]
  if head.scenario ~= stage.record.name then
    core.fail(("it is of the scenario '%s', and this world plays '%s'"):format(head.scenario, stage.record.name))
  end
  local _, cell_size = core.describe_walls()
  if (head.cell_size or 0) * cell_size > 0 and head.cell_size ~= cell_size then
    core.fail(("its cells are %g m wide, and this world's are %g m"):format(head.cell_size, cell_size))
  end
  for _, name in ipairs(head.modules) do
    finding.module(name)
  end
  core.restore_ground(head)
  local named, dying = populate(head)
  local roots, has_same_walls = finding.unpack(head.values, named), head.walls == core.describe_walls()
  if not has_same_walls then
    print "note: the save was made with other walls; agents keep their places, and changed cells theirs"
  end
  for index = 2, #roots do
    restore_agent(roots[index])
  end
  for _, agent in ipairs(dying) do
    core.leave_unseen(agent)
  end
  roots[1].counters.walls_changed = roots[1].counters.walls_changed or not has_same_walls
  restore_world(roots[1])
  for index = 2, has_same_walls and #roots or 0 do
    if roots[index].agent.alive then
      core.restore_caches(roots[index].agent, roots[index])
    end
  end
end

---@param name table of another agent
---@param robot spar.Robot?
---@return spar.Agent that one if it is here, or else a dead one like it
local function find_other(name, robot)
  local found = name.birthmark and core.find_birthmark(name.birthmark)
  name.remains.team = nil
  return found or bury(name, robot)
end

---@param head table
---@param named table<integer, any>
local function restore_import(head, named)
  for _, number in ipairs(agents_among(head.names)) do
    local name = head.names[number]
    named[number] = rawget(named, number) or find_other(name, named[name.robot])
  end
  core.begin_import(head.tick)
  local kept = finding.unpack(head.values, named)[1]
  if kept.agent.robot.perception and head.tick > world.tick then
    -- It goes by the world's clock, so all that it holds would lie in the future.
    kept.memory.belief = nil
  end
  restore_agent(kept)
end

---@param bytes string
---@return spar.Agent
function saves.import(_, _, bytes)
  local head = finding.unpack(bytes, {})[1]
  for _, name in ipairs(head.names) do
    -- They are another world's.
    name.id = (name.kind == "hazard" or name.kind == "emitter") and 0 or name.id
  end
  local named = finding.all(head.names)
  for number, name in ipairs(head.names) do
    if name.has_body then
      local robot = named[name.robot]
        or core.fail(("its robot '%s' no longer exists"):format(head.names[name.robot].name))
      named[number] = spawn(name, robot)
      local is_restored, message = pcall(restore_import, head, named)
      if not is_restored then
        core.leave_unseen(named[number])
        error(message, 0)
      end
      return named[number]
    end
  end
  error("its data is damaged", 0)
end

return saves
