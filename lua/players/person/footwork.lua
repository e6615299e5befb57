-- Where the model player walks in a fight: up to its foe, round a shield, or away to the range of its gun.
local spar = require "spar"
local hands = require "players.hands"

local footwork = {}

local UNARMED = 1.1 -- metres from its foe's edge at which a hero with no attack stands
local WELL_WITHIN = 0.78 -- the share of a blow's reach at which it stands
local SHOOTING_SHARE = 0.6 -- likewise for a shot
local SHOOTING_MOST = 7 -- metres
local CROWDED = 0.75 -- the share of that distance within which a shooter backs away
local RUNNER_LEAD = 0.8 -- how far ahead of a runner it aims, as a share of the time that it would take to get there
local ROOM = 4 -- metres of floor that it wants ahead when it backs away
local SWERVES = { 0, 35, 70, 105 } -- degrees by which it may turn from a wall
local LOOK_AHEAD = 2.5 -- metres within which it minds a slow shot
local BERTH = 0.25 -- metres of room that it leaves one

---The stick, pushed toward a place, or turned by `degrees` from that.
---@param mind spar.PlayerMind
---@param place spar.Point
---@param degrees number
---@return spar.Input
function footwork.stick(mind, place, degrees)
  local angle = math.atan(place.y - mind.y, place.x - mind.x) + math.rad(degrees)
  return { x = math.cos(angle), y = math.sin(angle) }
end

---The direction nearest to the wanted one in which no wall or void is in the way. It keeps to one side while it can.
---@param mind spar.PlayerMind
---@param place spar.Point
---@param degrees number from that place
---@param metres number
---@return number degrees
function footwork.with_room(mind, place, degrees, metres)
  local x, y, bearing = mind.x, mind.y, math.atan(place.y - mind.y, place.x - mind.x)
  for _ = 1, 2 do
    for _, swerve in ipairs(SWERVES) do
      local turn = degrees + mind.side * swerve
      local angle = bearing + math.rad(turn)
      if mind.world:is_clear(x, y, x + metres * math.cos(angle), y + metres * math.sin(angle), mind.radius / 2) then
        return turn
      end
    end
    mind.side = -mind.side
  end
  return metres > 1 and footwork.with_room(mind, place, degrees, metres / 2) or degrees
end

---Points the hero so that a move carries it that way. The stick does not turn a backstep, so it faces first.
---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param place spar.Point
---@param degrees number from that place
---@param wobble number degrees
---@return spar.Input
function footwork.launch(mind, move, place, degrees, wobble)
  local input = footwork.stick(mind, place, footwork.with_room(mind, place, degrees, move.travel) - move.turn + wobble)
  input.aim = move.turn ~= 0 and { x = mind.x + input.x, y = mind.y + input.y } or nil
  return input
end

---@param main spar.MoveFacts?
---@param scale number of the hero's reach
---@return number metres from its foe's edge at which it likes to stand
function footwork.distance_for(main, scale)
  if not main then
    return UNARMED
  end
  local most = main.reach * scale + WELL_WITHIN * main.run
  local liked = main.is_ranged and math.min(SHOOTING_SHARE * most, SHOOTING_MOST) or WELL_WITHIN * most
  return math.max(liked, (main.least + math.min(most, main.least + SHOOTING_MOST)) / 2)
end

---Turns the stick just enough to pass the nearest slow shot in its way.
---@param mind spar.PlayerMind
---@param input spar.Input
---@return spar.Input
local function step_round(mind, input)
  local nearest, result, x, y = LOOK_AHEAD, input, mind.x, mind.y
  for _, shot in ipairs(mind.seen.litter) do
    local dx, dy = shot.x - x, shot.y - y
    local away, off = math.sqrt(dx * dx + dy * dy), math.atan(dx * input.y - dy * input.x, dx * input.x + dy * input.y)
    local clear = math.asin(math.min((mind.radius + shot.action.hit.projectile.radius + BERTH) / away, 1))
    if away < nearest and math.abs(off) < clear then
      local turn = math.deg(off < 0 and -clear or clear)
      local way = footwork.stick(mind, shot, turn)
      local has_room = mind.world:is_clear(x, y, x + way.x * away, y + way.y * away, mind.radius)
      nearest, result = away, has_room and way or footwork.stick(mind, shot, -turn)
    end
  end
  return result
end

---It makes for where a runner is going.
---@param mind spar.PlayerMind
---@return spar.Input
local function close_in(mind)
  local seen, world = mind.seen, mind.world
  local is_running = mind.gap > 1.5 and (seen.vx ~= 0 or seen.vy ~= 0)
  local cuts_off = is_running and mind.skill.watches and mind.kit.without ~= "cornering"
  local place = seen ---@type spar.Point
  if cuts_off then
    local lead = RUNNER_LEAD * (mind.gap + mind.foe_radius) / mind.speed
    local x, y = seen.x + seen.vx * lead, seen.y + seen.vy * lead
    local is_coming = (x - mind.x) * (seen.x - mind.x) + (y - mind.y) * (seen.y - mind.y) < 0
      and mind.foe_speed <= mind.speed
    place = is_coming and seen or world:raycast(seen.x, seen.y, x, y) or { x = x, y = y }
  end
  return footwork.stick(mind, place, 0)
end

---@param mind spar.PlayerMind
---@return spar.Input? nil if its foe holds up no shield that it can get round
local function flank(mind)
  local seen = mind.seen
  if seen.guard and seen.guard.arc < 360 and mind.gap < mind.distance + 1 and mind.kit.without ~= "flanking" then
    local aside = math.sin(math.atan(mind.y - seen.y, mind.x - seen.x) - seen.facing)
    local degrees = (aside > 0.1 and -1 or 1) * (mind.gap > mind.distance and 45 or 75)
    return footwork.stick(mind, seen, footwork.with_room(mind, seen, degrees, mind.radius))
  end
end

---@param mind spar.PlayerMind
---@return spar.Input
function footwork.play(mind)
  local input
  local too_near = mind.keeps_off and CROWDED * mind.distance * mind.skill.care or 0
  if not mind.has_line or mind.gap > mind.distance and not mind.has_floor then
    input = not mind.is_wary and hands.walk_to(mind.agent, mind.agent, mind.foe)
  elseif mind.gap < math.max(too_near, mind.main and mind.main.least or 0) then
    input = footwork.stick(mind, mind.seen, footwork.with_room(mind, mind.seen, 180, ROOM))
  elseif not mind.is_wary then
    input = flank(mind) or mind.gap > mind.distance and close_in(mind)
  end
  return input and mind.skill.judges_space and mind.seen.litter[1] and step_round(mind, input) or input or {}
end

return spar.strict(footwork)
