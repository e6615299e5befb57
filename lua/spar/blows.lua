-- For brains that walk up to their target and strike, and have no use for anchor points.
local spar = require "spar"
local choice = require "spar.choice"
local line_of_fire = require "spar.helpers.line_of_fire"

local blows = {}

local MARGIN = 0.25 -- metres that it comes nearer than it must, so that a small step does not make it miss
local TOUCHING = 0.05 -- metres between two bodies

---@type table<spar.Robot, spar.Action[]>
local ATTACKS = spar.derived(function(robot)
  local attacks = {}
  for _, action in ipairs(robot.actions.combat) do
    attacks[#attacks + 1] = action.hit and action or nil
  end
  return attacks
end)

---Draws one of the attacks in the robot's combat list, however far off its target is.
---@param agent spar.Agent
---@param allowed? spar.Allowed
---@return spar.Action?
---@return table? report for `agent:explain`, if anybody is listening
function blows.draw(agent, allowed)
  local target = agent.target or agent:nearest_enemy() or agent
  return choice.decide(agent, target, ATTACKS[agent.robot], nil, allowed)
end

---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return boolean
local function is_available(agent, target, action)
  return not action.available or action.available(agent, target) or false
end

---Whether the attack would land, with a little to spare, if both stood still.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return boolean
function blows.can_reach(agent, target, action)
  local can_hit, reach = agent:can_hit({ action }, target)
  return can_hit and agent:distance_to(target) <= reach - MARGIN and is_available(agent, target, action)
end

---Walks up to the target, and returns true once the attack would land even if the target keeps walking.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return boolean
function blows.close_in(agent, target, action)
  local touching, distance = agent.radius + target.radius + TOUCHING, agent:distance_to(target)
  local receding = ((target.x - agent.x) * target.vx + (target.y - agent.y) * target.vy) / math.max(distance, touching)
  local _, reach = agent:can_hit({ action }, target)
  local near_enough = math.max(touching, reach - MARGIN - math.max(0, receding) * action.startup)
  local is_there = distance <= near_enough and (distance <= touching or is_available(agent, target, action))
  if is_there and agent:has_line_to(target) then
    return not (line_of_fire.IS_RISKY[action] and line_of_fire.clear(agent, target, action))
  end
  agent:approach(target, { distance = distance > near_enough and near_enough or touching })
  return false
end

return blows
