-- The sentences and tables of a playtest, for its text and its page.
local basis = require "spar.internal.reports.basis"
local figures = require "spar.internal.reports.figures"

local playtest = { PLAYERS = { "novice", "average", "expert" } }

local DOUBTS = {
  timeouts = "%s of the players' fights ran out of time. Nobody won or lost those.",
  unfinished = "%s of the players' fights count as won only because no enemy was left when time ran out.",
  unplayed = "%s of the fights had no hero who was played.",
  harmless = "No player ever hurt an enemy, so the wins say nothing of skill.",
  scripted_damage = "%s of the hero's lost health was taken by agent:damage, which has no warning to measure.",
  buttons = "The players cannot tell what these buttons do, since they only run code of your own: %s. "
    .. "A button's `wanted` says when to press it.",
  attacks = "These attacks were never aimed at the hero, so their warning is unknown: %s.",
}

---@param share number
---@return string
function playtest.per_cent(share)
  return share > 0 and share < 0.005 and "under 1%" or ("%.0f%%"):format(100 * share)
end

---@param result spar.report.Playtest
---@return string
function playtest.verdict(result)
  local unfair, exploits = #result.unfair + #result.moments, #result.exploits
  local timeouts = result.players.average.timeouts
  return ("%s: the average player wins %s%s; %s, and %s%s"):format(
    result.brief.subject,
    playtest.per_cent(result.skill.average.value),
    timeouts > 0 and (" and runs out of time in %s"):format(playtest.per_cent(timeouts)) or "",
    unfair > 0 and figures.counted(unfair, "unfair thing") or "nothing unfair",
    exploits > 0 and figures.counted(exploits, "exploit") or ("no exploit among %d patterns"):format(result.patterns),
    #result.unjudged > 0 and ("; %s could not be judged"):format(figures.counted(#result.unjudged, "thing")) or ""
  )
end

---@param result spar.report.Playtest
---@return string[]
function playtest.unjudged(result)
  local sentences = {}
  for index, doubt in ipairs(result.unjudged) do
    local what = doubt.names and table.concat(doubt.names, ", ") or playtest.per_cent(doubt.share or 0)
    sentences[index] = DOUBTS[doubt.kind]:format(what):gsub("^%l", string.upper)
  end
  return sentences
end

---What the verdict rests on.
---@param result spar.report.Playtest
---@return spar.report.Line[]
function playtest.basis(result)
  local brief, settings, cast, timeouts = result.brief, {}, {}, 0
  for path, value in pairs(brief.settings) do
    settings[#settings + 1], settings[path] = path, value
  end
  for index, part in ipairs(result.cast) do
    local robot = part.robot .. (part.relation == "hero" and " (the player)" or "")
    cast[index] = { robot = robot, team = part.team, agents = 1, runs = 1 }
  end
  for _, player in ipairs(playtest.PLAYERS) do
    timeouts = timeouts + math.floor(result.players[player].timeouts * brief.seeds + 0.5)
  end
  local last = brief.seed + brief.seeds - 1
  local seeds = basis.seeds { first = brief.seed, last = last, count = brief.seeds }
  local lines = {
    { "scenario", brief.scenario },
    { "settings", basis.settings(settings) },
    {
      "seeds",
      ("%s for each player, and %d to %d for %d patterns"):format(seeds, last + 1, result.last_seed, result.patterns),
    },
  }
  basis.add(lines, "teams", basis.teams(cast, 1))
  lines[#lines + 1] = basis.timeouts(timeouts, #playtest.PLAYERS * brief.seeds, "fight")
  basis.add(lines, "figures", { "95% intervals are in brackets, and a warning is the shortest that any player got" })
  basis.add(lines, "never pressed", { result.unused[1] and table.concat(result.unused, ", ") })
  return lines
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
  local rows = { { title, "wins", "out of time", "seconds", "health lost" } }
  for index, name in ipairs(names) do
    local showing = showings[name]
    local wins, lost = figures.estimate(showing.wins, true), playtest.per_cent(showing.health_lost)
    rows[index + 1] = { name, wins, playtest.per_cent(showing.timeouts), ("%.1f"):format(showing.seconds), lost }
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
