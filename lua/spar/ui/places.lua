-- The names of the map's markers and zones: of those near the mouse, or of all when all labels are on.
local layout = require "spar.helpers.ui.layout"
local theme = require "spar.ui.theme"

local FONT_SIZE = 11 -- points
local MARKER_GAP = 9 -- points from a marker down to its name
local POINTING = 40 -- points from the mouse

---@param place spar.Point
---@param view spar.ui.View
---@return boolean
local function is_wanted(place, view)
  local mouse = view.workbench and view.workbench.mouse
  return view.all_labels or mouse and (mouse.x - place.x) ^ 2 + (mouse.y - place.y) ^ 2 <= POINTING ^ 2
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local taken = {}
  draw.opacity(0.7)
  for _, place in ipairs(view.labels and view.places or {}) do
    local width, height = draw.measure(place.name, FONT_SIZE)
    local top = place.zone and place.y - height / 2 or place.y + MARKER_GAP
    local area = { x = place.x - width / 2, y = top, width = width, height = height }
    if is_wanted(place, view) and layout.claim(area, taken, view) then
      draw.text(place.name, area.x, area.y, theme.faint, FONT_SIZE)
    end
  end
  draw.opacity(1)
end
