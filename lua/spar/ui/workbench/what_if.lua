-- What if one thing were different? Plots the selected agent's chances below the arena, so that the sliders can be open
-- beside it.
local chance_text = require "spar.helpers.ui.workbench.chances"
local curves = require "spar.helpers.curves"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local plots = require "spar.helpers.ui.workbench.plots"
local room = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"
local verdict = require "spar.helpers.ui.workbench.verdict"
local vetoes = require "spar.helpers.ui.workbench.vetoes"
local widgets = require "spar.helpers.ui.widgets"

local LEAST_HEIGHT = 150 -- points, in a low window
local PADDING = 14 -- points at each side
local HEADER = 36 -- points high
local FOOTER = 40 -- points high
local AXES = 112 -- points across the list of axes
local LEGEND = 168 -- points across
local CURVES = 150 -- points across the column of curves
local LEAST_PLOT = 220 -- points across; a column that would leave the plot less is not shown
local HISTORY = 100

local chosen = { axis = "aggressiveness", list = "combat", heeds_cooldowns = false }
local axis_scroll, legend_scroll, curve_scroll = { rows = 0 }, { rows = 0 }, { rows = 0 }
---@type integer? the action that the mouse was on in the last picture
local lit

---Above the other strips.
---@param view spar.ui.View
---@param ui spar.ui.Context
---@return spar.ui.Area
local function take_room(view, ui)
  local right, below = room.taken(view)
  local bottom = view.height - widgets.BOTTOM_BAR - below
  local height = math.max(LEAST_HEIGHT, math.min(room.WHAT_IF_HEIGHT, (bottom - widgets.TOP_BAR) * 0.6))
  ui.reserve(right, below + height)
  return toolkit.area(0, bottom - height, view.width - right, height)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
local function draw_header(draw, view, area)
  local agent, x, y = view.selected, area.x + PADDING, area.y + 7
  x = x + draw.text("What if", x, y + 3, theme.text, 13, "bold") + 10
  if not agent or area.width < 480 then
    return
  end
  local name = toolkit.fit(draw, ("%s #%d"):format(agent.robot, agent.id), area.width - 360, 13, "bold")
  x = x + draw.text(name, x, y + 3, agent.color, 13, "bold") + 16
  for _, list in ipairs { "combat", "approach" } do
    local pressed, width = toolkit.button(draw, view, list, x, y, chosen.list == list)
    chosen.list, x = pressed and list or chosen.list, x + width
  end
  if toolkit.button(draw, view, "heed cooldowns", x + 12, y, chosen.heeds_cooldowns) then
    chosen.heeds_cooldowns = not chosen.heeds_cooldowns
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param name string
---@param is_shown boolean
---@return spar.ui.Row
local function axis_row(draw, view, name, is_shown)
  return {
    height = 20,
    draw = function(area)
      if is_shown or toolkit.is_over(view, area) then
        draw.box(area.x - 6, area.y, area.width + 6, 19, is_shown and theme.key or theme.chip, 5)
      end
      draw.text(toolkit.fit(draw, name, area.width, 12), area.x, area.y + 2, is_shown and theme.text or theme.faint, 12)
      chosen.axis = toolkit.is_pressed(view, area) and name or chosen.axis
    end,
  }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param series spar.ui.Series
---@param index integer
---@return spar.ui.Row
local function legend_row(draw, view, series, index)
  return {
    height = 17,
    draw = function(area)
      local share = series.veto and "vetoed" or chance_text(series.now)
      local color = series.veto and theme.faint or theme.text
      draw.box(area.x, area.y + 6, 10, 3, plots.color(index), 1)
      draw.text(toolkit.fit(draw, series.action, area.width - 66, 12), area.x + 16, area.y, color, 12)
      toolkit.text_to(draw, share, area.x + area.width, area.y, color)
      lit = toolkit.is_over(view, area) and index or lit
    end,
  }
end

