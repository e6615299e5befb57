-- The odds: how the scenario's fights end, and what the selected robot does in them, now and before the last edit.
local describe_edit = require "spar.helpers.ui.lab.edit"
local draw_progress = require "spar.helpers.ui.lab.progress"
local figures = require "spar.helpers.ui.lab.figures"
local subject_of = require "spar.helpers.ui.lab.subject"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local FOOTER = 26 -- points high
local GAP = 26 -- points between the two tables
local WIDE = 760 -- points, from which they stand side by side
local RESULTS_SHARE = 0.6 -- of the width
local NEXT_PLAYER = { novice = "average", average = "expert", expert = "novice" }
local HINT = "Move a slider or save a file to see what it is worth. Click a result to watch such a fight."
local IDLE = "A script reads world.input for itself, and in these fights nobody gives it any."

local results_scroll, mix_scroll = { rows = 0 }, { rows = 0 }

---@param result spar.ui.Result
---@param odds spar.ui.Odds
---@return boolean
local function has_happened(result, odds)
  return (result.now.value or 0) > 0 or odds.edit ~= nil and result.before ~= nil and (result.before.value or 0) > 0
end

---@param view spar.ui.View
---@param result spar.ui.Result
---@return string
local function color_of(view, result)
  for _, team in ipairs(result.kind == "wins" and view.teams or {}) do
    if team.name == result.name then
      return team.color
    end
  end
  return result.kind == "errors" and theme.bad or theme.no_team
end

---A scenario that goes on for ever is always cut off at the same tick. If it has rounds, a team that "wins" has only
---happened to be between two of them then.
---@param odds spar.ui.Odds
---@return table<string, boolean> by kind. Errors and time-outs show once they have happened.
local function kinds_to_show(odds)
  local has, is_cut_off = {}, true
  for _, result in ipairs(odds.report.results) do
    has[result.kind] = has[result.kind] or result.kind == "rounds" or has_happened(result, odds)
    if result.kind == "seconds" then
      local before = odds.edit and result.before or result.now
      is_cut_off = result.now.low == result.now.high and before.value == result.now.value
    end
  end
  is_cut_off = is_cut_off and has.timeouts
  local has_winner = has.wins and not (is_cut_off and has.rounds)
  return { wins = has_winner, draws = has_winner and has.draws, seconds = not is_cut_off, rounds = true, metric = true }
end

