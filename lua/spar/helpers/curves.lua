-- The curve of a consideration, as both the fight and the panels need it.
local curves = {}

---@type table<string, fun(x: number): number>
local SHAPES = {
  linear = function(x)
    return x
  end,
  square = function(x)
    return x * x
  end,
  root = math.sqrt,
  smooth = function(x)
    return x * x * (3 - 2 * x)
  end,
  step = function(x)
    return x >= 0.5 and 1 or 0
  end,
}

---Before its first point and after its last, the curve is level.
---@param points number[][]
---@param x number
---@return number
local function between_points(points, x)
  local last_x, last_y = 0, points[1][2]
  for index = 1, #points do
    local next_x, next_y = points[index][1], points[index][2]
    if x < next_x then
      return last_y + (next_y - last_y) * (x - last_x) / (next_x - last_x)
    end
    last_x, last_y = next_x, next_y
  end
  return last_y
end

---@param consideration spar.Consideration
---@return fun(input: number): number factor
function curves.of(consideration)
  local from, span, invert = consideration.from, consideration.to - consideration.from, consideration.invert
  local points = consideration.curve --[[@as number[][] ]]
  local shape = SHAPES[consideration.curve]
  return function(input)
    local x = (input - from) / span
    x = x <= 0 and 0 or x > 1 and 1 or x
    x = invert and 1 - x or x
    return shape and shape(x) or between_points(points, x)
  end
end

---@param consideration spar.Consideration
---@param index integer
---@return string
function curves.name_of(consideration, index)
  local input = consideration.input
  return consideration.name or type(input) == "string" and input or "consideration " .. index
end

return curves
