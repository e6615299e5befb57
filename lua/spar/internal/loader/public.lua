-- Gives designers functions that refuse more arguments than they take. spar's own files call the bare ones.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local public = {
  ---@type table<function, true>
  wrappers = {},
}

-- A function keeps its wrapper through a reload, so what holds the wrapper need not change.
---@type table<string, function>
local by_label = {}

---@param fn function
---@param label string its name in errors
---@param most? integer the number of its parameters, if left out
---@return function
function public.checked(fn, label, most)
  most = most or core.arity(fn)
  if not most then
    return fn
  end
  local wrapper = by_label[label] or core.checked(fn, label, most)
  core.set_upvalue(wrapper, 1, fn)
  core.set_upvalue(wrapper, 3, most)
  by_label[label], public.wrappers[wrapper] = wrapper, true
  return wrapper
end

---@param functions table<string, function>
---@param owner string
---@return table<string, function> functions the same table
function public.check_all(functions, owner)
  for name, fn in pairs(functions) do
    functions[name] = public.checked(fn, owner .. "." .. name)
  end
  return functions
end

---@param value table
---@param wrappers table<function, function>
---@return table
local function window_on(value, wrappers)
  local function read(_, key)
    local field = value[key]
    return wrappers[field] or field
  end
  local function visit()
    local shown = {}
    for key in pairs(value) do
      shown[key] = read(nil, key)
    end
    return pairs(shown)
  end
  return setmetatable({}, { __index = read, __newindex = value, __pairs = visit })
end

---What a designer gets for a module of spar's: the same fields, to read and to write.
---@param value any what the module returned
---@param name string
---@return any
function public.face_of(value, name)
  if type(value) == "function" then
    return public.checked(value, name)
  elseif type(value) ~= "table" or values.record_of(value) then
    return value
  end
  local wrappers = {}
  for key, field in pairs(value) do
    if type(field) == "function" then
      wrappers[field] = public.checked(field, ("%s.%s"):format(name, key))
    end
  end
  return next(wrappers) and window_on(value, wrappers) or value
end

return public
