-- Places round another agent, given as a bearing and a distance from it, and getting there without cutting across.
local avoidance = require "spar.avoidance"

local orbit = {}

local LANE = 1.1 -- metres outside its ring at which one goes round
local STRIDE = 35 -- degrees that it looks ahead as it does so
local SET_OFF = 0.8 -- metres from its place at which one who waits sets off again
local SETTLE = 0.3 -- metres from its place at which it stops
local NEAR_ENOUGH = 1.5 -- metres from its place at which it stops for a crowd
local ELBOW_ROOM = 0.6 -- metres that it leaves before an ally

---@param centre spar.Agent
---@param agent spar.Agent
---@return number degrees
function orbit.bearing(centre, agent)
  return centre:bearing_to(agent)
end

---From -180 up to 180.
---@param from number
---@param to number
---@return number
function orbit.turn(from, to)
  return (to - from + 180) % 360 - 180
end

---@param centre spar.Agent
---@param bearing number
---@param distance number
---@return number x
---@return number y
function orbit.point(centre, bearing, distance)
  local angle = math.rad(bearing)
  return centre.x + distance * math.cos(angle), centre.y + distance * math.sin(angle)
end

---How far the agent is from the place.
---@param agent spar.Agent
---@param centre spar.Agent
---@param bearing number? nil for wherever it is now
---@param distance number
---@return number
function orbit.gap(agent, centre, bearing, distance)
  local x, y = orbit.point(centre, bearing or orbit.bearing(centre, agent), distance)
  local dx, dy = x - agent.x, y - agent.y
  return math.sqrt(dx * dx + dy * dy)
end

---Walks toward the place, facing the centre. Call it with each thought, since the centre moves.
---@param agent spar.Agent
---@param centre spar.Agent
---@param bearing number? nil for the nearest place at that distance
---@param distance number
---@param speed? number
function orbit.go(agent, centre, bearing, distance, speed)
  assert(distance, "orbit.go takes an agent, the agent in the centre, a bearing or nil, and a distance")
  local here, out, lane = orbit.bearing(centre, agent), agent:distance_to(centre), distance + LANE
  local turn = orbit.turn(here, bearing or here)
  -- From far off it makes for the tangent.
  local stride = math.max(STRIDE, math.deg(math.acos(math.min(1, lane / math.max(out, lane)))))
  local x, y = orbit.point(centre, here + turn, distance)
  if math.abs(turn) > stride then
    local round_x, round_y = orbit.point(centre, here + (turn < 0 and -stride or stride), lane)
    if agent:is_clear(agent.x, agent.y, round_x, round_y, agent.radius) then
      x, y = round_x, round_y
    end
  end
  -- A place behind a wall is no use: it would stand there out of sight.
  local is_cut_off = not agent.world:is_clear(centre.x, centre.y, x, y) and not agent:has_line_to(centre)
  if is_cut_off or not agent:move_to(x, y, { face = centre, speed = speed }) then
    agent:approach(centre, { distance = distance })
  end
end

---Goes to the place, and stands there facing the centre. Where there is a crowd, it waits wherever that lets it.
---@param agent spar.Agent
---@param centre spar.Agent
---@param bearing number? nil for the nearest place at that distance
---@param distance number
function orbit.wait(agent, centre, bearing, distance)
  local gap, is_inside = orbit.gap(agent, centre, bearing, distance), agent:distance_to(centre) < distance
  local way = agent:bearing_to(centre) + (is_inside and 180 or 0)
  local is_there = gap <= ((agent.vx ~= 0 or agent.vy ~= 0) and SETTLE or SET_OFF)
    or not bearing and (is_inside or gap < NEAR_ENOUGH) and avoidance.is_crowded(agent, way, ELBOW_ROOM)
  if is_there and agent:has_line_to(centre) then
    agent:stop()
    agent:face(centre)
  else
    orbit.go(agent, centre, bearing, distance)
  end
end

return orbit
