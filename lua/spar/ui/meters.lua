-- The hero's health and meters, by name, wherever the camera is.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local WIDTH = 170 -- points
local ROW = 19 -- points
local MARGIN = 12 -- points
local FONT_SIZE = 11 -- points

---@param draw spar.ui.Draw
---@param y number
---@param meter { name: string, value: number, max: number }
---@param color string
local function draw_row(draw, y, meter, color)
  local figures = ("%.4g"):format(math.floor(meter.value * 10 + 0.5) / 10)
  local share = meter.max > 0 and math.max(0, math.min(meter.value / meter.max, 1)) or 0
  draw.box(MARGIN, y, WIDTH, ROW - 2, theme.chip, 4)
  draw.box(MARGIN, y, WIDTH * share, ROW - 2, color, 4)
  draw.text(meter.name, MARGIN + 6, y + 2, theme.text, FONT_SIZE)
  draw.text(figures, MARGIN + WIDTH - 6 - draw.measure(figures, FONT_SIZE), y + 2, theme.text, FONT_SIZE)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local hero, top = view.hero, widgets.TOP_BAR + MARGIN
  if not hero then
    return
  end
  draw_row(draw, top, { name = "health", value = hero.health, max = hero.full_health }, hero.color:sub(1, 7) .. "90")
  for row, meter in ipairs(hero.meters) do
    draw_row(draw, top + row * ROW, meter, theme.health_lost)
  end
end
