-- The numbers that a definition's own file gives, each with its half and its double.
local definitions = require "spar.internal.definitions.registry"
local schemas = require "spar.internal.definitions.schemas"
local values = require "spar.internal.values"

local mutants = {}

local DEEPEST = 80 -- levels of tables

---@class spar.internal.Number
---@field path string within the definition
---@field value number
---@field others number[] to try in its place

---A test that cannot load has noticed nothing, so a value is tried only if all that inherit it can take it too.
---@param record spar.internal.Record
---@param path string
---@param value number
---@return boolean
local function takes(record, path, value)
  local spec, problems = values.copy(record.spec), {}
  values.assign(spec, record.schema, path, value)
  record.schema.accept(spec, "", problems)
  for _, heir in ipairs(definitions.all) do
    local inherits = heir.base == record and values.look_up(heir.given, path) == nil and values.look_up(heir.spec, path)
    if inherits and not takes(heir, path, value) then
      return false
    end
  end
  return #problems == 0
end

---@param record spar.internal.Record
---@param path string
---@param value number
---@param kind spar.internal.Type?
---@return number[] within what the field allows
local function others_for(record, path, value, kind)
  local others = {}
  for _, other in ipairs { value / 2, value * 2 } do
    other = kind and kind.whole and math.floor(other) or other
    other = math.max(math.min(other, kind and kind.high or other), kind and kind.low or -math.huge)
    others[#others + 1] = other ~= value and takes(record, path, other) and other or nil
  end
  return others
end

---@param key any
---@return boolean
local function can_be_set(key)
  return math.type(key) == "integer" and key >= 0
    or type(key) == "string" and key:find "^[^.:=%c]*[^.:=%c%d][^.:=%c]*$" ~= nil
end

---@param record spar.internal.Record
---@return spar.internal.Number[]
function mutants.of(record)
  local numbers, within = {}, {}
  local function gather(fields, kind, prefix, depth)
    within[fields] = true
    for key, value in pairs(fields) do
      local path = can_be_set(key) and not schemas.is_art(prefix .. key) and prefix .. key or nil
      local inner = kind and (kind.item or kind.fields and kind.fields[key])
      local is_written = path and (record.is_own and values.look_up(record.given, path) or (record.saved or {})[path])
      if path and is_written and type(value) == "number" then
        local others = others_for(record, path, value, inner)
        numbers[#numbers + 1] = others[1] and { path = path, value = value, others = others } or nil
      elseif path and values.is_data(value) and not within[value] and depth < DEEPEST then
        gather(value, inner, path .. ".", depth + 1)
      end
    end
    within[fields] = nil
  end
  gather(record.spec, record.schema, "", 0)
  return numbers
end

return mutants
