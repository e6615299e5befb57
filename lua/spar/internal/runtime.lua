-- What the C side calls in a fight's Lua state, and the module that scripts get from `require "spar"`.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local derived = require "spar.internal.definitions.derived"
local inputs = require "spar.internal.definitions.inputs"
local minds = require "spar.internal.brains.minds"
local modules = require "spar.internal.loader.modules"
local personality = require "spar.internal.agent.personality"
local public = require "spar.internal.loader.public"
local replacements = require "spar.internal.loader.replacements"
local reply = require "spar.internal.reply"
local rules = require "spar.internal.definitions.rules"
local stage = require "spar.internal.scenario.stage"
local tuning = require "spar.internal.definitions.tuning"
local tweaks = require "spar.internal.definitions.tweaks"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local spar = { derived = derived.new }
for _, kind in ipairs { "action", "robot", "overlay", "pathogen", "brain", "scenario", "test" } do
  local function define(file, line, given)
    return definitions.define(kind, given, file, line)
  end
  spar[kind] = public.checked(core.constructor(define), "spar." .. kind, 1)
end

---@param culprit any a definition, a function or a table; nil for the line of the designer's that is running
---@param message string
function spar.fail(culprit, message)
  local record = values.record_of(culprit)
  local is_data = type(culprit) == "table" and not record
  local file, line = (is_data and require "spar.internal.scenario.origins" or core.place)(culprit)
  error(("%s:%d: %s"):format(record and record.file or file, record and record.line or line, tostring(message)), 0)
end

---@param fields table
---@return table
function spar.strict(fields)
  if type(fields) ~= "table" then
    core.fail("spar.strict takes a table, not " .. core.describe(fields))
  end
  return views.sealed(fields, modules.current().name)
end

---@param module string
---@param kind string
---@param name string
---@return table
function spar.find(module, kind, name)
  modules.require(module)
  local known = {}
  for _, record in ipairs(definitions.all) do
    if record.kind == kind and record.run.path == modules.named(module).path then
      known[record.name] = record.definition
    end
  end
  local advice = not known[name] and views.suggest(name, known)
  return known[name] or core.fail(("%s defines no %s named '%s'; %s"):format(module, kind, name, advice))
end

modules.face_of = public.face_of
modules.built_in.spar = views.sealed(public.check_all(spar, "spar"), "the spar module")

for _, name in ipairs { "machine", "tree" } do
  modules.on_demand["spar." .. name] = function()
    return require("spar.internal.brains.library")[name]
  end
end

modules.on_demand["spar.controls"] = function()
  return require("spar.internal.controls.library").module
end

---@type table? loaded for the first pattern
local lookouts

---@return table
local function need_lookouts()
  lookouts = lookouts or require "spar.internal.scenario.lookouts"
  return lookouts
end

modules.on_demand["spar.helpers.lookouts"] = need_lookouts

local native = {}
for name in
  ([[measure bearings can_walk_to keeps_target has_enemy_within has_room_by first_between spacing draw pick
  check_weight]]):gmatch "%S+"
do
  native[name] = core[name]
end
function native.is_shipped(fn)
  return type(fn) == "function" and core.is_shipped((core.place(fn)))
end
modules.built_in["spar.helpers.native"] = native

modules.on_demand["spar.situations"] = function()
  return (require "spar.internal.situations.library")
end

modules.on_demand["spar.snapshot"] = function()
  return (require "spar.internal.snapshot.library")
end

---@param pathogen spar.Pathogen
function definitions.on_new_pathogen(pathogen)
  require("spar.internal.agent.traits").note_pathogen(pathogen)
end

-- Each thought finds its brain here, by the core's number for its robot.
local robots
robots = core.set_thinkers(derived.new(function(number)
  local brain = robots[number].brain --[[@as spar.Brain]]
  return { brain.think, brain.interval, brain.name }
end))

local runtime = {
  fail = spar.fail,
  advice_on = modules.advice_on,
  params = stage.params,
  check_cost = inputs.check_action,
  check_personality = personality.check,
  personality_of = personality.of,
  quirks_of = personality.quirks_of,
  on_kill = minds.on_kill,
  on_death = minds.on_death,
  on_remove = minds.on_remove,
  add_overlay = personality.add_overlay,
  remove_overlay = personality.remove_overlay,
  has_overlay = personality.has_overlay,
}

local function note_stray_numbers()
  local record = values.record_of(modules.main.value)
  local has_script = record and record.kind == "scenario" or stage.tests()[1]
  tuning.note_strays(has_script and core.relative(modules.main.path) or nil)
end

---@param path string
local function run_main(path)
  tuning.read()
  rules.apply()
  modules.run_main(path)
  rules.note_misplaced()
end

---@param path string
---@param tweak_lines string?
---@param reloadable boolean
function runtime.load(path, tweak_lines, reloadable)
  tweaks.replace(tweak_lines or "")
  if reloadable then
    require("spar.internal.reload.loads").begin()
  end
  run_main(path)
  note_stray_numbers()
end

