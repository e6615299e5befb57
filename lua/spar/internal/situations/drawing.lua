-- Draws a random situation. It needs no fight, so the soak can draw again the one that a seed gave.
local dice = require "spar.internal.situations.dice"
local grid = require "spar.internal.situations.grid"
local layouts = require "spar.internal.situations.layouts"

local SECONDS = 45 -- the mishaps, and then time for the slowest trouble to show
local LONG_SECONDS = 130 -- for a mistake that waits on a long timer
local MISHAP_SECONDS = 10 -- within which most mishaps fall
local OPEN_METRES = 14 -- the side of the square on which they start, if there is no map
local FAR_METRES = 45 -- the same, now and then

local LAYOUTS = { open = 2, yard = 3, divide = 2, rooms = 3 }
local ENEMIES =
  { post = 3, sandbag = 2, stroller = 1, striker = 3, crusher = 2, shooter = 2, blocker = 1, champion = 1, robot = 1 }
local ALLIES = { robot = 5, idler = 2, striker = 3, shooter = 1, stroller = 1 }
local MISHAPS = {
  die = 4,
  vanish = 4,
  defect = 3,
  hurt = 4,
  stun = 2,
  teleport = 2,
  shut = 4,
  open = 1,
  fire = 3,
  noise = 1,
  truce = 1,
}
local MOMENTS = { "startup", "startup", "startup", "climax", "recovery", "stunned" }

---@param rows string[]?
---@return fun(): number, number a random place on the floor
local function floor_of(rows)
  local cells, side = rows and grid.find(rows, "[^#~]"), dice.chance(0.15) and FAR_METRES or OPEN_METRES
  return function()
    local cell = cells and dice.any(cells) or { x = math.random(side), y = math.random(side) }
    return cell.x - 0.5, cell.y - 0.5
  end
end

---@param latest number
---@return number seconds
local function moment_before(latest)
  return math.random(0, latest * 10) / 10
end

---@param place fun(): number, number
---@param doorway fun(): number?, number?
---@return spar.situations.Agent[]
local function draw_agents(place, doorway)
  local agents = {}
  local function add(who, team)
    local x, y
    if who == "idler" and dice.chance(0.6) then
      x, y = doorway()
    elseif agents[1] and dice.chance(0.02) then
      x, y = agents[1].x, agents[1].y
    end
    if not x then
      x, y = place()
    end
    local at = agents[1] and dice.chance(0.12) and moment_before(MISHAP_SECONDS) or nil
    agents[#agents + 1] = { who = who, team = team, x = x, y = y, facing = 45 * math.random(-3, 4), at = at }
  end
  add("robot", "red")
  for _ = 1, dice.any { 0, 1, 1, 1, 1, 2, 2, 2, 3, 4 } do
    add(dice.weighted(ENEMIES), dice.chance(0.15) and "green" or "blue")
  end
  for _ = 1, dice.any { 0, 0, 0, 0, 1, 1, 2, 3 } do
    add(dice.weighted(ALLIES), "red")
  end
  if dice.chance(0.15) then
    add(dice.any { "idler", "stroller" }, nil)
  end
  -- In the order in which they come, so that their places in the list are their ids.
  table.sort(agents, function(a, b)
    return (a.at or 0) < (b.at or 0)
  end)
  return agents
end

---@param situation spar.situations.Plan
---@param place fun(): number, number
---@param doorway fun(): number?, number?, string?
---@return spar.situations.Mishap?
local function draw_mishap(situation, place, doorway)
  local what, whom = dice.weighted(MISHAPS), math.random(#situation.agents)
  local mishap =
    { what = what, at = moment_before(MISHAP_SECONDS), during = dice.chance(0.5) and dice.any(MOMENTS) or nil }
  if what == "shut" or what == "open" then
    mishap.door = select(3, doorway())
    return mishap.door and mishap or nil
  elseif what == "fire" or what == "noise" or what == "teleport" then
    if what == "fire" and dice.chance(0.4) then
      mishap.x, mishap.y = doorway()
    end
    if not mishap.x and dice.chance(0.7) then
      mishap.x, mishap.y = place()
    end
    mishap.seconds = what == "fire" and dice.any { 3, 8, LONG_SECONDS } or nil
  elseif what == "defect" then
    mishap.team = dice.any { situation.agents[whom].team == "red" and "blue" or "red", "green", false } or nil
  elseif what == "hurt" then
    mishap.share, whom = dice.any { 0.3, 0.6, 0.8, 0.95 }, dice.any { 1, whom }
  end
  mishap.whom = what ~= "fire" and what ~= "truce" and whom or nil
  return mishap
end

---@param radius number of the robot
---@param layout string? else any
---@return spar.situations.Plan
return function(radius, layout)
  local rows = layouts[layout or dice.weighted(LAYOUTS)](math.min(math.ceil(2 * radius), 40))
  local place, doors = floor_of(rows), grid.find(rows or {}, "%u")
  local function doorway()
    local door = doors[1] and dice.any(doors)
    if rows and door then
      return door.x - 0.5, door.y - 0.5, rows[door.y]:sub(door.x, door.x)
    end
  end
  local seconds = dice.chance(0.03) and LONG_SECONDS or SECONDS
  local situation = { map = rows, seconds = seconds, agents = draw_agents(place, doorway), mishaps = {} }
  for _ = 1, dice.any { 0, 0, 1, 1, 2, 2, 3, 5 } do
    situation.mishaps[#situation.mishaps + 1] = draw_mishap(situation, place, doorway)
  end
  table.sort(situation.mishaps, function(a, b)
    return a.at < b.at
  end)
  return situation
end
