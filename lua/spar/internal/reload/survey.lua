-- Every table, function and variable that the files have made, with what it held when they had run. A reload needs that
-- to find what takes the place of each, and to tell an edit from what the fight has changed.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local globals = require "spar.internal.loader.globals"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

---@class spar.internal.Origin
---@field module string
---@field name string

---A local that functions close over.
---@class spar.internal.Variable: spar.internal.Origin
---@field closure function one of those functions,
---@field index integer and which of its upvalues this is
---@field id lightuserdata
---@field value any

---@class spar.internal.Survey
---@field modules table<string, any> what each returned
---@field contents table<spar.internal.Record, table> of each definition
---@field entries table<table, table> of each table, as they were
---@field origins table<any, spar.internal.Origin> how each table or function was first reached
---@field tables table[]
---@field libraries table[] the globals, and Lua's libraries
---@field variables spar.internal.Variable[]
---@field by_id table<lightuserdata, spar.internal.Variable>
---@field modules_seen integer
---@field records_seen integer

local METATABLE = {} -- the key under which a copy has the metatable

local survey = {
  METATABLE = METATABLE,
  ---@type spar.internal.Survey
  latest = nil,
}

-- The globals and Lua's libraries are the same tables for the whole run, so they are put back as they were.
---@type table<table, table>
local PRISTINE = {}
for _, library in pairs(globals) do
  if type(library) == "table" then
    PRISTINE[library] = core.raw_copy(library)
  end
end

---A copy, unless the table is read-only. What `spar.derived` has worked out is no part of the files.
---@param object table
---@return table
function survey.entries_of(object)
  local meta = core.metatable(object)
  if meta and rawget(meta, "__metatable") == "derived" then
    return { derive = meta.derive }
  elseif meta and rawget(meta, "__view") then
    return meta.__index
  end
  local entries = core.raw_copy(object)
  entries[METATABLE] = meta
  return entries
end

---@param value any
---@return boolean
local function is_made_by_files(value)
  if type(value) == "function" then
    local file, _, last_line = core.place(value)
    return last_line ~= nil and not file:find "/spar/internal/"
  end
  return type(value) == "table" and not values.record_of(value)
end

local names_by_file = setmetatable({}, {
  __index = function(known, file)
    known[file] = modules.name_of(file):gsub("%.init$", "")
    return known[file]
  end,
})

---The same for a file and for the one that overrides it.
---@param file string
---@return string
function survey.module_of(file)
  return names_by_file[file]
end

---@param into spar.internal.Survey
---@param closure function
---@param reach fun(value: any, origin: spar.internal.Origin)
local function note_function(into, closure, reach)
  local module = survey.module_of((core.place(closure)))
  for index = 1, math.maxinteger do
    local name, value, id = core.upvalue(closure, index)
    if not name then
      return
    elseif not into.by_id[id] and name ~= "_ENV" then
      into.by_id[id] = { name = name, module = module, closure = closure, index = index, id = id, value = value }
      table.insert(into.variables, into.by_id[id])
      reach(value, into.by_id[id])
    end
  end
end

---@param into spar.internal.Survey
---@param root any
---@param module string
---@param name string
local function note_all_from(into, root, module, name)
  local waiting = {}
  local function reach(value, origin)
    if not (into.origins[value] or PRISTINE[value]) and is_made_by_files(value) then
      into.origins[value], waiting[#waiting + 1] = origin, value
    end
  end
  reach(root, { module = module, name = name })
  for _, object in ipairs(waiting) do
    if type(object) == "function" then
      note_function(into, object, reach)
    else
      local entries, origin = survey.entries_of(object), into.origins[object]
      into.entries[object], into.tables[#into.tables + 1] = entries, object
      for _, entry in pairs(entries) do
        reach(entry, origin)
      end
    end
  end
end

---@param of spar.internal.Survey
---@param closure function
---@return table<string, spar.internal.Variable> those that it closes over
function survey.variables_of(of, closure)
  local own = {}
  for index = 1, math.maxinteger do
    local name, _, id = core.upvalue(closure, index)
    if not name then
      break
    end
    own[name] = of.by_id[id]
  end
  return own
end

---@param now table
---@param before table
---@return table<any, { value: any }> the entries that are no longer as they were
function survey.differences(now, before)
  local differences = {}
  for _, side in ipairs(now ~= before and { now, before } or {}) do
    for key in pairs(side) do
      local value = now[key]
      local is_same = rawequal(value, before[key]) or value ~= value and before[key] ~= before[key]
      differences[key] = not is_same and { value = value } or nil
    end
  end
  return differences
end

---A module has all that it requires before it, so each table counts for the module that made it.
---@param finished spar.internal.Module[]
---@param shared_before table<table, table>
local function note_load(finished, shared_before)
  local into = survey.latest
  for index = into.modules_seen + 1, #finished do
    local name = survey.module_of(finished[index].path)
    into.modules[name] = finished[index].value
    note_all_from(into, finished[index].value, name, "its table")
  end
  for library, before in pairs(shared_before) do
    for key, change in pairs(survey.differences(core.raw_copy(library), before)) do
      local setter = core.metatable(globals).declared[key]
      into.entries[library][key] = change.value
      note_all_from(into, change.value, type(setter) == "string" and survey.module_of(setter) or "Lua", tostring(key))
    end
  end
  for index = into.records_seen + 1, #definitions.all do
    local record = definitions.all[index]
    local contents = not record.by_script and core.metatable(record.definition).__index
    into.contents[record] = contents and views.new(contents, record.name) or nil
    note_all_from(into, into.contents[record], survey.module_of(record.run.path), "the data of " .. record.name)
  end
  into.modules_seen, into.records_seen = #finished, #definitions.all
end

---@param finished spar.internal.Module[]
---@return fun() to call once the files have run
local function observe_load(finished)
  local shared_before = {}
  for library in pairs(PRISTINE) do
    shared_before[library] = core.raw_copy(library)
  end
  return function()
    note_load(finished, shared_before)
  end
end

---Puts the globals back as no file has seen them, and starts a new survey.
---@return table<table, table<any, { value: any }>> what the fight had changed among them
function survey.begin()
  local old, changes = survey.latest, {}
  local new = { modules = {}, contents = {}, entries = {}, origins = {}, tables = {}, variables = {} }
  new.libraries, new.by_id, new.modules_seen, new.records_seen = {}, {}, 0, 0
  for library, pristine in pairs(PRISTINE) do
    changes[library] = old and survey.differences(core.raw_copy(library), old.entries[library])
    for key in pairs(survey.differences(core.raw_copy(library), pristine)) do
      rawset(library, key, pristine[key])
    end
    new.entries[library], new.libraries[#new.libraries + 1] = core.raw_copy(pristine), library
  end
  for name in pairs(old and old.entries[globals] or {}) do
    core.metatable(globals).declared[name] = nil
  end
  survey.latest, modules.observe_load = new, observe_load
  return changes
end

return survey
