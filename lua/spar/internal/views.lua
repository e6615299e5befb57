-- Read-only tables, and tables that refuse a name they do not know.
local core = require "spar.internal.core"

local views = {}

local NAMES_LISTED = 40

---The end of a message about an unknown name.
---@param name any
---@param known table<string, any>
---@return string
function views.suggest(name, known)
  local nearest, close = core.nearest(type(name) == "string" and name or "", known)
  if close then
    return ("did you mean '%s'?"):format(nearest)
  end
  local names = {}
  for key in pairs(known) do
    names[#names + 1] = key
  end
  if #names > NAMES_LISTED then
    return "nothing has a name like it"
  end
  return #names > 0 and "use one of: " .. table.concat(names, ", ") or "there are none"
end

---A metatable under which the known names may be nil, and reading any other is an error.
---@param label string
---@param known table<string, any>
---@return metatable
function views.strict(label, known)
  return {
    __index = function(_, key)
      if known[key] == nil and type(key) == "string" then
        core.fail(("%s has no field '%s'; %s"):format(label, key, views.suggest(key, known)))
      end
    end,
  }
end

local function refuse_write(view, key)
  local meta = core.metatable(view)
  local advice = meta.advice and "; " .. meta.advice or ""
  core.fail(("cannot set '%s': %s is read-only%s"):format(tostring(key), meta.label, advice))
end

local function length(view)
  return #core.metatable(view).__index
end

---A read-only window on `contents`. `pairs` and `next` see through it, by its `__view`.
---@param contents table
---@param label string
---@param advice? string
---@return table view
---@return table meta
function views.new(contents, label, advice)
  local meta = {
    __index = contents,
    __newindex = refuse_write,
    __len = length,
    __metatable = "read-only",
    __view = true,
    label = label,
    advice = advice,
  }
  return setmetatable({}, meta), meta
end

---A read-only table in which reading anything else is an error.
---@param fields table<string, any>
---@param label string
---@return table
function views.sealed(fields, label)
  local contents = {}
  for name, value in pairs(fields) do
    contents[name] = value
  end
  return (views.new(setmetatable(contents, views.strict(label, fields)), label))
end

return views
