-- Two versions on the same seeds: what differs, whether that is only noise, and where their fights first part.
local basis = require "spar.internal.reports.basis"
local figures = require "spar.internal.reports.figures"
local terminal = require "spar.internal.reports.terminal"

local VERDICTS = { same = "same", noise = "only noise", lower = "LOWER", higher = "HIGHER" }

---@param result spar.report.Comparison
---@return string[][]
local function rows_of(result)
  local rows = { { "measure", "before", "after", "change" } }
  for _, name in ipairs(result.measures) do
    local measure, is_share = result.measures[name], result.is_share[name]
    local changed = measure.verdict ~= "same"
    rows[#rows + 1] = {
      name,
      figures.estimate({ value = measure.before }, is_share),
      figures.estimate({ value = measure.after }, is_share),
      changed and figures.estimate(measure.change, is_share, true) or "",
      changed and not measure.change.low and "too few seeds to tell from noise" or VERDICTS[measure.verdict],
    }
  end
  return rows
end

---@param result spar.report.Comparison
---@return string
local function conclusion(result)
  local paired, verdicts = result.seeds - result.failed, { same = 0, noise = 0, lower = 0, higher = 0 }
  for _, name in ipairs(result.measures) do
    verdicts[result.measures[name].verdict] = verdicts[result.measures[name].verdict] + 1
  end
  local real = verdicts.lower + verdicts.higher
  if paired == 0 then
    return "Nothing can be compared: on every seed, a version failed."
  elseif real > 0 then
    return ("%d of %d measures %s beyond noise."):format(real, #result.is_share, real == 1 and "differs" or "differ")
  elseif verdicts.noise > 0 then
    local advice = "More --seeds would show a smaller effect."
    return ("Every difference is only noise, as far as %d seeds can tell. %s"):format(paired, advice)
  elseif result.changed > 0 then
    local format = "No difference in any measure, though %d of %d fights differ in their details."
    return format:format(result.changed, paired)
  end
  return ("No difference: all %d fights end identically."):format(paired)
end

---@param out spar.report.Terminal
---@param result spar.report.Comparison
local function print_first_difference(out, result)
  local first = result.first_difference
  if not first then
    return
  end
  local when = ("on seed %d at %s (tick %d)"):format(first.seed, figures.seconds(first.tick), first.tick)
  if first.agent then
    out:say("\nThe first decision that differs is %s, by %s #%d:", when, first.robot, first.agent)
  else
    out:say("\nNo decision was seen to differ, but the fights part %s:", when)
  end
  for index, side in ipairs { "before", "after" } do
    out:say("  %s%s", side, first.agent and ", it " .. first[side].decision or "")
    out:quote("    " .. result.paused_commands[index] .. "\n")
  end
end

---@param parts string[]
---@return string
local function version(parts)
  return parts[1] and table.concat(parts, " ") or "the files as they are"
end

---@param robots spar.report.Roster[]
---@return string
local function cast_of(robots)
  local parts = {}
  for index, entry in ipairs(robots) do
    parts[index] = entry.robot .. ":" .. (entry.team or "")
  end
  return table.concat(parts, "\n")
end

---@param result spar.report.Comparison
---@return spar.report.Line[]
local function basis_lines(result)
  local stated, timeouts = result.basis, result.timeouts
  local lines, after = basis.lines(stated, result.seeds - result.failed), stated.robots_after or {}
  if cast_of(after) ~= cast_of(stated.robots) then
    basis.add(lines, "teams after", basis.teams(after, result.seeds - result.failed))
  end
  local some = ("%d before and %d after ran out of time, and count as draws"):format(timeouts.before, timeouts.after)
  lines[#lines + 1] = { "out of time", timeouts.before + timeouts.after > 0 and some or "none" }
  basis.add(lines, "not judged", stated.unjudged)
  return lines
end

---@param result spar.report.Comparison
---@return string
return function(result)
  local out, caveat = terminal(), "the intervals in brackets all hold at once 95% of the time"
  out:say("%s, on the same %d seeds; %s", result.scenario, result.seeds, caveat)
  out:say("  before: %s\n  after:  %s\n", version(result.before), version(result.after))
  basis.print(out, basis_lines(result))
  if result.failed < result.seeds then
    out:table(rows_of(result))
  end
  out:say("%s", conclusion(result))
  print_first_difference(out, result)
  return out:text()
end
