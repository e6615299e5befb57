-- The pictures of the what-if panel: each action's chance along an axis, and the curve of a consideration.
local curves = require "spar.helpers.curves"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local theme = require "spar.ui.theme"

local plots = {}

-- After Okabe and Ito, with lighter shades for a long list. Lines are named too, so colour alone tells nothing.
local COLORS = { "#e8662c", "#56b4e9", "#1fb68b", "#f0e442", "#cc79a7", "#e9edf3", "#2f7fc9", "#e69f00" }
table.move({ "#f5b393", "#8593ab", "#8fe0c8", "#b79cf0" }, 1, 4, #COLORS + 1, COLORS)
local LEFT = 34 -- points for the labels beside a plot
local BELOW = 16 -- points for the labels under it
local CURVE_STEPS = 32 -- straight pieces in a curve

---@param index integer
---@return string
function plots.color(index)
  return COLORS[(index - 1) % #COLORS + 1]
end

---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param heights number[] evenly spaced across the area
---@param top number the height at its top
---@param color string
---@param thickness number
local function draw_line(draw, area, heights, top, color, thickness)
  local stride, bottom = area.width / (#heights - 1), area.y + area.height
  for index = 2, #heights do
    local from, to = heights[index - 1] / top * area.height, heights[index] / top * area.height
    draw.line(
      area.x + (index - 2) * stride,
      bottom - from,
      area.x + (index - 1) * stride,
      bottom - to,
      color,
      thickness
    )
  end
end

---The next quarter above the highest chance.
---@param all spar.ui.Series[]
---@return number
local function top_of(all)
  local highest = 0.01
  for _, series in ipairs(all) do
    highest = math.max(highest, series.now, table.unpack(series.chances))
  end
  return math.ceil(highest * 4 - 1e-9) / 4
end

---@param axis spar.ui.Axis
---@param value number
---@return string
local function reading(axis, value)
  local is_none = axis.none_above and value > axis.none_above
  return is_none and "none" or toolkit.brief(value) .. (axis.unit and " " .. axis.unit or "")
end

---@param draw spar.ui.Draw
---@param field spar.ui.Area
---@param axis spar.ui.Axis
---@param top number
local function draw_scales(draw, field, axis, top)
  draw.box(field.x, field.y, field.width, field.height, theme.background)
  for quarter = 0, 4 * top do
    local y, label = field.y + field.height * (1 - quarter / 4 / top), 25 * quarter .. "%"
    draw.box(field.x, y, field.width, 1, theme.key)
    draw.text(label, field.x - draw.measure(label, 10) - 5, y - 6, theme.faint, 10)
  end
  for fifth = 0, 5 do
    local label = reading(axis, axis.low + (axis.high - axis.low) * fifth / 5)
    local x = field.x + (field.width - draw.measure(label, 10)) * fifth / 5
    draw.text(label, x, field.y + field.height + 3, theme.faint, 10)
  end
end

---Names each line that rises far enough, near its highest point, where no other name is.
---@param draw spar.ui.Draw
---@param field spar.ui.Area
---@param all spar.ui.Series[]
---@param top number
local function name_lines(draw, field, all, top)
  local taken = {}
  for index, series in ipairs(all) do
    local peak, width = 1, draw.measure(series.action, 11)
    for step, chance in ipairs(series.chances) do
      peak = chance > series.chances[peak] + 1e-9 and step or peak
    end
    local x = field.x + 4 + (field.width - width - 8) * (peak - 1) / (#series.chances - 1)
    local y = math.max(field.y, field.y + field.height * (1 - series.chances[peak] / top) - 15)
    for _, other in ipairs(taken) do
      local collides = math.abs(y - other.y) < 13 and x < other.x + other.width + 6 and other.x < x + width + 6
      x = not collides and x or x > field.x + field.width / 2 and other.x - width - 8 or other.x + other.width + 8
    end
    if series.chances[peak] > top / 12 and x >= field.x and x + width <= field.x + field.width then
      taken[#taken + 1] = { x = x, y = y, width = width }
      draw.box(x - 2, y + 1, width + 4, 12, theme.chip, 3)
      draw.text(series.action, x, y, plots.color(index), 11)
    end
  end
end

---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param answer spar.ui.WhatIf
---@param lit integer? the line to stand out
function plots.chances(draw, area, answer, lit)
  local axis, top = answer.axis, top_of(answer.series)
  local field = toolkit.area(area.x + LEFT, area.y + 16, area.width - LEFT, area.height - 16 - BELOW)
  local x = field.x + field.width * (axis.now - axis.low) / (axis.high - axis.low)
  draw_scales(draw, field, axis, top)
  draw.box(math.floor(x), field.y - 2, 1, field.height + 2, theme.text)
  for index, series in ipairs(answer.series) do
    draw.opacity(lit and lit ~= index and 0.25 or 1)
    draw_line(draw, field, series.chances, top, plots.color(index), lit == index and 3 or 2)
    draw.disc(x, field.y + field.height * (1 - series.now / top), 3.5, plots.color(index))
  end
  draw.opacity(1)
  name_lines(draw, field, answer.series, top)
  local now = "now: " .. reading(axis, axis.now)
  local width = draw.measure(now, 11, "bold")
  draw.text(
    now,
    math.max(field.x, math.min(x - width / 2, field.x + field.width - width)),
    area.y,
    theme.text,
    11,
    "bold"
  )
end

---The factor over the consideration's inputs, the lowest on the left, with a dot where the input is now.
---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param curve spar.ui.Curve
---@param color string
function plots.curve(draw, area, curve, color)
  local low, high, factors = math.min(curve.from, curve.to), math.max(curve.from, curve.to), {}
  for step = 0, CURVE_STEPS do
    factors[step + 1] = curves.of(curve)(low + (high - low) * step / CURVE_STEPS)
  end
  local now = curve.now and curves.of(curve)(curve.now)
  local top, field = math.max(1, now or 0, table.unpack(factors)), toolkit.area(area.x, area.y, 76, area.height - 14)
  local words = field.x + field.width + 8
  draw.box(field.x, field.y, field.width, field.height, theme.background)
  draw.box(field.x, field.y + field.height * (1 - 1 / top), field.width, 1, theme.key)
  draw_line(draw, field, factors, top, color, 1.5)
  draw.text(toolkit.brief(low), field.x, field.y + field.height + 1, theme.faint, 10)
  draw.text(
    toolkit.brief(high),
    words - 8 - draw.measure(toolkit.brief(high), 10),
    field.y + field.height + 1,
    theme.faint,
    10
  )
  if now then
    local share = math.max(0, math.min((curve.now - low) / (high - low), 1))
    draw.disc(field.x + field.width * share, field.y + field.height * (1 - now / top), 3, theme.bright)
    draw.text("at " .. toolkit.brief(curve.now), words, field.y, theme.faint, 11)
    draw.text("× " .. toolkit.brief(now), words, field.y + 14, theme.text, 11)
  end
end

return plots
