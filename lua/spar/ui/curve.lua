-- How many each pathogen has infected, from the start until now, against the whole population.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local WIDTH = 230 -- points
local PLOT_HEIGHT = 64 -- points
local MARGIN = 16 -- points round the card
local PADDING = 12 -- points within it
local ROW_HEIGHT = 17 -- points
local SHORTEST_SPAN = 30 -- seconds across the plot, so that it grows across before it starts to shrink

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local curves = view.curves
  if not curves.population then
    return
  end
  local lines = { { name = "everyone", color = theme.faint, counts = curves.population }, table.unpack(curves) }
  local height = PLOT_HEIGHT + #lines * ROW_HEIGHT + 2 * PADDING + 6
  local x, y = MARGIN, view.bottom - widgets.BOTTOM_BAR - height - MARGIN
  if y < view.bottom / 2 then
    return
  end
  local left, bottom, most = x + PADDING, y + PADDING + PLOT_HEIGHT, math.max(1, table.unpack(curves.population))
  local per_second = (WIDTH - 2 * PADDING) / math.max(SHORTEST_SPAN, view.time)
  widgets.card(draw, x, y, WIDTH, height)
  draw.line(left, bottom, x + WIDTH - PADDING, bottom, theme.wall_edge)
  for row, line in ipairs(lines) do
    local last_x, last_y = left, bottom - PLOT_HEIGHT * line.counts[1] / most
    for index, count in ipairs(line.counts) do
      local next_x = left + per_second * math.min((index - 1) * curves.interval, view.time)
      local next_y = bottom - PLOT_HEIGHT * count / most
      draw.line(last_x, last_y, next_x, next_y, line.color, 1.5)
      last_x, last_y = next_x, next_y
    end
    local top, now = bottom + 8 + (row - 1) * ROW_HEIGHT, tostring(line.counts[#line.counts])
    draw.box(left, top + 6, 10, 3, line.color, 1)
    draw.text(line.name, left + 16, top, theme.text, 12)
    draw.text(now, x + WIDTH - PADDING - draw.measure(now, 12, "mono"), top, theme.text, 12, "mono")
  end
end
