-- Makes a situation as small as it can be while it still shows a finding. Each pass offers smaller situations, the
-- boldest first, and keeps any that shows it.
local values = require "spar.internal.values"

local ELBOW_ROOM = 3 -- metres that cropping leaves round everyone, since a cramped map has troubles of its own
local ROUNDS_MOST = 4 -- of all the passes

---@class spar.internal.Shrinking
---@field situation spar.situations.Plan the smallest so far
---@field offer fun(change: (fun(plan: spar.situations.Plan): any), is_only_moved?: true): boolean tries it on a copy

---@param situation spar.situations.Plan
---@param keeps fun(mishap: spar.situations.Mishap): any
local function filter_mishaps(situation, keeps)
  local kept = {}
  for _, mishap in ipairs(situation.mishaps) do
    kept[#kept + 1] = keeps(mishap) and mishap or nil
  end
  situation.mishaps = kept
end

---@param situation spar.situations.Plan
---@param index integer
---@return boolean whether any of the robot's are left
local function remove_agent(situation, index)
  table.remove(situation.agents, index)
  filter_mishaps(situation, function(mishap)
    local whom = mishap.whom
    mishap.whom = whom and whom > index and whom - 1 or whom
    return whom ~= index
  end)
  for _, agent in ipairs(situation.agents) do
    if agent.who == "robot" then
      return true
    end
  end
  return false
end

---@param situation spar.situations.Plan
local function forget_lost_doors(situation)
  local cells = table.concat(situation.map or {})
  filter_mishaps(situation, function(mishap)
    return not mishap.door or cells:find(mishap.door, 1, true)
  end)
end

---@param shrinking spar.internal.Shrinking
local function drop_wholesale(shrinking)
  shrinking.offer(function(situation)
    situation.map = nil
    forget_lost_doors(situation)
  end)
  shrinking.offer(function(situation)
    situation.mishaps = {}
  end)
end

---@param shrinking spar.internal.Shrinking
local function drop_one_by_one(shrinking)
  for index = #shrinking.situation.agents, 1, -1 do
    shrinking.offer(function(situation)
      return remove_agent(situation, index)
    end)
  end
  for index = #shrinking.situation.mishaps, 1, -1 do
    shrinking.offer(function(situation)
      table.remove(situation.mishaps, index)
    end)
  end
end

---Two agents may each be needed only because of the other, so the robot is also tried with each alone.
---@param shrinking spar.internal.Shrinking
local function drop_all_but_one(shrinking)
  for kept = #shrinking.situation.agents > 3 and #shrinking.situation.agents or 0, 2, -1 do
    local is_shown = shrinking.offer(function(situation)
      local has_robot = true
      for index = #situation.agents, 2, -1 do
        has_robot = index == kept and has_robot or index ~= kept and remove_agent(situation, index)
      end
      return has_robot
    end)
    if is_shown then
      return
    end
  end
end

---@param situation spar.situations.Plan
---@param area { left: integer, top: integer, right: integer, bottom: integer }
---@param pattern string of the cells that become floor
local function clear(situation, area, pattern)
  local map = situation.map --[[@as string[] ]]
  for y = area.top, area.bottom do
    local row = map[y]
    map[y] = row:sub(1, area.left - 1) .. row:sub(area.left, area.right):gsub(pattern, ".") .. row:sub(area.right + 1)
  end
end

---Clears an area of walls and pits if it can, and otherwise each half of it.
---@param shrinking spar.internal.Shrinking
---@param area { left: integer, top: integer, right: integer, bottom: integer }
local function clear_walls_in(shrinking, area)
  local before = shrinking.situation
  local cleared = values.copy(before)
  clear(cleared, area, "[#~]")
  local is_done = values.equal(cleared.map, before.map)
    or shrinking.offer(function(situation)
      situation.map = cleared.map
    end)
  if is_done or area.left == area.right and area.top == area.bottom then
    return
  end
  local first, second = values.copy(area), values.copy(area)
  if area.right - area.left > area.bottom - area.top then
    first.right = math.floor((area.left + area.right) / 2)
    second.left = first.right + 1
  else
    first.bottom = math.floor((area.top + area.bottom) / 2)
    second.top = first.bottom + 1
  end
  clear_walls_in(shrinking, first)
  clear_walls_in(shrinking, second)
end

---@param shrinking spar.internal.Shrinking
local function clear_walls(shrinking)
  local map = shrinking.situation.map
  if not map then
    return
  end
  local whole = { left = 1, top = 1, right = #map[1], bottom = #map }
  shrinking.offer(function(situation)
    local used = "%d"
    for _, mishap in ipairs(situation.mishaps) do
      used = used .. (mishap.door or "")
    end
    clear(situation, whole, "[^#~" .. used .. "]")
  end)
  clear_walls_in(shrinking, whole)
end

---@param situation spar.situations.Plan
---@return { x: number, y: number }[] its agents, and the mishaps that have a place
local function places_in(situation)
  local places = table.move(situation.agents, 1, #situation.agents, 1, {})
  for _, mishap in ipairs(situation.mishaps) do
    places[#places + 1] = mishap.x and mishap or nil
  end
  return places
end

---@param situation spar.situations.Plan
---@param axis "x"|"y"
---@param is_start boolean
---@param share number of the rows or columns that can be spared at that end
local function crop(situation, axis, is_start, share)
  local map = situation.map --[[@as string[] ]]
  local size = axis == "x" and #map[1] or #map
  local spare = size
  for _, place in ipairs(places_in(situation)) do
    spare = math.min(spare, (is_start and place[axis] or size - place[axis]) - ELBOW_ROOM)
  end
  local cut = math.max(math.floor(spare * share), 0)
  local first, last = is_start and cut + 1 or 1, is_start and size or size - cut
  situation.map = {}
  for y = axis == "y" and first or 1, axis == "y" and last or #map do
    table.insert(situation.map, axis == "x" and map[y]:sub(first, last) or map[y])
  end
  for _, place in ipairs(places_in(situation)) do
    place[axis] = place[axis] - first + 1
  end
  forget_lost_doors(situation)
end

---@param shrinking spar.internal.Shrinking
local function crop_map(shrinking)
  for side = 0, shrinking.situation.map and 3 or -1 do
    for _, share in ipairs { 1, 0.5, 0.25 } do
      shrinking.offer(function(situation)
        crop(situation, side < 2 and "x" or "y", side % 2 == 0, share)
      end)
    end
  end
end

---@param shrinking spar.internal.Shrinking
local function make_plainer(shrinking)
  for index = 1, #shrinking.situation.agents do
    for _, field in ipairs { "at", "facing" } do
      shrinking.offer(function(situation)
        situation.agents[index][field] = nil
      end)
    end
    shrinking.offer(function(situation)
      local agent = situation.agents[index]
      agent.who = index > 1 and (agent.team == situation.agents[1].team and "idler" or "post") or agent.who
      return situation.agents[1].who == "robot"
    end)
  end
  for index = 1, #shrinking.situation.mishaps do
    shrinking.offer(function(situation)
      situation.mishaps[index].during = nil
    end)
  end
end

---@param situation spar.situations.Plan
---@param index integer of an agent
---@param metres number from the first, at which it is to stand
---@return boolean whether that is nearer, and on the floor
local function bring_near(situation, index, metres)
  local first, agent = situation.agents[1], situation.agents[index]
  local share = metres / math.sqrt((agent.x - first.x) ^ 2 + (agent.y - first.y) ^ 2)
  if share > 0.7 then
    return false
  end
  agent.x = math.floor(first.x + (agent.x - first.x) * share) + 0.5
  agent.y = math.floor(first.y + (agent.y - first.y) * share) + 0.5
  local map = situation.map
  return not map or map[agent.y + 0.5]:find("^[^#~]", agent.x + 0.5) ~= nil
end

---@param shrinking spar.internal.Shrinking
local function hurry(shrinking)
  for index = 2, #shrinking.situation.agents do
    for _, metres in ipairs { 2, 4, 8 } do
      shrinking.offer(function(situation)
        return bring_near(situation, index, metres)
      end)
    end
  end
  for _, share in ipairs { 0, 0.25, 0.5, 0.75 } do
    for index = 1, #shrinking.situation.mishaps do
      shrinking.offer(function(situation)
        situation.mishaps[index].at = math.floor(situation.mishaps[index].at * share * 10) / 10
      end)
    end
  end
end

---@param shrinking spar.internal.Shrinking
local function start_at_the_origin(shrinking)
  shrinking.offer(function(situation)
    local x, y = situation.agents[1].x, situation.agents[1].y
    for _, place in ipairs(places_in(situation)) do
      place.x, place.y = place.x - x, place.y - y
    end
    return not situation.map
  end, true)
end

local PASSES = { drop_wholesale, drop_all_but_one, drop_one_by_one, clear_walls, hurry, crop_map, make_plainer }

---@param situation spar.situations.Plan
---@param shows fun(situation: spar.situations.Plan, is_only_moved?: true): boolean
---@return spar.situations.Plan
return function(situation, shows)
  local shrinking = { situation = situation }
  function shrinking.offer(change, is_only_moved)
    local copy = values.copy(shrinking.situation)
    local is_kept = change(copy) ~= false and not values.equal(copy, shrinking.situation) and shows(copy, is_only_moved)
    shrinking.situation = is_kept and copy or shrinking.situation
    return is_kept
  end
  for _ = 1, ROUNDS_MOST do
    local before = shrinking.situation
    for _, pass in ipairs(PASSES) do
      pass(shrinking)
    end
    if shrinking.situation == before then
      break
    end
  end
  start_at_the_origin(shrinking)
  return shrinking.situation
end
