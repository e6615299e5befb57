-- Which of those in a circle may attack now.
local reservations = require "spar.helpers.circle.reservations"

local KEPT = 1 -- seconds for which capacity is kept for a waiter after it last asked
local REMEMBERED = 4 -- seconds for which its place in the line is
local UNUSED = 4 -- seconds after its holder could have walked in, at which leave that is not used lapses

local turns = {}

---@param book spar.circle.Book
---@param capacity number
---@return spar.circle.Visit?
local function longest_waiter(book, capacity)
  local longest, now = nil, book.target.world.time
  for _, visit in ipairs(book.holders) do
    local wish = visit.wish
    if wish and now - wish.at > REMEMBERED then
      visit.wish = nil
    elseif wish and now - wish.at <= KEPT and wish.weight <= capacity then
      longest = (not longest or wish.number < longest.wish.number) and visit or longest
    end
  end
  return longest
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return boolean
local function is_another_attacking(book, visit)
  for _, other in ipairs(book.holders) do
    if other.leave and other ~= visit then
      return true
    end
  end
  return false
end

---What it would have to wait for.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param weight number
---@param now spar.circle.Load
---@return spar.CircleRefusal?
local function obstacle(book, visit, weight, now)
  local alone, capacity = reservations.rules(book).one_at_a_time, now.attack_capacity + reservations.ROUNDING
  local room = capacity - now.attack_used + (visit.leave and visit.leave.action.attack_weight or 0)
  local longest = longest_waiter(book, capacity)
  local turns_left = book.turns_left or math.huge
  -- Where attackers go one by one, nobody may slip in ahead of the longest waiter, however much capacity is left.
  local goes_singly = alone or turns_left < 2 or reservations.rules(book).gap ~= 0
  if weight > room then
    return "capacity"
  elseif turns_left < 1 or (alone and is_another_attacking(book, visit)) then
    return "turn"
  elseif book.target.world.time < book.next_turn_at - reservations.ROUNDING then
    return "gap"
  elseif longest and longest ~= visit and (goes_singly or weight + longest.wish.weight > room) then
    return "reserved"
  end
end

---Of several attacks that it asks about at once, it waits for the lightest.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param weight number
local function wait(book, visit, weight)
  local wish, now = visit.wish, book.target.world.time
  visit.wish = {
    number = wish and wish.number or reservations.next_number(book),
    weight = wish and wish.at == now and math.min(wish.weight, weight) or weight,
    at = now,
  }
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param action spar.Action
---@return spar.CircleRefusal?
function turns.request(book, visit, action)
  local now, leave, weight = book.load, visit.leave, action.attack_weight
  if not action.hit then
    return nil
  elseif weight > now.attack_capacity + reservations.ROUNDING then
    return "too_heavy"
  elseif not visit.slot then
    return "no_slot"
  elseif leave and not leave.started then
    local fits = now.attack_used - leave.action.attack_weight + weight <= now.attack_capacity + reservations.ROUNDING
    return not fits and "capacity" or nil
  end
  local refusal = obstacle(book, visit, weight, now)
  if refusal then
    wait(book, visit, weight)
  end
  return refusal
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param action spar.Action
---@param started boolean
function turns.grant(book, visit, action, started)
  local held = visit.leave and not visit.leave.started and visit.leave
  local way_in = reservations.rules(book).radius / math.max(visit.agent.robot.body.speed, 0.1)
  visit.leave = {
    action = action,
    started = started,
    number = held and held.number or reservations.next_number(book),
    lapses = held and held.lapses or visit.agent.world.time + way_in + UNUSED,
  }
  reservations.add_up(book)
  if held then
    return
  end
  visit.wish, book.changed = nil, true
  book.turns_left = book.turns_left and book.turns_left - 1
  if not reservations.rules(book).one_at_a_time then
    reservations.start_gap(book)
  end
end

---@param visit spar.circle.Visit one with leave
function turns.prolong(visit)
  visit.leave.started, visit.leave.lapses = false, visit.agent.world.time + visit.agent.time_left + UNUSED
end

return turns
