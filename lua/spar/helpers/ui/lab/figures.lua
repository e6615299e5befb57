-- A row for one result of the odds: its value now and before, each with its interval. A click opens such a fight.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local figures = {}

local ROW_HEIGHT = 21 -- points
local COLUMN = 116 -- points across, for an estimate
local CHANGE_COLUMN = 142 -- points across
local LEAST_NAME = 84 -- points across; a column that would leave the name less is not shown
local FADED = 0.45 -- the opacity of figures that an edit has overtaken
local TITLES = { "now", "before", "change" }
local IS_AMOUNT = { seconds = true, metric = true }
local ARROWS = { higher = "▲ ", lower = "▼ " }
local LABELS = {
  wins = "%s wins",
  draws = "no winner",
  timeouts = "out of time",
  errors = "script errors",
  seconds = "seconds",
  rounds = "%s beats %s",
}

-- The result that was clicked last, and how many times, so that each click opens another fight.
local clicked, clicks = "", 0

---An amount gets three digits. A share gets a decimal if its interval is too narrow to show without.
---@param result spar.ui.Result
---@param estimate spar.report.Estimate
---@return fun(number: number): string
local function writer_for(result, estimate)
  local scale, decimals = 100, estimate.low and estimate.high - estimate.low < 0.03 and 1 or 0
  if IS_AMOUNT[result.kind] then
    local size = math.max(math.abs(result.now.value or 0), math.abs((result.before or {}).value or 0))
    scale, decimals =
      1, size == 0 and 0 or math.max(0, math.min(2 - math.floor(math.log(size, 10)), size < 0.1 and 6 or 2))
  end
  return function(number)
    local text = ("%." .. decimals .. "f"):format(scale * number)
    return tonumber(text) == 0 and "0" or (text:gsub("^%-", "−"))
  end
end

---@param draw spar.ui.Draw
---@param result spar.ui.Result
---@param estimate spar.report.Estimate?
---@param at spar.Point
---@param color string
---@param arrow? string only a change has one, though it may be empty
local function draw_estimate(draw, result, estimate, at, color, arrow)
  if not (estimate and estimate.value) then
    draw.text("–", at.x, at.y, theme.faint, 12)
    return
  end
  local write = writer_for(result, estimate)
  local text = write(estimate.value) .. ((IS_AMOUNT[result.kind] or arrow) and "" or "%")
  text = arrow and arrow .. (estimate.value > 0 and text ~= "0" and "+" or "") .. text or text
  local width = draw.text(text, at.x, at.y, color, 12, color == theme.faint and "plain" or "bold") + 5
  local interval = estimate.low and ("%s to %s"):format(write(estimate.low), write(estimate.high)) or "too few"
  local room = (arrow and CHANGE_COLUMN or COLUMN) - width
  draw.text(toolkit.fit(draw, interval, room, 10), at.x + width, at.y + 2, theme.faint, 10)
end

---The share, with its interval paler, and a mark where it stood before.
---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param now spar.report.Estimate
---@param before spar.report.Estimate?
---@param color string
local function draw_bar(draw, area, now, before, color)
  local y = area.y + area.height - 5
  draw.box(area.x, y, area.width, 3, theme.key)
  draw.box(area.x + area.width * now.low, y - 1, area.width * (now.high - now.low), 5, color .. "50")
  draw.box(area.x, y, area.width * now.value, 3, color)
  if before and before.value then
    draw.box(area.x + (area.width - 2) * before.value, y - 1, 2, 5, theme.bright)
  end
end

---@param fight spar.ui.Fight
---@return string
local function ending_of(fight)
  local clock = toolkit.clock(fight.ticks)
  if fight.error then
    return "It fails: " .. fight.error:gsub("\t", " ")
  elseif fight.winner then
    return ("The winner is %s, at %s."):format(fight.winner, clock)
  end
  return (fight.timed_out and "It will pause at %s, out of time." or "It ends at %s with no winner."):format(clock)
end

---@param ui spar.ui.Context
---@param label string
---@param fights spar.ui.Fight[]
local function open_next(ui, label, fights)
  clicked, clicks = label, label == clicked and clicks + 1 or 0
  local fight = fights[clicks % #fights + 1]
  ui.run("lab", "watch\t" .. ending_of(fight), fight.seed, fight.ticks)
end

---@param odds spar.ui.Odds
---@param width number
---@param most integer
---@return integer how many columns of estimates there are
---@return number where they begin
local function lay_out(odds, width, most)
  local has_before = odds.edit and odds.report.changed
  local needs, columns = { COLUMN, 2 * COLUMN, 2 * COLUMN + CHANGE_COLUMN }, has_before and most or 1
  while columns > 1 and width - needs[columns] < LEAST_NAME do
    columns = columns - 1
  end
  return columns, width - needs[columns]
end

---@class spar.ui.Table
---@field draw spar.ui.Draw
---@field view spar.ui.View
---@field ui spar.ui.Context
---@field odds spar.ui.Odds with a report
---@field columns integer the most that it has

---@param tables spar.ui.Table
---@param title string
---@return spar.ui.Row
function figures.heading(tables, title)
  local draw = tables.draw
  local function draw_row(area)
    local columns, left = lay_out(tables.odds, area.width, tables.columns)
    draw.text(toolkit.fit(draw, title, left - 6, 11, "bold"), area.x, area.y + 1, theme.faint, 11, "bold")
    for column = 1, columns do
      draw.text(TITLES[column], area.x + left + (column - 1) * COLUMN, area.y + 1, theme.faint, 11, "bold")
    end
  end
  return { height = 17, draw = draw_row }
end

---@param tables spar.ui.Table
---@param result spar.ui.Result
---@param color string of its bar
---@return spar.ui.Row
function figures.row(tables, result, color)
  local draw, view, odds = tables.draw, tables.view, tables.odds
  local function draw_row(area)
    local label = (LABELS[result.kind] or "%s"):format(result.name, result.against)
    local columns, left = lay_out(odds, area.width, tables.columns)
    local can_open = result.fights[1] and not odds.is_outdated
    if can_open and toolkit.is_over(view, area) then
      draw.box(area.x - 5, area.y - 1, area.width + 9, area.height, theme.key, 4)
    end
    if can_open and toolkit.is_pressed(view, area) then
      open_next(tables.ui, label, result.fights)
    end
    local function place(column)
      return { x = area.x + left + (column - 1) * COLUMN, y = area.y }
    end
    draw.opacity(odds.is_outdated and FADED or 1)
    draw.text(toolkit.fit(draw, label, left - 6, 12), area.x, area.y, theme.text, 12)
    draw_estimate(draw, result, result.now, place(1), theme.text)
    if columns > 1 then
      draw_estimate(draw, result, result.before, place(2), theme.faint)
    end
    if columns > 2 and result.change then
      local arrow = ARROWS[result.verdict]
      draw_estimate(draw, result, result.change, place(3), arrow and theme.accent or theme.faint, arrow or "")
    end
    if not IS_AMOUNT[result.kind] and result.now and result.now.low then
      draw_bar(draw, area, result.now, odds.edit and result.before, color)
    end
    draw.opacity(1)
  end
  return { height = ROW_HEIGHT, draw = draw_row }
end

return figures
