-- Random text maps. A letter marks a door, which is open until something shuts it.
local dice = require "spar.internal.situations.dice"
local grid = require "spar.internal.situations.grid"

local DOORS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" -- enough for the walls of twelve rooms

---Each is given the metres of gap that the robot needs, and returns the rows.
---@type table<string, fun(gap: integer): string[]?>
local layouts = {}

function layouts.open() end

---@param gap integer
---@return integer mostly a tight fit
local function door_width(gap)
  return gap + dice.any { 0, 0, 0, 1, 1, 2 }
end

---Three walls, which trap whoever heads straight for what is behind them.
---@param cells spar.internal.Grid
---@param x integer
---@param y integer
---@param side integer
---@param cell string
local function add_pocket(cells, x, y, side, cell)
  local opening = dice.any { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }
  grid.fill(cells, x, y, side + 2, side + 2, cell)
  grid.fill(cells, x + 1, y + 1, side, side, ".")
  grid.fill(cells, x + 1 + opening[1], y + 1 + opening[2], side, side, ".")
end

---Pillars, stretches of wall, pits and dead ends.
function layouts.yard(gap)
  local width, height = math.random(10, 22) + 2 * gap, math.random(7, 14) + 2 * gap
  local cells = grid.new(width, height)
  for _ = 1, math.random(0, 7) do
    local x, y, cell = math.random(width), math.random(height), dice.any { "#", "#", "~" }
    local long = math.random(3, 8)
    local size = dice.any { { 1, 1 }, { 2, 2 }, { 3, 3 }, { long, 1 }, { 1, long } }
    if dice.chance(0.2) then
      add_pocket(cells, x, y, gap + math.random(0, 2), cell)
    else
      grid.fill(cells, x, y, size[1], size[2], cell)
    end
  end
  return grid.rows(cells)
end

---Two halves, with a thick wall or a chasm between them, and up to two ways across.
function layouts.divide(gap)
  local half, thickness = math.random(4, 9) + gap, dice.any { 1, 1, 2, 3, 6 }
  local height = math.random(5, 14) + 2 * gap
  local cells = grid.new(2 * half + thickness, height)
  grid.fill(cells, half + 1, 1, thickness, height, dice.any { "#", "#", "~" })
  for door = 1, dice.any { 0, 1, 1, 1, 2, 2 } do
    local y, width = math.random(height - gap + 1), door_width(gap)
    grid.fill(cells, half + 1, y, thickness, width, ".")
    grid.fill(cells, half + 1, y, 1, width, DOORS:sub(door, door))
  end
  return grid.rows(cells)
end

---@param cells spar.internal.Grid
---@param left integer
---@param top integer
---@param side integer
local function furnish_room(cells, left, top, side)
  if dice.chance(0.1) then
    local x, y = left + math.floor(side / 2), top + math.floor(side / 2)
    grid.fill(cells, x - 1, y - 1, 3, 3, "~")
    grid.fill(cells, x, y, 1, 1, ".")
    return
  end
  for _ = 1, math.random(0, 3) do
    grid.fill(cells, left + math.random(side - 2), top + math.random(side - 2), 1, 1, "#")
  end
end

---Rooms with pillars or an island. Some walls have no door, so a way may be long, or there may be none.
function layouts.rooms(gap)
  local side, across, down = 3 + 2 * gap, math.random(2, 4), math.random(1, 3)
  local cells, doors = grid.new(across * (side + 1) - 1, down * (side + 1) - 1), 0
  local function add_wall(left, top, is_upright)
    grid.fill(cells, left, top, is_upright and 1 or side + 1, is_upright and side + 1 or 1, "#")
    if dice.chance(0.8) then
      doors = doors + 1
      local width, letter = door_width(gap), DOORS:sub(doors, doors)
      local along = math.random(0, side - width)
      local x, y = is_upright and left or left + along, is_upright and top + along or top
      grid.fill(cells, x, y, is_upright and 1 or width, is_upright and width or 1, letter)
    end
  end
  for top = 1, #cells, side + 1 do
    for left = 1, #cells[1], side + 1 do
      add_wall(left + side, top, true)
      add_wall(left, top + side, false)
      furnish_room(cells, left, top, side)
    end
  end
  return grid.rows(cells)
end

return layouts
