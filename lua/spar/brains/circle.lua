-- The brain of one who waits its turn in a Kung-Fu circle. The rationing itself is in spar.circle.
local spar = require "spar"
local blows = require "spar.blows"
local circle = require "spar.circle"
local impasse = require "spar.impasse"
local machine = require "spar.machine"
local orbit = require "spar.orbit"
local patterns = require "spar.patterns"
local slots = require "spar.helpers.circle.slots"
local targeting = require "spar.targeting"

local AT_SLOT = 1.2 -- metres from its slot at which it is there
local BACK = 0.8 -- metres from its slot at which it has backed off
local PACE = 0.5 -- metres that it paces to each side
local PACE_SPEED = 0.3 -- the share of its speed at which it does so
local PROWLING_BAND = 2 -- metres from its row within which it prowls
local SLOT_PATIENCE = 5 -- seconds of failing to reach its slot, after which it attacks from wherever it is
local CHASE_PATIENCE = 3 -- seconds after which it gives up a chase

-- Where it stands between blows at a target that has no circle.
---@type spar.CirclePlace
local OPEN_PLACE = { slot = 1, distance = 2.5 }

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

---@class spar.circle.Plan
---@field since number when it began to wait, or to attack
---@field blow spar.Action? the attack that it has leave for, until it starts
---@field side integer toward which it paces
---@field way? integer in which it prowls
---@field held_up? string why it last could not attack

---@param agent spar.Agent
---@return spar.circle.Plan
local function plan_of(agent)
  local memory = agent.memory
  local plan = memory["spar.brains.circle"] or { since = 0, side = math.random(2) * 2 - 3 }
  memory["spar.brains.circle"] = plan
  return plan
end

---@param agent spar.Agent
---@return spar.circle.Plan
---@return spar.Agent target
---@return spar.CirclePlace
local function situation(agent)
  return plan_of(agent),
    agent.target, --[[@as spar.Agent]]
    circle.place(agent) or OPEN_PLACE
end

---Those who have no slot go round the target, all the same way unless a wall turns them back. A robot's `data.prowl`
---is the share of its speed at which it does so.
---@type spar.Think
local function prowl(agent, world)
  local plan, target, place = situation(agent)
  local outwards = place.distance - agent:distance_to(target)
  if select(2, circle.join(agent)) == "too_heavy" then
    world:draw_label(agent, "too heavy for this circle")
  end
  if place.bearing or math.abs(outwards) >= PROWLING_BAND or not agent:has_line_to(target) then
    return orbit.wait(agent, target, place.bearing, place.distance)
  end
  local speed, way = agent.robot.body.speed * (agent.robot.data.prowl or PACE_SPEED), plan.way or 1
  local heading = math.rad(target:bearing_to(agent) + way * (90 - 45 * math.max(-1, math.min(outwards, 1))))
  local x, y = math.cos(heading), math.sin(heading)
  if agent:is_clear(agent.x, agent.y, agent.x + x, agent.y + y, agent.radius * 0.9) then
    agent:walk(x, y, { speed = speed, face = speed < agent.robot.body.speed / 2 and target or nil })
  else
    plan.way = -way
    agent:stop()
    agent:face(target)
  end
end

---@type spar.Think
local function pace(agent)
  local plan, target, place = situation(agent)
  if not place.bearing or orbit.gap(agent, target, place.bearing, place.distance) > AT_SLOT then
    return orbit.wait(agent, target, place.bearing, place.distance)
  end
  local swing = math.deg(PACE / place.distance)
  if orbit.gap(agent, target, place.bearing + plan.side * swing, place.distance) < PACE / 3 then
    plan.side = -plan.side
  end
  orbit.go(agent, target, place.bearing + plan.side * swing, place.distance, agent.robot.body.speed * PACE_SPEED)
end

---@type spar.Condition
local function is_placed_to_attack(agent, world)
  local plan, target, place = situation(agent)
  local distance = agent:distance_to(target)
  local is_there = orbit.gap(agent, target, place.bearing, place.distance) <= AT_SLOT
    or distance < place.distance - AT_SLOT
  local is_kept_from_it = world.time - plan.since > SLOT_PATIENCE and distance < 2 * place.distance
  if not ((is_there or is_kept_from_it) and agent:has_line_to(target)) then
    return false
  end
  local first = slots.is_in_a_passage(agent, target)
    and world:raycast(agent.x, agent.y, target.x, target.y, { allies_of = agent })
  -- In a passage, an ally who only stands there can be pushed past.
  return not (first and first.agent and first.agent.target)
