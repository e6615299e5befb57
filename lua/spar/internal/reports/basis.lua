-- What a result rests on, as lines that each have a label. Text and pages state the same ones.
local figures = require "spar.internal.reports.figures"

local basis = {}

---@alias spar.report.Line [string, string]

---@param settings table by path, which it also lists in order
---@param seconds number?
---@return string
function basis.settings(settings, seconds)
  local parts = {}
  for index, path in ipairs(settings) do
    parts[index] = path .. "=" .. settings[path]
  end
  parts[#parts + 1] = seconds and ("--seconds %.14g"):format(seconds)
  return parts[1] and table.concat(parts, ", ") or "as in the files"
end

---@param seeds spar.report.Seeds
---@return string
function basis.seeds(seeds)
  if seeds.count == 1 then
    return tostring(seeds.first)
  end
  local range = ("%d to %d"):format(seeds.first, seeds.last)
  return seeds.last - seeds.first + 1 == seeds.count and range or ("%d of those from %s"):format(seeds.count, range)
end

---@param entry spar.report.Roster
---@param runs integer
---@return string such as "3 x thug" or "boss (in 12 runs)"
local function describe_robot(entry, runs)
  local count = ("%.1f x "):format(entry.agents):gsub("%.0 ", " ")
  local some = entry.runs < runs and (" (in %s)"):format(figures.counted(entry.runs, "run")) or ""
  return (count == "1 x " and "" or count) .. entry.robot .. some
end

---@param robots spar.report.Roster[]
---@param runs integer that did not fail
---@return string[] such as "red: brute, 2 x imp"
function basis.teams(robots, runs)
  local teams, members = {}, {}
  for _, entry in ipairs(robots) do
    local team = entry.team and entry.team .. ": " or "with no team, "
    if not members[team] then
      teams[#teams + 1], members[team] = team, {}
    end
    table.insert(members[team], describe_robot(entry, runs))
  end
  table.sort(teams)
  for index, team in ipairs(teams) do
    teams[index] = team .. table.concat(members[team], ", ")
  end
  return teams
end

---Only the first line has the label.
---@param lines spar.report.Line[]
---@param label string
---@param texts string[]
function basis.add(lines, label, texts)
  for index, text in ipairs(texts) do
    lines[#lines + 1] = { index == 1 and label or "", text }
  end
end

---@param stated spar.report.Basis
---@param runs integer that did not fail
---@return spar.report.Line[] its settings, seeds and teams
function basis.lines(stated, runs)
  local lines =
    { { "settings", basis.settings(stated.settings, stated.seconds) }, { "seeds", basis.seeds(stated.seeds) } }
  local teams = basis.teams(stated.robots, runs)
  for _, team in ipairs(stated.allied) do
    teams[#teams + 1] = team .. " also wins when an ally does"
  end
  for _, team in ipairs(stated.bystanders) do
    teams[#teams + 1] = team .. " does not lose a fight in which it had no enemy"
  end
  basis.add(lines, "teams", teams)
  return lines
end

---@param timeouts integer
---@param runs integer
---@param noun? string
---@return spar.report.Line
function basis.timeouts(timeouts, runs, noun)
  local all = figures.counted(runs, noun or "run")
  return {
    "out of time",
    timeouts == 0 and "none of " .. all or ("%d of %s, which count as draws"):format(timeouts, all),
  }
end

---@param out spar.report.Terminal
---@param lines spar.report.Line[]
function basis.print(out, lines)
  local rows = {}
  for index, line in ipairs(lines) do
    rows[index] = { "  " .. line[1], line[2] }
  end
  out:table(rows)
end

return basis
