-- The values that a search found, and how near they come to its targets.
local basis = require "spar.internal.reports.basis"
local figures = require "spar.internal.reports.figures"
local terminal = require "spar.internal.reports.terminal"

local VERDICTS = {
  met = "These values meet every target. To use them:",
  narrowly_missed = "That is a narrow miss, which may be luck. Try more --seeds, or a wider tolerance. "
    .. "The nearest found:",
  out_of_reach = "That looks out of reach within these ranges. Widen them, or vary something else. The nearest found:",
}

---@param result spar.report.Tuning
---@return string[][]
local function value_rows(result)
  local rows = {}
  for index, path in ipairs(result.settings) do
    local place = result.settings[path].place
    local note = place <= 0 and "the bottom of its range" or place >= 1 and "the top of its range" or ""
    rows[index] = { path, result.settings[path].digits, note }
  end
  return rows
end

---@param result spar.report.Tuning
---@return string[][]
local function target_rows(result)
  local rows = { { "target", "wanted", ("on %d fresh seeds"):format(result.seeds) } }
  for _, name in ipairs(result.targets) do
    local target, is_share = result.targets[name], result.is_share[name]
    local scale = is_share and 100 or 1
    local wanted = ("%.10g%s +-%.10g"):format(target.wanted * scale, is_share and "%" or "", target.tolerance * scale)
    rows[#rows + 1] = { name, wanted, figures.estimate(target.found, is_share), target.met and "met" or "MISSED" }
  end
  return rows
end

---@param result spar.report.Tuning
---@return string
return function(result)
  local out = terminal()
  out:say("%s: searched with %d runs; 95%% intervals in brackets", result.scenario, result.searched)
  local lines = basis.lines(result.basis, result.seeds)
  lines[#lines + 1] = basis.timeouts(result.timeouts, result.seeds, "confirming run")
  basis.add(lines, "not judged", result.basis.unjudged)
  basis.print(out, lines)
  out:table(value_rows(result))
  out:table(target_rows(result))
  out:say("%s", VERDICTS[result.verdict])
  out:quote(" " .. result.options .. "\n")
  return out:text()
end
