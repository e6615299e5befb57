-- Carrying out what a brain has drawn: its feint, its combo (`followed_by`) and its cap on repeats (`max_repeats`).
local spar = require "spar"
local circle = require "spar.circle"

local patterns = {}

local FEINT_SHOWN = 0.7 -- the share of the start-up that a feint shows

-- Where they are kept in an agent's memory, out of the way of a designer's own keys.
local QUEUE = "spar.patterns.queue"
local STREAK = "spar.patterns.streak"

---@type table<spar.Action, boolean>
local IS_PLAIN = spar.derived(function(action)
  return not (action.max_repeats or action.followed_by or action.feint or action.hit and action.hit.affects ~= "others")
end, "action")

---@param agent spar.Agent
---@param action spar.Action
---@return boolean
function patterns.is_worn_out(agent, action)
  local streak = action.max_repeats and agent.memory[STREAK]
  return streak ~= nil and streak.action == action and streak.count >= action.max_repeats
end

---Records that the brain has started an action. A step between two blows does not break their streak.
---@param agent spar.Agent
---@param action spar.Action
function patterns.note(agent, action)
  local memory = agent.memory
  local streak = memory[STREAK]
  if action.max_repeats then
    memory[STREAK] = { action = action, count = streak and streak.action == action and streak.count + 1 or 1 }
  elseif not action.interruptible then
    memory[STREAK] = nil
  end
  if action.followed_by then
    memory[QUEUE] = { target = agent.target, table.unpack(action.followed_by) }
  end
end

---It settles as the action starts whether it means it. With `feint = true`, the chance is its cunning.
---@param agent spar.Agent
---@param action spar.Action
local function consider_feint(agent, action)
  local chance = action.feint == true and agent.personality.cunning or action.feint
  local feints = chance
    and math.random() < chance
    and agent:feint(FEINT_SHOWN * action.startup * agent.modifiers.duration)
  if feints and agent.explaining then
    agent:explain { action = action.name, reason = ("only a feint, as %.0f%% of these are"):format(100 * chance) }
  end
end

---Starts an action at the agent's target, if the target's circle allows it and it would hurt no ally.
---@param agent spar.Agent
---@param action spar.Action
---@return boolean started
function patterns.start(agent, action)
  local is_plain = IS_PLAIN[action]
  if not is_plain and agent.target and agent:ally_in_the_way(action, agent.target) then
    return false
  end
  local started = circle.attack(agent, action)
  if started and (not is_plain or agent.memory[STREAK]) then
    patterns.note(agent, action)
    consider_feint(agent, action)
  end
  return started
end

---@param agent spar.Agent
---@return boolean whether a combo has more to come
function patterns.is_under_way(agent)
  local queue = agent.memory[QUEUE]
  return queue ~= nil and queue[1] ~= nil
end

---Starts the next action of a combo, if one is under way. One that cannot start ends the combo, and so does a
---change of target.
---@param agent spar.Agent
---@return boolean started
function patterns.continue(agent)
  local queue = agent.memory[QUEUE]
  if not queue then
    return false
  end
  local action = table.remove(queue, 1)
  if action and queue.target == agent.target and patterns.start(agent, action) then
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
