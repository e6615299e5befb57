-- Keeps the words in the arena from piling up.
local widgets = require "spar.helpers.ui.widgets"

---@alias spar.ui.Area { x: number, y: number, width: number, height: number }
---@alias spar.ui.Line { text: string, color: string, size: number?, style: spar.ui.Style? }

local layout = {}

---Adds the area to those taken, if it lies between the bars and overlaps none of them.
---@param area spar.ui.Area
---@param taken spar.ui.Area[]
---@param view spar.ui.View
---@return boolean
function layout.claim(area, taken, view)
  local right, bottom = area.x + area.width, area.y + area.height
  if area.x < 0 or area.y < widgets.TOP_BAR or right > view.right or bottom > view.bottom - widgets.BOTTOM_BAR then
    return false
  end
  for _, other in ipairs(taken) do
    if area.x < other.x + other.width and other.x < right and area.y < other.y + other.height and other.y < bottom then
      return false
    end
  end
  taken[#taken + 1] = area
  return true
end

---The ids of the selected agent and the one pointed at.
---@param view spar.ui.View
---@return table<integer, boolean>
function layout.watched(view)
  return { [view.selected and view.selected.id or -1] = true, [view.hovered and view.hovered.id or -1] = true }
end

return layout
