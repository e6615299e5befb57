-- The bar at the top, with the scenario, its clock and its teams, and the one at the bottom, with the main keys.
local controls = require "spar.helpers.ui.controls"
local keyboard = require "spar.helpers.ui.keyboard"
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local MARGIN = 16 -- points
local HINTS = { { "H", "help" }, { "Space", "pause" }, { ".", "step" }, { "R", "restart" } }
local PHASES = { "startup", "climax", "recovery", "stunned" }

---@param draw spar.ui.Draw
---@param text string
---@param x number
---@param color string
---@return number width
local function badge(draw, text, x, color)
  local width = draw.measure(text, 11, "bold") + 16
  draw.box(x, 10, width, 20, color, 10)
  draw.text(text, x + 8, 13, theme.outline, 11, "bold")
  return width + 8
end

---@param view spar.ui.View
---@return string[]
local function standing(view)
  local bench, words = view.workbench, {}
  words[#words + 1] = bench.replay and "REPLAY" or bench.recording and "● REC" or nil
  words[#words + 1] = bench.loop_from and "LOOP"
    or not bench.replay and view.tick < bench.last_tick and "REWOUND"
    or nil
  words[#words + 1] = bench.unsaved and "UNSAVED SLIDERS" or nil
  words[#words + 1] = bench.runs_old_code and "OLD CODE: BACKSPACE REPLAYS" or nil
  return words
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@return number right where it ends
local function draw_clock(draw, view)
  local x = MARGIN + draw.text(view.scenario, MARGIN, 11, theme.text, 15, "bold") + 18
  x = x
    + draw.text(("%d:%05.2f"):format(math.floor(view.time / 60), view.time % 60), x, 12, theme.text, 13, "mono")
    + 16
  x = x + draw.text(("tick %d   seed %d"):format(view.tick, view.seed), x, 13, theme.faint, 12, "mono") + 16
  if view.paused or view.halted then
    x = x + badge(draw, "PAUSED", x, view.halted and theme.bad or theme.startup)
  end
  for _, word in ipairs(view.workbench and standing(view) or {}) do
    x = x + badge(draw, word, x, theme.accent)
  end
  if view.speed ~= 1 then
    x = x + badge(draw, ("%g×"):format(view.speed), x, theme.faint)
  end
  return x
end

---From the right, as many as fit.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param left number
local function draw_teams(draw, view, left)
  local x = view.width
  for index = #view.teams, 1, -1 do
    local team = view.teams[index]
    local name, losses =
      ("%s %d"):format(team.name, team.alive), team.lost > 0 and ("  lost %d"):format(team.lost) or ""
    x = x - draw.measure(name, 13, "bold") - draw.measure(losses, 12) - 18 - MARGIN
    if x < left then
      return
    end
    draw.disc(x + 6, 20, 6, team.color)
    draw.text(losses, x + 18 + draw.text(name, x + 18, 12, theme.text, 13, "bold"), 13, theme.faint, 12)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
local function draw_bottom(draw, view)
  local top = view.height - widgets.BOTTOM_BAR
  draw.box(0, top, view.width, widgets.BOTTOM_BAR, theme.panel)
  local left, x = MARGIN, view.width - (view.workbench and widgets.BUTTONS_WIDTH or 0)
  for _, hint in ipairs(view.interactive and (view.playable and controls.hints(view) or HINTS) or {}) do
    if left + draw.measure(hint[1] .. hint[2], 12) + 24 > x then
      break
    end
    local key = view.playable and hint[1] or keyboard.shortcut(view, hint[1])
    left = left + widgets.key(draw, key, left, top + 6) + 6
    left = left + draw.text(hint[2], left, top + 9, theme.faint, 12) + MARGIN
  end
  for index = #PHASES, 1, -1 do
    local word = widgets.PHASE_WORDS[PHASES[index]]
    x = x - draw.measure(word, 12) - 18 - MARGIN
    if x > left then
      draw.ring(x + 6, top + 16, 4.5, theme[PHASES[index]] --[[@as string]], 2.5)
      draw.text(word, x + 18, top + 9, theme.faint, 12)
    end
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  draw.box(0, 0, view.width, widgets.TOP_BAR, theme.panel)
  if view.loaded then
    draw_teams(draw, view, draw_clock(draw, view))
  end
  draw_bottom(draw, view)
end
