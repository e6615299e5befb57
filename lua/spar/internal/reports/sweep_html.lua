-- A sweep's statistics as one web page, which needs no other file.
local behaviour = require "spar.internal.reports.behaviour"
local cards = require "spar.internal.reports.page.cards"
local charts = require "spar.internal.reports.page.charts"
local curves = require "spar.internal.reports.curves"
local damage = require "spar.internal.reports.damage"
local figures = require "spar.internal.reports.figures"
local heat_map = require "spar.internal.reports.page.heat_map"
local html = require "spar.internal.reports.page.markup"
local sweep = require "spar.internal.reports.sweep"
local terminal = require "spar.internal.reports.terminal"

-- More would make the page too long to read. The JSON has everything.
local SERIES_MOST = 8 -- lines in a chart
local TEAMS_MOST = 4 -- that get charts of their own
local METRICS_MOST = 24 -- that get a chart
local METRIC_CHARTS_MOST = 48 -- for all of those together
local TOLLS_MOST = 40 -- bars in a chart of damage
local VICTIMS_MOST = 16 -- who get such charts
local MATCHUPS_MOST = 800 -- rows of their table
local LINEUPS_MOST = 40 -- in a heat map of matchups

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
  -- Allies share their wins, which then add up to more than a whole.
  local bar = not result.basis.allied[1] and html('<div class="split">%s</div>', split)
  return html('<div class="card"><div class="scores">%s</div>%s</div>', boxes, bar)
end

---@param result spar.report.Sweep
---@return string
local function over_what(result)
  local pooled = sweep.pooled(result)
  return pooled and ("Pooled over %s."):format(pooled) or "Over all the runs."
end

---@param page spar.report.Page
local function add_outcome(page)
  local result = page.result
  local timeouts = sweep.has_timeouts(result)
    and (" %s of the runs ran out of time, and are among the draws."):format(figures.estimate(result.timeouts, true))
  add_section(page, "Outcome", over_what(result) .. (timeouts or ""), {
    #result.teams > 0 and scores(result),
    cards.basis(sweep.basis(result)),
    cards.side_by_side {
      cards.card("How long the runs last", charts.histogram(result.durations, "seconds")),
      html('<div class="card">%s</div>', cards.table(sweep.means(result))),
    },
  })
end

---@param measures spar.report.Measure[]
---@param card_of fun(measure: spar.report.Measure): spar.report.Content
---@return spar.report.Content[]
local function card_for_each(measures, card_of)
  local made = {}
  for index, measure in ipairs(measures) do
    made[index] = card_of(measure)
  end
  return made
end

