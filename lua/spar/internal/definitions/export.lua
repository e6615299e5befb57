-- The definitions as the JSON of `spar export`. docs/reference/formats/export.md describes it, and games rely on that.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local schemas = require "spar.internal.definitions.schemas"
local values = require "spar.internal.values"

local KINDS = { "robot", "action", "brain", "overlay", "pathogen" }
local DEPTH = 32
local LINE_WIDTH = 100

local export = {}

---A definition's name, with its module before it if another of its kind has that name too.
---@param record spar.internal.Record
---@return string
local function id_of(record)
  for _, other in ipairs(definitions.all) do
    if other ~= record and other.kind == record.kind and other.name == record.name then
      return record.module .. ":" .. record.name
    end
  end
  return record.name
end

---On one line if it is short, and otherwise a part to a line.
---@param open string
---@param parts string[]
---@param close string
---@return string
local function enclose(open, parts, close)
  local line = table.concat(parts, ", ")
  if #line <= LINE_WIDTH and not line:find "\n" then
    return open .. line .. close
  end
  return open .. "\n  " .. table.concat(parts, ",\n"):gsub("\n", "\n  ") .. "\n" .. close
end

---An empty table is a list only where its schema says so.
---@param value table
---@param kind spar.internal.Type?
---@return boolean
local function is_list(value, kind)
  if next(value) == nil then
    return kind ~= nil and kind.item ~= nil and not kind.is_map
  end
  return values.is_list(value)
end

local encode

---@param fields table
---@param kind spar.internal.Type?
---@param above table[] the tables that hold it, itself last
---@return string[]
local function members(fields, kind, above)
  local parts = {}
  for key, value in pairs(fields) do
    if (type(key) == "string" or type(key) == "number") and type(value) ~= "function" then
      local inner = kind and (kind.item or kind.fields and kind.fields[key])
      parts[#parts + 1] = core.json(tostring(key)) .. ": " .. encode(value, inner, above)
    end
  end
  return parts
end

---@param value table
---@param kind spar.internal.Type?
---@param above table[]
---@return string
local function encode_table(value, kind, above)
  for depth, outer in ipairs(above) do
    if outer == value or depth == DEPTH then
      return "null"
    end
  end
  above = { value, table.unpack(above) }
  if not is_list(value, kind) then
    return enclose("{", members(value, kind, above), "}")
  end
  local items = {}
  for index, item in ipairs(value) do
    items[index] = encode(item, kind and kind.item, above)
  end
  return enclose("[", items, "]")
end

---@param value any
---@param kind spar.internal.Type?
---@param above table[]
---@return string
function encode(value, kind, above)
  local record = values.record_of(value)
  if type(value) == "boolean" then
    return tostring(value)
  elseif type(value) == "string" or (type(value) == "number" and math.abs(value) < math.huge) then
    return core.json(value)
  elseif record then
    return core.json(id_of(record))
  end
  return values.is_data(value) and encode_table(value, kind, above) or "null"
end

---@param record spar.internal.Record
---@return string
local function encode_record(record)
  local hooks = {}
  for field, value in pairs(record.spec) do
    hooks[#hooks + 1] = type(value) == "function" and core.json(field) or nil
  end
  for index, consideration in ipairs(record.values.considerations or {}) do
    local path = ("considerations.%d.input"):format(index)
    hooks[#hooks + 1] = type(consideration.input) == "function" and core.json(path) or nil
  end
  local parts = members(record.values, schemas[record.kind], {})
  table.insert(parts, 1, '"id": ' .. core.json(id_of(record)))
  table.insert(parts, 2, '"module": ' .. core.json(record.module))
  parts[#parts + 1] = '"hooks": ' .. enclose("[", hooks, "]")
  return enclose("{", parts, "}")
end

---@return string json
---@return integer count
function export.document()
  local parts, count = { '"format": "spar-export"', '"version": 1' }, 0
  for _, kind in ipairs(KINDS) do
    local by_id, entries = {}, {}
    for _, record in ipairs(definitions.all) do
      if record.kind == kind then
        by_id[id_of(record)] = record
      end
    end
    for _, record in pairs(by_id) do
      entries[#entries + 1] = encode_record(record)
    end
    parts[#parts + 1] = ('"%ss": %s'):format(kind, enclose("[", entries, "]"))
    count = count + #entries
  end
  return enclose("{", parts, "}") .. "\n", count
end

return export
