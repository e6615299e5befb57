-- A project's file takes the place of the shipped one of that name, even for the shipped files that need the original.
-- This sees to it that they fail aloud, and that the message names the project's file.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local REMARK = "%s takes the place of spar's file of that name: rename it, or give it what spar's has"
local NOTE = "%s: note: this file takes the place of spar's, but %s. Shipped files that need that will fail. "
  .. "To use them, rename your file, or give it what %s has"
local BASE_NOTE = "%s: note: this file takes the place of spar's, so these shipped robots are now built on yours: %s. "
  .. "If you did not mean that, rename your file"

local replacements = {}

---@param module spar.internal.Module
---@return string? the shipped file that it takes the place of
function replacements.original_of(module)
  local stem = select(2, core.folders()) .. "lua/" .. module.name:gsub("%.init$", ""):gsub("%.", "/")
  for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
    if path ~= module.path and core.exists(path) then
      return path
    end
  end
end

---A nil from a plain table would quietly shorten a list such as `{ moves.walk }`.
---@param module spar.internal.Module
---@param original_value fun(): boolean, any as from `pcall`
local function refuse_missing_fields(module, original_value)
  local own, given = module.value, {}
  local class = core.metatable(own)
  local meta = { __is_data = class == nil, __metatable = class }
  for key in next, own do
    given[key] = true
  end
  for key, value in pairs(class or {}) do
    meta[key] = value
  end
  local inherited = meta.__index or {}
  function meta.__index(_, key)
    local value
    if type(inherited) == "function" then
      value = inherited(own, key)
    else
      value = inherited[key]
    end
    if value == nil and type(key) == "string" and not given[key] and core.is_shipped(core.running_file()) then
      local loaded, original = original_value()
      if not loaded or type(original) == "table" and original[key] ~= nil then
        core.fail(("%s has no field '%s'"):format(module.name, key))
      end
    end
    return value
  end
  setmetatable(own, meta)
end

---Call it when a shipped file has required one of the project's.
---@param module spar.internal.Module
---@param user string the shipped file
---@param run fun(path: string): any gives what a file returns
function replacements.watch(module, user, run)
  local original = replacements.original_of(module)
  if not original then
    return
  end
  core.remark(user, REMARK:format(module.path))
  local meta = core.metatable(module.value)
  if not module.is_watched and type(module.value) == "table" and not (meta and meta.__metatable) then
    module.is_watched = true
    refuse_missing_fields(module, function()
      return pcall(run, original)
    end)
  end
end

---@param value any
---@return string
local function shape_of(value)
  local record = values.record_of(value)
  return record and "spar." .. record.kind or type(value)
end

---@param own any
---@param original any
---@return string? what shipped files would miss
local function shortfall(own, original)
  if shape_of(own) ~= shape_of(original) then
    return ("returns a %s instead of a %s"):format(shape_of(own), shape_of(original))
  end
  local lacking = {}
  for key, value in pairs(shape_of(own) == "table" and original or {}) do
    local has_it, own_value = pcall(function()
      return own[key]
    end)
    local fits = type(key) ~= "string" or has_it and shape_of(own_value) == shape_of(value)
    lacking[#lacking + 1] = not fits and key or nil
  end
  return lacking[1] and "lacks " .. table.concat(lacking, ", ")
end

---@param module spar.internal.Module
---@return string[] the shipped robots that require it
local function robots_built_on(module)
  local names = {}
  for name in pairs(core.modules_in "robots") do
    local path = core.candidates("lua", "robots/" .. name .. ".lua")
    for _, required in ipairs(core.exists(path[#path]) and core.required_names(path[#path]) or {}) do
      names[#names + 1] = required == module.name and name or nil
    end
  end
  return names
end

---For `spar check`. It runs the original, after which the definitions are no longer the project's alone.
---@param module spar.internal.Module
---@param run fun(path: string): any
function replacements.check(module, run)
  local original = not core.is_shipped(module.path) and replacements.original_of(module)
  if not original then
    return
  end
  -- What is wrong with a shipped file is no fault of this one.
  local note = core.note
  core.note = function() end
  core.report = core.note
  local loaded, value = pcall(run, original)
  local problem = loaded and shortfall(module.value, value)
  if problem then
    note(NOTE:format(module.path, problem, original))
  elseif shape_of(value) == "spar.robot" and robots_built_on(module)[1] then
    note(BASE_NOTE:format(module.path, table.concat(robots_built_on(module), ", ")))
  end
end

return replacements
