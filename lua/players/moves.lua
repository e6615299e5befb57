-- What an action does, worked out from its fields. The stand-ins know a move by this, and never by its name.
local spar = require "spar"

local moves = {}

local USUAL_SPEED = 4 -- metres a second, taken for a move that goes at its body's speed
local INVULNERABLE = 1000 -- metres that an escape is worth more if no blow can land during it
local LONG_REACH = 3 -- metres from which a blow or a charge outreaches most enemies
local PHASES = { "startup", "climax", "recovery" }
local TURNS = { toward = 0, right = 90, away = 180, left = -90 }
local NONE = {}

---Times are in seconds from its start, and lengths in metres.
---@class spar.MoveFacts
---@field action spar.Action
---@field startup number
---@field climax number
---@field length number
---@field busy number until another move can follow it
---@field walks boolean the agent walks on meanwhile
---@field travel number how far it carries the agent
---@field stops number when it has done so
---@field turn number degrees from its aim to the way that it goes
---@field lunge number how far it carries the agent forward until its climax is over
---@field charge_speed number forward, during its climax
---@field run number how far it goes so, with its hitbox out
---@field tracks boolean it turns after its target
---@field poise number its resilience during the start-up
---@field safe_from? number when it becomes invulnerable
---@field safe_to number likewise nil if it never does
---@field guard spar.Guard nil if it has none
---@field hit spar.Hit nil unless it can hurt an enemy
---@field shot_speed? number
---@field is_lobbed boolean
---@field is_ranged boolean
---@field is_long boolean it is ranged, or else strikes from beyond most enemies' reach
---@field damage number if every shot of it lands
---@field least number the nearest to the agent's centre that a victim's edge may be
---@field reach number and the furthest
---@field costs { meter: string, amount: number }[]
---@field block_costs { meter: string, amount: number }[]
---@field restores { meter: string, amount: number }[]

