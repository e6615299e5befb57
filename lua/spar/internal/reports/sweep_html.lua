-- A sweep's statistics as one web page, which needs no other file.
local behaviour = require "spar.internal.reports.behaviour"
local cards = require "spar.internal.reports.cards"
local charts = require "spar.internal.reports.charts"
local core = require "spar.internal.core"
local figures = require "spar.internal.reports.figures"
local heat_map = require "spar.internal.reports.heat_map"
local html = require "spar.internal.reports.markup"
local sweep = require "spar.internal.reports.sweep"
local terminal = require "spar.internal.reports.terminal"

-- More would make the page too long to read. The JSON has everything.
local SERIES_MOST = 8 -- lines in a chart
local HEAT_TEAMS_MOST = 4 -- teams that get a heat map
local METRICS_MOST = 24 -- metrics that get a chart
local NARROW_COLUMNS = 5 -- a heat map with more takes a wide card

local PAGE = [[
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>%s - spar report</title>
<style>
%s</style></head>
<body><header><div><h1>%s</h1><p>%s. Ranges, bands and whiskers are 95%% intervals.</p><nav>%s</nav></div></header>
<main>%s</main>
<footer>Made by spar. Shares have Wilson intervals, and means Student's.</footer></body></html>
]]

---@class spar.report.Page
---@field result spar.report.Sweep
---@field links spar.report.Markup[]
---@field body spar.report.Content[]
---@field outcomes spar.report.Measure[] those that are worth a chart, since they differ between runs
---@field metrics spar.report.Measure[] likewise

---@param page spar.report.Page
---@param title string
---@param hint string
---@param content spar.report.Content
local function add_section(page, title, hint, content)
  local number = #page.links + 1
  page.links[number] = html('<a href="#s%d">%s</a>', number, title)
  table.insert(page.body, html('\n<h2 id="s%d">%s</h2><p class="hint">%s</p>\n%s', number, title, hint, content))
end

---@param result spar.report.Sweep
---@return spar.report.Content[]
local function alerts(result)
  local failures = terminal()
  sweep.print_failures(failures, result)
  return {
    #result.problems > 0 and cards.card("Runs are missing, doubled or mixed", cards.list(result.problems), "alert"),
    #result.notes > 0 and cards.card("Notes", cards.list(result.notes), "alert"),
    #result.failures > 0
      and cards.card("Failed runs are left out of every figure", html("<pre>%s</pre>", failures:text()), "alert"),
  }
end

---@param result spar.report.Sweep
---@return spar.report.Markup
local function scores(result)
  local boxes, split = {}, {}
  for index = 1, #result.teams + 1 do
    local measure = result.measures[index]
    local share, color, team = sweep.estimate(result, measure), charts.color(measure, index), measure.team
    local losses = team and html("<br>loses %s", figures.estimate(result.teams[team].losses, true))
    local score =
      html("<b>%.1f%%</b><small>%.1f to %.1f%s</small>", share.value * 100, share.low * 100, share.high * 100, losses)
    boxes[index] = html('<div style="border-color:%s">%s%s</div>', color, team and team .. " wins" or "draws", score)
    split[index] = share.value > 0
      and html('<span style="flex:%.0f;background:%s"></span>', share.value * measure.runs, color)
  end
  return html('<div class="card"><div class="scores">%s</div><div class="split">%s</div></div>', boxes, split)
end

---@param page spar.report.Page
local function add_outcome(page)
  local result = page.result
  local timeouts = sweep.has_timeouts(result)
    and (" %s of them ran out of time, and are among the draws."):format(figures.estimate(result.timeouts, true))
  add_section(page, "Outcome", "Over all the runs." .. (timeouts or ""), {
    #result.teams > 0 and scores(result),
    cards.side_by_side {
      cards.card("How long the runs last", charts.histogram(result.durations, "seconds")),
      html('<div class="card">%s</div>', cards.table(sweep.means(result))),
    },
  })
end

---@param measures spar.report.Measure[]
---@param card_of fun(measure: spar.report.Measure): spar.report.Markup
---@return spar.report.Markup[]
local function card_for_each(measures, card_of)
  local made = {}
  for index, measure in ipairs(measures) do
    made[index] = card_of(measure)
  end
  return made
end

---Where nothing else differs, the metrics are the story, and are not folded away.
---@param page spar.report.Page
---@param card_of fun(measure: spar.report.Measure): spar.report.Markup
---@param are_small boolean
---@return spar.report.Content
local function metric_cards(page, card_of, are_small)
  local unfolded = #page.outcomes == 0 or #page.result.axes == 1
  local title = #page.metrics == METRICS_MOST and "The first metrics that vary" or "The metrics that vary"
  local content = cards.side_by_side(card_for_each(page.metrics, card_of), are_small)
  return #page.metrics > 0
    and html("<details%s><summary>%s</summary>%s</details>", unfolded and " open", title, content)
end

