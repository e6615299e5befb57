-- The Kung-Fu circle: a target's `circle` rations who may stand round it, and who may attack it. Any brain can ask.
-- Everything here concerns the circle of `agent.target`. A target without one refuses nobody.
local orbit = require "spar.orbit"
local reservations = require "spar.helpers.circle.reservations"
local picture = require "spar.helpers.circle.picture"
local seating = require "spar.helpers.circle.seating"
local turns = require "spar.helpers.circle.turns"

local circle = {}

---@param action any
local function check_action(action)
  if type(action) ~= "table" then
    error(("expected an action made by spar.action, not %s"):format(type(action) == "string" and "its name" or action))
  end
end

---Asks for a slot. Ask again with each thought: whoever stops asking loses their slot, or their place in the line.
---@param agent spar.Agent
---@return boolean seated
---@return "too_heavy"|"full"|"reserved"|nil
function circle.join(agent)
  local visit, book = reservations.visit(agent)
  if not (visit and book) then
    return true
  end
  local refusal = seating.request(book, visit)
  picture.refresh(book)
  return not refusal, refusal
end

---Where to stand: at its slot, or outside. This keeps a slot that `join` would give up after an attack.
---@param agent spar.Agent
---@return spar.CirclePlace?
function circle.place(agent)
  local visit, book = reservations.visit(agent)
  if visit and book then
    picture.refresh(book)
    return seating.place(book, visit)
  end
end

---Asks for a slot, and with none sends the agent to wait outside.
---@param agent spar.Agent
---@return boolean is_kept_out
function circle.keeps_out(agent)
  local place = not circle.join(agent) and circle.place(agent)
  if place then
    orbit.wait(agent, agent.target --[[@as spar.Agent]], place.bearing, place.distance)
  end
  return place and true or false
end

---Whether it could have leave for this attack now. A refusal that waiting can mend puts it in line.
---@param agent spar.Agent
---@param action spar.Action
---@return boolean
---@return spar.CircleRefusal?
function circle.may_attack(agent, action)
  check_action(action)
  local visit, book = reservations.visit(agent)
  local refusal = visit and book and turns.request(book, visit, action) or nil
  return not refusal, refusal
end

---@param agent spar.Agent
---@param action spar.Action
---@param started boolean
local function take_turn(agent, action, started)
  local visit, book = reservations.visit(agent)
  if visit and book and action.hit then
    turns.grant(book, visit, action, started)
    picture.refresh(book)
  end
end

---For an attack that `may_attack` allowed, and that was started in some other way than by `attack`.
---@param agent spar.Agent
---@param action spar.Action
function circle.note(agent, action)
  take_turn(agent, action, true)
end

---Takes leave for an attack ahead of time, so as to close in first.
---@param agent spar.Agent
---@param action spar.Action
---@return boolean
---@return spar.CircleRefusal?
function circle.ask(agent, action)
  local allowed, refusal = circle.may_attack(agent, action)
  if allowed then
    take_turn(agent, action, false)
  end
  return allowed, refusal
end

---`agent:act(action, agent.target)`, if the circle allows it. The leave lasts until the action is over.
---@param agent spar.Agent
---@param action spar.Action
---@return boolean
---@return string? refusal
function circle.attack(agent, action)
  local target = agent.target
  if not (target and reservations.CIRCLES[target.robot]) then
    return agent:act(action, target)
  end
  local allowed, objection = circle.may_attack(agent, action)
  if not allowed then
    return false, objection
  end
  local started, refusal = agent:act(action, target)
  if started then
    circle.note(agent, action)
  end
  return started, refusal
end

---Keeps the leave for the attack that has just started, so that the next blow of its combo need not wait for another.
---@param agent spar.Agent
function circle.keep(agent)
  local visit = reservations.visit(agent)
  if visit and visit.leave then
    turns.prolong(visit)
  end
end

---Gives back leave that it has not used. That counts as its turn.
---@param agent spar.Agent
function circle.pass(agent)
  local visit, book = reservations.visit(agent)
  if visit and book then
    reservations.end_turn(book, visit)
    picture.refresh(book)
  end
end

---Gives up its slot, its leave and its place in the line.
---@param agent spar.Agent
function circle.quit(agent)
  local book = reservations.depart(agent)
  if book then
    picture.refresh(book)
  end
end

---In place of the robot's `circle.difficulty`, for this one target. With nil it follows the robot again.
---@param target spar.Agent
---@param difficulty number?
function circle.set_difficulty(target, difficulty)
  local is_factor = type(difficulty) == "number" and difficulty >= 0 and difficulty <= 1000
  assert(difficulty == nil or is_factor, "the difficulty must be a number from 0 to 1000, or nil")
  local book = reservations.open(target)
  book.difficulty = difficulty
  reservations.audit(book)
  picture.refresh(book)
end

---Allows only so many further attacks on the target. With nil there is no end to them.
---@param target spar.Agent
---@param count integer?
function circle.allow(target, count)
  assert(count == nil or type(count) == "number", "the count of attacks must be a number, or nil")
  reservations.open(target).turns_left = count
end

---Who stands in the way, for a refusal that has just been given.
---@param target spar.Agent
---@param refusal string?
---@return spar.Agent[]?
function circle.held_by(target, refusal)
  if refusal ~= "no_slot" and refusal ~= "capacity" and refusal ~= "turn" then
    return nil
  end
  local agents = {}
  for _, visit in ipairs(reservations.open(target).holders) do
    agents[#agents + 1] = (visit.leave or refusal == "no_slot") and visit.agent or nil
  end
  return agents
end

---@param target spar.Agent
---@return spar.CircleReport
function circle.report(target)
  local book = reservations.open(target)
  reservations.audit(book)
  local report = { holders = {}, attackers = {}, waiters = {}, turns_left = book.turns_left }
  for name, amount in pairs(book.load) do
    report[name] = amount
  end
  for _, visit in ipairs(book.holders) do
    table.insert(report.holders, visit.agent)
    report.attackers[#report.attackers + 1] = visit.leave and visit.agent or nil
  end
  for _, visit in ipairs(book.line) do
    report.waiters[#report.waiters + 1] = reservations.is_present(book, visit) and visit.agent or nil
  end
  return report
end

return circle
