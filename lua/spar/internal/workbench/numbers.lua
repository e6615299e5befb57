-- The numbers that get a slider, and where each comes from.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local move_set = require "spar.internal.definitions.move_set"
local stage = require "spar.internal.scenario.stage"
local tuning = require "spar.internal.definitions.tuning"
local tweaks = require "spar.internal.definitions.tweaks"
local values = require "spar.internal.values"

local numbers = {}

local DEPTH = 4 -- levels of tables that no schema describes
local FOUND_MOST = 300 -- numbers, after which a search adds no further definition
-- These come first, in this order. A list of layers is a choice and no amount.
local LEADING = { "personality", "body", "weight", "aggressiveness", "defensiveness", "cunning", "quirks", "range" }
table.move({ "considerations", "startup", "climax", "recovery", "cooldown", "hit" }, 1, 6, #LEADING + 1, LEADING)
local LEFT_OUT = { layers = true, color = true, look = true, underlay = true }

---@param record spar.internal.Record
---@param path string
---@param base spar.internal.Record? that it is inherited from
---@return string? nil if it is a plain number in the definition's own table, in the project
local function origin_of(record, path, base)
  local kind, line = core.find_field(record.file, record.line, record.name, path)
  local is_shipped = core.is_shipped(record.file)
  local given = values.look_up(record.given, path)
  if record.origins[path] == "--set" then
    return "from --set"
  elseif record.saved and record.saved[path] then
    return "saved in " .. tuning.PATH
  elseif core.is_exported(record.file) then
    return ("exported from Blender to %s; saving puts it in tuning.lua"):format(core.relative(record.file))
  elseif kind == "computed" and not is_shipped and type(given) == "number" and core.has_literal(record.file, given) then
    return ("saving writes it in %s, or in tuning.lua if it is computed or shared"):format(core.relative(record.file))
  elseif kind == "computed" or is_shipped then
    local place = ("%s at %s:%d"):format(is_shipped and "shipped" or "computed", core.relative(record.file), line)
    return place .. "; saving puts it in tuning.lua"
  elseif kind == "absent" and base then
    local _, where = core.find_field(base.file, base.line, base.name, path)
    return ("inherited from %s at %s:%d; saving gives %s its own"):format(base.name, base.file, where, record.name)
  end
  return kind == "absent" and "the default; saving adds it to " .. record.name or nil
end

---A brain's numbers go by their state, node or button, a consideration's by its name, and a curve's by their point.
---@param record spar.internal.Record
---@param path string
---@return string?
local function label_of(record, path)
  local state, place, timer = path:match "^(.*states%.[^.]+)%.transitions%.(%d+)%.(%a+)$"
  if state then
    local to = values.look_up(record.values, state).transitions[tonumber(place)].to
    return ("%s → %s, %s"):format(state:match "[^.]*$", to, timer)
  elseif path:find "^states%." then
    return (path:match("[^.]+%.[^.]+$"):gsub("%.", ", "))
  elseif path:find "^buttons%." then
    local button, number = path:match "^(buttons%.%d+)%.(.*)"
    return ("%s: %s"):format(values.look_up(record.values, button).name, number)
  elseif path:find "^root%." then
    local owner, number = path:gsub("%.(weights%.%d+)$", "\t%1"):gsub("%.(%a+)$", "\t%1"):match "^([^\t]*)\t(.*)"
    local node = values.look_up(record.values, owner)
    local place_in_tree = owner:gsub("%D+", "."):gsub("^%.", ""):gsub("%.$", "")
    return ("%s %s, %s"):format(node.name or node.kind or "goal", place_in_tree, number)
  end
  local index, field = path:match "^considerations%.(%d+)%.(.*)"
  if index then
    local rule = record.values.considerations[tonumber(index)]
    local name = rule.name or type(rule.input) == "string" and rule.input or "factor " .. index
    return ("%s: %s"):format(name, (field:gsub("^curve%.(%d+)%.1$", "x%1"):gsub("^curve%.(%d+)%.2$", "y%1")))
  end
end

---@param node table
---@return (string|integer)[]
local function keys_in_order(node)
  local keys, taken = {}, {}
  for _, key in ipairs(LEADING) do
    keys[#keys + 1], taken[key] = node[key] ~= nil and key or nil, true
  end
  for key in pairs(node) do
    local is_plain = math.type(key) == "integer" or type(key) == "string" and key:find "^[%a_][%w_ -]*$"
    keys[#keys + 1] = is_plain and not taken[key] and key or nil
  end
  return keys
end

---@param record spar.internal.Record
---@param path string
---@param words string? in lower case
---@return boolean
local function is_sought(record, path, words)
  if not words then
    return true
  end
  local about = ("%s %s %s %s"):format(record.kind, record.name, path, label_of(record, path) or ""):lower()
  for word in words:gmatch "%S+" do
    if not about:find(word, 1, true) then
      return false
    end
  end
  return true
end

---@alias spar.internal.NumberVisitor fun(path: string, value: number, kind: spar.internal.Type?)

---@param node table
---@param kind spar.internal.Type?
---@param prefix string
---@param depth integer
---@param visit spar.internal.NumberVisitor
local function walk(node, kind, prefix, depth, visit)
  for _, key in ipairs(keys_in_order(node)) do
    local value, path = node[key], prefix .. key
    local inner = kind and (kind.item or kind.fields and kind.fields[key])
    local is_bounded = inner and (inner.fields or inner.item)
    local is_derived = kind and kind.fields and not inner
    if type(value) == "number" and math.abs(value) < math.huge and not is_derived then
      visit(path, value, inner)
    elseif values.is_data(value) and not LEFT_OUT[path] and (is_bounded or depth < DEPTH) then
      walk(value, inner, path .. ".", is_bounded and 0 or depth + 1, visit)
    end
  end
end

---In the order of the Tune panel.
---@param record spar.internal.Record
---@param visit spar.internal.NumberVisitor
function numbers.each(record, visit)
  walk(record.values, record.schema, "", 0, visit)
end

---@param record spar.internal.Record
---@param path string
---@param value number
---@param kind spar.internal.Type?
---@return spar.ui.Number
local function slider_of(record, path, value, kind)
  local giver, is_saved = select(2, tuning.written(record, path)), record.saved and record.saved[path] ~= nil
  local base = giver ~= record and not is_saved and giver or nil
  return {
    base = base and { name = base.name, key = tweaks.key(base, path) },
    path = path,
    label = label_of(record, path),
    value = value,
    low = kind and kind.low,
    high = kind and kind.high,
    whole = kind and kind.whole,
    key = tweaks.key(record, path),
    changed = tweaks.of(record)[path] ~= nil,
    saved = is_saved,
    origin = origin_of(record, path, base),
  }
end

---@param record spar.internal.Record
---@param fields table
---@param words string? of a search
---@return spar.ui.NumberGroup
local function group_of(record, fields, words)
  local group = { name = record.name, kind = record.kind, file = record.file, line = record.line, numbers = {} }
  walk(fields, record.schema, "", 0, function(path, value, kind)
    group.numbers[#group.numbers + 1] = is_sought(record, path, words) and slider_of(record, path, value, kind) or nil
  end)
  return group
end

---Those of the scenario's params that are words, or true or false, can be chosen.
---@param words string?
---@return spar.ui.NumberGroup?
local function params_group(words)
  local scenario = stage.record
  local group = group_of(scenario, { params = scenario.values.params }, words)
  group.choices = {}
  for name, value in pairs(scenario.values.params) do
    local options = scenario.values.choices and scenario.values.choices[name]
    local is_choice = type(name) == "string" and (type(value) == "string" or type(value) == "boolean")
    if is_choice and is_sought(scenario, "params." .. name, words) then
      table.insert(group.choices, { name = name, value = value, options = options })
    end
  end
  return (group.numbers[1] or group.choices[1]) and group or nil
end

---Adds a brain that has numbers, and then each that it holds.
---@param fields table a brain, or a part of one
---@param into table[]
---@param seen table<spar.internal.Record, true>
local function add_brains(fields, into, seen)
  local record = values.record_of(fields)
  if record and (record.kind ~= "brain" or seen[record]) then
    return
  elseif record then
    seen[record], fields = true, record.values
    into[#into + 1] = (next(fields.data) or record.schema.think_of) and record.definition or nil
  end
  for key, value in pairs(fields) do
    if type(value) == "table" and key ~= "data" and key ~= "goal" then
      add_brains(value, into, seen)
    end
  end
end

---@param robot spar.Robot?
---@return table[] # it, each of its actions, and its brains
local function parts_of(robot)
  local parts = robot and { robot, table.unpack(move_set.of(robot)) } or {} ---@type table[]
  add_brains(robot and robot.brain or {}, parts, {})
  return parts
end

---The robot, each of its actions, its brains, the pathogens, the scenario's params, and the overlays.
---@param robot spar.Robot?
---@return spar.ui.NumberGroup[]
function numbers.groups(robot)
  local groups = {}
  for _, definition in ipairs(parts_of(robot)) do
    local record = values.record_of(definition) --[[@as spar.internal.Record]]
    groups[#groups + 1] = group_of(record, record.values)
  end
  for _, record in ipairs(definitions.all) do
    groups[#groups + 1] = record.kind == "pathogen" and group_of(record, record.values) or nil
  end
  groups[#groups + 1] = params_group()
  for _, record in ipairs(definitions.all) do
    groups[#groups + 1] = record.kind == "overlay" and group_of(record, record.values) or nil
  end
  return groups
end

---Of every definition that the fight has loaded, with this robot's own first.
---@param robot spar.Robot?
---@param words string in lower case
---@return spar.ui.NumberGroup[]
function numbers.search(robot, words)
  local groups, is_listed, found = {}, { [stage.record] = true }, 0
  local function add(record)
    local is_tunable = record.kind ~= "scenario" and record.kind ~= "test"
    if is_tunable and not is_listed[record] and found < FOUND_MOST then
      local group = group_of(record, record.values, words)
      groups[#groups + 1], is_listed[record] = group.numbers[1] and group, true
      found = found + #group.numbers
    end
  end
  for _, definition in ipairs(parts_of(robot)) do
    add(values.record_of(definition))
  end
  groups[#groups + 1] = params_group(words)
  for _, record in ipairs(definitions.all) do
    add(record)
  end
  return groups
end

return numbers