---@param amounts spar.Amounts?
---@return { meter: string, amount: number }[]
local function listed(amounts)
  local list = {}
  for meter, amount in pairs(amounts or NONE) do
    list[#list + 1] = amount > 0 and { meter = meter, amount = amount } or nil
  end
  return list
end

---@param facts spar.MoveFacts
---@param move spar.Move
---@param phase string
---@param ends number
local function note_move(facts, move, phase, ends)
  local speed, turn = move.speed or USUAL_SPEED, TURNS[move.direction or "toward"] or move.direction
  local metres = speed * facts.action[phase]
  if metres > facts.travel then
    facts.turn = turn --[[@as number]]
  end
  facts.travel, facts.stops = facts.travel + metres, ends
  if turn == 0 and phase ~= "recovery" then
    facts.lunge, facts.charge_speed = facts.lunge + metres, phase == "climax" and speed or 0
    facts.run = phase == "climax" and metres or 0
  end
end

---@param facts spar.MoveFacts
local function note_phases(facts)
  local action, from = facts.action, 0
  local whole = action.move
  for _, phase in ipairs(PHASES) do
    local rules, to = action.phases and action.phases[phase] or NONE, from + action[phase]
    local move = rules.move or whole and (whole.phase == phase or whole.phase == "all") and whole
    if move then
      note_move(facts, move, phase, to)
    end
    if rules.invulnerable and to > from and (facts.safe_to or from) == from then
      facts.safe_from, facts.safe_to = facts.safe_from or from, to
    end
    facts.tracks = facts.tracks or phase ~= "recovery" and (rules.turn or 0) > 0
    facts.poise = phase == "startup" and rules.resilience or facts.poise
    from = to
  end
end

---@param facts spar.MoveFacts
---@param hit spar.Hit
local function note_hit(facts, hit)
  local shot, range = hit.projectile, facts.action.range or NONE
  local repeats = hit.every and hit.every > 0 and math.max(math.ceil(facts.climax / hit.every - 1e-6), 1) or 1
  facts.hit, facts.shot_speed, facts.is_lobbed = hit, shot and shot.speed, hit.at ~= nil
  facts.is_ranged = facts.is_lobbed or shot ~= nil
  facts.damage = hit.damage * repeats * (shot and shot.count or 1)
  facts.least = range.min or 0
  facts.reach = math.min(range.max or math.huge, hit.at and math.huge or hit.reach)
  facts.is_long = facts.is_ranged or facts.reach + facts.run > LONG_REACH
end

---@type table<spar.Action, spar.MoveFacts>
moves.of = spar.derived(function(action)
  local length, window = action.startup + action.climax + action.recovery, action.cancel_window
  local facts = {
    action = action,
    startup = action.startup,
    climax = action.climax,
    length = length,
    busy = math.min(window and window.from or length, length),
    walks = (action.walk or 0) > 0,
    travel = 0,
    stops = 0,
    turn = 0,
    lunge = 0,
    charge_speed = 0,
    run = 0,
    tracks = false,
    poise = action.resilience,
    guard = action.guard,
    is_lobbed = false,
    is_ranged = false,
    is_long = false,
    damage = 0,
    least = 0,
    reach = 0,
    costs = listed(action.cost),
    block_costs = listed(action.guard and action.guard.cost or nil),
    restores = listed(action.restores),
  }
  note_phases(facts)
  if action.hit and action.hit.affects ~= "allies" then
    note_hit(facts, action.hit)
  end
  return facts
end, "action")

---How well a move fills each role, or false if it does not. The roles are named like the shipped hero's buttons.
---@type table<string, fun(move: spar.MoveFacts): number|false|nil>
local FITNESS = {
  light = function(move)
    return move.hit and -move.startup
  end,
  heavy = function(move)
    return move.hit and move.damage
  end,
  roll = function(move)
    return not move.hit and (move.travel > 0 or move.safe_from) and move.travel + (move.safe_from and INVULNERABLE or 0)
  end,
}

---The quickest attack, the strongest, or the best escape.
---@param actions spar.Action[]
---@param role "light"|"heavy"|"roll"
---@return spar.Action?
function moves.best(actions, role)
  local found, highest = nil, -math.huge
  for _, action in ipairs(actions) do
    local own = FITNESS[role](moves.of[action])
    if own and own > highest then
      found, highest = action, own
    end
  end
  return found
end

---@param agent spar.Agent
---@param move spar.MoveFacts
---@param reserve? spar.Amounts that must be left over
---@return boolean
function moves.can_pay(agent, move, reserve)
  for index = 1, #move.costs do
    local cost = move.costs[index]
    if agent:meter(cost.meter) < cost.amount + (reserve and reserve[cost.meter] or 0) then
      return false
    end
  end
  return true
end

---How far a body must go to get out of an attack's hitbox. Up to 0, it is outside.
---@param move spar.MoveFacts
---@param along number metres from the attack's origin to the body, in the way that the attack faces
---@param across number and to either side of that
---@param radius number the body's
---@param reach number the attack's
---@return number outward
---@return number sideways
function moves.depth(move, along, across, radius, reach)
  local hit, distance =
    move.hit, --[[@as spar.Hit]]
    math.sqrt(along * along + across * across)
  local shot, outward = hit.projectile, reach + radius - distance
  local arc, width = shot and shot.spread or hit.arc, shot and 2 * shot.radius or hit.width
  if width and not (shot and arc >= 180) then
    local half = width / 2 + (shot and along * math.tan(math.rad(arc / 2)) or 0)
    return outward, math.min(half + radius - math.abs(across), along < 0 and along + radius or math.huge)
  end
  local inside = math.rad(arc / 2) - math.abs(math.atan(across, along))
  return outward,
    inside > math.pi / 2 and math.huge or arc >= 360 and math.huge or distance * math.sin(
      math.max(inside, -math.pi / 2)
    ) + radius
end

return spar.strict(moves)
