-- Choosing a blow at random and getting near enough to land it, for brains that do without the formula.
local attacks = require "spar.attacks"
local choice = require "spar.choice"
local considerations = require "spar.helpers.considerations"

-- It comes this much nearer than it must, in metres, so that a small step does not make it miss.
local MARGIN = 0.25

local blows = {}

---Closing in mends too great a distance, but not too small a one.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return boolean
local function is_too_near(agent, target, action)
  local range = action.range
  return range ~= nil and math.max(agent:distance_to(target) - target.radius, 0) < range.min
end

---Draws one of the attacks in the robot's combat list, by their own `weight` and their considerations, leaving out any
---that is on cooldown or costs too much.
---@param agent spar.Agent
---@param allowed? fun(agent: spar.Agent, action: spar.Action): boolean?
---@return spar.Action?
function blows.draw(agent, allowed)
  local actions, target, weights = agent.robot.actions.combat, agent.target, {}
  for index, action in ipairs(actions) do
    local weight = action.hit and agent:cooldown(action) == 0 and attacks.can_pay(agent, action) and action.weight or 0
    if weight > 0 and target then
      weight = is_too_near(agent, target, action) and 0 or weight * considerations.weigh(agent, target, action)
    end
    weights[index] = weight > 0 and (not allowed or allowed(agent, action)) and weight or 0
  end
  return actions[choice.pick(weights, math.random()) or 0]
end

---Whether the attack would land if both stood still.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return boolean
function blows.can_reach(agent, target, action)
  return agent:distance_to(target) <= attacks.reach(action) * agent.modifiers.reach + target.radius - MARGIN
    and (not action.available or action.available(agent, target) or false)
end

---Walks up to the target, and returns true once the attack would land even if the target keeps walking.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return boolean
function blows.close_in(agent, target, action)
  local touching, distance = agent.radius + target.radius + 0.05, agent:distance_to(target)
  local receding = ((target.x - agent.x) * target.vx + (target.y - agent.y) * target.vy) / math.max(distance, touching)
  local margin = MARGIN + math.max(0, receding) * action.startup
  local range = math.max(touching, attacks.reach(action) * agent.modifiers.reach + target.radius - margin)
  local is_available = not action.available or action.available(agent, target)
  if distance <= range and agent:has_line_to(target) and (is_available or distance <= touching) then
    return true
  end
  agent:approach(target, { distance = distance > range and range or touching })
  return false
end

return blows
