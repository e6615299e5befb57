-- `require`, and the record of who required what that a reload follows.
local core = require "spar.internal.core"
local differences = require "spar.internal.loader.differences"
local globals = require "spar.internal.loader.globals"
local replacements = require "spar.internal.loader.replacements"
local syntax = require "spar.internal.loader.syntax"

---@class spar.internal.Module
---@field name string
---@field path string
---@field text string as it was when it ran
---@field value any nil while it is running
---@field returns_nothing boolean?
---@field is_watched boolean? for fields that shipped files miss in it
---@field is_for_all boolean? it makes no difference who requires it
---@field files table<string, true> every path whose change would make it stale
---@field requires table<spar.internal.Module, true>

local modules = {
  ---@type table<string, any> modules that are no file
  built_in = {},
  ---@type spar.internal.Module?
  main = nil,
}

---@type table<string, spar.internal.Module>
local by_name, by_path = {}, {}
---@type spar.internal.Module[]
local running, finished = {}, {}
---@type table<string, true> required from outside any file, and so by nobody who would do it again
local roots = {}

---The file being run: the innermost that is loading, or during a fight the main one.
---@return spar.internal.Module module
---@return boolean loading
function modules.current()
  return running[#running] or modules.main, #running > 0
end

---`require` gives true for a file that returns nothing, so a stray true most likely came from the last such file.
---@param value any
---@return string
function modules.advice_on(value)
  for index = value == true and #finished or 0, 1, -1 do
    if finished[index].returns_nothing and finished[index] ~= modules.main then
      return ("; %s returns nothing: is `return` missing before its definition?"):format(finished[index].path)
    end
  end
  return ""
end

---@param module spar.internal.Module
---@return boolean
function modules.has_run_again(module)
  return by_path[module.path] ~= module
end

---@param name string one that has been required
---@return spar.internal.Module
function modules.named(name)
  return by_name[name]
end

---@param path string
---@return string?
function modules.text_of(path)
  return by_path[path] and by_path[path].text
end

-- A file draws from a stream of its own, so that running it again gives the same numbers and disturbs nobody's.
---@param module spar.internal.Module
local function enter(module)
  local outer = core.swap_random(module.name)
  running[#running + 1] = module
  by_path[module.path] = module
  return setmetatable({}, {
    __close = function()
      core.swap_random(outer)
      running[#running] = nil
      by_path[module.path] = module.value ~= nil and module or nil
    end,
  })
end

---@param path string
---@param environment table
---@return function
function modules.compile(path, environment)
  local chunk, message = core.compile(path, environment)
  return chunk or error(syntax.explain(path, message --[[@as string]]), 0)
end

---@param name string
---@param path string
---@return spar.internal.Module
local function run(name, path)
  local module = { name = name, path = path, text = core.source(path), files = { [path] = true }, requires = {} }
  local chunk = modules.compile(path, globals)
  local defaults = differences.MODULES[name] and replacements.original_of(module)
  core.within(enter(module), function()
    local value = chunk(name)
    if defaults then
      module.files[defaults] = true
      value = differences.lay_over(modules.compile(defaults, globals)(name), value, path)
    end
    module.value, module.returns_nothing = value == nil or value, value == nil
  end)
  finished[#finished + 1] = module
  return module
end

---@param name string
---@return string? path
---@return string[] tried the one found included
local function search(name)
  local stem, tried = name:gsub("%.", "/"), {}
  local folders = core.candidates("lua", stem .. "/init.lua")
  for index, file in ipairs(core.candidates("lua", stem .. ".lua")) do
    for _, path in ipairs { file, folders[index] } do
      tried[#tried + 1] = path
      if core.exists(path) then
        return path, tried
      end
    end
  end
  return nil, tried
end

---@param name string
---@param tried string[]
local function refuse_missing(name, tried)
  local files = {}
  for index = 1, #tried, 2 do
    files[#files + 1] = tried[index]
  end
  local advice = name:find "%.lua$" and 'leave out ".lua"' or "looked for " .. table.concat(files, ", ")
  local package, last = name:match "^([%w_]+)%.([%w_]+)$"
  local known = package and core.modules_in(package) or {}
  for built_in in pairs(package == "spar" and modules.on_demand or {}) do
    known[built_in:match "[^.]*$"] = true
  end
  local nearest, close = core.nearest(last or "", known)
  if close then
    advice = ("%s; did you mean '%s.%s'?"):format(advice, package, nearest)
  end
  local original = running[1] and replacements.original_of(running[#running])
  if original then
    advice = ("%s. This file takes the place of %s: if it is an old copy, delete it or copy it afresh"):format(
      advice,
      original
    )
  end
  core.fail(("module '%s' not found; %s"):format(name, advice))
end

---@param path string
local function refuse_cycle(path)
  local names = {}
  for _, module in ipairs(running) do
    if #names > 0 or module.path == path then
      names[#names + 1] = module.name
    end
  end
  core.fail(("modules require each other: %s -> %s"):format(table.concat(names, " -> "), names[1]))
end

---@param name any
local function check_name(name)
  if type(name) ~= "string" or ("." .. name .. "."):find "[./][./]" or name:find "%c" then
    core.fail('require takes a module\'s name, such as "robots.brute"')
  elseif name:find "^spar[./]internal[./]" then
    core.fail(("module '%s' is internal to spar"):format(name))
  end
end

---@param name string
---@return spar.internal.Module
local function load(name)
  check_name(name)
  local path, tried = search(name)
  local watcher = running[#running]
  if path then
    watcher = by_path[path] or run((name:gsub("/", ".")), path)
  end
  -- A file that appears earlier on the way takes over, so the places without one are watched too.
  for _, file in ipairs(watcher and tried or {}) do
    watcher.files[file] = true
  end
  if not path then
    refuse_missing(name, tried)
  elseif watcher.value == nil then
    refuse_cycle(path)
  end
  by_name[name] = watcher
  return watcher
end

---The name by which `require` would reach a file.
---@param path string
---@return string
function modules.name_of(path)
  local folders = core.candidates("lua", "")
  for index = #folders, 1, -1 do
    if path:sub(1, #folders[index]) == folders[index] then
      return (path:sub(#folders[index] + 1):gsub("%.lua$", ""):gsub("/", "."))
    end
  end
  return path
end

---Runs a file, unless it has been run already.
---@param path string
---@return any what it returns
function modules.run_file(path)
  return (by_path[path] or run(modules.name_of(path), path)).value
end

---The library's helpers may change from one release to the next.
---@param name string
local function check_reach(name)
  -- After `return require ...`, the file that asked is no longer on the stack.
  local loading = running[#running]
  if not (modules.name_of(core.running_file()):find "^spar%." or loading and loading.name:find "^spar%.") then
    core.fail(("module '%s' is a part of spar's library, for the modules in lua/spar only"):format(name))
  end
end

local LIBRARIES = { _G = globals }
for name in ("coroutine math string table utf8"):gmatch "%S+" do
  LIBRARIES[name] = globals[name]
end

---These are loaded when they are first wanted. A project's file of the same name comes first.
---@type table<string, fun(): table>
modules.on_demand = {}

---@param name string
---@return any
function modules.require(name)
  -- A brain may ask on every tick.
  if roots[name] and by_name[name] and by_name[name].is_for_all and not running[1] then
    return by_name[name].value
  end
  -- A library that builds names from its own gives "/part" when it lies in no folder.
  name = type(name) == "string" and name:match "^/([%w_].*)" or name
  if modules.built_in[name] then
    return modules.built_in[name]
  elseif LIBRARIES[name] and not search(name) then
    return LIBRARIES[name]
  elseif modules.on_demand[name] and not search(name) then
    return modules.on_demand[name]()
  end
  local is_helper = type(name) == "string" and name:find "^spar[./]helpers[./]"
  if is_helper then
    check_reach(name)
  end
  local module, user = by_name[name] or load(name), core.running_file()
  local is_own = not core.is_shipped(module.path)
  if is_own and core.is_shipped(user) and not differences.MODULES[module.name] then
    replacements.watch(module, user, modules.run_file)
  end
  if #running > 0 then
    running[#running].requires[module] = true
  else
    roots[name] = true
    module.is_for_all = not is_helper and not (is_own and replacements.original_of(module))
  end
  return module.value
end

---@param name string
---@return boolean
function modules.can_be_found(name)
  return pcall(check_name, name) and search(name) ~= nil
end

---@return string[] paths of the files that have run, in the order that they finished, but for spar's library
function modules.files()
  local paths = {}
  for _, module in ipairs(finished) do
    paths[#paths + 1] = not module.name:find "^spar%." and module.path or nil
  end
  return paths
end

---@param path string
function modules.run_main(path)
  modules.run_file(path)
  modules.main = by_path[path]
end

---@param module spar.internal.Module
---@param changed table<string, true>
local function is_stale(module, changed)
  for file in pairs(module.files) do
    if changed[file] then
      return true
    end
  end
  for required in pairs(module.requires) do
    if by_path[required.path] ~= required then
      return true
    end
  end
  return false
end

---Runs the changed files again, with every module that required them. One that nobody requires any more is
---dropped, so that a broken file cannot block the edit that stops using it.
---@param changed table<string, true>
function modules.reload(changed)
  local before = finished
  finished = {}
  -- A module finishes after all that it requires, so one pass reaches every dependant.
  for _, module in ipairs(before) do
    if is_stale(module, changed) then
      by_path[module.path] = nil
    else
      finished[#finished + 1] = module
    end
  end
  for name, module in pairs(by_name) do
    by_name[name] = by_path[module.path]
  end
  modules.run_main(modules.main.path)
  for name in pairs(roots) do
    by_name[name] = by_name[name] or load(name)
  end
end

globals.require = modules.require

return modules
