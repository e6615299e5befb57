-- The keys, and what the marks in the arena mean.
local controls = require "spar.helpers.ui.controls"
local keys = require "spar.ui.keys"
local page = require "spar.helpers.ui.page"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"
local workspace = require "spar.helpers.ui.workbench.workspace"

local COLUMN_WIDTH = 380 -- points
local PADDING = 26 -- points
local ROW_HEIGHT = 26 -- points, at the most
local KEYS_WIDTH = 150 -- points

local LINE = 17 -- points from one line of an entry to the next
local TALLEST = 760 -- points

local BY_FINGER = "Drag to look around, and pinch to zoom. Fit shows the whole fight again.\n"
  .. "Drag along the timeline to go to any moment."
local BY_MOUSE = "Drag to look around, and turn the wheel to zoom. Fit shows the whole fight again.\n"
  .. "Drag along the timeline to go to any moment. Space pauses, and More lists the other keys."

local scroll = { rows = 0 }

local LEGEND = {
  { "disc", theme.no_team, "an agent: team colour, arrow for facing" },
  { "bar", theme.health, "its health; any meters lie under that" },
  { "ring", theme.startup, "start-up: the danger box fills" },
  { "ring", theme.climax, "climax: the hitbox strikes" },
  { "ring", theme.recovery, "recovery: open to a blow" },
  { "ring", theme.stunned, "stunned" },
  { "bar", theme.good, "a guard; yellow while it parries" },
  { "disc", theme.wall_edge, "dark: invulnerable. Over a shadow: jumping" },
  { "hollow", theme.startup, "a box with two lines can be jumped" },
  { "ring", theme.bad, "spikes: unblockable. Ripples: a lasting hazard" },
  { "alarm", theme.startup, "it has noticed a danger box" },
  { "cross", theme.no_team, "an anchor point or a circle's slot that is held" },
  { "hollow", theme.faint, "one that is free" },
  { "sword", theme.startup, "the circle lets it attack" },
  { "ring", theme.pathogens[1], "a halo: infected. The tint is its level" },
  { "disc", theme.key, "a marker of the map" },
  { "hollow", theme.no_team, "a dashed body: where it was before the rewind" },
  { "dot", theme.bad, "on the timeline: it was hit" },
  { "hollow", theme.good, "on the timeline: it dodged or blocked" },
}

---@type table<string, fun(draw: spar.ui.Draw, x: number, y: number, color: string)>
local MARKS = {
  disc = function(draw, x, y, color)
    draw.disc(x, y, 8, color)
  end,
  bar = function(draw, x, y, color)
    draw.box(x - 9, y - 2, 18, 4, color, 2)
  end,
  ring = function(draw, x, y, color)
    draw.ring(x, y, 7, color, 2.5)
  end,
  alarm = function(draw, x, y, color)
    draw.disc(x, y, 7, color)
    draw.text("!", x - draw.measure("!", 11, "bold") / 2, y - 7, theme.outline, 11, "bold")
  end,
  dot = function(draw, x, y, color)
    draw.disc(x, y, 3.5, color)
  end,
  cross = function(draw, x, y, color)
    draw.line(x - 4, y - 4, x + 4, y + 4, color, 1.5)
    draw.line(x - 4, y + 4, x + 4, y - 4, color, 1.5)
  end,
  sword = function(draw, x, y, color)
    draw.line(x - 6, y + 6, x + 6, y - 6, color, 2)
    draw.line(x - 6, y, x, y + 6, color, 2)
  end,
  hollow = function(draw, x, y, color)
    draw.ring(x, y, 3, color)
  end,
}

---@param draw spar.ui.Draw
---@param left number
---@param top number
---@param row_height number
---@param title string
---@param rows { keys: string[], does: string }[]
local function draw_keys(draw, left, top, row_height, title, rows)
  draw.text(title, left, top, theme.text, 15, "bold")
  for index, row in ipairs(rows) do
    local x, y = left, top + 6 + index * row_height
    for _, name in ipairs(row.keys) do
      x = x + widgets.key(draw, name, x, y) + 4
    end
    draw.text(row.does, math.max(x + 4, left + KEYS_WIDTH), y + 2, theme.text, 13)
  end
