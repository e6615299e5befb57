-- Where a circle's slots are, and which of them can be had. They are fixed to the world's axes.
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

---From the target.
---@param rules spar.Circle
---@param slot integer
---@return number x
---@return number y
function slots.offset(rules, slot)
  local angle = math.rad(slots.bearing(rules, slot))
  return rules.radius * math.cos(angle), rules.radius * math.sin(angle)
end

---@param book spar.circle.Book
---@param slot integer
---@param agent spar.Agent
---@return number
function slots.distance(book, slot, agent)
  local x, y = slots.offset(reservations.rules(book), slot)
  x, y = book.target.x + x - agent.x, book.target.y + y - agent.y
  return math.sqrt(x * x + y * y)
end

---Whether the agent has floor there and a straight way to the target, with no hazard that it knows of on either.
---@param book spar.circle.Book
---@param slot integer
---@param agent spar.Agent? nil for a usual body, which goes by the walls alone
---@return boolean
function slots.has_room(book, slot, agent)
  local target, x, y = book.target, slots.offset(reservations.rules(book), slot)
  local judge, centre_x, centre_y = agent or target.world, target.x, target.y
  x, y = centre_x + x, centre_y + y
  return judge:is_clear(x, y, x, y, agent and agent.radius or USUAL_BODY) and judge:is_clear(x, y, centre_x, centre_y)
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
  local aside = 2 * agent.radius / math.max(agent:distance_to(target), 0.01)
  local x, y = (target.y - agent.y) * aside, (agent.x - target.x) * aside
  local room = agent.radius / 2
  return not agent.world:is_clear(agent.x + x, agent.y + y, agent.x + x, agent.y + y, room)
    and not agent.world:is_clear(agent.x - x, agent.y - y, agent.x - x, agent.y - y, room)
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
  local free, distances, holders = {}, {}, slots.holders(book)
  local anywhere = slots.are_all_walled_in(book, agent)
  for slot = 1, reservations.rules(book).slots do
    if not holders[slot] and (anywhere or slots.has_room(book, slot, agent)) then
      free[#free + 1], distances[slot] = slot, slots.distance(book, slot, agent)
    end
  end
  table.sort(free, function(a, b)
    return distances[a] < distances[b]
  end)
  return free
end

return slots
