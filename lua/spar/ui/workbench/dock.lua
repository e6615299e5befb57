-- Opens and closes the workbench's panels: by their keys, by the buttons in the bottom bar, and by the dock's tabs.
local toolkit = require "spar.ui.workbench.toolkit"
local room = require "spar.ui.workbench.room"
local theme = require "spar.ui.theme"
local widgets = require "spar.ui.widgets"

local TABS = { "why", "tune", "frames", "hands", "scenarios" }
local BUTTONS = { "why", "tune", "what_if", "timeline", "console" }
local LOW = 560

---@param name string
---@return boolean
local function is_open(name)
  return room.tab == name or room[name] == true
end

---@param name string
local function toggle(name)
  if name == "timeline" or name == "console" then
    room[name] = not room[name]
  else
    room.tab = room.tab ~= name and name or nil
  end
end

---@param commands table<string, true>
local function obey(commands)
  for _, name in ipairs { "timeline", "console", table.unpack(TABS) } do
    if commands[name] then
      toggle(name)
    end
  end
  if commands.clicked then
    room.tab = room.tab or "why"
  elseif commands.mark then
    room.timeline = true
  elseif commands.close then
    room.tab, room.timeline, room.console = nil, false, false
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
local function draw_buttons(draw, view, ui)
  local x, y = view.width - widgets.BUTTONS_WIDTH, view.height - widgets.BOTTOM_BAR
  ui.claim(x, y, widgets.BUTTONS_WIDTH, widgets.BOTTOM_BAR)
  for _, name in ipairs(BUTTONS) do
    local pressed, width = toolkit.button(draw, view, (name:gsub("_", " ")), x, y + 5, is_open(name))
    x = x + width
    if pressed then
      ui.run(name)
    end
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param dock spar.ui.Area
local function draw_tabs(draw, view, dock)
  local x = dock.x + 6
  for _, name in ipairs(TABS) do
    local title = name:sub(1, 1):upper() .. name:sub(2)
    local tab = toolkit.area(x, dock.y, draw.measure(title, 13, "bold") + 18, 34)
    local is_lit = room.tab == name or toolkit.is_over(view, tab)
    draw.text(title, x + 9, dock.y + 10, is_lit and theme.text or theme.faint, 13, "bold")
    if room.tab == name then
      draw.box(x + 6, dock.y + 32, tab.width - 12, 3, theme.accent, 1)
    elseif toolkit.is_pressed(view, tab) then
      room.tab = name
    end
    x = x + tab.width
  end
  local close = toolkit.area(dock.x + dock.width - 30, dock.y, 30, 34)
  draw.text("×", close.x + 8, dock.y + 7, toolkit.is_over(view, close) and theme.text or theme.faint, 16)
  draw.box(dock.x, dock.y + 35, dock.width, 1, theme.key)
  if toolkit.is_pressed(view, close) then
    room.tab = nil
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
  -- A low window has room for only one of the two, and the console is the one with the keys.
  room.timeline = room.timeline and not (room.console and view.height < LOW)
  draw_buttons(draw, view, ui)
  if room.tab then
    local dock = room.for_dock(view)
    toolkit.backdrop(draw, ui, dock)
    draw_tabs(draw, view, dock)
  end
  ui.reserve(room.taken(view))
end
