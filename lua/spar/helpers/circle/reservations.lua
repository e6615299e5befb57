-- Who holds which slot and attack token in a circle. Each target has one book of reservations. The capacity in use is
-- never counted up and down: it is added up from those who hold it, and a book is checked on each tick that it is
-- opened. So nothing leaks, however an attacker comes to leave.
local spar = require "spar"

---@alias spar.CircleRefusal "no_slot"|"too_heavy"|"capacity"|"reserved"|"turn"|"gap"

---One attacker's dealings with one circle.
---@class spar.circle.Visit
---@field agent spar.Agent
---@field book spar.circle.Book
---@field seen number when it last asked for anything
---@field number integer in the line for a slot; the lowest has waited longest
---@field in_line boolean?
---@field rank integer? its place in that line
---@field flank integer? the free slot that it lines up with
---@field is_cut_off? boolean it can neither walk to the target nor hit it,
---@field way_lapses? number as far as is known until then
---@field ousted boolean? it has lost a slot to someone better placed, since its last turn
---@field slot integer?
---@field seated_at number?
---@field wish { number: integer, weight: number, at: number }? its place in the line for leave
---@field leave { action: spar.Action, started: boolean, number: integer, lapses: number }?
---@field has_attacked boolean?

---@class spar.circle.Book
---@field target spar.Agent
---@field holders spar.circle.Visit[] in the order in which they were seated
---@field line spar.circle.Visit[] those who wait for a slot, the longest first
---@field numbers integer how many have been handed out
---@field load spar.circle.Load
---@field audited integer? the tick
---@field next_turn_at number
---@field turns_left integer?
---@field difficulty number?
---@field survey spar.circle.Survey?
---@field changed boolean since it was drawn
---@field drawn_at number?

---@class spar.circle.Load
---@field grid_used number
---@field grid_capacity number
---@field attack_used number
---@field attack_capacity number

---@class spar.CircleReport: spar.circle.Load
---@field holders spar.Agent[]
---@field attackers spar.Agent[]
---@field waiters spar.Agent[]
---@field turns_left? integer

-- Both live in an agent's memory, so that a reload keeps them.
local BOOK = "spar.circle.book"
local VISIT = "spar.circle.visit"
-- One who could have asked, and for this many seconds has not, is taken to have gone.
local SILENCE = 2

-- Weights such as 0.1 do not add up exactly.
local reservations = { ROUNDING = 1e-9 }

---Each robot's circle as a plain table, which is quicker to read.
---@type table<spar.Robot, spar.Circle|false>
local CIRCLES = spar.derived(function(robot)
  local rules = robot.circle and {} or false
  for name, value in pairs(robot.circle or {}) do
    rules[name] = value
  end
  return rules
end, "robot")
reservations.CIRCLES = CIRCLES

---@param book spar.circle.Book
---@return spar.Circle
function reservations.rules(book)
  return CIRCLES[book.target.robot] --[[@as spar.Circle]]
end

---@param book spar.circle.Book
---@return integer
function reservations.next_number(book)
  book.numbers = book.numbers + 1
  return book.numbers
end

---Call it after each change to who holds what.
---@param book spar.circle.Book
function reservations.add_up(book)
  local rules, holders, load, grid_used, attack_used = CIRCLES[book.target.robot], book.holders, book.load, 0, 0
  if not rules then
    return
  end
  local difficulty = book.difficulty or rules.difficulty
  for index = 1, #holders do
    local visit = holders[index]
    grid_used = grid_used + visit.agent.robot.grid_weight
    attack_used = attack_used + (visit.leave and visit.leave.action.attack_weight or 0)
  end
  local grid_capacity, attack_capacity = rules.grid_capacity * difficulty, rules.attack_capacity * difficulty
  local is_used_alike = grid_used == load.grid_used and attack_used == load.attack_used
  book.changed = book.changed or not is_used_alike
  if not (is_used_alike and grid_capacity == load.grid_capacity and attack_capacity == load.attack_capacity) then
    book.load = {
      grid_used = grid_used,
      attack_used = attack_used,
      grid_capacity = grid_capacity,
      attack_capacity = attack_capacity,
    }
  end
end

---@param book spar.circle.Book
function reservations.start_gap(book)
  local gap = reservations.rules(book).gap
  local seconds = type(gap) == "table" and gap[1] + (gap[2] - gap[1]) * math.random() or gap
  book.next_turn_at = book.target.world.time + seconds
end

---A stagger robs an attacker of its turn, so it keeps its slot for another.
---@param book spar.circle.Book
---@param visit spar.circle.Visit
function reservations.end_turn(book, visit)
  if not visit.leave then
    return
  end
  visit.leave, visit.has_attacked, book.changed = nil, visit.agent.phase ~= "stunned", true
  reservations.add_up(book)
  local rules = book.target.robot.circle
  if rules and rules.one_at_a_time then
    reservations.start_gap(book)
  end
