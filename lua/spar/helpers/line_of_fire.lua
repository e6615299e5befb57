-- A shooter whose shots can hit its own side steps aside until it has a clear line.
local spar = require "spar"
local avoidance = require "spar.avoidance"

local line_of_fire = {}

local LOOK_ASIDE = 0.25 -- metres
local KEEPS_TO_A_SIDE = 0.5 -- seconds after a step, so that it does not dither

local LAST_STEP = "spar.line_of_fire"

---Whether an action is a shot that can hit an ally.
---@type table<spar.Action, boolean>
line_of_fire.IS_RISKY = spar.derived(function(action)
  return action.hit ~= nil and action.hit.projectile ~= nil and action.hit.affects == "all"
end, "action")

---It steps away from the ally, unless something is on that side.
---@param agent spar.Agent
---@param target spar.Agent
---@param shot spar.Action
---@return boolean steps false if no ally is in the way
function line_of_fire.clear(agent, target, shot)
  local ally = agent:ally_in_the_way(shot, target)
  if not ally then
    return false
  end
  local ahead, last, now = agent:bearing_to(target), agent.memory[LAST_STEP], agent.world.time
  local away = (agent:bearing_to(ally) - ahead) % 360 < 180 and -90 or 90
  local turn = last and now - last.time < KEEPS_TO_A_SIDE and last.turn or away
  turn = avoidance.is_free(agent, ahead + turn, LOOK_ASIDE) and turn or -turn
  agent.memory[LAST_STEP] = { turn = turn, time = now }
  return (agent:walk(math.cos(math.rad(ahead + turn)), math.sin(math.rad(ahead + turn)), { face = target }))
end

return line_of_fire
