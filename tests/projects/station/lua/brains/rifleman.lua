local spar = require "spar"
local choice = require "spar.choice"
local targeting = require "spar.targeting"
local weapons = require "actions.weapons"

local HABIT = 3 -- slides to one side, after which the analyst aims there
local SLIDE = 3 -- metres

local function study(agent, target, world)
  local memory = agent.memory
  local stands = target.vx ^ 2 + target.vy ^ 2 < 0.1
  memory.camping = stands and (memory.camping or 0) + world.time - (memory.studied or world.time) or 0
  memory.studied = world.time
end

local function aim_of(agent, target, action)
  local habit = agent.robot.data.learns and agent.world.memory.slide_bias or 0
  if math.abs(habit) < HABIT or not action.hit then
    return target
  end
  return agent:bearing_to(target) + (habit > 0 and 1 or -1) * math.deg(math.atan(SLIDE, agent:distance_to(target)))
end

return spar.brain {
  name = "rifleman",
  avoids_hazards = true,
  think = function(agent, world)
    local rally = agent.memory.routed
    if rally then
      agent.state = "retreat"
      return agent:move_to(rally.x, rally.y)
    end
    local target = targeting.choose(agent, world)
    agent.target, agent.state = target, target and "fight" or "watch"
    if not target or agent.action then
      return
    elseif agent.robot.data.learns then
      study(agent, target, world)
    end
    local is_empty = agent:meter "mag" < weapons.burst.cost.mag
    local action = is_empty and weapons.change_mag or choice.draw(agent, target, agent.robot.actions.combat, 0)
    if action then
      agent:act(action, aim_of(agent, target, action))
    end
  end,
}