---@param tables spar.ui.Table
---@param rows spar.ui.Row[]
local function add_results(tables, rows)
  local is_shown = kinds_to_show(tables.odds)
  rows[#rows + 1] = figures.heading(tables, is_shown.seconds and "outcome" or "no fight ends")
  for _, result in ipairs(tables.odds.report.results) do
    local is_rare = result.kind == "errors" or result.kind == "timeouts" and is_shown.seconds
    if is_shown[result.kind] or is_rare and has_happened(result, tables.odds) then
      rows[#rows + 1] = figures.row(tables, result, color_of(tables.view, result))
    end
  end
end

---The commonest action first, by what it was before, so that the rows hold still during a drag.
---@param tables spar.ui.Table
---@param rows spar.ui.Row[]
---@param width number
local function add_mix(tables, rows, width)
  local subject, mix = subject_of(tables.view), {}
  if not subject then
    return toolkit.add_text(rows, tables.draw, "Click an agent, or press Tab, for its mix of actions.", width)
  end
  for index, action in ipairs(tables.odds.report.mixes[subject.robot] or {}) do
    mix[index] = action
  end
  table.sort(mix, function(a, b)
    local first, second = (a.before or a.now).value or 0, (b.before or b.now).value or 0
    return first > second or first == second and a.name < b.name
  end)
  if not mix[1] then
    return toolkit.add_text(rows, tables.draw, ("The %s has no actions in these fights."):format(subject.robot), width)
  end
  rows[#rows + 1] = figures.heading(tables, subject.robot .. "'s actions")
  for _, action in ipairs(mix) do
    rows[#rows + 1] = figures.row(tables, action, subject.color)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param odds spar.ui.Odds
---@param area spar.ui.Area
local function draw_tables(draw, view, ui, odds, area)
  local is_wide, results, mix = area.width >= WIDE, {}, {}
  local width = is_wide and math.floor(area.width * RESULTS_SHARE) - GAP or area.width
  local rest = toolkit.area(area.x + width + GAP, area.y, area.width - width - GAP, area.height)
  if odds.report.reads_input then
    toolkit.add_text(results, draw, IDLE, width, theme.startup)
  end
  add_results({ draw = draw, view = view, ui = ui, odds = odds, columns = 3 }, results)
  add_mix(
    { draw = draw, view = view, ui = ui, odds = odds, columns = 2 },
    is_wide and mix or results,
    is_wide and rest.width or width
  )
  toolkit.list(draw, view, toolkit.area(area.x, area.y, width, area.height), results, results_scroll)
  if is_wide then
    toolkit.list(draw, view, rest, mix, mix_scroll)
  end
end

---@param odds spar.ui.Odds
---@return string
---@return string color
local function note_on(odds)
  local report = not odds.is_outdated and odds.report
  local failures = report and report.results[1]
  local errors = failures and failures.fights[1]
  local more_failures = failures and failures.before and failures.now.value - failures.before.value or 0
  if report and report.fault_before then
    return "What came before the edit no longer loads: " .. report.fault_before, theme.startup
  elseif errors and (not odds.edit or odds.state == "failed") then
    return errors.error, theme.bad
  elseif errors and more_failures > 0 then
    return "More fights now fail, and the change leaves them out: " .. errors.error, theme.bad
  elseif odds.edit then
    local is_idle = report and report.changed == 0 and more_failures == 0
    return ("The edit: %s%s"):format(describe_edit(odds.edit), is_idle and ". It has changed no fight." or ""),
      theme.text
  end
  return odds.holds_before and "Each edit from here on is compared with these odds." or HINT, theme.faint
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param odds spar.ui.Odds
---@param area spar.ui.Area
local function draw_footer(draw, view, ui, odds, area)
  local right = area.x + area.width + 6
  local function button(label, is_on, ...)
    right = right - draw.measure(label, 12) - 24
    if toolkit.button(draw, view, label, right, area.y + 3, is_on) then
      ui.run("lab", ...)
    end
  end
  button("Pin as before", odds.holds_before, "hold", odds.holds_before and 0 or 1)
  if odds.stands_in and odds.report and odds.report.needs_player then
    button("Player: " .. odds.player, false, "stand_in\t" .. (NEXT_PLAYER[odds.player] or "average"))
  end
  if odds.is_lent then
    button("Play it yourself", false, "take_back")
  end
  local note, color = note_on(odds)
  draw.text(toolkit.fit(draw, note, math.max(right - area.x - 10, 0), 12), area.x, area.y + 7, color, 12)
end

---@param odds spar.ui.Odds
---@return string
local function basis_of(odds)
  if odds.is_outdated then
    return odds.state == "running" and "waiting for the first fight" or ""
  end
  local seeds = odds.report.seeds
  return (seeds == 1 and "seed 1" or "seeds 1 to " .. seeds) .. ", with 95% intervals"
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param status spar.ui.Area
---@param body spar.ui.Area
return function(draw, view, ui, status, body)
  local odds = ui.ask("lab", 0, "odds") --[[@as spar.ui.Odds]]
  local area = toolkit.area(body.x, body.y, body.width, body.height - FOOTER)
  if not odds.state then
    return toolkit.advice(draw, view, body, "spar cannot find its own program, which works out the odds.")
  elseif odds.state == "failed" and odds.is_outdated then
    toolkit.advice(draw, view, area, "There are no odds until this is mended.\n" .. odds.said)
  elseif odds.report then
    draw_tables(draw, view, ui, odds, area)
  end
  draw_progress(draw, status, basis_of(odds), odds)
  draw_footer(draw, view, ui, odds, toolkit.area(body.x, area.y + area.height, body.width, FOOTER))
end
