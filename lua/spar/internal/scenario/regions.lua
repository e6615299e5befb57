-- Pieces of ground: whether a point is in one, and a point drawn evenly from it.
local regions = {}

---@class spar.internal.Region
---@field contains fun(x: number, y: number): boolean
---@field draw fun(): spar.Point

---@class spar.internal.Area: spar.Marker
---@field corners? spar.Point[] left out for a text map's cell

-- A shape with next to no area may never be hit.
local TRIES = 1000

---@param cells spar.Point[] their centres
---@return spar.internal.Region
local function of_cells(cells)
  local rows = {}
  for _, cell in ipairs(cells) do
    local row = math.floor(cell.y)
    rows[row] = rows[row] or {}
    rows[row][math.floor(cell.x)] = true
  end
  return {
    contains = function(x, y)
      local row = rows[math.floor(y)]
      return row ~= nil and row[math.floor(x)] == true
    end,
    draw = function()
      local cell = cells[math.random(#cells)]
      return { x = cell.x - 0.5 + math.random(), y = cell.y - 0.5 + math.random() }
    end,
  }
end

---The unit vector along a polygon's longest side.
---@param corners spar.Point[]
---@return number x
---@return number y
local function grain_of(corners)
  local x, y, longest, last = 1, 0, 0, corners[#corners]
  for _, corner in ipairs(corners) do
    local dx, dy = corner.x - last.x, corner.y - last.y
    local length = math.sqrt(dx * dx + dy * dy)
    if length > longest then
      x, y, longest = dx / length, dy / length, length
    end
    last = corner
  end
  return x, y
end

---A polygon with the box round it that lies along its grain, which a thin slanted shape still fills.
---@param corners spar.Point[]
---@return table
local function boxed(corners)
  local x, y = grain_of(corners)
  local back, front, left, right = math.huge, -math.huge, math.huge, -math.huge
  for _, corner in ipairs(corners) do
    local along, across = corner.x * x + corner.y * y, corner.y * x - corner.x * y
    back, front = math.min(back, along), math.max(front, along)
    left, right = math.min(left, across), math.max(right, across)
  end
  return { corners = corners, x = x, y = y, back = back, front = front, left = left, right = right }
end

---@param shape table
---@param x number
---@param y number
---@return boolean
local function holds(shape, x, y)
  local along, across = x * shape.x + y * shape.y, y * shape.x - x * shape.y
  if along < shape.back or along > shape.front or across < shape.left or across > shape.right then
    return false
  end
  local corners, inside = shape.corners, false
  local a = corners[#corners]
  for index = 1, #corners do
    local b = corners[index]
    if (a.y <= y) ~= (b.y <= y) and x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y) then
      inside = not inside
    end
    a = b
  end
  return inside
end

---@param areas spar.internal.Area[]
---@return spar.internal.Region
local function of_polygons(areas)
  local shapes, total = {}, 0
  for index, area in ipairs(areas) do
    local shape = boxed(area.corners)
    total = total + (shape.front - shape.back) * (shape.right - shape.left)
    shape.total, shapes[index] = total, shape
  end

  local function first_holding(x, y)
    for index = 1, #shapes do
      if holds(shapes[index], x, y) then
        return shapes[index]
      end
    end
  end

  local function try()
    local index, drawn = 1, math.random() * total
    while index < #shapes and shapes[index].total <= drawn do
      index = index + 1
    end
    local shape = shapes[index]
    local along = shape.back + math.random() * (shape.front - shape.back)
    local across = shape.left + math.random() * (shape.right - shape.left)
    local x, y = along * shape.x - across * shape.y, along * shape.y + across * shape.x
    -- Ground that two shapes share counts for the first alone, or it would be drawn twice as often.
    return first_holding(x, y) == shape and { x = x, y = y } or nil
  end

  return {
    contains = function(x, y)
      return first_holding(x, y) ~= nil
    end,
    draw = function()
      for _ = 1, TRIES do
        local point = try()
        if point then
          return point
        end
      end
      return { x = areas[1].x, y = areas[1].y }
    end,
  }
end

---@param areas spar.internal.Area[] at least one, all from one map
---@return spar.internal.Region
function regions.of(areas)
  return areas[1].corners and of_polygons(areas) or of_cells(areas)
end

return regions
