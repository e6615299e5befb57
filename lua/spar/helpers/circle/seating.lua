-- Who gets a slot, which one, and for how long.
local can_get_at = require "spar.helpers.reachability"
local reservations = require "spar.helpers.circle.reservations"
local line = require "spar.helpers.circle.line"
local slots = require "spar.helpers.circle.slots"

---@class spar.CirclePlace
---@field slot integer? nil outside the circle
---@field distance number from the target
---@field bearing number? degrees from the target; nil if any will do

-- To take a slot from another, or to change slots, one must be this much better placed, in metres.
local ADVANTAGE = 1.5
-- Where slots go round, one who has not asked to attack for this many seconds makes room.
local IDLING = 10
-- Seconds between looks at whether it can get at the target.
local WAY_TRUSTED = 1

-- In a fight between circles, they back off only to this share of the radius.
local CLOSEST = 0.6

local seating = {}

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param slot integer
local function seat(book, visit, slot)
  reservations.step_out_of_line(book, visit)
  table.insert(book.holders, visit)
  visit.slot, visit.seated_at, book.changed = slot, book.target.world.time, true
  reservations.add_up(book)
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return "too_heavy"|"full"|"reserved"|nil
local function admit(book, visit)
  local now, weight = book.load, visit.agent.robot.grid_weight
  local room = now.grid_capacity - now.grid_used + reservations.ROUNDING
  if weight > now.grid_capacity + reservations.ROUNDING then
    reservations.step_out_of_line(book, visit)
    return "too_heavy"
  end
  line.enter(book, visit)
  local free = weight <= room and #book.holders < reservations.rules(book).slots and slots.free(book, visit.agent) or {}
  if #free == 0 then
    return "full"
  end
  local longest = line.longest_waiter(book, now.grid_capacity)
  if longest and longest ~= visit and (#free < 2 or weight + longest.agent.robot.grid_weight > room) then
    return "reserved"
  end
  seat(book, visit, free[1])
end

---One that is still on its way gives its slot to a waiter who is much nearer. Within earshot that happens to it only
---once a turn, or the back of a crowd would never get one. In a passage, whoever is in front always has the slot.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param rival spar.circle.Visit?
local function give_way(book, visit, rival)
  local distance, now = visit.agent:distance_to(book.target), book.load
  if not (rival and rival.in_line and reservations.is_present(book, rival)) then
    return
  end
  local extra = rival.agent.robot.grid_weight - visit.agent.robot.grid_weight
  local is_next = rival == line.longest_waiter(book, now.grid_capacity)
  local fits = extra <= 0 or (is_next and now.grid_used + extra <= now.grid_capacity + reservations.ROUNDING)
  local lead = distance - rival.agent:distance_to(book.target)
  local is_safe = distance <= reservations.rules(book).outer_radius
    or (visit.ousted and line.is_within_earshot(book, visit))
  if fits and lead > 0 and ((lead > ADVANTAGE and not is_safe) or slots.is_in_a_passage(rival.agent, book.target)) then
    local slot = visit.slot --[[@as integer]]
    reservations.unseat(book, visit)
    seat(book, rival, slot)
    visit.ousted = true
  end
end

---Swaps with one who is not attacking, if it is nearer to their slot than they are, and both together walk less.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param own integer
local function steal(book, visit, own)
  local best, most, way_to, x, y = nil, ADVANTAGE, slots.ruler(book), visit.agent.x, visit.agent.y
  local way = way_to(own, x, y)
  for _, other in ipairs(book.holders) do
    local theirs = other.slot --[[@as integer]]
    local their_x, their_y = other.agent.x, other.agent.y
    local my_way, their_way = way_to(theirs, x, y), way_to(theirs, their_x, their_y)
    local saved = my_way < their_way and way + their_way - my_way - way_to(own, their_x, their_y) or 0
    if saved > most and not other.leave and slots.has_room(book, theirs, visit.agent) then
      best, most = other, saved
    end
  end
  if best then
    visit.slot, best.slot, book.changed = best.slot, own, true
  end
end

---The target has moved, and its slots with it: this one may be in a wall now, or another much nearer.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
local function reseat(book, visit)
  local agent, own = visit.agent, visit.slot --[[@as integer]]
  local is_walled_in = not slots.has_room(book, own, agent) and not slots.are_all_walled_in(book, agent)
  local way_to, x, y = slots.ruler(book), agent.x, agent.y
  local way = is_walled_in and math.huge or way_to(own, x, y)
  if way <= ADVANTAGE then
    return
  end
  local nearest = slots.free(book, agent)[1]
  if nearest and way_to(nearest, x, y) + ADVANTAGE < way then
    visit.slot, book.changed = nearest, true
  elseif is_walled_in then
    reservations.unseat(book, visit)
  else
    steal(book, visit, own)
  end
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return boolean
local function has_had_its_turn(book, visit)
  local is_idling = not visit.wish and #book.line > 0 and book.target.world.time - visit.seated_at > IDLING
  local is_done = reservations.rules(book).release == "attack" and (visit.has_attacked or is_idling)
  return is_done and not slots.is_in_a_passage(visit.agent, book.target)
end

---One that can neither walk to the target nor hit it has a slot only while nobody else wants one.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return boolean?
local function wastes_its_slot(book, visit)
  local agent, target = visit.agent, book.target
  local now = target.world.time
  if #book.line == 0 or now < (visit.way_lapses or 0) then
    return false
  end
  visit.way_lapses = now + WAY_TRUSTED
  visit.is_cut_off = not (can_get_at(agent, target) or agent:can_hit(agent.robot.actions.combat, target))
  return visit.is_cut_off and visit.slot ~= nil and line.longest_waiter(book, book.load.grid_capacity) ~= nil
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return "too_heavy"|"full"|"reserved"|nil
function seating.request(book, visit)
  local nearest_waiter = line.survey(book).nearest
  if visit.leave then
    return nil
  elseif wastes_its_slot(book, visit) or visit.slot and has_had_its_turn(book, visit) then
    reservations.unseat(book, visit)
    visit.number, visit.ousted = reservations.next_number(book), nil
  elseif visit.slot then
    give_way(book, visit, nearest_waiter)
  end
  if visit.slot then
    reseat(book, visit)
  end
  return not visit.slot and admit(book, visit) or nil
end

---@param target spar.Agent
---@param agent spar.Agent
---@return boolean
local function is_coming(target, agent)
  return (agent.x - target.x) * target.vx + (agent.y - target.y) * target.vy > 0
end

---Those who each made for a slot on the next would run off together. So one with a circle of its own, whose target is
---busy with someone, goes by distance alone. Nor does it back off far, or at all from one who follows it.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return spar.CirclePlace
function seating.place(book, visit)
  local agent, rules = visit.agent, reservations.rules(book)
  local slot = visit.slot or visit.flank
  local is_mutual = book.target.target ~= nil and reservations.CIRCLES[agent.robot] ~= false
  local has_bearing = slot and not is_mutual and slots.has_room(book, slot, agent)
  local ring = is_mutual and math.min(rules.radius, agent.robot.circle.radius) or rules.radius
  local closest = is_mutual and is_coming(book.target, agent) and 0 or ring * CLOSEST
  local distance = visit.slot and ring or line.row_distance(book, visit)
  return {
    slot = visit.slot,
    distance = is_mutual and math.min(distance, math.max(agent:distance_to(book.target), closest)) or distance,
    bearing = slot and has_bearing and slots.bearing(rules, slot) or nil,
  }
end

return seating
