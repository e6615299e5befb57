-- Any value in a few words, found without running any of a script's code.
local core = require "spar.internal.core"
local literal = require "spar.internal.workbench.literal"
local values = require "spar.internal.values"

local preview = {}

local BYTES_SHOWN = 120 -- of a string
local ENTRIES_SHOWN = 6 -- of a table

---Whether it has entries of its own to show.
---@param value any
---@return boolean
function preview.opens(value)
  return type(value) == "table" and not values.record_of(value)
end

---In the order of `pairs`, whatever `__pairs` it has.
---@param fields table
---@return function, table
function preview.entries(fields)
  local meta = core.metatable(fields)
  if meta and rawget(meta, "__pairs") then
    return next, fields
  end
  return pairs(fields)
end

---@param key any
---@return string
function preview.key(key)
  return literal.is_name(key) and key or ("[%s]"):format(preview.of(key, 0))
end

---@param value any
---@param depth? integer how many tables deep to go; 1 by default
---@return string
function preview.of(value, depth)
  local kind = type(value)
  if kind == "number" then
    return (math.type(value) == "integer" and "%d" or "%.6g"):format(value)
  elseif kind == "string" then
    return literal.of(value:sub(1, BYTES_SHOWN), tostring, 0) .. (#value > BYTES_SHOWN and "…" or "")
  elseif kind == "function" or kind == "thread" then
    return kind == "thread" and "a coroutine" or "a function"
  elseif not preview.opens(value) then
    return tostring(value)
  elseif depth == 0 then
    return "{…}"
  end
  local parts = {}
  for key, entry in preview.entries(value) do
    if #parts == ENTRIES_SHOWN then
      parts[#parts + 1] = "…"
      break
    end
    parts[#parts + 1] = (key == #parts + 1 and "" or preview.key(key) .. " = ") .. preview.of(entry, (depth or 1) - 1)
  end
  return parts[1] and ("{ %s }"):format(table.concat(parts, ", ")) or "{}"
end

return preview
