-- The sentences and tables of a playtest, for its text and its page.
local figures = require "spar.internal.reports.figures"

local playtest = { PLAYERS = { "novice", "average", "expert" }, BUTTONS = { "light", "heavy", "roll", "jump" } }

---@param share number
---@return string
function playtest.per_cent(share)
  return ("%.0f%%"):format(100 * share)
end

---@param result spar.report.Playtest
---@return string
function playtest.verdict(result)
  local unfair, exploits = #result.unfair + #result.moments, #result.exploits
  return ("%s: the average player wins %s; %s, and %s"):format(
    result.brief.subject,
    playtest.per_cent(result.skill.average.value),
    unfair > 0 and figures.counted(unfair, "unfair thing") or "nothing unfair",
    exploits > 0 and figures.counted(exploits, "exploit") or ("no exploit among %d patterns"):format(result.patterns)
  )
end

---@param result spar.report.Playtest
---@return { text: string, command: string }[]
function playtest.findings(result)
  local findings = {}
  local function add(command, format, ...)
    findings[#findings + 1] = { text = format:format(...), command = command }
  end
  for _, attack in ipairs(result.unfair) do
    add(
      attack.command,
      "unfair: %s gives %.2f s of warning, and a player needs %.2f s to react",
      attack.action,
      attack.warning,
      attack.needed
    )
  end
  for _, moment in ipairs(result.moments) do
    local lock = moment.seconds and ("the hero was kept stunned for %.1f s"):format(moment.seconds)
    add(moment.command, "unfair: %s", lock or "dodging one enemy left no way out of another's blow")
  end
  for _, exploit in ipairs(result.exploits) do
    local wins, lost = playtest.per_cent(exploit.wins.value), playtest.per_cent(exploit.health_lost)
    add(exploit.command, 'exploit: "%s" wins %s, and loses %s of its health', exploit.description, wins, lost)
  end
  return findings
end

---@param title string
---@param names string[]
---@param showings table<string, spar.report.Showing>
---@return string[][]
function playtest.showings(title, names, showings)
  local rows = { { title, "wins", "seconds", "health lost" } }
  for index, name in ipairs(names) do
    local showing = showings[name]
    local wins, lost = figures.estimate(showing.wins, true), playtest.per_cent(showing.health_lost)
    rows[index + 1] = { name, wins, ("%.1f"):format(showing.seconds), lost }
  end
  return rows
end

---@param result spar.report.Playtest
---@return string[][]
function playtest.attacks(result)
  local rows = { { "attack", "in a fight", "warning", "lands", "opening", "can be punished" } }
  for index, attack in ipairs(result.attacks) do
    rows[index + 1] = {
      attack.action,
      ("%.1f"):format(attack.thrown),
      ("%.2f s%s"):format(attack.warning, attack.is_quick_by_design and ", by design" or ""),
      playtest.per_cent(attack.lands),
      ("%.2f s"):format(attack.opening),
      attack.can_be_punished and "yes" or "no",
    }
  end
  return rows
end

return playtest
