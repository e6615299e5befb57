-- A robot's profile, for the terminal.
local basis = require "spar.internal.reports.basis"
local personality = require "spar.internal.reports.personality"
local terminal = require "spar.internal.reports.terminal"

---@param result spar.report.Personality
---@return string
return function(result)
  local out = terminal()
  out:say("%s", personality.verdict(result))
  for _, finding in ipairs(personality.findings(result)) do
    out:say("  %s", finding)
  end
  out:say ""
  basis.print(out, personality.basis(result))
  out:table(personality.traits(result))
  out:table(personality.numbers(result))
  return out:text()
end
