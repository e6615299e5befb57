-- Opens and closes the workbench's panels: by their keys, by the buttons in the bottom bar, and by the dock's tabs.
local draw_tabs = require "spar.helpers.ui.workbench.tabs"
local page = require "spar.helpers.ui.page"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local widgets = require "spar.helpers.ui.widgets"

local TABS = { "why", "tune", "frames", "hands", "scenarios" }
local BUTTONS = { "odds", "commands", "brain", "why", "tune", "what_if", "timeline", "console" }

---@param name string
local function toggle(name)
  if name == "timeline" or name == "console" then
    workspace[name] = not workspace[name]
  else
    workspace.tab = workspace.tab ~= name and name or nil
  end
end

---@param commands table<string, true>
local function obey(commands)
  for _, name in ipairs { "timeline", "console", table.unpack(TABS) } do
    if commands[name] then
      toggle(name)
    end
  end
  for _, name in ipairs(workspace.LAB_TABS) do
    if commands[name] then
      workspace.lab = workspace.lab ~= name and name or nil
    end
  end
  if commands.clicked then
    workspace.tab = workspace.tab or "why"
  elseif commands.unclicked then
    workspace.tab = nil
  elseif commands.mark then
    workspace.timeline = true
  elseif commands.close then
    workspace.tab, workspace.lab, workspace.timeline, workspace.console = nil, nil, false, false
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
local function draw_buttons(draw, view, ui)
  local x, y = view.width - widgets.BUTTONS_WIDTH, view.height - widgets.BOTTOM_BAR
  ui.claim(x, y, widgets.BUTTONS_WIDTH, widgets.BOTTOM_BAR)
  for _, name in ipairs(BUTTONS) do
    local pressed, width = toolkit.button(draw, view, (name:gsub("_", " ")), x, y + 5, workspace.is_open(name))
    x = x + width
    if pressed then
      ui.run(name)
    end
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if not view.workbench then
    return
  end
  obey(view.workbench.commands)
  workspace.make_room(view)
  if not page.is_shown(view) then
    draw_buttons(draw, view, ui)
  end
  if workspace.tab then
    local dock = workspace.for_dock(view)
    toolkit.backdrop(draw, ui, dock)
    workspace.tab = draw_tabs(draw, view, dock, page.offered(view, TABS), workspace.tab)
  end
  ui.reserve(workspace.taken(view))
end
