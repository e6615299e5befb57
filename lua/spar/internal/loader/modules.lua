-- `require`, and running every module again for a reload.
local core = require "spar.internal.core"
local differences = require "spar.internal.loader.differences"
local globals = require "spar.internal.loader.globals"
local replacements = require "spar.internal.loader.replacements"
local syntax = require "spar.internal.loader.syntax"
local withheld = require "spar.internal.loader.withheld"

---@class spar.internal.Module
---@field name string
---@field path string
---@field text string as it was when it ran
---@field value any nil while it is running
---@field returns_nothing boolean?
---@field is_watched boolean? for fields that shipped files miss in it
---@field is_for_all boolean? it makes no difference who requires it
---@field chunk function
---@field requires spar.internal.Module[] as it ran
---@field required string[]? the names that it gives to `require` as plain strings

---A module that was required from outside any file, and so by nobody who would do it again.
---@class spar.internal.Root
---@field name string
---@field is_named boolean? the file that asked had its name as a plain string

local modules = {
  ---@type table<string, any> modules that are no file
  built_in = {},
  ---@type spar.internal.Module?
  main = nil,
  ---@type { scope: (fun(): table), on_required: function, on_finished: function }? where there can be a reload
  observer = nil,
  ---@type (fun(value: any, name: string): any)? in a fight: what designers get for a module of spar's
  face_of = nil,
}

---@type table<string, spar.internal.Module>
local by_name, by_path = {}, {}
---@type spar.internal.Module[]
local running, finished = {}, {}
---@type spar.internal.Root[]|table<string, true> in order, and by name
local roots = {}
---@type table<any, any> what designers get in place of the value of a module of spar's
local faces = {}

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

---@param path any
---@return spar.internal.Module?
function modules.loaded_from(path)
  return by_path[path]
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

local SHIPPED = select(2, core.folders()) .. "lua/"

