-- For `spar check`: names of a designer's own choosing that almost match. A robot may have traits for a pathogen that
-- is not loaded, or a quirk that no action answers to, so only a near miss counts as a fault.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local spelling = {}

---@param record spar.internal.Record
---@param field string
---@param known table<string, true>
---@param complaint string
local function check_keys(record, field, known, complaint)
  local own = values.look_up(record.values, field) or {}
  for name in pairs(own) do
    local nearest, is_close = core.nearest(name, known)
    if is_close and not known[name] and not (field == "quirks" and own[nearest]) then
      local line = core.field_line(record.file, record.line, field .. "." .. name)
      core.report(("%s:%d: %s '%s'; did you mean '%s'?"):format(record.file, line, complaint, name, nearest))
    end
  end
end

---@param records spar.internal.Record[]
function spelling.check(records)
  local pathogens, meters, quirks = {}, {}, { robot = {}, action = {} }
  for _, record in ipairs(records) do
    pathogens[record.name] = record.kind == "pathogen" or pathogens[record.name] or nil
    for name in pairs(record.values.quirks or {}) do
      quirks[record.kind][name] = true
    end
    for name in pairs(record.values.meters or {}) do
      meters[name] = true
    end
  end
  for _, record in ipairs(records) do
    if record.kind == "robot" then
      check_keys(record, "traits", pathogens, "no pathogen is named")
      check_keys(record, "quirks", quirks.action, "no action has the quirk")
    elseif record.kind == "action" then
      check_keys(record, "quirks", quirks.robot, "no robot has the quirk")
      check_keys(record, "hit.drain", meters, "no robot has the meter")
      check_keys(record, "guard.cost", meters, "no robot has the meter")
    end
  end
end

return spelling
