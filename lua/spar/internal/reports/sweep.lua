-- What a sweep's text and its page share.
local figures = require "spar.internal.reports.figures"

local sweep = {}

local FAILURES_SHOWN = 10

---@param group spar.report.Group
---@param measure spar.report.Measure
---@return spar.report.Estimate
function sweep.estimate(group, measure)
  if measure.team then
    return group.teams[measure.team].wins
  elseif measure.metric then
    return group.metrics[measure.metric]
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
---@return string such as "600 runs, 2 failed"
function sweep.count_runs(result)
  return figures.counted(result.runs, "run") .. (result.failed > 0 and (", %d failed"):format(result.failed) or "")
end

---@param group spar.report.Group
---@return boolean
function sweep.has_timeouts(group)
  return (group.timeouts.value or 0) > 0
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

---@param result spar.report.Sweep
---@param measures spar.report.Measure[]
---@param most integer
---@return string[][] rows
function sweep.combinations(result, measures, most)
  local rows = { combination_row(result, measures) }
  for index = 1, math.min(#result.combinations, most) do
    rows[index + 1] = combination_row(result, measures, result.combinations[index])
  end
  return rows
end

---@param result spar.report.Sweep
---@return string[]? lineups nil unless one has beaten another
---@return spar.report.Estimate[][] wins of each against each
function sweep.matchups(result)
  local lineups, against, any_won = {}, {}, false
  for _, matchup in ipairs(result.matchups) do
    if not against[matchup.lineup] then
      lineups[#lineups + 1], against[matchup.lineup] = matchup.lineup, {}
    end
    against[matchup.lineup][matchup.against] = matchup.wins
    any_won = any_won or matchup.wins.value > 0
  end
  local wins = {}
  for row, lineup in ipairs(lineups) do
    wins[row] = {}
    for column, other in ipairs(lineups) do
      wins[row][column] = against[lineup][other] or {}
    end
  end
  return any_won and lineups or nil, wins
end

return sweep
