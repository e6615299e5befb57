-- The types that schemas are built from. Each checks a value and fills in its defaults.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

---@class spar.internal.Problem
---@field path string the field, such as "hit.reach"
---@field message string
---@field misplaced? string an unknown key that is like none beside it
---@field line? integer

---@class spar.internal.Type
---@field accept fun(value: any, path: string, problems: spar.internal.Problem[]): any nil if it is refused
---@field default? any
---@field required? boolean
---@field low? number of a number
---@field high? number
---@field whole? boolean
---@field removable? boolean `false` stands for "none"
---@field fields? table<string, spar.internal.Type> of a record
---@field item? spar.internal.Type of a list or a map
---@field is_map? boolean
---@field is_free? boolean it may hold anything
---@field check? fun(whole: table, path: string): string?, string? an objection to a list or a map, and where
---@field spell_out? fun(value: any): any gives the long form of a value that has a short one
---@field heritage? fun(inherited: table, given: table): table what an heir that gives its own keeps of a base's
---@field think_of? fun(record: spar.internal.Record): function of a machine, a tree or controls
---@field root_of? fun(record: spar.internal.Record): spar.internal.Node? likewise
---@field strict? metatable for a record's contents

---@class spar.internal.RecordOptions
---@field optional? boolean
---@field complete? fun(record: table) fills in the defaults that depend on other fields
---@field check? fun(record: table, path: string): string?, string? an objection, and the path that it concerns

local types = {}