---With one varied value, the lines are free to be the teams.
---@param page spar.report.Page
---@param layout spar.report.Layout
local function add_curves(page, layout)
  local result = page.result
  local draws, seconds = sweep.draws_and_seconds(result)
  local shares = table.move(result.measures, 1, math.min(#result.teams + (draws.varies and 1 or 0), SERIES_MOST), 1, {})
  local content = layout.by
      and card_for_each(page.outcomes, function(measure)
        return curves.card(layout, { measure })
      end)
    or {
      result.draws.value < 1 and curves.card(layout, shares, "Who wins"),
      page.outcomes[#page.outcomes] == seconds and curves.card(layout, { seconds }),
    }
  if page.outcomes[1] then
    add_section(page, "Difficulty curves", curves.hint(result, layout), cards.side_by_side(content))
  end
end

---@param page spar.report.Page
---@param layout spar.report.Layout
local function add_metrics(page, layout)
  local shown = table.move(page.metrics, 1, math.ceil(METRIC_CHARTS_MOST / curves.count(layout)), 1, {})
  local content = card_for_each(shown, function(measure)
    return curves.card(layout, { measure })
  end)
  local some = (#shown < #page.metrics or #shown == METRICS_MOST) and "The first that vary. " or "Those that vary. "
  if shown[1] then
    add_section(page, "Metrics", some .. curves.hint(page.result, layout), cards.side_by_side(content, true))
  end
end

---Where nobody wins, the metrics are the story.
---@param page spar.report.Page
---@param layout spar.report.Layout
local function add_heat_maps(page, layout)
  local measures = { table.unpack(page.outcomes) }
  if page.result.draws.value == 1 then
    table.move(page.metrics, 1, math.ceil(METRICS_MOST / #layout.panels), #measures + 1, measures)
  end
  local content = card_for_each(measures, function(measure)
    return curves.heat_maps(layout, measure)
  end)
  local hint = "Each cell is one combination of values. Shares are white at 50%, green above it and brown below."
  if measures[1] then
    add_section(page, "Heat maps", hint, cards.side_by_side(content))
  end
end

---@param tolls spar.report.Toll[]
---@param name_of fun(toll: spar.report.Toll): spar.report.Content
---@return spar.report.Content
local function toll_bars(tolls, name_of)
  local most, rows = { damage = 1e-300, kills = 1e-300 }, {}
  for _, toll in ipairs(tolls) do
    for part, greatest in pairs(most) do
      most[part] = math.max(greatest, toll[part].high or toll[part].value or 0)
    end
  end
  for index = 1, math.min(#tolls, TOLLS_MOST) do
    local toll = tolls[index]
    rows[index] = html('<div class="toll"><span>%s</span>%s</div>', name_of(toll), {
      cards.gauge(toll.damage, most.damage, figures.estimate(toll.damage, false)),
      cards.gauge(toll.kills, most.kills, figures.estimate(toll.kills, false), true),
    })
  end
  local more = #tolls > TOLLS_MOST and html('<p class="hint">%d lesser ones are left out.</p>', #tolls - TOLLS_MOST)
  return { html '<div class="toll"><b>damage</b><b>kills</b></div>', rows, more }
end

---@param toll spar.report.Toll
---@return spar.report.Markup
local function attack_name(toll)
  return html("%s <small>by %s</small>", damage.attack(toll), damage.robot(toll))
end

---@param page spar.report.Page
local function add_damage(page)
  local victims, content = damage.victims(page.result), {}
  for index = 1, math.min(#victims, VICTIMS_MOST) do
    local victim = victims[index]
    content[index] = cards.side_by_side {
      victim.robots and cards.card(victim.title .. ", by robot", toll_bars(victim.robots, damage.robot)) or false,
      cards.card(victim.title .. ", by attack", toll_bars(victim.attacks, attack_name)),
    }
  end
  local hint = " Each figure is for one run. Where two whiskers overlap, their order may be luck."
  local more = #victims > VICTIMS_MOST and (" %d more teams are left out."):format(#victims - VICTIMS_MOST) or ""
  if victims[1] then
    add_section(page, "Damage", over_what(page.result) .. hint .. more, content)
  end
end

---@param matchups spar.report.Matchup[] both ways round
---@return spar.report.Markup|false nothing unless most lineups have met most others
local function matchup_map(matchups)
  local lineups, against, cells = {}, {}, {}
  for _, matchup in ipairs(matchups) do
    if not against[matchup.lineup] then
      lineups[#lineups + 1], against[matchup.lineup] = matchup.lineup, {}
    end
    against[matchup.lineup][matchup.against] = matchup.wins
  end
  if #lineups < 3 or #lineups > LINEUPS_MOST or #matchups <= 2 * (#lineups - 1) then
    return false
  end
  for row, lineup in ipairs(lineups) do
    cells[row] = {}
    for column, other in ipairs(lineups) do
      cells[row][column] = against[lineup][other] or {}
    end
  end
  local map = { across = "against", down = "", columns = lineups, rows = lineups, cells = cells, is_share = true }
  return cards.card("How often the robots of a row beat those of a column", heat_map(map))
end

---@param page spar.report.Page
local function add_matchups(page)
  local matchups = sweep.matchups(page.result)
  local pooled = sweep.pooled_in(matchups)
  local hint = "Each wave is a round of its own, and counts on whichever side the robots stood. "
    .. (pooled and ("Pooled over the values of %s that brought the same robots together."):format(pooled) or "")
  local title = #matchups > MATCHUPS_MOST and ("The first %d"):format(MATCHUPS_MOST) or "Each pair"
  if matchups[1] then
    local rows = cards.card(title, cards.table(sweep.matchup_rows(matchups, MATCHUPS_MOST)))
    add_section(page, "Matchups", hint, { matchup_map(page.result.matchups), rows })
  end
end

---@param counts table as behaviour.mix gives them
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
    mixes[index] = cards.card(robot, mix(behaviour.mix(seen, robot)))
  end
  local sentences = seen.findings[1] and behaviour.sentences(seen.findings)
    or { "Every action was chosen, and no agent was stuck, flipping, starved or in a stalemate." }
  add_section(
    page,
    "Behaviour",
    "What looks like a fault, and each robot's mix of actions. " .. over_what(page.result),
    {
      cards.card("Behaviour check", cards.list(sentences)),
      cards.side_by_side(mixes, true),
    }
  )
end

---@param page spar.report.Page
local function add_numbers(page)
  local result, shown, content = page.result, #page.result.combinations, {}
  local title = ("%s %d combinations"):format(shown < result.combination_count and "The first" or "All", shown)
  for index, rows in ipairs(sweep.combinations(result, sweep.varying(result, SERIES_MOST + METRICS_MOST), shown)) do
    content[index] = cards.card(index == 1 and title or "More of their measures", cards.table(rows))
  end
  add_section(page, "Numbers", "Each combination of values on its own.", content)
end

---The script's own metrics come before those that every team has.
---@param result spar.report.Sweep
---@return spar.report.Measure[]
local function pick_metrics(result)
  local own, routine = {}, {}
  for _, measure in
    ipairs(sweep.varying(result, METRICS_MOST, function(each)
      return each.metric
    end))
  do
    table.insert(sweep.is_routine(result, measure) and routine or own, measure)
  end
  return table.move(routine, 1, #routine, #own + 1, own)
end

---@param page spar.report.Page
local function pick_measures(page)
  local result = page.result
  local draws, seconds = sweep.draws_and_seconds(result)
  page.outcomes = sweep.varying(result, TEAMS_MOST, function(measure)
    return measure.team
  end)
  page.metrics = pick_metrics(result)
  if draws.varies then
    local are_timeouts = result.timeouts.value == result.draws.value
    table.insert(page.outcomes, are_timeouts and sweep.TIMEOUTS or draws)
  end
  if seconds.varies or #page.outcomes + #page.metrics == 0 then
    table.insert(page.outcomes, seconds)
  end
end

---@param page spar.report.Page
local function add_sections(page)
  local layout = curves.lay_out(page.result)
  pick_measures(page)
  add_outcome(page)
  if layout then
    add_curves(page, layout)
  end
  add_damage(page)
  add_matchups(page)
  if layout then
    add_metrics(page, layout)
  end
  if layout and curves.suits_heat_maps(layout) then
    add_heat_maps(page, layout)
  end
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
  local style = cards.style(shipped)
  local over = result.combination_count > 1 and (", over %d combinations of values"):format(result.combination_count)
  return html(PAGE, title, style, title, { sweep.count_runs(result), over }, page.links, page.body).source
end
