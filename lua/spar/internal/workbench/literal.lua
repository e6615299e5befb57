-- Writes values as Lua.
local core = require "spar.internal.core"

local literal = {}

local KEYWORDS = " and break do else elseif end false for function goto if in local nil not or repeat return then "
  .. "true until while "

---@param text any
---@return boolean
function literal.is_name(text)
  return type(text) == "string" and text:find "^[%a_][%w_]*$" ~= nil and not KEYWORDS:find(" " .. text .. " ", 1, true)
end

---@param value any
---@return boolean
local function has_fields(value)
  local meta = type(value) == "table" and core.metatable(value)
  return meta == nil or meta and not rawget(meta, "record") and not rawget(meta, "__tostring")
end

---On one line.
---@param value any
---@param other fun(value: any): string? for what has no literal; an entry that it gives nil for is left out
---@param depth integer how many tables deep to go
---@return string?
function literal.of(value, other, depth)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif type(value) == "number" then
    local beyond = value > 0 and "math.huge" or value < 0 and "-math.huge" or "0 / 0"
    return math.abs(value) < math.huge and core.digits(value) or beyond
  elseif value == nil or type(value) == "boolean" then
    return tostring(value)
  elseif not has_fields(value) or depth == 0 then
    return other(value)
  end
  local parts, next_place = {}, 1
  for key, entry in pairs(value) do
    local name, written = literal.of(key, other, 0), literal.of(entry, other, depth - 1)
    if written and key == next_place then
      parts[#parts + 1], next_place = written, next_place + 1
    elseif written and name then
      parts[#parts + 1] = (literal.is_name(key) and key or "[" .. name .. "]") .. " = " .. written
    end
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param key string|number|boolean
---@return string such as `.name` or `[2]`
function literal.index(key)
  return literal.is_name(key) and "." .. key or "[" .. literal.of(key, error, 0) .. "]"
end

return literal
