-- Those who wait outside a circle for a slot: who is next, and where each of them stands.
local reservations = require "spar.helpers.circle.reservations"
local slots = require "spar.helpers.circle.slots"

---@class spar.circle.Survey
---@field at number
---@field nearest spar.circle.Visit? to the target

local SURVEY_INTERVAL = 0.1 -- seconds between looks over the line
local EARSHOT = 10 -- metres outside the outer ring, beyond which nothing is kept for anyone
local ELBOW_ROOM = 1.6 -- bodies' widths that each takes in a row
local ROW_DEPTH = 1.6 -- bodies' widths from one row to the next

local line = {}

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return boolean
function line.is_within_earshot(book, visit)
  return visit.agent:distance_to(book.target) <= reservations.rules(book).outer_radius + EARSHOT
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
function line.enter(book, visit)
  if visit.in_line then
    return
  end
  local place = #book.line + 1
  while place > 1 and book.line[place - 1].number > visit.number do
    place = place - 1
  end
  table.insert(book.line, place, visit)
  visit.in_line, visit.rank = true, place
end

---The one for whom capacity is kept as it comes free.
---@param book spar.circle.Book
---@param capacity number
---@return spar.circle.Visit?
function line.longest_waiter(book, capacity)
  for _, visit in ipairs(book.line) do
    local could_fit = visit.agent.robot.grid_weight <= capacity + reservations.ROUNDING
    if
      could_fit
      and not visit.is_cut_off
      and reservations.is_present(book, visit)
      and line.is_within_earshot(book, visit)
    then
      return visit
    end
  end
end

---The first in line each take up a place outside a free slot. Those are where the holders are not, so they flank.
---@param book spar.circle.Book
local function assign_flanks(book)
  local taken, left = {}, reservations.rules(book).slots - #book.holders
  for rank, visit in ipairs(book.line) do
    visit.rank, visit.flank = rank, nil
    for _, slot in ipairs(rank <= left and slots.free(book, visit.agent) or {}) do
      if not taken[slot] then
        taken[slot], visit.flank = true, slot
        break
      end
    end
  end
end

---@param book spar.circle.Book
---@return spar.circle.Survey
function line.survey(book)
  local now = book.target.world.time
  if book.survey and now - book.survey.at < SURVEY_INTERVAL then
    return book.survey
  end
  local present, nearest, least = {}, nil, math.huge
  for _, visit in ipairs(book.line) do
    visit.in_line = reservations.is_present(book, visit)
    if visit.in_line then
      local distance = visit.is_cut_off and math.huge or visit.agent:distance_to(book.target)
      present[#present + 1] = visit
      nearest, least = distance < least and visit or nearest, math.min(distance, least)
    end
  end
  book.line, book.survey = present, { at = now, nearest = nearest }
  assign_flanks(book)
  return book.survey
end

---They stand in rows from the outer ring outwards, the longest waiters in front.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@return number metres from the target
function line.row_distance(book, visit)
  local body, distance = 2 * visit.agent.radius, reservations.rules(book).outer_radius
  local ahead = (visit.rank or #book.line + 1) - 1
  while true do
    ahead = ahead - math.max(1, 2 * math.pi * distance / (body * ELBOW_ROOM))
    if ahead < 0 then
      return distance
    end
    distance = distance + body * ROW_DEPTH
  end
end

return line
