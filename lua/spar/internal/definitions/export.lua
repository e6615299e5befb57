-- The definitions as the JSON of `spar export`. docs/reference/formats/export.md describes it, and games rely on that.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local reply = require "spar.internal.reply"
local values = require "spar.internal.values"

local KINDS = { "robot", "action", "brain", "overlay", "pathogen" }
local DEPTH = 32

local export = {}

---A definition's name, with its module before it if another of its kind has that name too.
---@param record spar.internal.Record
---@return string
local function id_of(record)
  local is_shared = #definitions.namesakes[record.kind .. " " .. record.name] > 1
  return is_shared and record.module .. ":" .. record.name or record.name
end

export.id_of = id_of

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

local add

---@param fields table
---@param kind spar.internal.Type?
---@param above table[] the tables that hold it, itself first
local function add_fields(fields, kind, above)
  for key, value in pairs(fields) do
    if (type(key) == "string" or type(key) == "number") and type(value) ~= "function" then
      add(key, value, kind and (kind.item or kind.fields and kind.fields[key]), above)
    end
  end
end

---@param value table
---@param above table[]
---@return boolean
local function is_endless(value, above)
  for _, outer in ipairs(above) do
    if outer == value then
      return true
    end
  end
  return #above >= DEPTH
end

---@param key string|number? nil within a list
---@param value any
---@param kind spar.internal.Type?
---@param above table[]
function add(key, value, kind, above)
  local record = values.record_of(value)
  if not values.is_data(value) or is_endless(value, above) then
    return core.put(key, record and id_of(record) or value)
  end
  above = { value, table.unpack(above) }
  core.open(key, is_list(value, kind))
  if is_list(value, kind) then
    for _, item in ipairs(value) do
      add(nil, item, kind and kind.item, above)
    end
  else
    add_fields(value, kind, above)
  end
  core.close()
end

---Adds the paths of the fields that are functions, which the export leaves out.
---@param fields table
---@param kind spar.internal.Type
---@param prefix string
---@param into string[]
---@return string[]
local function hooks_of(fields, kind, prefix, into)
  for key, value in pairs(fields) do
    local inner = kind.item or kind.fields[key]
    if type(value) == "function" then
      into[#into + 1] = prefix .. key
    elseif values.is_data(value) and inner and (inner.item or inner.fields) then
      hooks_of(value, inner, prefix .. key .. ".", into)
    end
  end
  return into
end

---@param record spar.internal.Record
---@param full_health number? of a robot
local function add_record(record, full_health)
  core.open(nil)
  core.put("id", id_of(record))
  core.put("module", record.module)
  add_fields(record.values, record.schema, {})
  add_fields({ full_health = full_health }, nil, {})
  reply.add("hooks", hooks_of(record.spec, record.schema, "", { record.schema.think_of and "think" }))
  core.close()
end

---Tells of whatever in a definition's `data` the export cannot hold.
---@param record spar.internal.Record
---@param path string
---@param value any
---@param above table[]
local function note_losses(record, path, value, above)
  local is_table = values.is_data(value)
  if is_table and not is_endless(value, above) then
    for key, entry in pairs(value) do
      note_losses(record, ("%s.%s"):format(path, key), entry, { value, table.unpack(above) })
    end
  elseif is_table or type(value) == "function" or type(value) == "number" and value - value ~= 0 then
    local what = is_table and "a table without end" or core.describe(value)
    core.note(("%s:%d: note: %s: JSON cannot hold %s"):format(record.file, record.line, path, what))
  end
end

---Puts the whole export into the reply.
---@param full_health_of fun(robot: spar.Robot): number
---@return integer count of the definitions in it
function export.document(full_health_of)
  local count = 0
  core.put("format", "spar-export")
  core.put("version", 1)
  for _, kind in ipairs(KINDS) do
    local by_id = {}
    for _, record in ipairs(definitions.all) do
      if record.kind == kind then
        by_id[id_of(record)] = record
      end
    end
    core.open(kind .. "s", true)
    for _, record in pairs(by_id) do
      add_record(record, kind == "robot" and full_health_of(record.definition) or nil)
      note_losses(record, record.name .. ".data", record.values.data, { record.values })
      count = count + 1
    end
    core.close()
  end
  return count
end

---Puts every definition of any kind into the reply, to be compared with others.
function export.add_everything()
  for _, record in ipairs(definitions.all) do
    add_record(record)
  end
end

return export
