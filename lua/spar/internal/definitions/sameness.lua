-- Tells when a reload may keep a definition as it is. Making one takes far longer than running its file, and what it
-- holds follows from its table, from the definitions that the table names, and from what is laid over it.
local settings = require "spar.internal.definitions.settings"
local tuning = require "spar.internal.definitions.tuning"
local values = require "spar.internal.values"

local sameness = {}

---@param record spar.internal.Record
---@return boolean whether only its file and its base have had a say in it
function sameness.is_as_given(record)
  for _, origin in pairs(record.origins) do
    if origin ~= "given" then
      return false
    end
  end
  return not record.by_script
end

---@param old any
---@param new any
---@param found { seen: table<table, true>, has_code: boolean }
---@return boolean whether they differ in nothing but their functions
local function have_same_shape(old, new, found)
  local record = values.record_of(new)
  if record then
    return old == new and record.is_listed and record.is_as_before or false
  elseif not (values.is_data(old) and values.is_data(new)) or found.seen[new] then
    local are_functions = type(old) == "function" and type(new) == "function"
    found.has_code = found.has_code or are_functions
    return are_functions or old == new and (type(old) ~= "number" or math.type(old) == math.type(new))
  end
  found.seen[new] = true
  local unmatched = 0
  for key, entry in pairs(new) do
    if not have_same_shape(rawget(old, key), entry, found) then
      return false
    end
    unmatched = unmatched - 1
  end
  for _ in pairs(old) do
    unmatched = unmatched + 1
  end
  return unmatched == 0
end

---Call it as a definition is about to be made.
---@param record spar.internal.Record
---@param given table
---@param schema spar.internal.Type?
---@param was_there boolean the files made it before this reload
---@return boolean can_be_kept it has no function, which would have to be the new one
function sameness.note(record, given, schema, was_there)
  local found = { seen = {}, has_code = record.base ~= nil and record.base.has_code }
  record.is_as_before = was_there
    and record.given ~= nil
    and schema == record.own_schema
    and sameness.is_as_given(record)
    and not (tuning.names(record) or settings.may_fit(record))
    and have_same_shape(record.given, given, found)
  record.has_code = found.has_code or not record.is_as_before
  return not record.has_code
end

return sameness
