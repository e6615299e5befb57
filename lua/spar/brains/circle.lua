-- The brain of one who waits its turn in a Kung-Fu circle. Each state is a function that does its job, or hands over
-- to the next. The rationing itself is in spar.circle.
local spar = require "spar"
local blows = require "spar.blows"
local circle = require "spar.circle"
local orbit = require "spar.orbit"
local slots = require "spar.circle.slots"
local targeting = require "spar.targeting"

-- In metres. This near its slot it is there. Outside, it sets off when it is this far out, and stops when this near.
local AT_SLOT, SET_OFF, SETTLE = 1.2, 0.8, 0.3
-- It paces this far to each side, at this share of its speed.
local PACE, PACE_SPEED = 0.5, 0.3
-- It prowls within this many metres of its row.
local PROWLING_BAND = 2
-- In seconds. It attacks from wherever it is after failing to reach its slot for this long; gives up a chase after
-- this long; and backs off for no longer than this.
local SLOT_PATIENCE, CHASE_PATIENCE, RETREAT_PATIENCE = 5, 3, 2.5
-- Where it stands between blows at a target that has no circle.
---@type spar.CirclePlace
local OPEN_PLACE = { slot = 1, distance = 2.5 }

---@class spar.circle.Plan
---@field since number when it entered its present state
---@field blow spar.Action? the attack that it has leave for, until it starts
---@field side integer toward which it paces
---@field way? integer in which it prowls
---@field walking boolean
---@field held_up? string why it last could not attack

local PLAN = "spar.brains.circle"

---@type table<string, fun(agent: spar.Agent, target: spar.Agent, plan: spar.circle.Plan)>
local states = {}

---@param agent spar.Agent
---@param plan spar.circle.Plan
---@param state string
local function label(agent, plan, state)
  if agent.state ~= state then
    agent.state, plan.since = state, agent.world.time
  end
end

---@param agent spar.Agent
---@param plan spar.circle.Plan
---@param state string
---@param reason string
local function switch(agent, plan, state, reason)
  label(agent, plan, state)
  if agent.explaining then
    local action = state == "attacking" and plan.blow and plan.blow.name or nil
    agent:explain { state = state, reason = reason, target = agent.target, action = action }
  end
  return states[state](agent, agent.target --[[@as spar.Agent]], plan)
end

---@param agent spar.Agent
---@param target spar.Agent
---@param plan spar.circle.Plan
---@param place spar.CirclePlace
local function keep_to(agent, target, plan, place)
  local gap = orbit.gap(agent, target, place.bearing, place.distance)
  plan.walking = gap > (plan.walking and SETTLE or SET_OFF) or not agent:has_line_to(target)
  if plan.walking then
    orbit.go(agent, target, place.bearing, place.distance)
  else
    agent:stop()
    agent:face(target)
  end
end

---Those who have no slot go round the target, all the same way unless a wall turns them back. A robot's `data.prowl`
---is the share of its speed at which it does so.
---@param agent spar.Agent
---@param target spar.Agent
---@param plan spar.circle.Plan
---@param distance number
local function prowl(agent, target, plan, distance)
  local speed, way = agent.robot.body.speed * (agent.robot.data.prowl or PACE_SPEED), plan.way or 1
  local outwards = math.max(-1, math.min(distance - agent:distance_to(target), 1))
  local heading = math.rad(orbit.bearing(target, agent) + way * (90 - 45 * outwards))
  local x, y = math.cos(heading), math.sin(heading)
  if agent.world:is_clear(agent.x, agent.y, agent.x + x, agent.y + y, agent.radius * 0.9) then
    agent:walk(x, y, { speed = speed, face = speed < agent.robot.body.speed / 2 and target or nil })
  else
    plan.way = -way
    agent:stop()
    agent:face(target)
  end
end

function states.pursuing(agent, target, plan)
  local seated, refusal = circle.join(agent)
  if seated then
    return switch(agent, plan, "waiting", "it was given a slot")
  elseif refusal == "too_heavy" then
    agent.world:draw_label(agent, "too heavy for this circle")
  end
  local place = circle.place(agent) or OPEN_PLACE
  local is_on_ring = math.abs(agent:distance_to(target) - place.distance) < PROWLING_BAND and agent:has_line_to(target)
  if is_on_ring and not place.bearing then
    prowl(agent, target, plan, place.distance)
  else
    keep_to(agent, target, plan, place)
  end
end

---@param agent spar.Agent
---@param target spar.Agent
---@param plan spar.circle.Plan
---@param place spar.CirclePlace
local function pace(agent, target, plan, place)
  local swing = math.deg(PACE / place.distance)
  if orbit.gap(agent, target, place.bearing + plan.side * swing, place.distance) < PACE / 3 then
    plan.side = -plan.side
  end
  orbit.go(agent, target, place.bearing + plan.side * swing, place.distance, agent.robot.body.speed * PACE_SPEED)
