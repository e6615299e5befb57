-- Whom a robot fights.
local spar = require "spar"
local reach = require "spar.reach"
local repertoire = require "spar.helpers.repertoire"

local targeting = {}

-- A rival must be this much nearer than the present target to draw the robot away. Without some loyalty, a robot
-- between two enemies turns from one to the other and hits neither.
local LOYALTY_SHARE = 0.75
local LOYALTY_METRES = 0.5

---A robot with `senses` knows only of those it can see, and of whoever last struck it.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
local function nearest_known(agent, world)
  local robot = agent.robot
  if not repertoire.robots[robot].has_senses then
    return reach.nearest(agent, world)
  end
  local best, least = agent.attacker, agent.attacker and agent:distance_to(agent.attacker) or math.huge
  for _, enemy in ipairs(world:near(agent.x, agent.y, robot.senses.range or math.huge, { enemies_of = agent })) do
    if agent:distance_to(enemy) < least and agent:can_see(enemy) and reach.can_get_at(agent, enemy) then
      best, least = enemy, agent:distance_to(enemy)
    end
  end
  return best
end

---The default `choose_target`.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
function targeting.nearest_enemy(agent, world)
  local nearest = nearest_known(agent, world)
  local present = agent.target
  if present == nearest or not (present and present.alive) then
    return nearest
  end
  local is_much_nearer = nearest
    and agent:distance_to(nearest) < agent:distance_to(present) * LOYALTY_SHARE - LOYALTY_METRES
  return nearest and (is_much_nearer or not reach.can_get_at(agent, present)) and nearest or present
end

---Asks the robot's `choose_target`, and returns a living agent or nil.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
function targeting.choose(agent, world)
  local hook = agent.robot.choose_target
  local target = hook(agent, world)
  if target == agent then
    spar.fail(hook, "choose_target returned the agent itself; filter with { enemies_of = agent }")
  elseif target and type(target) ~= "userdata" then
    spar.fail(hook, "choose_target must return one agent or nil, not a " .. type(target))
  end
  return target and target.alive and target or nil
end

return targeting
