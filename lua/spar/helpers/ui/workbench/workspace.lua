-- Which of the workbench's panels are open, and where each goes.
local widgets = require "spar.helpers.ui.widgets"

local workspace = {
  ---@type string? the dock's
  tab = nil,
  what_if = false,
  timeline = false,
  console = false,
  -- A number is being typed into a slider in this picture, so the keys are not the console's.
  keys_are_taken = false,
}

local DOCK_WIDTH = 384 -- points
local TABS_HEIGHT = 36 -- points
local TIMELINE_HEIGHT = 172 -- points
local CONSOLE_HEIGHT = 148 -- points

---@param view spar.ui.View
---@return number
local function dock_width(view)
  return workspace.tab and math.min(DOCK_WIDTH, view.width * 0.75) or 0
end

---The room that they take from the arena, at its right and below it.
---@param view spar.ui.View
---@return number, number
function workspace.taken(view)
  return dock_width(view), (workspace.timeline and TIMELINE_HEIGHT or 0) + (workspace.console and CONSOLE_HEIGHT or 0)
end

---@param view spar.ui.View
---@return spar.ui.Area
function workspace.for_dock(view)
  local width, height = dock_width(view), view.height - widgets.TOP_BAR - widgets.BOTTOM_BAR
  return { x = view.width - width, y = widgets.TOP_BAR, width = width, height = height }
end

---@param view spar.ui.View
---@param tab string
---@return spar.ui.Area? nil unless that tab is on show
function workspace.for_tab(view, tab)
  local dock = view.workbench and workspace.tab == tab and workspace.for_dock(view)
  return dock
      and {
        x = dock.x + 14,
        y = dock.y + TABS_HEIGHT + 8,
        width = dock.width - 28,
        height = dock.height - TABS_HEIGHT - 16,
      }
    or nil
end

---@param view spar.ui.View
---@param strip "timeline"|"console"
---@return spar.ui.Area? nil unless it is open
function workspace.for_strip(view, strip)
  if not (view.workbench and workspace[strip]) then
    return nil
  end
  local height = strip == "timeline" and TIMELINE_HEIGHT or CONSOLE_HEIGHT
  local bottom = view.height - widgets.BOTTOM_BAR - (strip == "console" and workspace.timeline and TIMELINE_HEIGHT or 0)
  return { x = 0, y = bottom - height, width = view.width - dock_width(view), height = height }
end

---@param view spar.ui.View
---@return spar.ui.Area
function workspace.for_arena(view)
  local height = view.bottom - widgets.TOP_BAR - widgets.BOTTOM_BAR
  return { x = 0, y = widgets.TOP_BAR, width = view.right, height = height }
end

return workspace
