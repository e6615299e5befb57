-- A test file with a test for each finding of a soak, which fails until that is mended.
local core = require "spar.internal.core"
local line = require "spar.internal.situations.line"

local SLACK_SECONDS = 3 -- so that a small change of timing does not hide the fault

local HEAD = [[
-- Situations that spar soak has found. Each test fails until its cause is mended.
%slocal spar = require "spar"
local situations = require "spar.situations"
local robot = require(%q)
]]

local TEST = [[

-- %s
spar.test {
  name = %q,
  seed = %d,%s
  script = function(world)
    situations.play(world, robot, {
%s    })
  end,
}
]]

local NAMES = {
  error = "runs without an error",
  stuck = "does not get stuck",
  flipping = "does not flip between targets",
  starved = "gets a turn to attack",
  stalemate = "comes to blows",
}

---@param entry string|table a row of the map, an agent or a mishap
---@return string as Lua
local function literal(entry)
  if type(entry) == "string" then
    return ("%q"):format(entry)
  end
  local fields = {}
  for _, name in ipairs(line.FIELDS) do
    local value = entry[name]
    fields[#fields + 1] = value and (type(value) == "string" and "%s = %q" or "%s = %g"):format(name, value)
  end
  return "{ " .. table.concat(fields, ", ") .. " }"
end

---@param finding spar.report.SoakFinding
---@param seconds number
---@param setup string? a module
---@return string
local function fields_of(finding, seconds, setup)
  local situation, lines = line.read(finding.situation), {}
  for _, name in ipairs { "map", "agents", "mishaps" } do
    for index, entry in ipairs(situation[name] or {}) do
      lines[#lines + 1] = index == 1 and name .. " = {" or nil
      lines[#lines + 1] = "  " .. literal(entry) .. ","
      lines[#lines + 1] = index == #situation[name] and "}," or nil
    end
  end
  lines[#lines + 1] = ("seconds = %d,"):format(seconds)
  lines[#lines + 1] = setup and ("setup = require(%q),"):format(setup)
  return "      " .. table.concat(lines, "\n      ") .. "\n"
end

---A setting belongs to a robot's file, so it is only named.
---@param settings table<string, string>
---@return string
local function comments_on(settings)
  local comments = {}
  for path, value in pairs(settings) do
    local comment = ("-- To fight as the soak did, add --set %s=%s"):format(path, value)
    comments[#comments + 1] = path ~= "params.setup" and core.plain(comment) .. "\n" or nil
  end
  return table.concat(comments)
end

---@param result spar.report.Soak
---@return string
return function(result)
  local subject, settings, counts = result.brief.subject, result.brief.settings, {}
  local file = subject:match "^lua/(.*)%.lua$"
  local parts = { HEAD:format(comments_on(settings), file and file:gsub("/", ".") or "robots." .. subject) }
  for index, finding in ipairs(result.findings) do
    local kind, seconds = finding.kind, math.ceil(finding.seconds) + SLACK_SECONDS
    counts[kind] = (counts[kind] or 0) + 1
    local name = ("%s %s%s"):format(
      (file or subject):match "[^/]*$",
      NAMES[kind],
      counts[kind] > 1 and ", " .. counts[kind] or ""
    )
    local length = seconds > 60 and ("\n  seconds = %d,"):format(seconds) or ""
    local fields = fields_of(finding, seconds, settings["params.setup"])
    parts[index + 1] = TEST:format(core.plain(finding.message), name, finding.seed, length, fields)
  end
  return table.concat(parts)
end
