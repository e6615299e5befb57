-- The failed runs of a sweep or a comparison, and what was amiss with its files.
local sweep = require "spar.internal.reports.sweep"
local terminal = require "spar.internal.reports.terminal"

---@param result spar.report.Warnings
---@return string
return function(result)
  local out = terminal()
  sweep.print_failures(out, result)
  for _, lines in ipairs { result.notes, result.problems } do
    for _, line in ipairs(lines) do
      out:say("spar: %s", line)
    end
  end
  return out:text()
end
