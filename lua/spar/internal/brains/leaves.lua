-- The nodes of a behaviour tree that do something.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local runner = require "spar.internal.brains.runner"
local values = require "spar.internal.values"

local world = core.world

local BESIDE = 0.5 -- metres from an agent to which it walks
-- An order that is refused for one of these reasons is given again later.
local PASSING = { busy = true, stunned = true, hazard = true }

---@type table<string, spar.internal.NodeClass>
local leaves = {}

---@type spar.internal.Step
local function announce(mind, place)
  mind.agent.state = place.node.name
end

---@param obeyed boolean
---@param refusal string?
---@return "failure"?
local function unless_refused(obeyed, refusal)
  return not obeyed and not PASSING[refusal] and "failure" or nil
end

---@param agent spar.Agent
---@return spar.Agent?
local function living_target(agent)
  local target = agent.target
  return target and target.alive and target or nil
end

leaves.task = {
  enter = function(mind, place)
    announce(mind, place)
    if place.node.enter then
      place.node.enter(mind.agent, world)
    end
  end,
  tick = function(mind, place, reason)
    local think = place.node.think
    local result = think and runner.think(mind, place, think, reason)
    if result ~= nil and result ~= "success" and result ~= "failure" then
      runner.blame(think, 'a task\'s think must return "success", "failure" or nothing, not ' .. core.describe(result))
    end
    return result
  end,
  exit = function(mind, place, reason)
    if place.node.exit then
      place.node.exit(mind.agent, world, reason)
    end
  end,
}

leaves.wait = {
  enter = announce,
  tick = function(mind, place)
    return runner.is_due(mind, place.since + runner.span(mind, place, place.node.seconds)) and "success" or nil
  end,
}

leaves.run = {
  tick = function(mind, place, reason)
    local result = runner.think_held(mind, place, reason)
    return assert(values.record_of(place.node.brain)).values.root and result or nil
  end,
}

---@param mind spar.internal.Mind
---@param notes table
---@param obeyed boolean
---@param refusal string?
---@return "failure"?
local function note_start(mind, notes, obeyed, refusal)
  if obeyed then
    notes.action, notes.ends = mind.agent.action, mind.now + runner.ticks(mind.agent.time_left)
  end
  return unless_refused(obeyed, refusal)
end

---@param mind spar.internal.Mind
---@param notes table
---@return string? "failure" if it was cut short
local function outcome_of_action(mind, notes)
  return mind.agent.action ~= notes.action and (mind.now >= notes.ends and "success" or "failure") or nil
end

leaves.act = {
  steers = true,
  enter = announce,
  can_start = function(mind, place)
    local agent, action, target = mind.agent, place.node.action, living_target(mind.agent)
    return not agent:vetoes({ action }, target)[1] and (not action.available or action.available(agent, target))
  end,
  tick = function(mind, place)
    if place.notes.ends then
      return outcome_of_action(mind, place.notes)
    end
    return note_start(mind, place.notes, mind.agent:act(place.node.action, living_target(mind.agent)))
  end,
}

---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@return any a point, an agent or an angle; by default its target
local function goal_of(mind, place)
  local goal = place.node.goal or living_target(mind.agent)
  if type(goal) ~= "function" then
    return goal
  end
  local answer = goal(mind.agent, world)
  local is_point = type(answer) == "table" and type(answer.x) == "number" and type(answer.y) == "number"
  local is_angle = place.node.kind == "face" and type(answer) == "number"
  if answer and not (is_point or is_angle or getmetatable(answer) == "agent") then
    runner.blame(goal, "this must return a point with x and y, an agent or nil, not " .. core.describe(answer))
  end
  return answer
end

---@param agent spar.Agent
---@param other spar.Agent
---@param speed number?
---@return string?
local function walk_to_agent(agent, other, speed)
  if
    other.alive
    and agent:distance_to(other) <= agent.radius + other.radius + BESIDE
    and agent:has_clear_way_to(other)
  then
    agent:stop()
    return "success"
  end
  return not other.alive and "failure" or unless_refused(agent:move_to(other.x, other.y, { speed = speed }))
