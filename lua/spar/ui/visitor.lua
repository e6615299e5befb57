-- For someone who has been sent a web page: a button for all that they need, and a word on where to begin.
local page = require "spar.helpers.ui.page"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"
local workspace = require "spar.helpers.ui.workbench.workspace"

local BUTTONS_WIDTH = 468 -- points, unless the screen is narrow

local SLOWEST = 0.25 -- times real time
local FASTEST = 4 -- times real time

local has_asked_why = false

---@param view spar.ui.View
---@return { label: string, command: any[] }[]
local function buttons_for(view)
  local has_ended = view.workbench.is_at_end
  local buttons = {
    {
      label = has_ended and "again" or view.paused and "play" or "pause",
      command = { has_ended and "restart" or "pause" },
    },
    { label = ("%g×"):format(view.speed), command = { "speed", view.speed < FASTEST and view.speed * 2 or SLOWEST } },
    { label = "fit", command = { "fit" } },
    { label = "why", command = { "why" } },
    { label = "brain", command = { "brain" } },
    { label = "more", command = { "commands" } },
    { label = "help", command = { "help" } },
  }
  if not widgets.is_narrow(view) then
    table.insert(buttons, 6, { label = "timeline", command = { "timeline" } })
  end
  return buttons
end

---Each takes the whole height of the bar, with no gaps between them for a finger to land in.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
local function draw_buttons(draw, view, ui)
  local buttons, row = buttons_for(view), widgets.is_narrow(view) and view.width or BUTTONS_WIDTH
  local width, y = (row - 4) / #buttons, view.height - widgets.BOTTOM_BAR
  for index, button in ipairs(buttons) do
    local x, is_on = view.width - row + 2 + (index - 1) * width, workspace.is_open(button.command[1])
    draw.box(x + 2, y + 2, width - 4, widgets.BOTTOM_BAR - 4, is_on and theme.accent or theme.key, 6)
    local left = x + (width - draw.measure(button.label, 12)) / 2
    draw.text(button.label, left, y + 9, is_on and theme.outline or theme.text, 12)
    toolkit.offer(draw, view, ui, toolkit.area(x, y, width, widgets.BOTTOM_BAR), table.unpack(button.command))
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
local function invite(draw, view)
  local words = page.how_to_select(view) .. " to see why it does what it does."
  local width = draw.measure(words, 13) + 24
  local x, y = (view.right - width) / 2, view.bottom - widgets.BOTTOM_BAR - 40
  widgets.card(draw, x, y, width, 30)
  draw.text(words, x + 12, y + 7, theme.text, 13)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if not page.is_shown(view) then
    return
  end
  draw_buttons(draw, view, ui)
  has_asked_why = has_asked_why or workspace.is_open "why"
  if not (has_asked_why or view.result or view.workbench.is_at_end) then
    invite(draw, view)
  end
end
