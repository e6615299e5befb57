-- Copying, merging and comparing the tables that definitions are written as.
local core = require "spar.internal.core"

local values = {}

local DEPTH = 1000

---What is known about a definition, or nil for any other value.
---@param value any
---@return spar.internal.Record?
function values.record_of(value)
  local meta = type(value) == "table" and core.metatable(value)
  return meta and rawget(meta, "__view") and meta.record or nil
end

---Whether this is a table of data: neither a definition nor an object with a metatable of its own.
---@param value any
---@return boolean
function values.is_data(value)
  if type(value) ~= "table" then
    return false
  end
  local meta = core.metatable(value)
  return meta == nil or rawget(meta, "__is_data") or (rawget(meta, "__view") == true and meta.record == nil)
end

---Whether this is a table of data, or an object of a script's own class.
---@param value any
---@return boolean
function values.has_fields(value)
  return type(value) == "table" and (values.is_data(value) or type(getmetatable(value)) == "table")
end

---Whether its keys are 1 to N and no others. An empty table is a list.
---@param value table
---@return boolean
function values.is_list(value)
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then
      return false
    end
  end
  return true
end

---@generic T
---@param value T
---@param copies? table<table, table>
---@param depth? integer
---@return T
function values.copy(value, copies, depth)
  if not values.is_data(value) then
    return value
  end
  copies, depth = copies or {}, depth or 0
  if depth > DEPTH then
    core.fail(("these tables are nested too deeply; the limit is %d levels"):format(DEPTH))
  end
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in pairs(value) do
      copy[key] = type(item) == "table" and values.copy(item, copies, depth + 1) or item
    end
  end
  return copies[value]
end

---Lays `new` over `old`, which it changes: tables merge, lists are replaced, and false removes a table.
---@param old table
---@param new table
---@param merged? table<table, true> guards against data that contains itself
---@return table old
function values.merge(old, new, merged)
  merged = merged or {}
  merged[new] = true
  for key, value in pairs(new) do
    local inherited = old[key]
    local both_tables = values.is_data(value) and values.is_data(inherited)
    if both_tables and value[1] == nil and inherited[1] == nil and not merged[value] then
      values.merge(inherited, value, merged)
    elseif value == false and type(inherited) == "table" then
      old[key] = nil
    else
      old[key] = value
    end
  end
  merged[new] = nil
  return old
end

---@param word string a piece of a dotted path
---@return string|integer
function values.key_from(word)
  return word:find "^%d+$" and tonumber(word) or word
end

---@param path string as a message shows it, such as "keys[2].at"
---@return string as --set takes it, such as "keys.2.at"
function values.dotted(path)
  return (path:gsub("%[(%d+)%]", ".%1"))
end

---@param node any
---@param path string
---@return any
function values.look_up(node, path)
  for word in path:gmatch "[^.]+" do
    node = values.is_data(node) and node[values.key_from(word)] or nil
  end
  return node
end

---Writes a value at a dotted path. The tables on the way are made from their defaults, or else are copied, since one
---table may stand in several places.
---@param node table
---@param schema spar.internal.Type?
---@param path string
---@param value any
function values.assign(node, schema, path, value)
  ---@type any
  local kind = schema
  for word in path:gmatch "([^.]+)%." do
    local key = values.key_from(word)
    kind = kind and (kind.item or kind.fields and kind.fields[key])
    local old = values.is_data(node[key]) and node[key] or values.copy(kind and kind.default)
    node[key] = {}
    for field, item in pairs(values.is_data(old) and old or {}) do
      node[key][field] = item
    end
    node = node[key]
  end
  node[values.key_from(path:match "[^.]+$")] = value
end

-- Running `function() ... end` twice gives two closures, which are equal for our purpose.
local function same_function(a, b)
  local code = core.code_hashes(a)
  if code == nil or code ~= core.code_hashes(b) then
    return false
  end
  for index = 1, math.maxinteger do
    local name, first = core.upvalue(a, index)
    local _, second = core.upvalue(b, index)
    if name == nil or not rawequal(first, second) then
      return name == nil
    end
  end
end

---@param a any
---@param b any
---@param seen? table<table, table>
---@return boolean
function values.equal(a, b, seen)
  if rawequal(a, b) or (seen and seen[a] ~= nil and rawequal(seen[a], b)) then
    return true
  elseif type(a) == "function" and type(b) == "function" then
    return same_function(a, b)
  elseif not (values.is_data(a) and values.is_data(b)) then
    return false
  end
  seen = seen or {}
  seen[a] = b
  for key, item in pairs(a) do
    if not values.equal(item, b[key], seen) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

return values
