-- The modules for which a project's file holds only what differs from spar's own.
local core = require "spar.internal.core"
local views = require "spar.internal.views"

local differences = {
  ---@type table<string, true>
  MODULES = { ["spar.rules"] = true, ["spar.ui.theme"] = true },
}

---@param value any
---@return string
local function sort_of(value)
  local is_color = type(value) == "string" and (#value == 7 or #value == 9) and value:find "^#%x+$"
  return is_color and 'a colour such as "#e8662c"' or value == nil and "nothing" or "a " .. type(value)
end

---@param shipped table is changed
---@param own any
---@param file string that returned `own`
---@param prefix string? the dotted path of both, with its last dot
---@return table shipped
function differences.lay_over(shipped, own, file, prefix)
  local function refuse(path, message)
    error(("%s:%d: %s"):format(file, core.field_line(file, 0, path), message), 0)
  end
  if type(own) ~= "table" then
    refuse("", "this file must return a table of what differs from spar's own, not " .. sort_of(own))
  end
  for key, value in pairs(own) do
    local path, model = (prefix or "") .. tostring(key), shipped[math.type(key) == "integer" and 1 or key]
    if model == nil then
      local advice = type(key) == "string" and views.suggest(key, shipped) or "write name = value"
      refuse(path, ("unknown field '%s'; %s"):format(path, advice))
    elseif sort_of(value) ~= sort_of(model) then
      local found = type(value) == "string" and core.describe(value) or sort_of(value)
      refuse(path, ("%s must be %s, not %s"):format(path, sort_of(model), found))
    end
    ---@cast model -nil
    shipped[key] = type(value) == "table" and differences.lay_over(model, value, file, path .. ".") or value
  end
  return shipped
end

return differences
