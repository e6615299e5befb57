-- The weighted brain. A robot claims an anchor point round its target and draws from its approach list until it is
-- there, and then from its combat list. Its personality weighs each draw: see spar.formula.
local spar = require "spar"
local choice = require "spar.choice"
local circle = require "spar.circle"
local impasse = require "spar.impasse"
local orbit = require "spar.orbit"
local patterns = require "spar.patterns"
local stance = require "spar.stance"
local targeting = require "spar.targeting"

---Its attacks, and the moves that bring it nearer.
---@type table<spar.Robot, spar.Action[]>
local PRESSING = spar.derived(function(robot)
  local actions = {}
  for _, action in ipairs(robot.actions.combat) do
    actions[#actions + 1] = (action.hit or action.move and action.move.direction == "toward") and action or nil
  end
  return actions
end, "robot")

---Whether it is too far off for one attack and too near for the rest, as walls may keep it.
---@param agent spar.Agent
---@param target spar.Agent
---@return boolean
local function is_between_ranges(agent, target)
  local has_close_attack = false
  for _, action in ipairs(PRESSING[agent.robot]) do
    has_close_attack = has_close_attack or action.hit ~= nil and not (action.range and action.range.min > 0)
  end
  return has_close_attack and not agent:can_hit(agent.robot.actions.combat, target)
end

---@param agent spar.Agent
---@param target spar.Agent
---@param place spar.Stance
local function fight(agent, target, place)
  local is_reckless = impasse.is_reckless(agent)
  if is_reckless and is_between_ranges(agent, target) then
    agent:approach(target)
    return
  end
  local action = is_reckless and choice.draw(agent, target, PRESSING[agent.robot], place.layer, true)
    or choice.draw(agent, target, agent.robot.actions.combat, place.layer, true)
  if not (action and patterns.start(agent, action) or stance.step_aside(agent, target)) then
    agent:stop()
    agent:face(target)
  end
end

---A robot with no approach list simply walks. So does a reckless one, for whom a wary walk weighs nothing.
---@param agent spar.Agent
---@param target spar.Agent
---@param place spar.Stance
local function approach(agent, target, place)
  local moves = agent.robot.actions.approach
  local action = #moves > 0 and choice.draw(agent, target, moves, place.layer, true) or nil
  if action or #moves == 0 or impasse.is_reckless(agent) then
    agent:approach(target, { action = action, distance = place.distance, anchor_within = place.anchor_within })
    if action and action.hit then
      circle.note(agent, action)
    end
  else
    agent:stop()
  end
end

---@param agent spar.Agent
---@param target spar.Agent
---@param place spar.Stance
local function wait(agent, target, place)
  orbit.wait(agent, target, nil, place.distance)
end

local MODES = { combat = fight, approach = approach, wait = wait }

return spar.brain {
  name = "weighted",
  avoids_hazards = true,
  think = function(agent, world)
    local phase = agent.phase
    if phase == "stunned" then
      return patterns.forget(agent)
    elseif phase ~= "idle" and not agent.action.interruptible or impasse.escape(agent, world) then
      return
    end

    local target = targeting.choose(agent, world)
    if target ~= agent.target then
      patterns.forget(agent)
      agent.target, agent.state = target, "approach"
    end
    if not target then
      if agent.state ~= "idle" then
        agent.state = "idle"
        circle.quit(agent)
        agent:stop()
      end
      return
    end

    if patterns.continue(agent) then
      return
    end
    local place = stance.take(agent, target)
    agent.state = place.mode == "combat" and "combat" or "approach"
    MODES[place.mode](agent, target, place)
  end,
}
