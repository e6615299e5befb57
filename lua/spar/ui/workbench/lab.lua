-- The lab, below the arena so that the sliders can be open beside it: the odds, tests, a playtest and a profile.
local commission = require "spar.helpers.ui.lab.commission"
local draw_odds = require "spar.helpers.ui.lab.odds"
local draw_tabs = require "spar.helpers.ui.workbench.tabs"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"

local TABS_WIDTH = 290 -- points
local PADDING = 14 -- points at each side
local HEADER = 40 -- points high

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = workspace.for_strip(view, "lab")
  if not area then
    return
  end
  local shown = workspace.lab --[[@as string]]
  local status = toolkit.area(TABS_WIDTH, area.y + 7, area.width - TABS_WIDTH - 40, 22)
  local body = toolkit.area(PADDING, area.y + HEADER, area.width - 2 * PADDING, area.height - HEADER - 4)
  toolkit.backdrop(draw, ui, area)
  workspace.lab = draw_tabs(draw, view, area, workspace.LAB_TABS, shown)
  if view.workbench.replay then
    toolkit.advice(draw, view, body, "A recording holds one fight. Play its scenario to use the lab.")
  elseif not view.loaded then
    toolkit.advice(draw, view, body, "The lab can start once the scenario loads.")
  elseif shown == "odds" then
    draw_odds(draw, view, ui, status, body)
  else
    commission.draw(draw, view, ui, shown, status, body)
  end
end
