-- A sweep's statistics for a terminal.
local behaviour = require "spar.internal.reports.behaviour"
local figures = require "spar.internal.reports.figures"
local sweep = require "spar.internal.reports.sweep"
local terminal = require "spar.internal.reports.terminal"

local COMBINATIONS_SHOWN = 200 -- rows of a table
local MEASURES_SHOWN = 12 -- in all
local MEASURES_ABREAST = 4 -- in one table
local MIX_WIDTH = 75 -- characters in a line of the mix of actions

-- Every run has these without asking, such as red.damage.
local TEAM_METRICS = { damage = true, hits = true, dodges = true, stunned = true }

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
    return not TEAM_METRICS[measure.name:match "%.(%a+)$"]
  end)
  local any, _, seconds = sweep.varying(result, MEASURES_SHOWN), sweep.draws_and_seconds(result)
  return own[1] and own or any[1] and any or { seconds }
end

---@param out spar.report.Terminal
---@param result spar.report.Sweep
local function print_combinations(out, result)
  local measures = pick_columns(result)
  for first = 1, #measures, MEASURES_ABREAST do
    local abreast = table.move(measures, first, first + MEASURES_ABREAST - 1, 1, {})
    out:table(sweep.combinations(result, abreast, COMBINATIONS_SHOWN))
  end
  if result.combination_count > COMBINATIONS_SHOWN then
    out:say("%d more combinations are left out; --json has them all\n", result.combination_count - COMBINATIONS_SHOWN)
  end
end

---@param out spar.report.Terminal
---@param result spar.report.Sweep
local function print_matchups(out, result)
  local lineups, wins = sweep.matchups(result)
  if not lineups then
    return
  end
  local rows = { { "wins against", table.unpack(lineups) } }
  for index, lineup in ipairs(lineups) do
    rows[index + 1] = { lineup }
    for _, estimate in ipairs(wins[index]) do
      table.insert(rows[index + 1], figures.estimate(estimate, true))
    end
  end
  out:table(rows)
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
---@param actions table
local function print_mixes(out, actions)
  local rows = { { "robot", "actions" } }
  for _, robot in ipairs(actions) do
    add_mix(rows, robot, actions[robot])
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
  out:say("%s; 95%% intervals in brackets\n", headline)
  print_teams(out, result)
  if sweep.has_timeouts(result) then
    out:say("%s of the runs ran out of time, and are among the draws\n", figures.estimate(result.timeouts, true))
  end
  out:table(sweep.means(result))
  if #result.axes > 0 then
    print_combinations(out, result)
  end
  print_matchups(out, result)
  print_mixes(out, result.behaviour.actions)
  if result.was_observed then
    behaviour.print(out, result.behaviour.findings)
  end
  return out:text()
end
