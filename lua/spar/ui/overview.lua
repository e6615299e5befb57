-- A small map, while the level is larger than the view. A click or a drag on it looks there.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local LONGEST_SIDE = 170 -- points
local SHARE_OF_VIEW = 0.25 -- that it may take, across or down
local MARGIN = 12 -- points
local BORDER = 4 -- points

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local level = view.level
  if not level then
    return
  end
  local scale = math.min(
    math.min(LONGEST_SIDE, view.right * SHARE_OF_VIEW) / level.width,
    math.min(LONGEST_SIDE, view.bottom * SHARE_OF_VIEW) / level.height
  )
  local width, height = level.width * scale, level.height * scale
  local x, y = view.right - width - MARGIN, widgets.TOP_BAR + MARGIN
  draw.box(x - BORDER, y - BORDER, width + 2 * BORDER, height + 2 * BORDER, theme.outline, BORDER)
  draw.overview(x, y, width, height)

  -- While the hero is played, a click there is an attack.
  if not view.workbench or (view.playable and not view.paused) then
    return
  end
  ui.claim(x, y, width, height)
  local mouse = view.workbench.mouse
  local across, down = mouse.x - x, mouse.y - y
  if mouse.button and across >= 0 and across <= width and down >= 0 and down <= height then
    ui.run("look", level.x + across / scale, level.y + down / scale)
  end
end
