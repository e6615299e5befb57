-- How one fight ended.
local basis = require "spar.internal.reports.basis"
local behaviour = require "spar.internal.reports.behaviour"
local figures = require "spar.internal.reports.figures"
local terminal = require "spar.internal.reports.terminal"

---@param run spar.report.Run
---@return [string, string][]
local function rows_of(run)
  local rows, alive = {}, {}
  for index, team in ipairs(run.alive) do
    alive[index] = ("%s %d"):format(team, run.alive[team])
  end
  if run.basis then
    local is_set = run.basis.settings[1] or run.basis.seconds
    rows[1] = is_set and { "settings", basis.settings(run.basis.settings, run.basis.seconds) }
    basis.add(rows, "teams", basis.teams(run.basis.robots, 1))
  end
  rows[#rows + 1] = alive[1] and { "alive", table.concat(alive, ", ") }
  for _, name in ipairs(run.metrics) do
    rows[#rows + 1] = { name, ("%.10g"):format(math.floor(run.metrics[name] * 1e6 + 0.5) / 1e6) }
  end
  rows[#rows + 1] = { "hash", run.hash }
  return rows
end

---@param run spar.report.Run
---@return string
local function allies_of_winner(run)
  local allies = {}
  for _, team in ipairs(run.alive) do
    allies[#allies + 1] = run.metrics[team .. ".allied_win"] == 1 and team or nil
  end
  return allies[1] and " with " .. figures.listed(allies) or ""
end

---@param run spar.report.Run
---@return string
return function(run)
  local out, rows, width = terminal(), rows_of(run), #"alive"
  local result = run.winner and run.winner .. " wins" .. allies_of_winner(run) or "no winner"
  local ending = run.timed_out and ", when time ran out" or ""
  out:say(
    "%s, seed %d: %s after %s (%d ticks)%s",
    run.scenario,
    run.seed,
    result,
    figures.seconds(run.ticks),
    run.ticks,
    ending
  )
  for _, row in ipairs(rows) do
    width = math.max(width, #row[1])
  end
  for _, row in ipairs(rows) do
    out:say("  %s%s  %s", row[1], (" "):rep(width - #row[1]), row[2])
  end
  if run.behaviour then
    behaviour.print(out, run.behaviour.findings)
  end
  if run.profile then
    require "spar.internal.reports.profile_text"(out, run.profile, run.ticks)
  end
  return out:text()
end
