-- The weighted brain. A robot claims an anchor point round its target and draws from its approach list until it is
-- there, and then from its combat list. Its personality weighs each draw: see spar.formula.
local spar = require "spar"
local avoidance = require "spar.avoidance"
local choice = require "spar.choice"
local circle = require "spar.circle"
local orbit = require "spar.orbit"
local patterns = require "spar.patterns"
local repertoire = require "spar.helpers.repertoire"
local stance = require "spar.stance"
local targeting = require "spar.targeting"

-- In metres: one who is only waiting stops this far short of an ally, once it is this near its place.
local ELBOW_ROOM, NEAR_ENOUGH = 0.6, 1.5

-- A feint shows this share of the start-up.
local FEINT_SHOWN = 0.7

---It settles as the action starts whether it means it. With `feint = true`, the chance is its cunning.
---@param agent spar.Agent
---@param action spar.Action
---@param chance number|true
local function consider_feint(agent, action, chance)
  chance = chance == true and agent.personality.cunning or chance
  local feints = math.random() < chance and agent:feint(FEINT_SHOWN * action.startup * agent.modifiers.duration)
  if feints and agent.explaining then
    agent:explain { action = action.name, reason = ("only a feint, as %.0f%% of these are"):format(100 * chance) }
  end
end

---@param agent spar.Agent
---@param target spar.Agent
---@param place spar.Stance
local function fight(agent, target, place)
  local action = choice.draw(agent, target, repertoire.robots[agent.robot].combat, place.layer)
  if action and circle.attack(agent, action) then
    patterns.note(agent, action)
    local feint = repertoire.actions[action].feint
    if feint then
      consider_feint(agent, action, feint)
    end
  else
    agent:stop()
    agent:face(target)
  end
end

---A robot with no approach list simply walks.
---@param agent spar.Agent
---@param target spar.Agent
---@param place spar.Stance
local function approach(agent, target, place)
  local moves = repertoire.robots[agent.robot].approach
  local action = #moves > 0 and choice.draw(agent, target, moves, place.layer) or nil
  if action or #moves == 0 then
    agent:approach(target, { action = action, distance = place.distance, anchor_within = place.anchor_within })
    if action and action.hit then
      circle.note(agent, action)
    end
  else
    agent:stop()
  end
end

---Where there is a crowd, it waits wherever that lets it.
---@param agent spar.Agent
---@param target spar.Agent
---@param place spar.Stance
local function wait(agent, target, place)
  local distance = agent:distance_to(target)
  local way = orbit.bearing(agent, target) + (distance > place.distance and 0 or 180)
  local astray = math.abs(distance - place.distance)
  local is_there = astray < 2 * agent.radius
    or (distance < place.distance or astray < NEAR_ENOUGH) and avoidance.is_crowded(agent, way, ELBOW_ROOM)
  if distance == 0 or is_there and agent:has_line_to(target) then
    agent:stop()
    agent:face(target)
  elseif distance > place.distance or not agent:has_line_to(target) then
    agent:approach(target, { distance = place.distance })
  else
    local outwards = place.distance / distance
    local x, y = target.x + (agent.x - target.x) * outwards, target.y + (agent.y - target.y) * outwards
    agent:move_to(x, y, { face = target })
  end
end

local MODES = { combat = fight, approach = approach, wait = wait }

return spar.brain {
  name = "weighted",
  avoids_hazards = true,
  think = function(agent, world)
    local phase = agent.phase
    if phase == "stunned" then
      return patterns.forget(agent)
    elseif phase ~= "idle" and not agent.action.interruptible then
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