---A project's copy of a module of the library counts.
---@param path string
---@return boolean
local function is_spars(path)
  return path:sub(1, #SHIPPED) == SHIPPED or core.relative(path):find "^lua/spar/" ~= nil
end

---@param module spar.internal.Module
---@return boolean whether designers call it as a part of spar
local function is_public(module)
  local is_shipped = module.path:sub(1, #SHIPPED) == SHIPPED
  local is_copy = not is_shipped and is_spars(module.path) and replacements.original_of(module) ~= nil
  return (is_shipped or is_copy) and not module.name:find "^spar%.helpers%."
end

---@param module spar.internal.Module
local function evaluate(module)
  local defaults = differences.MODULES[module.name] and replacements.original_of(module)
  core.within(enter(module), function()
    local value = module.chunk(module.name)
    if defaults then
      value = differences.lay_over(modules.compile(defaults, globals)(module.name), value, module.path)
    end
    module.value, module.returns_nothing = value == nil or value, value == nil
  end)
  if modules.face_of and is_public(module) then
    local face = modules.face_of(module.value, module.name)
    faces[module.value] = face ~= module.value and face or nil
  end
  finished[#finished + 1] = module
end

---@param name string
---@param path string
---@return spar.internal.Module
local function run(name, path)
  local module = { name = name, path = path, text = core.source(path), requires = {} }
  local observer = modules.observer
  module.chunk = modules.compile(path, globals)
  core.within(observer and observer.scope(), function()
    evaluate(module)
    if observer then
      observer.on_finished(module)
    end
  end)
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

---A library of several files asks for its parts by names that know nothing of the folder it was put in.
---@param name string
---@return string? path
---@return string[] tried but for the libraries' folders
local function search_libraries_too(name)
  local path, tried = search(name)
  for _, folder in ipairs { "lib.", "libs.", "vendor." } do
    path = path or search(folder .. name)
  end
  return path, tried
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
  local path, tried = search_libraries_too(name)
  if not path then
    refuse_missing(name, tried)
  end
  local module = by_path[path] or run((name:gsub("/", ".")), path --[[@as string]])
  if module.value == nil then
    refuse_cycle(module.path)
  end
  by_name[name] = module
  return module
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
  return (by_path[path] or run(modules.name_of(path):gsub("%.init$", ""), path)).value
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

---@param module spar.internal.Module
---@param name string
---@return boolean whether the file gives that name to `require` as a plain string
local function asks_for(module, name)
  module.required = module.required or core.required_names(module.path)
  for _, required in ipairs(module.required) do
    if required == name then
      return true
    end
  end
  return false
end

---@param name string
---@param user spar.internal.Module?
local function note_root(name, user)
  if not roots[name] then
    roots[name] = true
    roots[#roots + 1] = { name = name, is_named = modules.observer and user and asks_for(user, name) }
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
---@param may_be_helper? boolean spar itself is asking, whatever file is running
---@return any
function modules.require(name, may_be_helper)
  -- A brain may ask on every tick.
  if roots[name] and by_name[name] and by_name[name].is_for_all and not running[1] then
    return by_name[name].value
  end
  -- A library that builds names from its own gives "/part" when it lies in no folder.
  name = type(name) == "string" and name:match "^/([%w_].*)" or name
  local is_helper = type(name) == "string" and name:find "^spar[./]helpers[./]"
  if is_helper and not may_be_helper then
    check_reach(name)
  end
  if modules.built_in[name] then
    return modules.built_in[name]
  elseif LIBRARIES[name] and not search(name) then
    return LIBRARIES[name]
  elseif modules.on_demand[name] and not search(name) then
    return modules.on_demand[name]()
  elseif withheld.REASONS[name] and core.is_vendored(core.running_file()) and not search(name) then
    return withheld.stand_in(name)
  end
  local module, user = by_name[name] or load(name), core.running_file()
  local is_own = not core.is_shipped(module.path)
  if is_own and core.is_shipped(user) and not differences.MODULES[module.name] then
    replacements.watch(module, user, modules.run_file)
  end
  if running[1] and modules.observer then
    table.insert(running[#running].requires, module)
    modules.observer.on_required(module)
  elseif not running[1] then
    note_root(name, by_path[user])
    module.is_for_all = not is_helper and not (is_own and replacements.original_of(module))
  end
  return module.value
end

---@param name string
---@return boolean
function modules.can_be_found(name)
  return pcall(check_name, name) and search_libraries_too(name) ~= nil
end

---Other people's libraries are checked only through the files that ask for them, even if only in a function.
function modules.require_libraries()
  for _, name in ipairs(core.is_vendored(modules.main.path) and {} or core.required_names(modules.main.path)) do
    if
      modules.can_be_found(name) and core.is_vendored(search_libraries_too(name) --[[@as string]])
    then
      modules.require(name)
    end
  end
end

---@param value any
---@return any what a module returned, if this is that or what designers get in its place
function modules.behind(value)
  for _, module in ipairs(finished) do
    if rawequal(module.value, value) or rawequal(faces[module.value], value) then
      return module.value
    end
  end
end

---@param with_library? boolean
---@return string[] paths of the files that have run, in the order that they finished
function modules.files(with_library)
  local paths = {}
  for _, module in ipairs(finished) do
    paths[#paths + 1] = (with_library or not module.name:find "^spar%.") and module.path or nil
  end
  return paths
end

---@param path string
function modules.run_main(path)
  modules.run_file(path)
  modules.main = by_path[path]
end

---@return string[] names of the modules that the fight itself has required, in order
function modules.required_by_fight()
  local names = {}
  for index, root in ipairs(roots) do
    names[index] = root.name
  end
  return names
end

---Forgets every module.
---@return spar.internal.Root[] for `require_again`
function modules.begin_again()
  local before = roots
  by_name, by_path, finished, roots, faces = {}, {}, {}, {}, {}
  return before
end

---@param root spar.internal.Root
---@return boolean
local function is_still_wanted(root)
  for index = root.is_named and #finished or 0, 1, -1 do
    if finished[index].text:find(root.name, 1, true) and asks_for(finished[index], root.name) then
      return true
    end
  end
  return not root.is_named and search_libraries_too(root.name) ~= nil
end

---One that no file asks for any more is left out, so that it cannot block the edit that stops using it.
---@param before spar.internal.Root[]
function modules.require_again(before)
  for _, root in ipairs(before) do
    if not roots[root.name] and is_still_wanted(root) then
      roots[root.name], roots[#roots + 1] = true, root
      load(root.name)
    end
  end
end

---@param name string
---@return any
function globals.require(name)
  local value = modules.require(name)
  local face = faces[value]
  return face and not is_spars(running[1] and running[#running].path or core.running_file()) and face or value
end

return modules
