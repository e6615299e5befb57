-- Where a circle's slots are, and which of them can be had. They are fixed to the world's axes.
local spar = require "spar"
local native = require "spar.helpers.native"
local reservations = require "spar.helpers.circle.reservations"

local slots = {}

local USUAL_BODY = 0.4 -- metres of radius for which a free slot must have room

---@param rules spar.Circle
---@param slot integer
---@return number degrees
function slots.bearing(rules, slot)
  if rules.arc >= 360 then
    return 360 * (slot - 1) / rules.slots
  end
  return rules.slots > 1 and rules.arc * ((slot - 1) / (rules.slots - 1) - 0.5) or 0
end

---@type table<spar.Circle, spar.Point[]>
local OFFSETS = spar.derived(function(rules)
  return spar.derived(function(slot)
    local angle = math.rad(slots.bearing(rules, slot))
    return { x = rules.radius * math.cos(angle), y = rules.radius * math.sin(angle) }
  end)
end)

---From the target.
---@param rules spar.Circle
---@param slot integer
---@return number x
---@return number y
function slots.offset(rules, slot)
  local offset = OFFSETS[rules][slot]
  return offset.x, offset.y
end

---@param book spar.circle.Book
---@return fun(slot: integer, x: number, y: number): number which tells how far a point is from a slot, as things stand
function slots.ruler(book)
  local offsets, centre_x, centre_y = OFFSETS[reservations.rules(book)], book.target.x, book.target.y
  return function(slot, x, y)
    local dx, dy = centre_x + offsets[slot].x - x, centre_y + offsets[slot].y - y
    return math.sqrt(dx * dx + dy * dy)
  end
end

---Whether the agent has floor there and a straight way to the target, with no hazard that it knows of on either.
---@param book spar.circle.Book
---@param slot integer
---@param agent spar.Agent? nil for a usual body, which goes by the walls alone
---@return boolean
function slots.has_room(book, slot, agent)
  local x, y = slots.offset(reservations.rules(book), slot)
  return native.has_room_by(book.target, x, y, agent or USUAL_BODY)
end

---@param book spar.circle.Book
---@param agent spar.Agent
---@return boolean
function slots.are_all_walled_in(book, agent)
  for slot = 1, reservations.rules(book).slots do
    if slots.has_room(book, slot, agent) then
      return false
    end
  end
  return true
end

---Whether walls leave no room to get past the agent, on either side.
---@param agent spar.Agent
---@param target spar.Agent
---@return boolean
function slots.is_in_a_passage(agent, target)
  local world, x, y, _, _, distance, radius = agent.world, agent.x, agent.y, native.measure(agent, target)
  local aside = 2 * radius / math.max(distance, 0.01)
  local dx, dy = (target.y - y) * aside, (x - target.x) * aside
  return not world:is_clear(x + dx, y + dy, x + dx, y + dy, radius / 2)
    and not world:is_clear(x - dx, y - dy, x - dx, y - dy, radius / 2)
end

---@param book spar.circle.Book
---@return table<integer, spar.circle.Visit>
function slots.holders(book)
  local holders = {}
  for _, visit in ipairs(book.holders) do
    holders[visit.slot] = visit
  end
  return holders
end

---Those that the agent could have, nearest first. Where walls leave no room at all they are offered anyway, or a
---target in a narrow passage could never be attacked.
---@param book spar.circle.Book
---@param agent spar.Agent
---@return integer[]
function slots.free(book, agent)
  if #book.holders >= reservations.rules(book).slots then
    return {}
  end
  local free, distances, holders = {}, {}, slots.holders(book)
  local anywhere, way_to, x, y = slots.are_all_walled_in(book, agent), slots.ruler(book), agent.x, agent.y
  for slot = 1, reservations.rules(book).slots do
    if not holders[slot] and (anywhere or slots.has_room(book, slot, agent)) then
      free[#free + 1], distances[slot] = slot, way_to(slot, x, y)
    end
  end
  table.sort(free, function(a, b)
    return distances[a] < distances[b]
  end)
  return free
end

return slots
