-- The labels, gauges and icons that scripts draw. Those on one agent stack up above it.
local layout = require "spar.helpers.ui.layout"
local theme = require "spar.ui.theme"

local HEALTH_BAR_HEIGHT = 14 -- points
local FONT_SIZE = 11 -- points
local GAUGE_WIDTH = 104 -- points, at the least
local ICON_SIZE = 20 -- points, at the most
local TRIES = 5 -- places that a drawing tries, before it is left out

local drawings = {}

-- Strokes, as x1, y1, x2, y2 about the icon's centre.
local ICONS = {
  sword = { { -7, 7, 7, -7 }, { -6, -1, 1, 6 } },
  pointer = { { -7, -3, 0, 5 }, { 7, -3, 0, 5 } },
}

---@param gauge spar.ui.Drawing
---@return string
local function figures_of(gauge)
  return ("%.4g/%.4g"):format(gauge.amount, gauge.limit)
end

---@alias spar.ui.Painter fun(draw: spar.ui.Draw, drawing: spar.ui.Drawing, area: spar.ui.Area)

---@type table<string, spar.ui.Painter>
local PAINTERS = {
  label = function(draw, label, area)
    draw.box(area.x, area.y, area.width, area.height - 1, theme.chip, 5)
    draw.text(label.text, area.x + 5, area.y + 1, label.color, FONT_SIZE)
  end,
  gauge = function(draw, gauge, area)
    local figures = figures_of(gauge)
    local share = gauge.limit > 0 and math.min(gauge.amount / gauge.limit, 1) or 0
    draw.box(area.x, area.y, area.width, area.height - 1, theme.chip, 4)
    draw.box(area.x, area.y, area.width * share, area.height - 1, gauge.color .. "58", 4)
    draw.text(gauge.text, area.x + 5, area.y + 1, theme.text, FONT_SIZE)
    draw.text(figures, area.x + area.width - 5 - draw.measure(figures, FONT_SIZE), area.y + 1, theme.text, FONT_SIZE)
  end,
  icon = function(draw, icon, area)
    local x, y = area.x + area.width / 2, area.y + area.height / 2
    local size = area.width / ICON_SIZE
    for _, layer in ipairs { { theme.outline, 5.5 }, { icon.color, 2.8 } } do
      for _, stroke in ipairs(ICONS[icon.text]) do
        local x1, y1, x2, y2 = table.unpack(stroke)
        draw.line(x + x1 * size, y + y1 * size, x + x2 * size, y + y2 * size, layer[1], layer[2] * size)
      end
    end
  end,
}

---@param draw spar.ui.Draw
---@param drawing spar.ui.Drawing
---@return spar.ui.Area
local function first_choice(draw, drawing)
  local width, height = draw.measure(drawing.text, FONT_SIZE) + 10, 17
  if drawing.kind == "gauge" then
    width = math.max(GAUGE_WIDTH, width + draw.measure(figures_of(drawing), FONT_SIZE) + 10)
  elseif drawing.kind == "icon" then
    width = drawing.radius > 0 and math.max(ICON_SIZE / 2, math.min(drawing.radius * 1.8, ICON_SIZE)) or ICON_SIZE
    height = width
  end
  local above = drawing.radius + math.min(drawing.radius, HEALTH_BAR_HEIGHT)
  local bottom = drawing.radius > 0 and drawing.y - above or drawing.y + height / 2
  return { x = drawing.x - width / 2, y = bottom - height, width = width, height = height }
end

---An icon stays with its agent, whatever it covers.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param taken spar.ui.Area[]
function drawings.draw(draw, view, taken)
  for _, drawing in ipairs(view.drawings) do
    local area = first_choice(draw, drawing)
    for _ = 1, TRIES do
      if layout.claim(area, taken, view) or drawing.kind == "icon" then
        PAINTERS[drawing.kind](draw, drawing, area)
        break
      end
      area.y = area.y - area.height
    end
  end
end

return drawings
