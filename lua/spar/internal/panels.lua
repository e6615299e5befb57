-- What the C side calls in the panels' Lua state.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"

local panels = {}

local list, theme, keys

---@param name string
---@return table
local function require_table(name)
  local value = modules.require(name)
  if type(value) ~= "table" then
    error(("%s:1: this module must return a table"):format(modules.named(name).path), 0)
  end
  return value
end

---@return integer count
---@return table theme
function panels.load()
  theme, keys, list = require_table "spar.ui.theme", require_table "spar.ui.keys", require_table "spar.ui"
  return #list, theme
end

-- A panel's file is loaded when it is first drawn, so that a fault in one file costs only that panel.
---@param index integer
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
function panels.draw(index, draw, view, ui)
  local panel = modules.require(list[index])
  if type(panel) ~= "function" then
    core.fail(("the panel %s must return a function"):format(list[index]))
  end
  panel(draw, view, ui)
end

---@param names string[]
---@return string[]
function panels.team_colors(names)
  return theme.team_colors(names)
end

---@param device "window"|"keys"|"mouse"|"pad"
---@param key string
---@return string?
function panels.binding(device, key)
  if device ~= "window" then
    return (require_table("spar.ui.bindings")[device] or {})[key]
  end
  for _, row in ipairs(keys) do
    if row.bindings and row.bindings[key] then
      return row.bindings[key]
    end
  end
end

return panels