end

---@param agent spar.Agent
---@param target spar.Agent
---@return boolean
local function has_a_way_in(agent, target)
  if slots.is_in_a_passage(agent, target) then
    local first = agent.world:raycast(agent.x, agent.y, target.x, target.y, { allies_of = agent })
    -- One who only stands there can be pushed past.
    return not first or first.agent ~= nil and not first.agent.target and agent:has_line_to(target)
  end
  return agent:has_line_to(target)
end

local NO_SLOT = {
  too_heavy = "it weighs more than the whole grid",
  full = "the circle has no room for it",
  reserved = "the slot goes to one who has waited longer",
}

local NO_LEAVE = {
  capacity = "others use up the attack capacity",
  turn = "it is another's turn",
  gap = "the circle pauses between attacks",
  reserved = "one who has waited longer goes first",
}

---@type string? the circle's last refusal, within one thought
local held_up

---@param agent spar.Agent
---@param action spar.Action
---@return boolean
local function may_attack(agent, action)
  local may, refusal = circle.may_attack(agent, action)
  held_up = refusal or held_up
  return may
end

---Only when the reason changes.
---@param agent spar.Agent
---@param target spar.Agent
---@param plan spar.circle.Plan
local function tell_wait(agent, target, plan)
  if held_up ~= plan.held_up and held_up and agent.explaining then
    local reason, held_by = NO_LEAVE[held_up] or held_up, circle.held_by(target, held_up)
    agent:explain { state = "waiting", reason = reason, target = target, held_by = held_by }
  end
  plan.held_up = held_up
end

function states.waiting(agent, target, plan)
  local seated, refusal = circle.join(agent)
  if not seated then
    return switch(agent, plan, "pursuing", NO_SLOT[refusal])
  end
  local place, distance = circle.place(agent) or OPEN_PLACE, agent:distance_to(target)
  local is_there = orbit.gap(agent, target, place.bearing, place.distance) <= AT_SLOT
  local is_kept_from_it = agent.world.time - plan.since > SLOT_PATIENCE and distance < 2 * place.distance
  if (is_there or is_kept_from_it or distance < place.distance - AT_SLOT) and has_a_way_in(agent, target) then
    held_up = nil
    plan.blow = blows.draw(agent, may_attack)
    if plan.blow and circle.ask(agent, plan.blow) then
      return switch(agent, plan, "attacking", "it has leave to attack")
    end
    tell_wait(agent, target, plan)
  end
  if is_there and place.bearing then
    pace(agent, target, plan, place)
  else
    keep_to(agent, target, plan, place)
  end
end

function states.attacking(agent, target, plan)
  local blow, way_in = plan.blow, (circle.place(agent) or OPEN_PLACE).distance / math.max(agent.robot.body.speed, 0.1)
  local is_stuck = agent.blocked and agent.world.time > plan.since
  if not blow then
    return switch(agent, plan, "retreating", "its attack is over")
  elseif agent.world.time - plan.since > way_in + CHASE_PATIENCE or is_stuck or not circle.ask(agent, blow) then
    circle.pass(agent)
    return switch(agent, plan, "retreating", "it could not land its attack in time")
  elseif blows.close_in(agent, target, blow) then
    plan.blow = nil
    if not circle.attack(agent, blow) then
      circle.pass(agent)
    end
  end
end

function states.retreating(agent, target, plan)
  local place = circle.place(agent) or OPEN_PLACE
  local is_back = orbit.gap(agent, target, place.bearing, place.distance) <= SET_OFF
  if is_back or not place.slot or agent.world.time - plan.since > RETREAT_PATIENCE then
    return switch(agent, plan, "waiting", "it has backed off")
  end
  orbit.go(agent, target, place.bearing, place.distance)
end

return spar.brain {
  name = "circle",
  think = function(agent, world)
    local plan = agent.memory[PLAN] or { since = world.time, side = math.random(2) * 2 - 3, walking = false }
    agent.memory[PLAN] = plan
    if agent.phase == "stunned" and agent.state == "attacking" then
      circle.pass(agent)
      label(agent, plan, "retreating")
    end
    if agent.phase ~= "idle" then
      return
    end

    -- One that has leave sees its attack through, whoever else comes near.
    local is_engaged = agent.state == "attacking" and agent.target and agent.target.alive
    local target = is_engaged and agent.target or targeting.choose(agent, world)
    if target ~= agent.target or not states[agent.state] then
      agent.target = target
      label(agent, plan, target and "pursuing" or "idle")
    end
    if target then
      states[agent.state](agent, target, plan)
    else
      circle.quit(agent)
      agent:stop()
    end
  end,
}