---@param draw spar.ui.Draw
---@param all spar.ui.Series[]
---@return spar.ui.Row[]
local function curve_rows(draw, all)
  local rows = {}
  for index, series in ipairs(all) do
    for place, curve in ipairs(series.curves) do
      local title = ("%s: %s"):format(series.action, curves.name_of(curve, place))
      local function draw_row(area)
        draw.text(toolkit.fit(draw, title, area.width, 11), area.x, area.y, theme.text, 11)
        plots.curve(draw, toolkit.area(area.x, area.y + 18, area.width, area.height - 20), curve, plots.color(index))
      end
      rows[#rows + 1] = { height = 66, draw = draw_row }
    end
  end
  return rows
end

---The plot takes what the curves and the legend leave. In a narrow window they give way to it.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param answer spar.ui.WhatIf
local function draw_plots(draw, view, area, answer)
  local width, was_lit, legend = area.width, lit, {}
  local function column(rows, wanted, scroll)
    if #rows > 0 and width - wanted >= LEAST_PLOT then
      toolkit.list(
        draw,
        view,
        toolkit.area(area.x + width - wanted + 18, area.y, wanted - 18, area.height),
        rows,
        scroll
      )
      width = width - wanted
    end
  end
  for index, series in ipairs(answer.series) do
    legend[index] = legend_row(draw, view, series, index)
  end
  lit = nil
  column(width - LEGEND - CURVES >= LEAST_PLOT and curve_rows(draw, answer.series) or {}, CURVES, curve_scroll)
  column(legend, LEGEND, legend_scroll)
  plots.chances(draw, toolkit.area(area.x, area.y, width, area.height), answer, was_lit)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param answer spar.ui.WhatIf
local function draw_footer(draw, view, ui, area, answer)
  local text, is_warning = verdict.of(answer, ui.decisions(view.selected.id, HISTORY))
  local pointed_at, rows = answer.series[lit], {}
  if pointed_at and pointed_at.veto then
    text, is_warning = ("%s is vetoed: %s."):format(pointed_at.action, vetoes.words(pointed_at.veto)), false
  end
  local hint = not (is_warning or view.paused) and " Pause to hold the moment." or ""
  toolkit.add_text(rows, draw, text .. hint, area.width, is_warning and theme.accent or theme.text)
  toolkit.list(draw, view, area, rows, { rows = 0 })
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param body spar.ui.Area
local function draw_answer(draw, view, ui, body)
  local question = table.concat({ chosen.list, chosen.heeds_cooldowns and "cooling" or "ready", chosen.axis }, " ")
  local answer = ui.ask("what_if", view.selected.id, question) --[[@as spar.ui.WhatIf]]
  local rows = {}
  for index, name in ipairs(answer.axes or {}) do
    rows[index] = axis_row(draw, view, name, name == answer.axis.name)
  end
  toolkit.list(draw, view, toolkit.area(body.x, body.y, AXES - 12, body.height), rows, axis_scroll)
  local x, width = body.x + AXES, body.width - AXES
  if answer.problem or not answer.series then
    return toolkit.advice(draw, view, toolkit.area(x, body.y, width, body.height), answer.problem or "")
  end
  draw_plots(draw, view, toolkit.area(x, body.y, width, body.height - FOOTER), answer)
  draw_footer(draw, view, ui, toolkit.area(x, body.y + body.height - FOOTER + 6, width, FOOTER - 6), answer)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local commands = view.workbench and view.workbench.commands or {}
  room.what_if = not commands.close and (room.what_if or false) ~= (commands.what_if or false)
  if not (view.workbench and room.what_if) then
    return
  end
  local area = take_room(view, ui)
  local body = toolkit.area(PADDING, area.y + HEADER, area.width - 2 * PADDING, area.height - HEADER - 4)
  toolkit.backdrop(draw, ui, area)
  draw_header(draw, view, area)
  if view.workbench.replay then
    toolkit.advice(draw, view, body, "A recording cannot be asked what if. Play its scenario instead.")
  elseif not view.selected then
    toolkit.advice(draw, view, body, "Click a living agent, or press Tab, to see how its chances would change.")
  elseif body.width > AXES + LEAST_PLOT / 2 then
    draw_answer(draw, view, ui, body)
  end
end
