-- The sentences and tables of a robot's profile, for its text and its page.
local basis = require "spar.internal.reports.basis"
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

---@param name string
---@return string
function personality.lever(name)
  return LEVERS[name] or name
end

---@param result spar.report.Personality
---@return string
local function what_matters(result)
  local names = {}
  for _, lever in ipairs(result.numbers) do
    names[#names + 1] = lever.matters and personality.lever(lever.name) or nil
  end
  table.sort(names)
  if result.matters_most then
    return personality.lever(result.matters_most) .. " matters most to winning"
  elseif names[1] then
    local verb = names[2] and "matter" or "matters"
    return ("%s %s to winning, but no number is clearly first"):format(figures.listed(names), verb)
  end
  return result.duels.draws == result.duels.count and "every duel was a draw, so its numbers cannot be ranked"
    or ("no number moves its wins by more than noise on %s"):format(figures.counted(result.brief.seeds, "seed"))
end

---@param result spar.report.Personality
---@return string
function personality.verdict(result)
  local dead = #result.inert + #result.dead_actions
  local parts = dead > 0 and "it has " .. figures.counted(dead, "dead part") or "no trait or action is dead"
  return ("%s: %s, and %s"):format(result.brief.subject, what_matters(result), parts)
end

---@param result spar.report.Personality
---@return spar.report.Line[]
function personality.basis(result)
  local brief, settings = result.brief, {}
  for path, value in pairs(brief.settings) do
    settings[#settings + 1], settings[path] = path, value
  end
  local lines = {
    { "settings", basis.settings(settings) },
    { "seeds", basis.seeds { first = brief.seed, last = brief.seed + brief.seeds - 1, count = brief.seeds } },
    { "teams", ("red: %s, with one trait or number changed"):format(brief.subject) },
    { "", ("blue: robots.partner for the traits, and the plain %s in the duels"):format(brief.subject) },
    basis.timeouts(result.duels.timeouts, result.duels.count, "duel"),
  }
  basis.add(lines, "not judged", result.unjudged)
  return lines
end

---@param result spar.report.Personality
---@return string[]
function personality.findings(result)
  local findings = {}
  for _, name in ipairs(result.inert) do
    findings[#findings + 1] = ("%s makes no real difference: %s"):format(name, result.traits[name].reason)
  end
  for _, dead in ipairs(result.dead_actions) do
    findings[#findings + 1] = ("%s is never chosen against the sparring partner (%s)"):format(dead.action, dead.reason)
  end
  return findings
end

---@param result spar.report.Personality
---@return string[][]
function personality.traits(result)
  local rows = { { "from 0.1 to 0.9", "actions changed", "more of" } }
  for column, measure in ipairs(MEASURES) do
    rows[1][column + 3] = measure[2]
  end
  for name, trait in pairs(result.traits) do
    local row = { name, ("%.0f%%"):format(100 * trait.shift), trait.more_of or "" }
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
  local rows = { { "against itself, a draw as half", "from", "wins", "to", "wins", "draws", "difference" } }
  for index, lever in ipairs(result.numbers) do
    local format = lever.to > 1 and "x %g" or "%g"
    rows[index + 1] = {
      personality.lever(lever.name),
      format:format(lever.from),
      figures.estimate(lever.low, true),
      format:format(lever.to),
      figures.estimate(lever.high, true),
      ("%.0f%%"):format(100 * lever.draws / (2 * result.brief.seeds)),
      lever.matters and figures.parts(lever.swing, true, true) or "only noise",
    }
  end
  return rows
end

return personality
