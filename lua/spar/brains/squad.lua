-- The weighted brain under a squad's orders: it goes to its station, and fights when it is told to or has to.
local spar = require "spar"
local impasse = require "spar.impasse"
local orbit = require "spar.orbit"
local squad = require "spar.squad"
local weighted = require "spar.brains.weighted"

-- With less than this between its body and an enemy's, in metres, it fights whatever its orders.
local CORNERED = 1.1

---The speed of its quickest way of approaching.
---@type table<spar.Robot, number>
local TOP_SPEED = spar.derived(function(robot)
  local speed = robot.body.speed
  for _, action in ipairs(robot.actions.approach) do
    speed = math.max(speed, not action.hit and action.move and action.move.speed or 0)
  end
  return speed
end)

---One that flanks or holds back still defends itself, but does not let the squad's target pin it down.
---@param agent spar.Agent
---@param orders spar.Orders
---@return boolean
local function must_fight(agent, orders)
  for _, enemy in ipairs(agent:enemies_within(agent.radius + CORNERED)) do
    if orders.role == "press" or enemy ~= orders.target or enemy == agent.attacker and agent.danger then
      return true
    end
  end
  return not orders.distance or (orders.role ~= "hold back" and agent.danger ~= nil)
end

return spar.brain {
  name = "squad",
  avoids_hazards = true,
  think = function(agent, world, reason)
    local orders, action = squad.orders(agent), agent.action
    if agent.phase == "stunned" or (action and not action.interruptible) or impasse.escape(agent, world) then
      return
    elseif not orders or must_fight(agent, orders) then
      -- From here on the weighted brain's loyalty keeps it to that target, unless another comes much nearer.
      if orders and agent.state ~= "combat" and agent.state ~= "approach" then
        agent.target = orders.target
      end
      return weighted.think(agent, world, reason)
    end
    agent.target, agent.state = orders.target, "to its station"
    orbit.go(
      agent,
      orders.target,
      orders.bearing,
      orders.distance,
      orders.role == "flank" and TOP_SPEED[agent.robot] or nil
    )
  end,
}
