-- For `spar check`: names of a designer's own choosing that almost match. A robot may have traits for a pathogen that
-- is not loaded, or a quirk that no action answers to, so only a near miss counts as a fault.
local core = require "spar.internal.core"
local locate = require "spar.internal.locate"

local spelling = {}

---@param robot spar.internal.Record
---@param field string
---@param known table<string, true>
---@param complaint string
local function check_keys(robot, field, known, complaint)
  for name in pairs(robot.values[field]) do
    local nearest, is_close = core.nearest(name, known)
    if is_close and not known[name] and not (field == "quirks" and robot.values.quirks[nearest]) then
      local line = locate.field(core.source(robot.file), robot.line, field .. "." .. name)
      core.report(("%s:%d: %s '%s'; did you mean '%s'?"):format(robot.file, line, complaint, name, nearest))
    end
  end
end

---@param records spar.internal.Record[]
function spelling.check(records)
  local pathogens, quirks = {}, {}
  for _, record in ipairs(records) do
    pathogens[record.name] = record.kind == "pathogen" or pathogens[record.name] or nil
    for name in pairs(record.kind == "action" and record.values.quirks or {}) do
      quirks[name] = true
    end
  end
  for _, record in ipairs(records) do
    if record.kind == "robot" then
      check_keys(record, "traits", pathogens, "no pathogen is named")
      check_keys(record, "quirks", quirks, "no action has the quirk")
    end
  end
end

return spelling
