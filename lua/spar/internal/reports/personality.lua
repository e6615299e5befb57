-- The sentences and tables of a robot's profile, for its text and its page.
local figures = require "spar.internal.reports.figures"

local personality = {}

local MEASURES = {
  { "attacks", "attacks a minute", "%.0f to %.0f", 1 },
  { "landed", "blows that hit it", "%.0f%% to %.0f%%", 100 },
  { "sideways", "metres sideways", "%.0f to %.0f", 1 },
  { "trade", "damage dealt / taken", "%.1f to %.1f", 1 },
  { "avoided", "blows avoided", "%.0f%% to %.0f%%", 100 },
}

local LEVERS = { duration = "the length of its actions" }

---@param result spar.report.Personality
---@return string
function personality.verdict(result)
  local dead = #result.inert + #result.dead_actions
  return ("%s: %s matters most to winning, and %s"):format(
    result.brief.subject,
    LEVERS[result.numbers[1].name] or result.numbers[1].name,
    dead > 0 and "it has " .. figures.counted(dead, "dead part") or "no trait or action is dead"
  )
end

---@param result spar.report.Personality
---@return string[]
function personality.findings(result)
  local findings = {}
  for _, name in ipairs(result.inert) do
    findings[#findings + 1] = ("%s makes no real difference: %s"):format(name, result.traits[name].reason)
  end
  for _, dead in ipairs(result.dead_actions) do
    findings[#findings + 1] = ("%s is never started against the sparring partner (%s)"):format(dead.action, dead.reason)
  end
  return findings
end

---@param trait spar.report.Trait
---@return string
local function greatest_gain(trait)
  local best, most = "", 0.02
  for action, share in pairs(trait.high.mix) do
    if share - (trait.low.mix[action] or 0) > most then
      best, most = action, share - (trait.low.mix[action] or 0)
    end
  end
  return best
end

---@param result spar.report.Personality
---@return string[][]
function personality.traits(result)
  local rows = { { "from 0.1 to 0.9", "actions changed", "more of" } }
  for column, measure in ipairs(MEASURES) do
    rows[1][column + 3] = measure[2]
  end
  for name, trait in pairs(result.traits) do
    local row = { name, ("%.0f%%"):format(100 * trait.shift), greatest_gain(trait) }
    for column, measure in ipairs(MEASURES) do
      local key, _, format, scale = table.unpack(measure)
      row[column + 3] = format:format(trait.low.measures[key] * scale, trait.high.measures[key] * scale)
    end
    rows[#rows + 1] = row
  end
  return rows
end

---@param result spar.report.Personality
---@return string[][]
function personality.numbers(result)
  local rows = { { "against itself, unchanged", "from", "wins", "to", "wins" } }
  for index, lever in ipairs(result.numbers) do
    local format = lever.to > 1 and "x %g" or "%g"
    local low, high = figures.estimate(lever.low, true), figures.estimate(lever.high, true)
    rows[index + 1] =
      { LEVERS[lever.name] or lever.name, format:format(lever.from), low, format:format(lever.to), high }
  end
  return rows
end

return personality
