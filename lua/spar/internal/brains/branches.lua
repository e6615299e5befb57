-- The nodes of a behaviour tree that have others below them.
local core = require "spar.internal.core"
local runner = require "spar.internal.brains.runner"

local child, tick, world = runner.child, runner.tick, core.world

---@type table<string, spar.internal.NodeClass>
local branches = {}

---@type spar.internal.Step
local function can_start(mind, place)
  local test = place.node.class.can_start
  return not test or test(mind, place)
end

---@type spar.internal.Step
local function calls(mind, place)
  local test = place.node.class.calls
  return test and test(mind, place)
end

---@param test spar.internal.Step
---@return spar.internal.Step
local function of_first_child(test)
  return function(mind, place)
    return place.node.children[1] ~= nil and test(mind, child(place, 1))
  end
end

---@param test spar.internal.Step
---@return spar.internal.Step
local function of_any_child(test)
  return function(mind, place)
    for index = 1, #place.node.children do
      if test(mind, child(place, index)) then
        return true
      end
    end
    return false
  end
end

local first_can_start, first_calls = of_first_child(can_start), of_first_child(calls)

---Runs the children in turn, for as long as they end in that way.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param reason spar.Wake?
---@param going_on "success"|"failure"
---@return string?
local function in_turn(mind, place, reason, going_on)
  for index = place.at or 1, #place.node.children do
    place.at = index
    local inner, started = child(place, index), mind.leaves_started
    local result = tick(mind, inner, reason)
    inner.has_balked = result == "failure" and inner.since == mind.now and mind.leaves_started ~= started
    if result ~= going_on then
      return result
    end
  end
  return going_on
end

---One that was let in and failed on the spot must first stop calling, or the running one would never get anywhere.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
local function let_earlier_take_over(mind, place)
  for index = 1, place.at - 1 do
    local earlier = child(place, index)
    local is_calling = calls(mind, earlier)
    earlier.has_balked = earlier.has_balked and is_calling
    if is_calling and not earlier.has_balked then
      local running = child(place, place.at)
      mind.turn = { tick = mind.now, from = running.node, to = place.node.children[index], cause = place.node }
      runner.leave(mind, running, "aborted")
      place.at = index
      return
    end
  end
end

branches.selector = {
  can_start = of_any_child(can_start),
  calls = of_any_child(calls),
  tick = function(mind, place, reason)
    if place.at and not runner.is_attacking(mind.agent) then
      let_earlier_take_over(mind, place)
    end
    return in_turn(mind, place, reason, "failure")
  end,
}

branches.sequence = {
  can_start = first_can_start,
  calls = first_calls,
  tick = function(mind, place, reason)
    return in_turn(mind, place, reason, "success")
  end,
}

---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@return integer?
local function draw(mind, place)
  local chosen, total = nil, 0
  for index = 1, #place.node.children do
    local weight = place.node.weights and place.node.weights[index] or 1
    if weight > 0 and can_start(mind, child(place, index)) then
      total = total + weight
      chosen = math.random() * total < weight and index or chosen
    end
  end
  return chosen
end

branches.random = {
  can_start = of_any_child(can_start),
  calls = of_any_child(calls),
  tick = function(mind, place, reason)
    place.at = place.at or draw(mind, place)
    return not place.at and "failure" or tick(mind, child(place, place.at), reason)
  end,
}

branches.parallel = {
  tick = function(mind, place, reason)
    local deciding, ended = place.node.need == "any" and "success" or "failure", place.notes
    local together, result = mind.starts_together, deciding == "success" and "failure" or "success"
    mind.starts_together = together or place.since == mind.now
    for index = 1, #place.node.children do
      local inner = child(place, index)
      ended[inner] = ended[inner] or not runner.is_over(mind) and tick(mind, inner, reason)
      if ended[inner] == deciding then
        result = deciding
        break
      end
      result = ended[inner] and result or nil
    end
    mind.starts_together = together
    return result
  end,
}

---A test that was passed on the way to taking over is not asked a second time.
---@type spar.internal.Step
local function passes(mind, place)
  local was_passed = place.passed_in == mind.thought
  local is_so = was_passed or place.node.test(mind.agent, world)
  place.passed_in = is_so and mind.thought or nil
  if not is_so and place.result ~= "failure" then
    place.result, mind.has_changed = "failure", true
  end
  return is_so
end

---@type spar.internal.Step
local function guard_opens(mind, place)
  return passes(mind, place) and (not place.node.children[1] or first_can_start(mind, place))
end

branches.guard = {
  can_start = guard_opens,
  calls = guard_opens,
  tick = function(mind, place, reason)
    local inner = place.node.children[1] and child(place, 1)
    local is_open = inner and inner.active and runner.is_attacking(mind.agent) or passes(mind, place)
    place.passed_in = nil
    if not is_open and inner and inner.active then
      mind.turn = { tick = mind.now, from = inner.node, cause = place.node }
    end
    return not is_open and "failure" or not inner and "success" or tick(mind, inner, reason)
  end,
}

---@type spar.internal.Step
local function has_cooled(mind, place)
  place.rest = place.left_at and (place.rest or runner.span(mind, place, place.node.seconds))
  return (not place.left_at or runner.is_due(mind, place.left_at + place.rest)) and first_can_start(mind, place)
end

branches.cooldown = {
  can_start = has_cooled,
  calls = has_cooled,
  tick = function(mind, place, reason)
    if not place.notes.ticks and not has_cooled(mind, place) then
      return "failure"
    end
    place.notes.ticks = runner.span(mind, place, place.node.seconds)
    return tick(mind, child(place, 1), reason)
  end,
  exit = function(mind, place)
    if place.notes.ticks then
      place.left_at, place.rest = mind.now, place.notes.ticks
    end
  end,
  forget = function(place, has_changed)
    place.rest = not has_changed "seconds" and place.rest or nil
  end,
}

branches.timeout = {
  can_start = first_can_start,
  calls = first_calls,
  tick = function(mind, place, reason)
    local result = tick(mind, child(place, 1), reason)
    local is_late = not result and runner.is_due(mind, place.since + runner.span(mind, place, place.node.seconds))
    if is_late and not runner.is_attacking(mind.agent) then
      mind.turn = { tick = mind.now, from = place.node.children[1], cause = place.node }
      return "failure"
    end
    return result
  end,
}

-- A round that took no time is not followed by another in the same thought.
branches.loop = {
  can_start = first_can_start,
  calls = first_calls,
  tick = function(mind, place, reason)
    local inner, notes = child(place, 1), place.notes
    repeat
      local result = tick(mind, inner, reason)
      if result ~= "success" then
        return result
      end
      notes.rounds = (notes.rounds or 0) + 1
      if notes.rounds >= (place.node.times or math.huge) then
        return "success"
      end
    until inner.since == mind.now
  end,
}

local OPPOSITES = { success = "failure", failure = "success" }

branches.invert = {
  calls = function(mind, place)
    local inner = child(place, 1)
    return inner.node.test and not inner.node.children[1] and not passes(mind, inner)
  end,
  tick = function(mind, place, reason)
    return OPPOSITES[tick(mind, child(place, 1), reason)]
  end,
}

return { classes = branches, can_start = can_start }
