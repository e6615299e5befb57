-- What one press of a button does: an action, the next of a combo, a branch, a jump or a call.
local aim = require "spar.internal.controls.aim"

local moves = {}

---One thought of one agent.
---@class spar.internal.Thought
---@field controls spar.Controls
---@field agent spar.Agent
---@field world spar.World
---@field input spar.Input
---@field notes spar.internal.ControlNotes

---@param thought spar.internal.Thought
---@param button spar.Button
---@param action spar.Action
---@param pointing spar.internal.Pointing
---@return boolean
function moves.start(thought, button, action, pointing)
  local agent = thought.agent
  local at = aim.of(thought.controls, button, action, agent, pointing)
  local started, reason = agent:act(action, at)
  -- Help with the aim must not take away a blow that the player could have thrown without it.
  if reason == "unavailable" and action.range and getmetatable(at) == "agent" then
    ---@cast at spar.Agent
    return (agent:act(action, aim.short_of(agent, action, at)))
  end
  return started
end

---@param agent spar.Agent
---@param notes spar.internal.ControlNotes
---@param button spar.Button
---@return spar.Action?
---@return integer? step its place in the button's combo
function moves.choose(agent, notes, button)
  local is_open = notes.combo_ends and agent.time <= notes.combo_ends
  for index = 1, button.branches and #button.branches or 0 do
    local branch = button.branches[index]
    local follows = not branch.after or is_open and branch.after == notes.action
    if follows and (not branch.when or branch.when(agent, agent.world)) then
      return branch.action
    end
  end
  if not button.combo then
    return button.action
  end
  local done = is_open and notes.button == button.name and notes.step or 0
  local step = button.combo[done + 1] and done + 1 or 1
  return button.combo[step], step
end

---A tap keeps a guard up for its parry window.
---@param action spar.Action
---@param agent spar.Agent
---@return number ticks
local function shortest_hold(action, agent)
  return math.floor((action.startup + (action.guard and action.guard.parry or 0)) * agent.modifiers.duration * 60 + 0.5)
end

---@param agent spar.Agent
---@param speeds number[]
---@return boolean
local function jump(agent, speeds)
  local memory = agent.memory
  local speed = speeds[memory.jumps + 1]
  local jumped = speed ~= nil and agent:jump(speed)
  memory.jumps = memory.jumps + (jumped and 1 or 0)
  return jumped
end

---@param thought spar.internal.Thought
---@param button spar.Button
---@param pointing spar.internal.Pointing
---@param is_charged boolean?
---@return boolean done or else it may be tried again
function moves.make(thought, button, pointing, is_charged)
  local agent, world, notes = thought.agent, thought.world, thought.notes
  local action, step = is_charged and button.charge and button.charge.action, nil
  if not action then
    action, step = moves.choose(agent, notes, button)
  end
  if not action and button.jumps then
    return jump(agent, button.jumps)
  elseif not action then
    return not button.call or agent.phase ~= "stunned" and button.call(agent, world, thought.input) ~= false
  elseif not moves.start(thought, button, action, pointing) then
    return false
  end
  notes.action, notes.button, notes.step = action, button.name, step
  notes.combo_ends = agent.time + agent.time_left + thought.controls.combo_grace
  notes.kept_until = button.while_held and action == button.action and agent.tick + shortest_hold(action, agent) or nil
  return true
end

return moves
