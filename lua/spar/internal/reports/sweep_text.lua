-- A sweep's statistics for a terminal.
local basis = require "spar.internal.reports.basis"
local behaviour = require "spar.internal.reports.behaviour"
local damage = require "spar.internal.reports.damage"
local figures = require "spar.internal.reports.figures"
local sweep = require "spar.internal.reports.sweep"
local terminal = require "spar.internal.reports.terminal"

local ROWS_SHOWN = 200 -- of a table
local MEASURES_SHOWN = 12 -- in all
local VICTIMS_SHOWN = 8 -- tables of damage
local MIX_WIDTH = 75 -- characters in a line of the mix of actions

---@param out spar.report.Terminal
---@param result spar.report.Sweep
local function print_teams(out, result)
  if #result.teams == 0 then
    return out:say("no run had a winner: all %d are draws\n", result.runs - result.failed)
  end
  local rows, draws = { { "team", "wins", "losses", "draws" } }, figures.estimate(result.draws, true)
  for _, name in ipairs(result.teams) do
    local team = result.teams[name]
    rows[#rows + 1] = { name, figures.estimate(team.wins, true), figures.estimate(team.losses, true), draws }
  end
  out:table(rows)
end

---The outcome and the script's own metrics; the teams' only if nothing else tells the runs apart.
---@param result spar.report.Sweep
---@return spar.report.Measure[]
local function pick_columns(result)
  local own = sweep.varying(result, MEASURES_SHOWN, function(measure)
    return not sweep.is_routine(result, measure)
  end)
  local any, _, seconds = sweep.varying(result, MEASURES_SHOWN), sweep.draws_and_seconds(result)
  return own[1] and own or any[1] and any or { seconds }
end

---@param out spar.report.Terminal
---@param result spar.report.Sweep
local function print_combinations(out, result)
  for _, rows in ipairs(sweep.combinations(result, pick_columns(result), ROWS_SHOWN)) do
    out:table(rows)
  end
  if result.combination_count > ROWS_SHOWN then
    out:say("%d more combinations are left out; --json has them all\n", result.combination_count - ROWS_SHOWN)
  end
end

---@param out spar.report.Terminal
---@param result spar.report.Sweep
local function print_matchups(out, result)
  local matchups = sweep.matchups(result)
  local pooled = sweep.pooled_in(matchups)
  if pooled then
    out:say("the matchups pool the values of %s that brought the same robots together", pooled)
  end
  if matchups[1] then
    out:table(sweep.matchup_rows(matchups, ROWS_SHOWN))
  end
  if #matchups > ROWS_SHOWN then
    out:say("%d more matchups are left out; --json has them all\n", #matchups - ROWS_SHOWN)
  end
end

---@param out spar.report.Terminal
---@param result spar.report.Sweep
local function print_damage(out, result)
  local victims = damage.victims(result)
  for index = 1, math.min(#victims, VICTIMS_SHOWN) do
    out:table(damage.rows(victims[index]))
  end
  if #victims > VICTIMS_SHOWN then
    out:say("%d more tables of damage are left out; --json has them all\n", #victims - VICTIMS_SHOWN)
  end
end

---@param rows string[][]
---@param robot string
---@param counts table
local function add_mix(rows, robot, counts)
  local all, row = behaviour.totals(counts), nil
  for _, action in ipairs(counts) do
    local part = counts[action] > 0 and ("%s %.1f%%"):format(action, 100 * (counts[action] / all))
    if part and row then
      row[2] = row[2] .. ","
    end
    if part and row and #row[2] <= MIX_WIDTH + 1 then
      row[2] = row[2] .. " " .. part
    elseif part then
      row = { row and "" or robot, part }
      rows[#rows + 1] = row
    end
  end
end

---@param out spar.report.Terminal
---@param seen spar.report.Behaviour
local function print_mixes(out, seen)
  local rows = { { "robot", "actions" } }
  for _, robot in ipairs(seen.actions) do
    add_mix(rows, robot, behaviour.mix(seen, robot))
  end
  if #rows > 1 then
    out:table(rows)
  end
end

---@param result spar.report.Sweep
---@return string
return function(result)
  local out = terminal()
  local headline = (result.scenario ~= "" and result.scenario .. ": " or "") .. sweep.count_runs(result)
  if result.runs == result.failed then
    out:say("%s", headline)
    return out:text()
  end
  out:say("%s; 95%% intervals in brackets", headline)
  basis.print(out, sweep.basis(result))
  print_teams(out, result)
  if sweep.has_timeouts(result) then
    out:say("%s of the runs ran out of time, and are among the draws\n", figures.estimate(result.timeouts, true))
  end
  out:table(sweep.means(result))
  if #result.axes > 0 then
    print_combinations(out, result)
  end
  print_matchups(out, result)
  print_damage(out, result)
  print_mixes(out, result.behaviour)
  if result.was_observed then
    behaviour.print(out, result.behaviour.findings)
  end
  return out:text()
end
