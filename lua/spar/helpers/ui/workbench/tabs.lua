-- A row of tabs along the top of an area, with a cross that closes it.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param names string[]
---@param open string?
---@return any the one that is open now, or nil
return function(draw, view, area, names, open)
  local x = area.x + 6
  for _, name in ipairs(names) do
    local title = name:sub(1, 1):upper() .. name:sub(2)
    local tab = toolkit.area(x, area.y, draw.measure(title, 13, "bold") + 18, 34)
    local is_lit = open == name or toolkit.is_over(view, tab)
    draw.text(title, x + 9, area.y + 10, is_lit and theme.text or theme.faint, 13, "bold")
    if open == name then
      draw.box(x + 6, area.y + 32, tab.width - 12, 3, theme.accent, 1)
    elseif toolkit.is_pressed(view, tab) then
      open = name
    end
    x = x + tab.width
  end
  local close = toolkit.area(area.x + area.width - 30, area.y, 30, 34)
  draw.text("×", close.x + 8, area.y + 7, toolkit.is_over(view, close) and theme.text or theme.faint, 16)
  draw.box(area.x, area.y + 35, area.width, 1, theme.key)
  return not toolkit.is_pressed(view, close) and open or nil
end
