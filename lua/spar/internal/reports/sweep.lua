-- What a sweep's text and its page share.
local basis = require "spar.internal.reports.basis"
local figures = require "spar.internal.reports.figures"

local sweep = {}

local FAILURES_SHOWN = 10
local MEASURES_ABREAST = 4 -- in one table

-- Each team has these metrics without asking, such as red.damage.
local TEAM_METRICS = { damage = true, hits = true, dodges = true, stunned = true, allied_win = true }

---@type spar.report.Measure
sweep.TIMEOUTS = { name = "out of time", is_share = true, varies = true, runs = 0 }

---@param group spar.report.Group
---@param measure spar.report.Measure
---@return spar.report.Estimate
function sweep.estimate(group, measure)
  if measure.team then
    return group.teams[measure.team].wins
  elseif measure.metric then
    return group.metrics[measure.metric]
  elseif measure == sweep.TIMEOUTS then
    return group.timeouts
  end
  return measure.is_share and group.draws or group.seconds
end

---@param result spar.report.Sweep
---@return spar.report.Measure draws
---@return spar.report.Measure seconds
function sweep.draws_and_seconds(result)
  return result.measures[#result.teams + 1], result.measures[#result.teams + 2]
end

---The first measures that differ between runs, and that pass the test.
---@param result spar.report.Sweep
---@param most integer
---@param test? fun(measure: spar.report.Measure): any
---@return spar.report.Measure[]
function sweep.varying(result, most, test)
  local picked = {}
  for _, measure in ipairs(result.measures) do
    if #picked < most and measure.varies and (not test or test(measure)) then
      picked[#picked + 1] = measure
    end
  end
  return picked
end

---@param result spar.report.Sweep
---@param measure spar.report.Measure
---@return boolean
function sweep.is_routine(result, measure)
  local team, what = (measure.metric or ""):match "^(.*)%.([%a_]+)$"
  return TEAM_METRICS[what] and result.teams[team] ~= nil or false
end

---@param result spar.report.Sweep
---@return string such as "600 runs, 2 failed"
function sweep.count_runs(result)
  return figures.counted(result.runs, "run") .. (result.failed > 0 and (", %d failed"):format(result.failed) or "")
end

---@param group spar.report.Group
---@return boolean
function sweep.has_timeouts(group)
  return (group.timeouts.value or 0) > 0
end

---@param result spar.report.Sweep
---@return string? such as "the 6 combinations of params.red and params.count"
function sweep.pooled(result)
  local paths = result.basis.pooled
  local format = paths[2] and "the %d combinations of %s" or "the %d values of %s"
  return paths[1] and format:format(result.combination_count, figures.listed(paths))
end

---What a pooled share hides.
---@param result spar.report.Sweep
---@param team string
---@return string?
local function range_of_wins(result, team)
  local least, most = math.huge, -math.huge
  for _, group in ipairs(#result.combinations == result.combination_count and result.combinations or {}) do
    local wins = group.teams[team].wins.value
    least, most = math.min(least, wins or least), math.max(most, wins or most)
  end
  return least < most and ("among which %s wins from %.1f%% to %.1f%%"):format(team, 100 * least, 100 * most) or nil
end

---@param result spar.report.Sweep
---@return spar.report.Line[]
function sweep.basis(result)
  local stated, ran = result.basis, result.runs - result.failed
  local lines, pooled = basis.lines(stated, ran), sweep.pooled(result)
  for _, axis in ipairs(result.axes) do
    lines[#lines + 1] = not axis.values[2] and { "in every run", axis.path .. "=" .. axis.values[1] } or nil
  end
  lines[#lines + 1] = stated.shards[1] and { "shards", table.concat(stated.shards, ", ") }
  if stated.missing > 0 then
    lines[#lines + 1] =
      { "missing", ("%d of the sweep's %d runs"):format(stated.missing, result.runs + stated.missing) }
  end
  if pooled then
    local texts = { "the totals, the damage and the actions are over " .. pooled }
    texts[2] = result.teams[1] and range_of_wins(result, result.teams[1])
    basis.add(lines, "pooled", texts)
  end
  lines[#lines + 1] = stated.timeouts and basis.timeouts(stated.timeouts, ran)
  basis.add(lines, "not judged", stated.unjudged)
  return lines
end

---The first few places at which runs failed, each with a command that reproduces it.
---@param out spar.report.Terminal
---@param result spar.report.Warnings
function sweep.print_failures(out, result)
  for index = 1, math.min(#result.failures, FAILURES_SHOWN) do
    local failure = result.failures[index]
    local advice = failure.command ~= "" and "; to reproduce: " .. failure.command or ""
    out:say("%s", failure.error ~= "" and failure.error or "an error that was not recorded")
    out:say("  %s failed here%s", figures.counted(failure.runs, "run"), advice)
  end
  if #result.failures > FAILURES_SHOWN then
    out:say("runs failed at %d more places", #result.failures - FAILURES_SHOWN)
  end
end

---@param result spar.report.Sweep
---@return string[][] rows
function sweep.means(result)
  local rows = { { "measure", "mean" } }
  for _, measure in ipairs(result.measures) do
    if not measure.is_share then
      local note = measure.runs < result.runs - result.failed and ("over the %d runs that have it"):format(measure.runs)
      rows[#rows + 1] = { measure.name, figures.estimate(sweep.estimate(result, measure), false), note or nil }
    end
  end
  return rows
end

---@param result spar.report.Sweep
---@param measures spar.report.Measure[]
---@param group spar.report.Group? nil for the headings
---@return string[]
local function combination_row(result, measures, group)
  local row = {}
  for index, axis in ipairs(result.axes) do
    row[index] = group and group.values[axis.path] or axis.path
  end
  local failed = group and group.failed > 0 and (" and %d failed"):format(group.failed) or ""
  row[#row + 1] = group and group.runs - group.failed .. failed or "runs"
  if sweep.has_timeouts(result) and #result.teams > 0 and measures[1] and measures[1].is_share then
    row[#row + 1] = group and figures.parts(group.timeouts, true) or "out of time"
  end
  for _, measure in ipairs(measures) do
    row[#row + 1] = group and figures.estimate(sweep.estimate(group, measure), measure.is_share) or measure.name
  end
  return row
end

---Tables with a row for each combination, and only as many measures each as fit across a page.
---@param result spar.report.Sweep
---@param measures spar.report.Measure[]
---@param most integer rows
---@return string[][][]
function sweep.combinations(result, measures, most)
  local tables = {}
  for first = 1, math.max(#measures, 1), MEASURES_ABREAST do
    local abreast = table.move(measures, first, first + MEASURES_ABREAST - 1, 1, {})
    local rows = { combination_row(result, abreast) }
    for index = 1, math.min(#result.combinations, most) do
      rows[index + 1] = combination_row(result, abreast, result.combinations[index])
    end
    tables[#tables + 1] = rows
  end
  return tables
end

---Each pair once, under the lineup that has met more others.
---@param result spar.report.Sweep
---@return spar.report.Matchup[] empty unless one has beaten another
function sweep.matchups(result)
  local met, once, any_won = {}, {}, false
  for _, matchup in ipairs(result.matchups) do
    met[matchup.lineup] = (met[matchup.lineup] or 0) + 1
    any_won = any_won or matchup.wins.value > 0
  end
  for _, matchup in ipairs(any_won and result.matchups or {}) do
    local lead = met[matchup.lineup] - met[matchup.against]
    once[#once + 1] = (lead > 0 or lead == 0 and matchup.lineup < matchup.against) and matchup or nil
  end
  return once
end

---@param matchups spar.report.Matchup[]
---@return string? such as "params.count and brute.body.health"
function sweep.pooled_in(matchups)
  local paths, seen = {}, {}
  for _, matchup in ipairs(matchups) do
    for _, path in ipairs(matchup.pooled) do
      paths[#paths + 1], seen[path] = not seen[path] and path or nil, true
    end
  end
  return paths[1] and figures.listed(paths)
end

---@param matchups spar.report.Matchup[]
---@param most integer
---@return string[][] rows
function sweep.matchup_rows(matchups, most)
  local rows = { { "matchup", "against", "rounds", "wins", "losses", "out of time" } }
  for index = 1, math.min(#matchups, most) do
    local matchup = matchups[index]
    local wins, losses = figures.estimate(matchup.wins, true), figures.estimate(matchup.losses, true)
    local timeouts = figures.parts(matchup.timeouts, true)
    rows[index + 1] = { matchup.lineup, matchup.against, tostring(matchup.runs), wins, losses, timeouts }
  end
  return rows
end

return sweep