end

---@param visits spar.circle.Visit[]
---@param visit spar.circle.Visit
local function take_out(visits, visit)
  for index, other in ipairs(visits) do
    if other == visit then
      table.remove(visits, index)
      return
    end
  end
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
function reservations.unseat(book, visit)
  reservations.end_turn(book, visit)
  take_out(book.holders, visit)
  visit.slot, visit.wish, visit.has_attacked, book.changed = nil, nil, nil, true
  reservations.add_up(book)
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
function reservations.step_out_of_line(book, visit)
  if visit.in_line then
    take_out(book.line, visit)
  end
  visit.in_line, visit.rank, visit.flank = nil, nil, nil
end

---@param book spar.circle.Book
---@param visit spar.circle.Visit
---@param now? number the time, if the caller has it
---@return boolean
function reservations.is_present(book, visit, now)
  local agent = visit.agent
  now = now or agent.world.time
  if not agent.alive or agent.target ~= book.target then
    return false
  elseif now - visit.seen <= SILENCE then
    return true
  elseif agent.time_scale == 0 then
    return false
  elseif agent.phase ~= "idle" then
    visit.seen = now + agent.time_left
  end
  local brain = agent.robot.brain
  return now - visit.seen <= SILENCE + (brain and brain.interval or math.huge)
end

---A reload or a lower difficulty can leave too little for all who are in. The last to come are the first to go.
---@param book spar.circle.Book
local function shed_excess(book)
  while book.load.grid_used > book.load.grid_capacity + reservations.ROUNDING do
    reservations.unseat(book, book.holders[#book.holders])
  end
  while book.load.attack_used > book.load.attack_capacity + reservations.ROUNDING do
    local latest
    for _, visit in ipairs(book.holders) do
      latest = visit.leave and (not latest or visit.leave.number > latest.leave.number) and visit or latest
    end
    reservations.end_turn(book, latest)
  end
end

---@param visit spar.circle.Visit one with leave
---@return boolean
local function is_over(visit)
  local agent, leave = visit.agent, visit.leave or {}
  if leave.started then
    return agent.action ~= leave.action
  end
  return agent.phase == "stunned" or agent.world.time > leave.lapses
end

---@param book spar.circle.Book
function reservations.audit(book)
  local slots, world = reservations.rules(book).slots, book.target.world
  local now = world.time
  for index = #book.holders, 1, -1 do
    local visit = book.holders[index]
    if not reservations.is_present(book, visit, now) or visit.slot > slots then
      reservations.unseat(book, visit)
    elseif visit.leave and is_over(visit) then
      reservations.end_turn(book, visit)
    end
  end
  reservations.add_up(book)
  shed_excess(book)
  book.audited = world.tick
end

---@param target spar.Agent
---@return spar.circle.Book
function reservations.open(target)
  if not target.robot.circle then
    error(("%s has no circle; give its robot one"):format(target))
  end
  local memory = target.memory
  local book = memory[BOOK]
    or { target = target, holders = {}, line = {}, load = {}, numbers = 0, next_turn_at = 0, changed = true }
  memory[BOOK] = book
  if book.audited ~= target.world.tick then
    reservations.audit(book)
  end
  return book
end

---@param agent spar.Agent
---@return spar.circle.Book? book the one that it has left
function reservations.depart(agent)
  local visit = agent.memory[VISIT]
  if visit then
    agent.memory[VISIT] = nil
    reservations.unseat(visit.book, visit)
    reservations.step_out_of_line(visit.book, visit)
    return visit.book
  end
end

---Opens the reservations of the agent's target, and notes that the agent is still there.
---@param agent spar.Agent
---@return spar.circle.Visit? visit nil if there is no circle to deal with
---@return spar.circle.Book?
function reservations.visit(agent)
  local memory = agent and agent.memory
    or error "expected an agent; these functions are called with a dot, as in circle.join(agent)"
  local target, visit = agent.target, memory[VISIT]
  local world = target and CIRCLES[target.robot] and target.alive and agent.alive and agent.world
  local book = world and visit and visit.book or nil
  if world and not (book and book.target == target and book.audited == world.tick) then
    book = reservations.open(target --[[@as spar.Agent]])
  end
  if visit and visit.book ~= book then
    reservations.depart(agent)
    visit = nil
  end
  if not (world and book) then
    return nil
  end
  visit = visit or { agent = agent, book = book, number = reservations.next_number(book) }
  memory[VISIT], visit.seen = visit, world.time
  return visit, book
end

return reservations
