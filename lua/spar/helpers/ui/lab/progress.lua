-- How far the lab has got, at the right of its tabs.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local BAR = 90 -- points across

---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param text string
---@param work spar.ui.Errand it has a bar while it runs
---@param color? string
return function(draw, area, text, work, color)
  local right = area.x + area.width
  if work.state == "running" and area.width > BAR then
    right = right - BAR - 10
    draw.box(right + 10, area.y + 9, BAR, 5, theme.key, 2)
    draw.box(right + 10, area.y + 9, BAR * work.done / math.max(work.total, 1), 5, theme.accent, 2)
  end
  toolkit.text_to(
    draw,
    toolkit.fit(draw, text, math.max(right - area.x, 0), 12),
    right,
    area.y + 4,
    color or theme.faint
  )
end
