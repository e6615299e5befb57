-- The module `spar.controls`, and the thought of its brains. lua/spar/meta has their types.
local aim = require "spar.internal.controls.aim"
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local derived = require "spar.internal.definitions.derived"
local keys = require "spar.internal.controls.keys"
local modules = require "spar.internal.loader.modules"
local moves = require "spar.internal.controls.moves"
local presses = require "spar.internal.controls.presses"
local schema = require "spar.internal.controls.schema"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local NOTES = "spar.controls"

---@module "players.hands"
local hands

-- The agent whose player is being asked, and the brain that asks, which may be only a state of the robot's own.
---@type spar.Agent?, spar.Controls?
local asking_for, asker

---@param controls spar.Controls
---@param agent spar.Agent
---@param input spar.Input
local function steer(controls, agent, input)
  local may_walk, is_guarding = core.legs(agent)
  if may_walk then
    local gaze = controls.twin_stick and aim.gaze(agent, input) or is_guarding and agent.facing
    agent:walk(input.x or 0, input.y or 0, gaze and { face = gaze } or nil)
  end
end

---Forgets a combo that a stagger has broken, and the jumps that have landed.
---@param agent spar.Agent
---@param memory table its own
---@param is_stunned boolean
---@return spar.internal.ControlNotes
local function notes_of(agent, memory, is_stunned)
  local notes = memory[NOTES]
  if not notes then
    notes = { down = {} }
    memory[NOTES], memory.jumps = notes, 0
  end
  if is_stunned then
    notes.combo_ends = nil
  end
  if memory.jumps ~= 0 and agent.height == 0 then
    memory.jumps = 0
  end
  return notes
end

---@param record spar.internal.Record
---@return fun(agent: spar.Agent, world: spar.World)
function schema.think_of(record)
  return function(agent, world)
    local controls, memory = record.values, agent.memory
    local notes = notes_of(agent, memory, core.target_nearest(agent))

    asking_for, asker = agent, record.definition
    local input = hands.ask(memory.player or "human", agent, world)
    asking_for = nil
    if notes.is_astir or input.pressed and next(input.pressed) or input.held and next(input.held) then
      presses.take { controls = controls, agent = agent, world = world, input = input, notes = notes }
    end
    steer(controls, agent, input)
  end
end

local controls = {}

controls.brain = core.constructor(function(file, line, given)
  hands = modules.require "players.hands"
  return definitions.define("brain", given, file, line, schema)
end)

---@param agent spar.Agent
---@return spar.Controls?
function controls.of(agent)
  if getmetatable(agent) ~= "agent" then
    core.fail("controls.of takes an agent, not " .. core.describe(agent))
  end
  local record = values.record_of(agent == asking_for and asker or agent.robot.brain)
  return record and record.schema == schema and record.definition or nil
end

local NO_BUTTON = "controls.action_of takes an agent, and one of the `buttons` of its controls"

-- A model player asks at every glance, and a copy is quicker to read.
---@type table<spar.Button, spar.Button>
local PLAIN = derived.new(function(button)
  return values.has_fields(button) and button.name and values.copy(button) or core.fail(NO_BUTTON)
end)

---@param agent spar.Agent
---@param button spar.Button
---@return spar.Action?
function controls.action_of(agent, button)
  if getmetatable(agent) ~= "agent" or button == nil then
    core.fail(NO_BUTTON)
  end
  return (moves.choose(agent, notes_of(agent, agent.memory, agent.phase == "stunned"), PLAIN[button]))
end

local texts = derived.new(function(brain)
  return keys.text(brain.buttons)
end)

return {
  module = views.sealed(controls, "spar.controls"),

  ---@param agent spar.Agent whose brain is reading world.input
  ---@return string as the window takes them; empty unless they are declared
  keys_of = function(agent)
    return agent == asking_for and texts[asker] or ""
  end,
}
