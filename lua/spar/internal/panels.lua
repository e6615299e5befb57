-- What the C side calls in the panels' Lua state.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"

local panels = {}

local list, theme, keys, has_own_bindings

---@param name string
---@return table
local function require_table(name)
  local value = modules.require(name)
  if type(value) ~= "table" then
    error(("%s:1: this module must return a table"):format(modules.named(name).path), 0)
  end
  return value
end

---@return boolean
local function finds_own_bindings()
  for _, path in ipairs(core.candidates("lua", "spar/ui/bindings.lua")) do
    if core.exists(path) then
      return not core.is_shipped(path)
    end
  end
  return false
end

---@return integer count
---@return table theme
function panels.load()
  theme, keys, list = require_table "spar.ui.theme", require_table "spar.ui.keys", require_table "spar.ui"
  has_own_bindings = finds_own_bindings()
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
  view.has_own_bindings = has_own_bindings
  panel(draw, view, ui)
end

---@param names string[]
---@return string[]
function panels.team_colors(names)
  return theme.team_colors(names)
end

---@param device "keys"|"mouse"|"pad"
---@param key string
---@param buttons string
---@param controls string
---@return string?
function panels.button(device, key, buttons, controls)
  require_table "spar.ui.bindings"
  local view = { buttons = buttons, controls = controls, has_own_bindings = has_own_bindings }
  return modules.require("spar.helpers.ui.bindings", true).of(view)[device][key]
end

---@param key string
---@param is_page? string
---@return string?
function panels.command(key, is_page)
  local lacking = is_page and modules.require("spar.helpers.ui.page", true).LACKS or {}
  for _, row in ipairs(keys) do
    if row.bindings and row.bindings[key] and not lacking[row.bindings[key]] then
      return row.bindings[key]
    end
  end
end

return panels
