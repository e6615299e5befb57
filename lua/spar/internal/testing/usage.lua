-- The auditor that notes what one run of a test has loaded, and what of that has run.
local definitions = require "spar.internal.definitions.registry"
local parts = require "spar.internal.brains.parts"
local runner = require "spar.internal.brains.runner"
local values = require "spar.internal.values"

local usage = {}

---@type table<table, true> definitions and nodes
local has_run = {}

local enter = runner.enter

---@diagnostic disable-next-line: duplicate-set-field
function runner.enter(mind, place)
  has_run[place.node] = true
  enter(mind, place)
end

---@param action spar.Action
function usage.note_action(action)
  has_run[action] = true
end

---@param event spar.Event
function usage.hear(event)
  if event.kind == "spawn" then
    has_run[event.agent.robot] = true
  end
end

---@return string lines each "loaded", "ran" or "heir ran", a tab, and the key of a part
function usage.report()
  local lines = {}
  for _, record in ipairs(definitions.all) do
    local is_own = record.kind ~= "test" and (record.is_own or next(record.saved or {}))
    lines[#lines + 1] = is_own and "loaded\t" .. parts.key(record) or nil
    for _, part in ipairs(record.compiled and parts.of(record) or {}) do
      lines[#lines + 1] = has_run[part.node] and part.owner.is_own and "ran\t" .. parts.key(part.owner, part.path)
        or nil
    end
  end
  for used in pairs(has_run) do
    local record = values.record_of(used)
    lines[#lines + 1] = record and "ran\t" .. parts.key(record) or nil
    while record and record.base do
      record = record.base --[[@as spar.internal.Record]]
      lines[#lines + 1] = "heir ran\t" .. parts.key(record)
    end
  end
  lines[#lines + 1] = ""
  return table.concat(lines, "\n")
end

return usage