end

---A walk that has been broken off, or has lost its way, is ordered again. It fails if that is refused.
---@param mind spar.internal.Mind
---@param notes table
---@param speed number?
---@return string?
local function walk_to_point(mind, notes, speed)
  local agent, goal = mind.agent, notes.goal
  local was_held_up = mind.reasons.hit or mind.reasons.stun_end or mind.reasons.action_end
  local progress = notes.ordered_at and not was_held_up and agent.progress
  if not progress or progress == "no_way" then
    local obeyed, refusal = agent:move_to(goal.x, goal.y, { speed = speed })
    notes.ordered_at = obeyed and mind.now or nil
    if not obeyed then
      return unless_refused(obeyed, refusal)
    end
  end
  return agent.progress == "arrived" and "success" or nil
end

leaves.walk_to = {
  steers = true,
  enter = announce,
  forget = function(place, has_changed)
    if has_changed "goal" or has_changed "speed" then
      place.notes.goal, place.notes.ordered_at = not has_changed "goal" and place.notes.goal or nil, nil
    end
  end,
  tick = function(mind, place)
    local goal = place.notes.goal or goal_of(mind, place)
    place.notes.goal = goal
    if type(goal) == "userdata" then
      return walk_to_agent(mind.agent, goal --[[@as any]], place.node.speed)
    end
    return not goal and "failure" or walk_to_point(mind, place.notes, place.node.speed)
  end,
}

leaves.face = {
  enter = announce,
  tick = function(mind, place)
    local agent, goal = mind.agent, goal_of(mind, place)
    if not goal then
      return "failure"
    end
    local obeyed, refusal = agent:face(type(goal) == "table" and agent:bearing_to(goal) or goal)
    return obeyed and "success" or unless_refused(obeyed, refusal)
  end,
}

---It waits outside a Kung-Fu circle that has no slot for it, and stands ready while no attack is allowed.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param target spar.Agent
---@return string?
local function close_in_and_strike(mind, place, target)
  local blows, circle = modules.require "spar.blows", modules.require "spar.circle"
  local agent, notes = mind.agent, place.notes
  if circle.keeps_out(agent) then
    return nil
  end
  local report
  notes.blow = notes.blow or place.node.action
  if not notes.blow then
    notes.blow, report = blows.draw(agent, circle.may_attack)
  end
  if notes.blow and report then
    agent:explain(report)
  end
  local start = place.node.action and circle.attack or modules.require("spar.patterns").start
  if notes.blow and not blows.close_in(agent, target, notes.blow) then
    return agent.blocked and place.since < mind.now and "failure" or nil
  elseif notes.blow and not agent:ally_in_the_way(notes.blow, target) and start(agent, notes.blow) then
    return note_start(mind, notes, true)
  end
  notes.blow = nil
  agent:stop()
  agent:face(target)
end

leaves.attack = {
  steers = true,
  enter = announce,
  can_start = function(mind, place)
    local agent, action = mind.agent, place.node.action
    local targeting = modules.require "spar.targeting"
    local enemy = (not action or agent:cooldown(action) == 0) and targeting.choose(agent, world)
    return enemy and targeting.can_get_at(agent, enemy)
  end,
  exit = function(mind)
    modules.require("spar.patterns").forget(mind.agent)
  end,
  tick = function(mind, place)
    local agent = mind.agent
    if place.notes.ends then
      local outcome = outcome_of_action(mind, place.notes)
      if outcome == "success" and modules.require("spar.patterns").continue(agent) then
        return note_start(mind, place.notes, true)
      end
      return outcome
    end
    agent.target = modules.require("spar.targeting").choose(agent, world)
    local result = not agent.target and "failure" or close_in_and_strike(mind, place, agent.target)
    if result then
      agent:stop()
    end
    return result
  end,
}

return leaves
