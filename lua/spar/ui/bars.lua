-- The bar at the top, with the scenario, its clock and its teams, and the one at the bottom, with the main keys.
local controls = require "spar.helpers.ui.controls"
local keyboard = require "spar.helpers.ui.keyboard"
local page = require "spar.helpers.ui.page"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"

local MARGIN = 16 -- points
local HINTS =
  { { "H", "help", "help" }, { "Space", "pause", "pause" }, { ".", "step", "step" }, { "R", "restart", "restart" } }
local PHASES = { "startup", "climax", "recovery", "stunned" }

---A word on how the fight stands. One with a command is a button.
---@alias spar.ui.Badge { text: string, color: string?, command: any[]? }

---@param view spar.ui.View
---@return spar.ui.Badge[]
local function badges_of(view)
  local bench, badges = view.workbench or {}, {}
  local function add(is_so, text, command, color)
    badges[#badges + 1] = is_so and { text = text, command = command, color = color } or nil
  end
  -- A page's buttons tell the rest.
  if bench.page then
    add(bench.is_cut_off, "CUT OFF", { "seek", bench.last_tick }, theme.startup)
    add(bench.loop_from, "LOOP", { "loop", 0, 0 })
    return badges
  end
  add(view.paused or view.halted, "PAUSED", { "pause" }, view.halted and theme.bad or theme.startup)
  add(bench.replay or bench.recording, bench.replay and "REPLAY" or "● REC")
  add(bench.loop_from, "LOOP", { "loop", 0, 0 })
  local is_rewound = view.workbench and not (bench.loop_from or bench.replay) and view.tick < bench.last_tick
  add(is_rewound, "REWOUND", { "seek", bench.last_tick })
  add(bench.unsaved, "UNSAVED SLIDERS", { "tune" })
  add(bench.runs_old_code, "OLD CODE: BACKSPACE REPLAYS", { "replay_with_edits" })
  add(view.speed ~= 1, ("%g×"):format(view.speed), { "real_time" }, theme.faint)
  return badges
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param badge spar.ui.Badge
---@param x number
---@return number width
local function draw_badge(draw, view, ui, badge, x)
  local area, color = toolkit.area(x, 10, draw.measure(badge.text, 11, "bold") + 16, 20), badge.color or theme.accent
  if badge.command then
    draw.box(x, area.y, area.width, area.height, color, 10)
    toolkit.offer(draw, view, ui, area, table.unpack(badge.command))
  end
  draw.text(badge.text, x + 8, 13, badge.command and theme.outline or color, 11, "bold")
  return area.width + 8
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@return number right where it ends
local function draw_clock(draw, view, ui)
  local is_narrow = widgets.is_narrow(view)
  local title = is_narrow and toolkit.fit(draw, view.scenario, view.width / 4, 15, "bold") or view.scenario
  local x = MARGIN + draw.text(title, MARGIN, 11, theme.text, 15, "bold") + 18
  x = x
    + draw.text(("%d:%05.2f"):format(math.floor(view.time / 60), view.time % 60), x, 12, theme.text, 13, "mono")
    + 16
  if not is_narrow then
    x = x + draw.text(("tick %d   seed %d"):format(view.tick, view.seed), x, 13, theme.faint, 12, "mono") + 16
  end
  for _, badge in ipairs(badges_of(view)) do
    x = x + draw_badge(draw, view, ui, badge, x)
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
      ("%s %d"):format(team.name, team.alive),
      team.lost > 0 and not widgets.is_narrow(view) and ("  lost %d"):format(team.lost) or ""
    x = x - draw.measure(name, 13, "bold") - draw.measure(losses, 12) - 18 - MARGIN
    if x < left - MARGIN / 2 then
      return
    end
    draw.disc(x + 6, 20, 6, team.color)
    draw.text(losses, x + 18 + draw.text(name, x + 18, 12, theme.text, 13, "bold"), 13, theme.faint, 12)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
local function draw_bottom(draw, view, ui)
  local top = view.height - widgets.BOTTOM_BAR
  draw.box(0, top, view.width, widgets.BOTTOM_BAR, theme.panel)
  local left, x = MARGIN, view.width - (view.workbench and widgets.BUTTONS_WIDTH or 0)
  local has_keys = view.interactive and not page.is_shown(view)
  for _, hint in ipairs(has_keys and (view.playable and controls.hints(view) or HINTS) or {}) do
    if left + draw.measure(hint[1] .. hint[2], 12) + 24 > x then
      break
    end
    local key = view.playable and hint[1] or keyboard.shortcut(view, hint[1])
    -- The hero's keys are not the window's to press, so they do not look like buttons.
    local width = hint[3] and widgets.key(draw, key, left, top + 6)
      or draw.text(key, left, top + 9, theme.text, 12, "bold")
    width = width + 6 + draw.text(hint[2], left + width + 6, top + 9, theme.faint, 12)
    if hint[3] then
      toolkit.offer(draw, view, ui, toolkit.area(left - 3, top + 4, width + 8, 23), hint[3])
    end
    left = left + width + MARGIN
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
---@param ui spar.ui.Context
return function(draw, view, ui)
  draw.box(0, 0, view.width, widgets.TOP_BAR, theme.panel)
  if view.loaded then
    draw_teams(draw, view, draw_clock(draw, view, ui))
  end
  draw_bottom(draw, view, ui)
end
