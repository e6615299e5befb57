-- What a tick costs, by phase.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local WIDTH = 250 -- points
local MARGIN = 16 -- points round the card
local PADDING = 12 -- points within it
local ROW_HEIGHT = 18 -- points
local BAR_WIDTH = 80 -- points for a whole tick

local is_open = false

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  is_open = is_open ~= (view.workbench and view.workbench.commands.costs or false)
  if not is_open then
    return
  end
  local total = 0
  for _, cost in ipairs(view.costs) do
    total = total + cost.seconds
  end
  local height = (#view.costs + 1) * ROW_HEIGHT + 2 * PADDING
  local x, y = view.right - WIDTH - MARGIN, widgets.TOP_BAR + MARGIN
  local title = ("A tick takes %.3f ms, %.0f%% of a frame"):format(1e3 * total, 100 * 60 * total)
  widgets.card(draw, x, y, WIDTH, height)
  draw.text(total > 0 and title or "No tick has been timed", x + PADDING, y + PADDING - 2, theme.text, 12)
  for row, cost in ipairs(view.costs) do
    local top, figure = y + PADDING + row * ROW_HEIGHT, ("%.3f ms"):format(1e3 * cost.seconds)
    draw.text(cost.phase, x + PADDING, top, theme.text, 12)
    draw.box(x + PADDING + 68, top + 4, 1 + BAR_WIDTH * cost.seconds / total, 7, theme.faint, 1)
    draw.text(figure, x + WIDTH - PADDING - draw.measure(figure, 12, "mono"), top, theme.text, 12, "mono")
  end
end
