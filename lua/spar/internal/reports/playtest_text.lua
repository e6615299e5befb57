-- A playtest, for the terminal.
local basis = require "spar.internal.reports.basis"
local playtest = require "spar.internal.reports.playtest"
local terminal = require "spar.internal.reports.terminal"

---@param result spar.report.Playtest
---@return string
return function(result)
  local out = terminal()
  out:say("%s\n", playtest.verdict(result))
  for _, finding in ipairs(playtest.findings(result)) do
    out:say("%s", finding.text)
    out:quote("  " .. finding.command .. "\n\n")
  end
  out:table(playtest.showings("player", playtest.PLAYERS, result.players))
  out:table(playtest.attacks(result))
  out:table(playtest.showings("the expert without", result.buttons, result.without))
  for _, sentence in ipairs(playtest.unjudged(result)) do
    out:say("not judged: %s", sentence)
  end
  basis.print(out, playtest.basis(result))
  return out:text()
end
