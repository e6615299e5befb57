-- A hash of all that a project's code can still reach, to tell whether anything but one field depends on a number.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"

local holdings = {}

---@param fn function
---@param record spar.internal.Record
---@param add fun(value: any)
local function open_function(fn, record, add)
  local file, first, last = core.place(fn)
  if not last or file:find "/spar/internal/" then
    return
  end
  -- What a script makes has its numbers in the code that makes it.
  local makes_it = record.by_script and file == record.file and first <= record.line and record.line <= last
  add(not makes_it and tostring((core.code_hashes(fn))))
  for index = 1, math.maxinteger do
    local name, captured = core.upvalue(fn, index)
    if not name then
      return
    end
    add(captured)
  end
end

---@param object table
---@param add fun(value: any)
local function open_table(object, add)
  for key, value in pairs(object) do
    add(key)
    add(value)
  end
  add(not values.is_data(object) and getmetatable(object))
end

---Of the definitions, the modules and the globals, with the code of their functions and all that those close over.
---@param record spar.internal.Record whose number is being saved
---@return integer
function holdings.hash(record)
  local hash, queue, seen = 0, {}, {}
  local function add(value)
    local kind = type(value)
    hash = core.hash(hash, kind == "number" and core.digits(value) or kind == "string" and value or kind)
    hash = value == true and hash + 1 or hash
    if (kind == "function" or values.has_fields(value)) and not (seen[value] or values.record_of(value)) then
      seen[value], queue[#queue + 1] = true, value
    end
  end
  open_table(core.globals, add)
  for _, each in ipairs(definitions.all) do
    add(each.values)
  end
  for _, file in ipairs(modules.files()) do
    add((modules.named(modules.name_of(file)) or modules.main).value)
  end
  for _, value in ipairs(queue) do
    if type(value) == "function" then
      open_function(value, record, add)
    else
      open_table(value, add)
    end
  end
  return hash
end

return holdings