end

-- How this thought's attack was drawn.
local latest = {}

---It explains a wait only when the reason changes.
---@type spar.Condition
local function gets_leave(agent, world)
  if not is_placed_to_attack(agent, world) then
    return false
  end
  local plan, target = plan_of(agent), agent.target --[[@as spar.Agent]]
  local held_up
  plan.blow, latest.draw = blows.draw(agent, function(_, action)
    local may, refusal = circle.may_attack(agent, action)
    held_up = refusal or held_up
    return may, refusal
  end)
  if plan.blow and circle.ask(agent, plan.blow) then
    return true, "it has leave to attack"
  elseif held_up and held_up ~= plan.held_up and agent.explaining then
    local reason, held_by = NO_LEAVE[held_up] or held_up, circle.held_by(target, held_up)
    agent:explain { state = "waiting", reason = reason, target = target, held_by = held_by }
  end
  plan.held_up = held_up
end

---Its turn lasts to the end of its combo.
---@param agent spar.Agent
---@param has_struck boolean
---@return boolean has_struck
local function keep_turn(agent, has_struck)
  if has_struck and patterns.is_under_way(agent) then
    circle.keep(agent)
  end
  return has_struck
end

---@type spar.Think
local function attack(agent)
  local plan, target = plan_of(agent), agent.target --[[@as spar.Agent]]
  local blow = plan.blow
  if blow and blows.close_in(agent, target, blow) then
    plan.blow = nil
    keep_turn(agent, patterns.start(agent, blow))
  end
end

---@type spar.Condition
local function is_done_attacking(agent, world)
  local plan, _, place = situation(agent)
  if not plan.blow then
    return true, "its attack is over"
  end
  local chased, way_in = world.time - plan.since, place.distance / math.max(agent.robot.body.speed, 0.1)
  local gives_up = chased > way_in + CHASE_PATIENCE or agent.blocked or not circle.ask(agent, plan.blow)
  return chased > 0 and gives_up, "it could not land its attack in time"
end

---@type spar.Think
local function back_off(agent)
  local _, target, place = situation(agent)
  orbit.go(agent, target, place.bearing, place.distance)
end

---@type spar.Condition
local function is_back(agent)
  local _, target, place = situation(agent)
  return not place.slot or orbit.gap(agent, target, place.bearing, place.distance) <= BACK, "it has backed off"
end

---@type spar.Condition
local function has_slot(agent)
  return circle.join(agent), "it was given a slot"
end

---@type spar.Condition
local function has_no_slot(agent)
  local is_seated, refusal = circle.join(agent)
  return not is_seated, NO_SLOT[refusal]
end

---@type spar.Enter
local function start_clock(agent, world)
  plan_of(agent).since = world.time
end

local taking_turns = machine.brain {
  name = "taking turns",
  initial = "pursuing",
  states = {
    pursuing = { think = prowl, transitions = { { to = "waiting", when = has_slot } } },
    waiting = {
      enter = start_clock,
      think = pace,
      transitions = { { to = "pursuing", when = has_no_slot }, { to = "attacking", when = gets_leave } },
    },
    attacking = {
      enter = start_clock,
      think = attack,
      exit = circle.pass,
      transitions = { { to = "retreating", when = is_done_attacking } },
    },
    retreating = {
      think = back_off,
      transitions = { { to = "waiting", when = is_back }, { to = "waiting", after = 2.5 } },
    },
  },
}

return spar.brain {
  name = "circle",
  avoids_hazards = true,
  think = function(agent, world, reason)
    if agent.phase == "stunned" and agent.state == "attacking" then
      situation(agent).blow = nil
      patterns.forget(agent)
    elseif agent.phase ~= "idle" or keep_turn(agent, patterns.continue(agent)) or impasse.escape(agent, world) then
      return
    end

    -- One that has leave sees its attack through, whoever else comes near.
    local is_engaged = agent.state == "attacking" and agent.target and agent.target.alive
    local target = is_engaged and agent.target or targeting.choose(agent, world)
    if target ~= agent.target or not target then
      machine.leave(agent)
      agent.target = target
    end
    if not target then
      agent.state = "idle"
      circle.quit(agent)
      agent:stop()
      return
    end
    taking_turns.think(agent, world, reason)
    local _, why = machine.trail(agent)
    if why and agent.explaining then
      local report = agent.state == "attacking" and latest.draw or { targets = targeting.scores(agent) }
      report.state, report.reason, report.target = agent.state, why, target
      agent:explain(report)
    end
  end,
}
