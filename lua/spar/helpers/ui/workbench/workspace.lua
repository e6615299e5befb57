-- Which of the workbench's panels are open, and where each goes.
local pane = require "spar.helpers.ui.inside.pane"
local widgets = require "spar.helpers.ui.widgets"

local workspace = {
  ---@type string? the dock's
  tab = nil,
  ---@type string? the lab's tab
  lab = nil,
  what_if = false,
  timeline = false,
  console = false,
  -- A number is being typed into a slider in this picture, so the keys are not the console's.
  keys_are_taken = false,
  -- The list of commands lies over the panels, so the mouse is on none of them.
  is_covered = false,
}

local DOCK_WIDTH = 384 -- points
local PANE_WIDTH = 420 -- points
local TABS_HEIGHT = 36 -- points
local TIMELINE_HEIGHT = 172 -- points
local CONSOLE_HEIGHT = 148 -- points
local ODDS_HEIGHT = 216 -- points
local REPORT_HEIGHT = 340 -- points, of the lab's other tabs if there is room
local LEAST_WIDTH = 0.5 -- of the window, that the arena keeps while more than one panel is beside it
local LEAST_HEIGHT = 0.4 -- the same, for those below it
local LEAST_ARENA = 40 -- points of the arena that stay in sight beside the pane
local UPRIGHT_WIDTH = 900 -- points, from which even an upright screen has room beside the arena
local SHORT_HEIGHT = 480 -- points
local SHEET_SHARE = 0.52 -- of the height that it shares with the arena

workspace.LAB_TABS = { "odds", "tests", "playtest", "profile" }
workspace.SCRUBBER_HEIGHT = 36 -- points
workspace.WHAT_IF_HEIGHT = 280 -- points

---Panels that share a side of the arena. Each is open while that field of its owner is set.
---@alias spar.ui.Berth { owner: table, field: string, size: number, opened: integer? }

---@type spar.ui.Berth[]
local BESIDE = {
  { owner = workspace, field = "tab", size = DOCK_WIDTH },
  { owner = pane, field = "tab", size = PANE_WIDTH },
}
---@type spar.ui.Berth[]
local BELOW = {
  { owner = workspace, field = "timeline", size = TIMELINE_HEIGHT },
  { owner = workspace, field = "console", size = CONSOLE_HEIGHT },
  { owner = workspace, field = "lab", size = ODDS_HEIGHT },
  { owner = workspace, field = "what_if", size = workspace.WHAT_IF_HEIGHT },
}
local openings = 0

---@param berths spar.ui.Berth[]
---@param room number
local function close_oldest_beyond(berths, room)
  local open = {}
  for _, berth in ipairs(berths) do
    openings = openings + (berth.opened and 0 or 1)
    berth.opened = berth.owner[berth.field] and (berth.opened or openings) or nil
    open[#open + 1] = berth.opened and berth
  end
  table.sort(open, function(a, b)
    return a.opened > b.opened
  end)
  for index, berth in ipairs(open) do
    room = room - berth.size
    berth.owner[berth.field] = (index == 1 or room >= 0) and berth.owner[berth.field] or nil
  end
end

---Where there is not room for all, a panel that has been opened closes an earlier one.
---@param view spar.ui.View
function workspace.make_room(view)
  close_oldest_beyond(BESIDE, view.width * (1 - LEAST_WIDTH))
  close_oldest_beyond(BELOW, (view.height - widgets.TOP_BAR - widgets.BOTTOM_BAR) * (1 - LEAST_HEIGHT))
end

---@param name string of a panel or a tab
---@return boolean
function workspace.is_open(name)
  return workspace.tab == name or pane.tab == name or workspace.lab == name or workspace[name] == true
end

---On an upright screen the dock or the pane lies below the arena, and not beside it.
---@param view spar.ui.View
---@return boolean
local function has_sheet(view)
  return view.width < math.min(view.height, UPRIGHT_WIDTH) and (workspace.tab or pane.tab) ~= nil
end

---@param view spar.ui.View
---@return number
local function dock_width(view)
  return workspace.tab and not has_sheet(view) and math.min(DOCK_WIDTH, view.width * 0.75) or 0
end

---Where height is short, the timeline does without its lanes.
---@param view spar.ui.View
---@return number
local function timeline_height(view)
  local is_short = has_sheet(view) or view.height < SHORT_HEIGHT
  return workspace.timeline and (is_short and workspace.SCRUBBER_HEIGHT or TIMELINE_HEIGHT) or 0
end

---@param view spar.ui.View
---@return number
local function below_lab(view)
  return timeline_height(view) + (workspace.console and CONSOLE_HEIGHT or 0)
end

---@param view spar.ui.View
---@return number
local function lab_height(view)
  local whole = view.height - widgets.TOP_BAR - widgets.BOTTOM_BAR
  local spare = math.floor(whole * (1 - LEAST_HEIGHT))
    - below_lab(view)
    - (workspace.what_if and workspace.WHAT_IF_HEIGHT or 0)
  local wanted = workspace.lab == "odds" and ODDS_HEIGHT or math.max(math.min(REPORT_HEIGHT, spare), ODDS_HEIGHT)
  return workspace.lab and math.min(wanted, whole - LEAST_ARENA) or 0
end

---@param view spar.ui.View
---@return number
local function strips_height(view)
  return below_lab(view) + lab_height(view)
end

---@param view spar.ui.View
---@return spar.ui.Area
local function sheet(view)
  local bottom = view.height - widgets.BOTTOM_BAR - strips_height(view)
  local height = math.floor((bottom - widgets.TOP_BAR) * SHEET_SHARE)
  return { x = 0, y = bottom - height, width = view.width, height = height }
end

---@param view spar.ui.View
---@return spar.ui.Area
function workspace.for_dock(view)
  local width, height = dock_width(view), view.height - widgets.TOP_BAR - widgets.BOTTOM_BAR
  return has_sheet(view) and sheet(view)
    or { x = view.width - width, y = widgets.TOP_BAR, width = width, height = height }
end

---@param view spar.ui.View
---@return spar.ui.Area
function workspace.for_pane(view)
  local right = view.width - dock_width(view)
  local width = math.min(PANE_WIDTH, right - LEAST_ARENA)
  local height = view.height - widgets.TOP_BAR - widgets.BOTTOM_BAR - strips_height(view)
  return has_sheet(view) and sheet(view) or { x = right - width, y = widgets.TOP_BAR, width = width, height = height }
end

---The room that they take from the arena, at its right and below it.
---@param view spar.ui.View
---@return number, number
function workspace.taken(view)
  if has_sheet(view) then
    return 0, strips_height(view) + sheet(view).height
  end
  return dock_width(view) + (pane.tab and workspace.for_pane(view).width or 0), strips_height(view)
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
---@param strip "timeline"|"console"|"lab"
---@return spar.ui.Area? nil unless it is open
function workspace.for_strip(view, strip)
  if not (view.workbench and workspace[strip]) then
    return nil
  end
  local height = ({ timeline = timeline_height(view), console = CONSOLE_HEIGHT, lab = lab_height(view) })[strip]
  local below = ({ timeline = 0, console = timeline_height(view), lab = below_lab(view) })[strip]
  local bottom = view.height - widgets.BOTTOM_BAR - below
  return { x = 0, y = bottom - height, width = view.width - dock_width(view), height = height }
end

---@param view spar.ui.View
---@return spar.ui.Area
function workspace.for_arena(view)
  local height = view.bottom - widgets.TOP_BAR - widgets.BOTTOM_BAR
  return { x = 0, y = widgets.TOP_BAR, width = view.right, height = height }
end

return workspace
