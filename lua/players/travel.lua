-- How a stand-in gets through a level: whom it fights, and where it goes when there is nobody to fight. That is
-- `agent.memory.goal`, by way of any `memory.via`. With `memory.sneaks`, it waits for guards to look away.
local spar = require "spar"
local hands = require "players.hands"

local travel = {}

local AWARENESS = 16 -- metres within which it turns aside from its goal to fight
local TRIES = 6 -- enemies or markers to which it seeks a way at one time
local ARRIVED = 0.5 -- metres
local RANGE_MARGIN = 1.5 -- metres further that a guard may soon see
local ANGLE_MARGIN = 25 -- degrees wider that a guard may soon see
local LOOK_AHEAD = 9 -- metres of its way that it wants to be unwatched
local BOREDOM = 3 -- seconds with no enemy and no goal, after which it explores
local SAME_PLACE = 3 -- metres within which markers of one name count as one
local OUTING = 20 -- seconds after which it gives up on reaching a marker

---@param from spar.Point|spar.Agent
---@param to spar.Point|spar.Agent
---@return number
local function distance(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
end

---Takes the nearest out of a list.
---@generic T
---@param agent spar.Agent
---@param list T[]
---@return T?
local function take_nearest(agent, list)
  local nearest, least = nil, math.huge
  for index, each in ipairs(list) do
    local own = distance(agent, each)
    if own < least then
      nearest, least = index, own
    end
  end
  return nearest and table.remove(list, nearest)
end

---On its way to a goal, it passes by those who are merely on guard.
---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function matters(agent, enemy)
  return enemy.health > 0
    and (
      not agent.memory.goal
      or agent:distance_to(enemy) < AWARENESS and (enemy.target ~= nil or not enemy.robot.senses)
    )
end

---@param agent spar.Agent
---@param world spar.World
---@param enemy spar.Agent
---@param can_shoot boolean?
---@return boolean
local function can_get_at(agent, world, enemy, can_shoot)
  local x, y, to_x, to_y = agent.x, agent.y, enemy.x, enemy.y
  return can_shoot and agent:has_line_to(enemy)
    or world:is_clear(x, y, to_x, to_y)
    or world:path(x, y, to_x, to_y, agent.radius) ~= nil
end

---The nearest enemy that it can get at.
---@param agent spar.Agent whose `target` is its nearest enemy
---@param world spar.World
---@param can_shoot boolean?
---@return spar.Agent?
function travel.foe(agent, world, can_shoot)
  local nearest = agent.target
  if not nearest or matters(agent, nearest) and can_get_at(agent, world, nearest, can_shoot) then
    return nearest
  end
  local others = {}
  for _, enemy in ipairs(world:agents { enemies_of = agent }) do
    others[#others + 1] = enemy ~= nearest and matters(agent, enemy) and enemy or nil
  end
  for _ = 1, math.min(#others, TRIES) do
    local enemy = take_nearest(agent, others)
    if enemy and can_get_at(agent, world, enemy, can_shoot) then
      return enemy
    end
  end
end

---@param agent spar.Agent
---@param x number
---@param y number
---@return boolean
local function is_watched(agent, x, y)
  local place = { x = x, y = y }
  for _, guard in ipairs(agent.world:agents { enemies_of = agent }) do
    local senses = guard.robot.senses
    local aside = math.abs((guard:bearing_to(place) - guard.facing + 180) % 360 - 180)
    if senses and aside < senses.field_of_view / 2 + ANGLE_MARGIN and agent.world:has_line(guard.x, guard.y, x, y) then
      if distance(guard, place) < (senses.range or math.huge) + RANGE_MARGIN then
        return true
      end
    end
  end
  return false
end

---@param agent spar.Agent
---@param input spar.Input
---@return boolean
local function must_wait(agent, input)
  for metres = 1, LOOK_AHEAD do
    if is_watched(agent, agent.x + metres * input.x, agent.y + metres * input.y) then
      return not is_watched(agent, agent.x, agent.y)
    end
  end
  return false
end

---@class spar.Tour of the map's markers, for a level that gives no goal
---@field asked_at number
---@field idle_from number
---@field unseen? spar.Marker[]
---@field next? { name: string, x: number, y: number }
---@field gives_up_at? number

---@param tour spar.Tour
local function tick_off(tour)
  local unseen, seen = {}, assert(tour.next)
  for _, marker in ipairs(tour.unseen) do
    unseen[#unseen + 1] = (marker.name ~= seen.name or distance(marker, seen) > SAME_PLACE) and marker or nil
  end
  tour.unseen, tour.next = unseen, nil
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Point?
local function explore(agent, world)
  local now = world.time
  ---@type spar.Tour
  local tour = agent.memory.tour or { asked_at = now, idle_from = now }
  if now - tour.asked_at > 1 then
    tour.idle_from, tour.next = now, nil
  end
  agent.memory.tour, tour.asked_at = tour, now
  if tour.next and (distance(agent, tour.next) < ARRIVED or now > tour.gives_up_at) then
    tick_off(tour)
  elseif not tour.next and now - tour.idle_from > BOREDOM then
    tour.unseen = tour.unseen or world:markers()
    local marker = take_nearest(agent, tour.unseen)
    local path = marker and world:path(agent.x, agent.y, marker.x, marker.y, agent.radius)
    if marker and path then
      tour.next, tour.gives_up_at = { name = marker.name, x = path[#path].x, y = path[#path].y }, now + OUTING
    elseif not marker then
      tour.unseen, tour.idle_from = nil, now
    end
  end
  return tour.next
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
function travel.onward(agent, world)
  local memory = agent.memory
  memory.via = memory.via and distance(agent, memory.via) > ARRIVED and memory.via or nil
  local goal = memory.via or memory.goal or explore(agent, world)
  local input = goal and distance(agent, goal) > ARRIVED / 2 and hands.walk_to(agent, agent, goal)
  return input and not (memory.sneaks and must_wait(agent, input)) and input or {}
end

return spar.strict(travel)
