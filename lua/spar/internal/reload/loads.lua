-- Keeps the survey up to date as files load. A file that the fight requires may write to older modules, as in
-- `bus.on(listener)`. A reload does that again, so it must not pass for something that the fight did.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local globals = require "spar.internal.loader.globals"
local modules = require "spar.internal.loader.modules"
local survey = require "spar.internal.reload.survey"
local writes = require "spar.internal.reload.writes"

---@class spar.internal.Load
---@field first_record integer
---@field finished spar.internal.Module[]
---@field touched table<string, true> by module
---@field entries table<table, table> of the tables that it may write to, as they were before
---@field values table<spar.internal.Variable, { value: any }> likewise

local loads = {
  latest = survey.new(),
  ---@type table[] the globals and Lua's libraries, which are the same tables for the whole run
  LIBRARIES = {},
}

local declared = core.metatable(globals).declared

---@type table<table, table>
local PRISTINE = {}
for _, library in pairs(globals) do
  if type(library) == "table" then
    PRISTINE[library], loads.LIBRARIES[#loads.LIBRARIES + 1] = core.raw_copy(library), library
  end
end

---@type table<string, { tables: table[], variables: spar.internal.Variable[] }> what can be written to, by module
local owned = {}
---@type table<string, spar.internal.Module> those that have set a global, which any file may reach unasked
local global_setters = {}
---@type spar.internal.Load?
local present

---Notes what a module and those that it requires hold, before the file that is loading can change it.
---@param module spar.internal.Module
local function touch(module)
  local name = survey.module_of(module.path)
  if not (present and owned[name]) or present.touched[name] or name:find "^spar%." then
    return
  end
  present.touched[name] = true
  for _, object in ipairs(owned[name].tables) do
    present.entries[object] = survey.entries_of(object)
  end
  for _, variable in ipairs(owned[name].variables) do
    present.values[variable] = { value = select(2, core.upvalue(variable.closure, variable.index)) }
  end
  for _, required in ipairs(module.requires) do
    touch(required)
  end
end

---@return spar.internal.Load
local function start()
  present = { first_record = #definitions.all + 1, finished = {}, touched = {}, entries = {}, values = {} }
  for _, library in ipairs(loads.LIBRARIES) do
    present.entries[library] = core.raw_copy(library)
  end
  for _, module in pairs(global_setters) do
    touch(module)
  end
  return present
end

---@param object table
---@param key any
---@return spar.internal.Origin
local function origin_of(object, key)
  local setter = object == globals and modules.loaded_from(declared[key])
  if setter then
    global_setters[setter.path] = setter
  end
  return loads.latest.origins[object]
    or { module = setter and survey.module_of(setter.path) or "", name = tostring(key) }
end

---The fight may have added to a list before the file did, so the file's entries go on the end of the noted ones.
---@param object table
---@param before table
local function note_writes(object, before)
  local now, noted =
    PRISTINE[object] and core.raw_copy(object) or survey.entries_of(object), loads.latest.entries[object]
  local changes, added, has_lost_any = writes.between(before, now), writes.added(now, before)
  if added[1] and not has_lost_any then
    for index = 1, writes.length(now) do
      changes[index] = nil
    end
    for index, change in pairs(writes.appending(noted, added)) do
      changes[index] = change
    end
  end
  for key, change in pairs(changes) do
    noted[key] = change.value
    survey.note(loads.latest, change.value, origin_of(object, key))
  end
end

---@param first_table integer
---@param first_variable integer
local function note_owners(first_table, first_variable)
  local function owner(module)
    owned[module] = owned[module] or { tables = {}, variables = {} }
    return owned[module]
  end
  local latest = loads.latest
  for index = first_table, #latest.tables do
    table.insert(owner(latest.origins[latest.tables[index]].module).tables, latest.tables[index])
  end
  for index = first_variable, #latest.variables do
    table.insert(owner(latest.variables[index].module).variables, latest.variables[index])
  end
end

---A module has all that it requires before it, so each table counts for the module that made it.
---@param load spar.internal.Load
local function finish(load)
  local latest = loads.latest
  local first_table, first_variable = #latest.tables + 1, #latest.variables + 1
  for _, module in ipairs(load.finished) do
    local name = survey.module_of(module.path)
    latest.modules[name], owned[name] = module.value, owned[name] or { tables = {}, variables = {} }
    survey.note(latest, module.value, { module = name })
  end
  for object, before in pairs(load.entries) do
    note_writes(object, before)
  end
  for variable, before in pairs(load.values) do
    local _, now = core.upvalue(variable.closure, variable.index)
    if not writes.are_same(now, before.value) then
      variable.value = now
      survey.note(latest, now, variable)
    end
  end
  survey.note_definitions(latest, load.first_record)
  note_owners(first_table, first_variable)
end

---@return table scope for `core.within`, which surveys all that loads within it, even if one file fails
function loads.scope()
  local load = not present and start()
  return setmetatable({}, {
    __close = function()
      if load then
        present = nil
        finish(load)
      end
    end,
  })
end

modules.observer = {
  scope = loads.scope,
  on_required = touch,
  on_finished = function(module)
    table.insert(assert(present).finished, module)
  end,
}

---Puts the globals back as no file has seen them, and starts a new survey.
---@return table<table, spar.internal.Writes> what the fight had changed in each library
function loads.begin()
  local old, changes = loads.latest, {}
  loads.latest, owned, global_setters = survey.new(), {}, {}
  for library, pristine in pairs(PRISTINE) do
    changes[library] = writes.between(old.entries[library] or pristine, core.raw_copy(library))
    survey.write(library, writes.between(core.raw_copy(library), pristine))
    loads.latest.entries[library] = core.raw_copy(pristine)
  end
  for name in pairs(old.entries[globals] or {}) do
    declared[name] = nil
  end
  return changes
end

return loads