---@param problems spar.internal.Problem[]
---@param path string
---@param format string
local function complain(problems, path, format, ...)
  problems[#problems + 1] = { path = path, message = format:format(...) }
end

---Notes what a check has against a value as a whole.
---@param check? fun(value: table, path: string): string?, string?
---@param value table
---@param path string
---@param problems spar.internal.Problem[]
local function object(check, value, path, problems)
  if check then
    local objection, where = check(value, path)
    problems[#problems + 1] = objection and { path = where or path, message = objection } or nil
  end
end

local function refuse(problems, path, wanted, value)
  complain(problems, path, "%s must be %s, not %s%s", path, wanted, core.describe(value), modules.advice_on(value))
end

---A type whose values stand or fall by one test.
---@param wanted string
---@param test fun(value: any): any
---@param default? any
---@return spar.internal.Type
function types.where(wanted, test, default)
  return {
    default = default,
    removable = default == nil,
    accept = function(value, path, problems)
      if test(value) then
        return value
      end
      refuse(problems, path, wanted, value)
    end,
  }
end

---@param kind spar.internal.Type
---@return spar.internal.Type
function types.required(kind)
  kind.required, kind.removable = true, false
  return kind
end

---@param low number
---@param high number
---@param default? number
---@return spar.internal.Type
function types.number(low, high, default)
  local wanted = ("a number from %.14g to %.14g"):format(low, high)
  local kind = types.where(wanted, function(value)
    return type(value) == "number" and value >= low and value <= high
  end, default)
  kind.low, kind.high = low, high
  return kind
end

---@param low integer
---@param high integer
---@param default? integer
---@return spar.internal.Type
function types.integer(low, high, default)
  local kind = types.where(("a whole number from %d to %d"):format(low, high), function(value)
    return type(value) == "number" and value >= low and value <= high and value % 1 == 0
  end, default)
  kind.low, kind.high, kind.whole = low, high, true
  return kind
end

---@param default boolean
---@return spar.internal.Type
function types.boolean(default)
  return types.where("true or false", function(value)
    return type(value) == "boolean"
  end, default)
end

---True, or else nil.
---@return spar.internal.Type
function types.flag()
  return types.where("true or false", function(value)
    return value == true
  end)
end

---@param default? function
---@return spar.internal.Type
function types.hook(default)
  local hook = types.where("a function", function(value)
    return type(value) == "function"
  end, default)
  hook.removable = true
  return hook
end

---@param kind string
---@return spar.internal.Type
function types.definition(kind)
  return types.where(("a definition made by spar.%s"):format(kind), function(value)
    local record = values.record_of(value)
    return record and record.kind == kind
  end)
end

---One of some words, or else what `other` accepts.
---@param words string[]
---@param default? string
---@param other? spar.internal.Type
---@return spar.internal.Type
function types.choice(words, default, other)
  local known = {}
  for _, word in ipairs(words) do
    known[word] = true
  end
  return {
    default = default,
    removable = default == nil,
    item = other and other.item,
    accept = function(value, path, problems)
      if known[value] then
        return value
      elseif other and type(value) ~= "string" and (type(value) == "table" or not other.item) then
        return other.accept(value, path, problems)
      end
      -- Among so few, a near miss may be near to the wrong one, as "ally" is to "all".
      local is_few = #words == 2 or #words == 3
      local advice = is_few and "use one of: " .. table.concat(words, ", ") or views.suggest(value, known)
      complain(problems, path, "%s cannot be %s; %s", path, core.describe(value), advice)
    end,
  }
end

---Any table at all.
---@return spar.internal.Type
function types.free()
  local free = types.where("a table", function(value)
    return type(value) == "table"
  end, {})
  free.removable, free.is_free = true, true
  return free
end

local function is_list(value, path, problems)
  local count = 0
  for key in pairs(value) do
    count = count + 1
    if math.type(key) ~= "integer" then
      complain(problems, path, "%s is a list, and cannot have a field '%s'", path, tostring(key))
      return false
    elseif key ~= count then
      complain(problems, path, "%s has a gap: entry %d is nil", path, count)
      return false
    end
  end
  return true
end

---@param item spar.internal.Type
---@param default? any[]
---@param fewest? integer
---@param most? integer
---@return spar.internal.Type
function types.list(item, default, fewest, most)
  local kind = { default = default, removable = true, item = item }
  function kind.accept(value, path, problems)
    if not values.is_data(value) then
      return refuse(problems, path, "a list in braces", value)
    elseif not is_list(value, path, problems) then
      return nil
    elseif fewest and (#value < fewest or #value > most) then
      local count = fewest == most and most or ("%d to %d"):format(fewest, most)
      return complain(problems, path, "%s must have %s entries, not %d", path, count, #value)
    end
    local list = {}
    for index, entry in ipairs(value) do
      list[#list + 1] = item.accept(entry, ("%s[%d]"):format(path, index), problems)
    end
    object(kind.check, list, path, problems)
    return list
  end
  return kind
end

---A table from names of the designer's choosing to values of one type.
---@param item spar.internal.Type
---@param most integer
---@return spar.internal.Type
function types.map(item, most)
  local kind = { default = {}, removable = true, item = item, is_map = true }
  function kind.accept(value, path, problems)
    if not values.is_data(value) then
      return refuse(problems, path, "a table", value)
    end
    local entries, count = {}, 0
    for key, entry in pairs(value) do
      count = count + 1
      if type(key) ~= "string" then
        local example = item.fields and "{ ... }" or "1"
        complain(problems, path, "each entry of %s needs a name, as in %s = { name = %s }", path, path, example)
      elseif entry ~= false then
        entries[key] = item.accept(entry, path .. "." .. key, problems)
      end
    end
    if count > most then
      complain(problems, path, "%s has %d entries; the limit is %d", path, count, most)
    end
    object(kind.check, entries, path, problems)
    return entries
  end
  return kind
end

local function join(path, key)
  return path == "" and key or path .. "." .. key
end

local function name_the_fields(fields)
  local names = {}
  for name in pairs(fields) do
    names[#names + 1] = name
  end
  return "write name = value" .. (#names <= 8 and "; the names are " .. table.concat(names, ", ") or "")
end

local function check_keys(value, fields, path, problems)
  for key, entry in pairs(value) do
    if type(key) ~= "string" then
      local where = path == "" and "" or " in " .. path
      local advice = values.is_list(value) and name_the_fields(fields)
        or type(entry) == "number" and "is there a comma where a decimal point should be?"
        or "write name = value"
      complain(problems, ("%s,%s"):format(path, key), "%s%s has no field name; %s", core.describe(entry), where, advice)
    elseif not fields[key] then
      complain(problems, join(path, key), "unknown field '%s'; %s", join(path, key), views.suggest(key, fields))
      problems[#problems].misplaced = not select(2, core.nearest(key, fields)) and key or nil
    end
  end
end

local function accept_field(field, value, path, problems)
  if value == false and field.removable then
    value = nil
  end
  if value ~= nil then
    value = field.accept(value, path, problems)
  elseif field.required then
    complain(problems, path, "%s is missing", path)
  end
  if value == nil and field.default ~= nil then
    local default = field.default
    return type(default) == "table" and field.accept(values.copy(default), path, problems) or default
  end
  return value
end

---A table with named fields.
---@param label string what to call it when an unknown field is read
---@param fields table<string, spar.internal.Type>
---@param options? spar.internal.RecordOptions
---@return spar.internal.Type
function types.record(label, fields, options)
  options = options or {}
  local names = {}
  for name in pairs(fields) do
    names[#names + 1] = name
  end
  local function accept(value, path, problems)
    if type(value) ~= "table" or values.record_of(value) then
      return refuse(problems, path, "a table", value)
    end
    local before = #problems
    check_keys(value, fields, path, problems)
    local record = {}
    for index = 1, #names do
      local name = names[index]
      local field, given = fields[name], value[name]
      if given ~= nil or field.default ~= nil or field.required then
        record[name] = accept_field(field, given, join(path, name), problems)
      end
    end
    if options.complete then
      options.complete(record)
    end
    if #problems == before then
      object(options.check, record, path, problems)
    end
    return record
  end
  return {
    accept = accept,
    default = not options.optional and {} or nil,
    removable = true,
    fields = fields,
    strict = views.strict(label, fields),
  }
end

---The dotted path of a field of this name anywhere within a record, the shallowest first.
---@param record spar.internal.Type
---@param name string
---@return string?
function types.find_field(record, name)
  if record.fields[name] then
    return name
  end
  for key, field in pairs(record.fields) do
    local found = field.fields and types.find_field(field, name)
    if found then
      return key .. "." .. found
    end
  end
end

return types
