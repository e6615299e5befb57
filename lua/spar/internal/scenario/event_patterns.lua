-- A pattern is a table of an event's fields. One that nothing could ever match is refused, since a test that waits for
-- no such event would pass whatever happened.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local event_names = require "spar.internal.scenario.event_names"
local parts = require "spar.internal.brains.parts"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local event_patterns = {}

local TOLERANCE = 1e-9 -- between two numbers that count as the same

-- Beyond `kind`, `tick` and `agent`. A decision and a script's own event may have any.
local FIELDS = {
  spawn = "x y",
  action = "action target",
  cancel = "action target reason",
  danger = "source action time_left",
  hit = "source target action damage force",
  block = "source action damage",
  parry = "source action",
  dodge = "source action",
  stagger = "source action stun",
  death = "source action",
  infection = "target source pathogen x y",
  state = "from to",
  heal = "amount source",
  damage = "amount source",
  become = "from to",
  overlay = "overlay added",
  remove = "",
  hazard_start = "source action id x y facing hazard",
  hazard_end = "source action id x y facing reason",
  shot_start = "source target action id x y facing",
  shot_end = "source target action id x y facing reason",
  action_phase = "action target phase",
  attack_contact = "source action damage outcome warning",
}
local AGENTS = { agent = true, target = true, source = true }
local NAMES = { action = true, overlay = true, pathogen = true }
local WORDS = {
  reason = "finished cancelled replaced arrived staggered died removed hit wall",
  outcome = "hit block parry",
  phase = "startup climax recovery idle",
}

---@param words string
---@return table<string, true>
local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---@param value any
---@param kind string
---@return boolean
local function is_definition(value, kind)
  local record = values.record_of(value)
  return record ~= nil and record.kind == kind
end

---@param kind string one of spar's own
---@param field any
---@param value any
local function check_field(kind, field, value)
  local known = set_of("kind tick agent " .. FIELDS[kind])
  if not known[field] then
    core.fail(("a %s event has no field '%s'; %s"):format(kind, tostring(field), views.suggest(field, known)))
  elseif
    AGENTS[field]
    and getmetatable(value) ~= "agent"
    and not (type(value) == "string" or is_definition(value, "robot"))
  then
    core.fail(
      ("the pattern's %s must be an agent, a robot or a robot's name, not %s"):format(field, core.describe(value))
    )
  elseif NAMES[field] and type(value) ~= "string" and not is_definition(value, field) then
    core.fail(("the pattern's %s must be a name or a definition, not %s"):format(field, core.describe(value)))
  elseif WORDS[field] and not set_of(WORDS[field])[value] then
    core.fail(("no %s is '%s'; %s"):format(field, tostring(value), views.suggest(value, set_of(WORDS[field]))))
  end
end

---@param pattern any
---@return table copy
function event_patterns.checked(pattern)
  if not values.is_data(pattern) or pattern[1] ~= nil then
    core.fail('a pattern is a table of an event\'s fields, such as { kind = "hit" }, not ' .. core.describe(pattern))
  end
  for field, value in pairs(FIELDS[pattern.kind] and pattern or {}) do
    check_field(pattern.kind, field, value)
  end
  return values.copy(pattern)
end

---@param kind string of definition, or "state"
---@return table<string, true>
local function names_of(kind)
  local known = {}
  for _, record in ipairs(definitions.all) do
    known[record.name] = record.kind == kind or known[record.name]
    for _, part in ipairs(kind == "state" and parts.of(record) or {}) do
      if part.node.name then
        known[part.node.name] = true
      end
    end
  end
  return known
end

---@param name any
---@param kind string of definition, or "state"
---@return string? doubt
local function slip_in(name, kind)
  if type(name) ~= "string" then
    return nil
  end
  local known = names_of(kind)
  local nearest, is_close = core.nearest(name, known)
  local is_slip = nearest and is_close and nearest:gsub("%d", "") ~= name:gsub("%d", "")
  local meant = is_slip and (kind ~= "state" and nearest or event_names.state_meant_by(name, known))
  return meant and ("no %s is named '%s'; did you mean '%s'?"):format(kind, name, meant) or nil
end

---Actions may be defined while the fight runs, so this is asked once it is too late for that. Names that differ by a
---number, as "cut3" and "cut4" do, are taken to be meant.
---@param pattern table
---@return string? doubt
function event_patterns.find_slip(pattern)
  for field in pairs(FIELDS[pattern.kind] and AGENTS or {}) do
    if type(pattern[field]) == "string" and not definitions.namesakes["robot " .. pattern[field]] then
      return ("the pattern's %s is '%s', but this fight has no robot of that name"):format(field, pattern[field])
    end
  end
  for field in pairs((FIELDS[pattern.kind] or pattern.kind == nil) and NAMES or {}) do
    local slip = slip_in(pattern[field], field)
    if slip then
      return slip
    end
  end
  local changed = pattern.kind == "state" and "state" or pattern.kind == "become" and "robot"
  return changed and (slip_in(pattern.from, changed) or slip_in(pattern.to, changed)) or nil
end

---A definition stands for its name, and a robot or its name for any of its agents.
---@param wanted any
---@param actual any
---@return boolean
local function fits(wanted, actual)
  local record = values.record_of(wanted)
  if record and actual ~= wanted then
    return actual == record.name or getmetatable(actual) == "agent" and actual.robot == wanted
  elseif type(wanted) == "string" and getmetatable(actual) == "agent" then
    return actual.robot.name == wanted
  elseif type(wanted) == "number" and type(actual) == "number" then
    return actual == wanted or math.abs(actual - wanted) <= TOLERANCE
  end
  return values.equal(wanted, actual)
end

---Decisions exist only while somebody asks for them, so only a pattern that names that kind gets them.
---@param pattern table
---@param event spar.Event
---@return boolean
function event_patterns.match(pattern, event)
  if event.kind ~= (pattern.kind or event.kind ~= "decision" and event.kind) then
    return false
  end
  for field, wanted in pairs(pattern) do
    if not fits(wanted, event[field]) then
      return false
    end
  end
  return true
end

return event_patterns
