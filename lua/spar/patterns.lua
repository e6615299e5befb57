-- Order among a robot's random draws: set sequences (`followed_by`) and a cap on repeats (`max_repeats`).
local circle = require "spar.circle"
local repertoire = require "spar.helpers.repertoire"

local patterns = {}

-- Where they are kept in an agent's memory, out of the way of a designer's own keys.
local QUEUE, STREAK = "spar.patterns.queue", "spar.patterns.streak"

---@param agent spar.Agent
---@param action spar.Action
---@return boolean
function patterns.is_worn_out(agent, action)
  local streak = action.max_repeats and agent.memory[STREAK]
  return streak ~= nil and streak.action == action and streak.count >= action.max_repeats
end

---Call it for each action that the brain starts. A step between two blows does not break their streak.
---@param agent spar.Agent
---@param action spar.Action
function patterns.note(agent, action)
  local memory = agent.memory
  local streak = memory[STREAK]
  if not (streak or repertoire.actions[action].is_patterned) then
    return
  elseif action.max_repeats then
    memory[STREAK] = { action = action, count = streak and streak.action == action and streak.count + 1 or 1 }
  elseif not action.interruptible then
    memory[STREAK] = nil
  end
  if action.followed_by then
    memory[QUEUE] = { table.unpack(action.followed_by) }
  end
end

---Starts the next action of a sequence, if one is under way. One that cannot start ends the sequence.
---@param agent spar.Agent
---@return boolean started
function patterns.continue(agent)
  local queue = agent.memory[QUEUE]
  if not queue then
    return false
  end
  local action = table.remove(queue, 1)
  if action and circle.attack(agent, action) then
    patterns.note(agent, action)
    return true
  end
  patterns.forget(agent)
  return false
end

---@param agent spar.Agent
function patterns.forget(agent)
  agent.memory[QUEUE] = nil
end

return patterns