---@param test string?
---@return function script
---@return function? beside that of a test's `scenario`
---@return boolean has_inputs
---@return boolean has_console_lines
function runtime.choose(test)
  stage.choose(test)
  -- Loaded now, a stand-in need not be loaded again for every run of a sweep.
  local player = rawget(stage.params, "player")
  if player and player ~= "human" and core.modules_in("players")[player] then
    modules.require("players." .. player)
  end
  local fields = stage.record.values
  if fields.inputs then
    require("spar.internal.testing.cues").check_inputs()
  end
  local beside = fields.scenario and stage.script_of(values.record_of(fields.scenario).values)
  return stage.script_of(fields), beside, fields.inputs ~= nil, fields.console ~= nil
end

function runtime.work_ahead()
  derived.fill_ahead(definitions.all)
end

---@return spar.Input
function runtime.test_input()
  return require("spar.internal.testing.cues").input()
end

---@return integer?
function runtime.run_test_lines()
  return require("spar.internal.testing.cues").run_lines()
end

---@param agent spar.Agent
local function dress(agent)
  if core.world.watched then
    require("spar.internal.definitions.looks").dress(agent.robot)
  end
end

---@param agent spar.Agent who has just been spawned
---@param overrides table?
---@param worn spar.Overlay[]?
function runtime.set_up_agent(agent, overrides, worn)
  dress(agent)
  personality.give(agent, overrides, worn)
end

---@param agent spar.Agent
function runtime.follow_robot(agent)
  dress(agent)
  personality.follow(agent)
  minds.follow_robot(agent)
end

---@param lines string
function runtime.tweak(lines)
  require("spar.internal.reload.apply").sliders(lines)
end

---@param files table<string, true> the edited ones
---@param started boolean the script has begun
---@param has_ended boolean and has returned
---@return string notice
function runtime.reload(files, started, has_ended)
  local progress = { started = started, has_ended = has_ended }
  local lines = require("spar.internal.reload.apply").files(files, progress, run_main)
  note_stray_numbers()
  lines[#lines + 1] = ""
  return table.concat(lines, "\n")
end

-- What only `spar check` looks for, once the file has run.
function runtime.check_maps()
  stage.check_maps()
  require("spar.internal.definitions.looks").check()
  modules.require_libraries()
  require("spar.internal.definitions.spelling").check(definitions.all)
  replacements.check(modules.main, modules.run_file)
  if modules.main.path == tuning.PATH then
    tuning.run_shipped_files()
  end
end

---@return table[]
function runtime.tests()
  local tests = {}
  for index, record in ipairs(stage.tests()) do
    tests[index] = record.values
  end
  return tests
end

---@param test string
---@param runs spar.Run[]
function runtime.check_runs(test, runs)
  local check = stage.test_named(test).values.check
  if check(runs) == false then
    local file, line = core.place(check)
    error(("%s:%d: check returned false"):format(file, line), 0)
  end
end

---@param test string
---@param runs spar.Run[]
---@return integer?
function runtime.blame_run(test, runs)
  return require("spar.internal.scenario.blame")(stage.test_named(test).values.check, runs)
end

---@param agent spar.Agent
---@return string
function runtime.keys_of(agent)
  return require("spar.internal.controls.library").keys_of(agent)
end

---@param name string
---@return spar.Zone
function runtime.zone(name)
  return require("spar.internal.scenario.zones").named(name)
end

---@param agent spar.Agent
---@return table
function runtime.traits_of(agent)
  return require("spar.internal.agent.traits").of(agent)
end

---@return number
function runtime.ask_dose_rule(...)
  return require("spar.internal.agent.traits").ask_dose_rule(...)
end

---@param agent spar.Agent
---@param report table
---@return table event
function runtime.note_decision(agent, report)
  return require("spar.internal.agent.decisions").event(agent, report)
end

---@param event table
function runtime.reply_with_event(event)
  reply.add_event(event)
end

function runtime.reply_with_findings()
  reply.add("notes", core.world.memory["spar.playtest"])
  reply.add("is_at_limit", core.world.tick >= math.floor(stage.record.values.seconds * 60 + 0.5))
end

---@param kind string
---@param fields table?
---@return table event
function runtime.own_event(kind, fields)
  require("spar.internal.scenario.event_names").note_emitted(kind)
  local event = {}
  for key, value in pairs(fields or {}) do
    event[key] = value
  end
  event.kind = kind
  return event
end

---@param kind string
function runtime.await_own_event(kind)
  require("spar.internal.scenario.event_names").note_awaited(kind)
end

---@param pattern any
---@return spar.Event[]
function runtime.collect(pattern)
  return need_lookouts().collect(pattern)
end

---@param event spar.Event
function runtime.overhear(event)
  need_lookouts().overhear(event)
end

---@param frames spar.internal.Frame[]
---@param is_by_script boolean
---@return string?
function runtime.object_to_ending(frames, is_by_script)
  if lookouts then
    lookouts.check_collections()
  end
  return frames[1] and require("spar.internal.testing.ending").object(frames, is_by_script)
end

---@param event table
function runtime.reply_with_own_event(event)
  runtime.reply_with_event(require("spar.internal.agent.decisions").snapshot(event))
end

function runtime.trace_thought(...)
  return require("spar.internal.workbench.thoughts").trace(...)
end

return runtime