end

---@param draw spar.ui.Draw
---@param left number
---@param top number
---@param row_height number
local function draw_legend(draw, left, top, row_height)
  draw.text("What you see", left, top, theme.text, 15, "bold")
  for index, entry in ipairs(LEGEND) do
    local y = top + 6 + index * row_height
    MARKS[entry[1]](draw, left + 9, y + 10, entry[2])
    draw.text(entry[3], left + 30, y + 2, theme.text, 13)
  end
end

---@param view spar.ui.View
---@return { keys: string[], does: string }[]
local function window_rows(view)
  local rows = {}
  for index, row in ipairs(keys) do
    rows[index] = { keys = {}, does = row.does }
    for place, name in ipairs(row.keys) do
      rows[index].keys[place] = controls.shortcut(view, name)
    end
  end
  return rows
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param width number
---@return spar.ui.Row[]
local function visitor_rows(draw, view, width)
  local rows = {}
  toolkit.add_heading(rows, draw, "This is a recorded fight")
  toolkit.add_text(rows, draw, page.how_to_select(view) .. " to see why it does what it does.", width, theme.text)
  toolkit.add_text(rows, draw, view.workbench.touch and BY_FINGER or BY_MOUSE, width, theme.text)
  toolkit.add_heading(rows, draw, "What you see")
  for _, entry in ipairs(LEGEND) do
    local lines = widgets.wrap(draw, entry[3], width - 30)
    local function draw_entry(area)
      MARKS[entry[1]](draw, area.x + 9, area.y + 10, entry[2])
      for index, line in ipairs(lines) do
        draw.text(line, area.x + 30, area.y + 2 + (index - 1) * LINE, theme.text, 13)
      end
    end
    rows[#rows + 1] = { height = ROW_HEIGHT + (#lines - 1) * LINE, draw = draw_entry }
  end
  return rows
end

---In a page it is one list, which scrolls.
---@param draw spar.ui.Draw
---@param view spar.ui.View
local function draw_for_visitor(draw, view)
  local width, height = math.min(COLUMN_WIDTH + 2 * PADDING, view.width - 16), math.min(TALLEST, view.height - 32)
  local x, y = (view.width - width) / 2, (view.height - height) / 2
  draw.box(0, 0, view.width, view.height, theme.shadow)
  widgets.card(draw, x, y, width, height)
  draw.text("×", x + width - 28, y + 10, theme.text, 18)
  toolkit.list(
    draw,
    view,
    toolkit.area(x + 18, y + 14, width - 52, height - 24),
    visitor_rows(draw, view, width - 52),
    scroll
  )
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
local function draw_for_designer(draw, view)
  local has_legend = view.width >= 2 * (COLUMN_WIDTH + PADDING)
  local hero_rows = view.playable and #controls.rows(view) + 2 or 0
  local rows = math.max(#keys + hero_rows, #LEGEND) + 1
  local row_height = math.min(ROW_HEIGHT, (view.height - 2 * PADDING) / rows)
  local width, height = (has_legend and 2 or 1) * COLUMN_WIDTH + 2 * PADDING, rows * row_height + 2 * PADDING
  local x, y = (view.width - width) / 2 + PADDING, (view.height - height) / 2 + PADDING
  draw.box(0, 0, view.width, view.height, theme.shadow)
  widgets.card(draw, x - PADDING, y - PADDING, width, height)
  if view.playable then
    draw_keys(draw, x, y, row_height, "Yours, while the fight runs", controls.rows(view))
  end
  draw_keys(draw, x, y + hero_rows * row_height, row_height, "The window", window_rows(view))
  if has_legend then
    draw_legend(draw, x + COLUMN_WIDTH + 10, y, row_height)
  end
end

---It covers the other panels, and a click anywhere closes it.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if not view.help then
    return
  end
  local draw_help = page.is_shown(view) and draw_for_visitor or draw_for_designer
  draw_help(draw, view)
  workspace.is_covered = true
  ui.claim(0, 0, view.width, view.height)
  if view.workbench.mouse.pressed then
    ui.run "help"
  end
end