---@param page spar.report.Page
---@param axis spar.report.Axis
local function add_curves(page, axis)
  local result = page.result
  local function card_of(measure)
    return cards.card(measure.name, charts.curves(axis, { measure }))
  end
  local draws, seconds = sweep.draws_and_seconds(result)
  local shares = table.move(result.measures, 1, math.min(#result.teams + (draws.varies and 1 or 0), SERIES_MOST), 1, {})
  local hint = #result.axes > 1 and "Each point pools the other varied values. Point at one for its numbers."
  add_section(page, "By " .. axis.path, hint or "Point at a marker for its numbers.", {
    cards.side_by_side {
      result.draws.value < 1 and cards.card("Who wins", charts.curves(axis, shares)),
      page.outcomes[#page.outcomes] == seconds and card_of(seconds),
    },
    metric_cards(page, card_of, true),
  })
end

---@param title string
---@param map spar.report.HeatMap
---@return spar.report.Markup
local function heat_card(title, map)
  return cards.card(title, heat_map(map), #map.columns > NARROW_COLUMNS and "wide")
end

---@param page spar.report.Page
---@param grid { down: integer, across: integer, groups: spar.report.Group[] }
---@return spar.report.Content
local function heat_maps(page, grid)
  local across, down = page.result.axes[grid.across], page.result.axes[grid.down]
  local function card_of(measure)
    local cells = {}
    for index, group in ipairs(grid.groups) do
      local row = math.ceil(index / #across.values)
      cells[row] = cells[row] or {}
      table.insert(cells[row], sweep.estimate(group, measure))
    end
    return heat_card(measure.name, {
      across = across.path,
      down = down.path,
      columns = across.values,
      rows = down.values,
      cells = cells,
      is_share = measure.is_share,
    })
  end
  return { cards.side_by_side(card_for_each(page.outcomes, card_of)), metric_cards(page, card_of, false) }
end

---@param page spar.report.Page
local function add_heat_maps(page)
  local content = {}
  for index, grid in ipairs(page.result.grids) do
    content[index] = heat_maps(page, grid)
  end
  if #content > 0 then
    add_section(
      page,
      "Heat maps",
      "Two values at a time. Wins are white at 50%, green above it and brown below.",
      content
    )
  end
end

---@param page spar.report.Page
local function add_matchups(page)
  local lineups, wins = sweep.matchups(page.result)
  if lineups then
    local map = { across = "against", down = "", columns = lineups, rows = lineups, cells = wins, is_share = true }
    local hint = "How often the robots of a row beat those of a column, on either side. Draws make up the rest."
    add_section(page, "Matchups", hint, heat_card("Wins", map))
  end
end

---@param counts table how often one robot started each action
---@return spar.report.Markup
local function mix(counts)
  local rows, all, most = {}, behaviour.totals(counts)
  local bar = '<td title="%d times"><i style="width:%.1f%%"></i></td><td>%.1f%%</td>'
  for index, action in ipairs(counts) do
    local count = counts[action]
    local cells = count > 0 and html(bar, count, 100 * count / most, 100 * (count / all))
    rows[index] = html("<tr><td>%s</td>%s</tr>", action, cells or html "<td><em>never chosen</em></td><td></td>")
  end
  return html('<table class="mix">%s</table>', rows)
end

---@param page spar.report.Page
local function add_behaviour(page)
  local seen, mixes = page.result.behaviour, {}
  for index, robot in ipairs(seen.actions) do
    mixes[index] = cards.card(robot, mix(seen.actions[robot]))
  end
  local sentences = seen.findings[1] and behaviour.sentences(seen.findings)
    or { "Every action was chosen, and no agent was stuck, flipping, starved or in a stalemate." }
  add_section(page, "Behaviour", "What looks like a fault, and each robot's mix of the actions that it started.", {
    cards.card("Behaviour check", cards.list(sentences)),
    cards.side_by_side(mixes, true),
  })
end

---@param page spar.report.Page
local function add_numbers(page)
  local result, shown = page.result, #page.result.combinations
  local rows = sweep.combinations(result, sweep.varying(result, SERIES_MOST + METRICS_MOST), shown)
  local title = ("%s %d combinations"):format(shown < result.combination_count and "The first" or "All", shown)
  local content = html('<details class="card"><summary>%s</summary>%s</details>', title, cards.table(rows))
  add_section(page, "Numbers", "Each combination of values on its own.", content)
end

---@param page spar.report.Page
local function pick_measures(page)
  local draws, seconds = sweep.draws_and_seconds(page.result)
  page.outcomes = sweep.varying(page.result, HEAT_TEAMS_MOST, function(measure)
    return measure.team
  end)
  page.metrics = sweep.varying(page.result, METRICS_MOST, function(measure)
    return measure.metric
  end)
  page.outcomes[#page.outcomes + 1] = draws.varies and draws or nil
  if seconds.varies or #page.outcomes + #page.metrics == 0 then
    table.insert(page.outcomes, seconds)
  end
end

---@param page spar.report.Page
local function add_sections(page)
  pick_measures(page)
  add_outcome(page)
  for _, axis in ipairs(page.result.axes) do
    if #axis.values > 1 then
      add_curves(page, axis)
    end
  end
  add_heat_maps(page)
  add_matchups(page)
  if page.result.was_observed then
    add_behaviour(page)
  end
  if #page.result.axes > 0 then
    add_numbers(page)
  end
end

---@param result spar.report.Sweep
---@param shipped string the folder of spar's own files
---@return string
return function(result, shipped)
  local page = { result = result, links = {}, body = alerts(result), outcomes = {}, metrics = {} }
  if result.runs > result.failed then
    add_sections(page)
  end
  local title = result.scenario ~= "" and result.scenario or "A sweep"
  local style = { source = core.source(shipped .. "lua/spar/internal/reports/report.css") }
  local over = result.combination_count > 1 and (", over %d combinations of values"):format(result.combination_count)
  return html(PAGE, title, style, title, { sweep.count_runs(result), over }, page.links, page.body).source
end
