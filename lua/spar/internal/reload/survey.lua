-- Every table, function and variable that the files have made, with what it held when they had run. A reload needs that
-- to find what takes the place of each, and to tell an edit from what the fight has changed.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"

---@class spar.internal.Origin
---@field module string
---@field name string? nil within the table that the module returns

---A local that functions close over.
---@class spar.internal.Variable: spar.internal.Origin
---@field closure function one of those functions,
---@field index integer and which of its upvalues this is
---@field id lightuserdata
---@field value any

---@class spar.internal.Survey
---@field modules table<string, any> what each returned
---@field contents table<spar.internal.Record, { given: table, free: table }> what the files gave each definition
---@field entries table<table, table> of each table, as they were
---@field origins table<any, spar.internal.Origin> how each table or function was first reached
---@field tables table[] those that can be written to
---@field variables spar.internal.Variable[]
---@field by_id table<lightuserdata, spar.internal.Variable>

local METATABLE = {} -- the key under which a copy has the metatable

local survey = { METATABLE = METATABLE }

---@return spar.internal.Survey
function survey.new()
  return { modules = {}, contents = {}, entries = {}, origins = {}, tables = {}, variables = {}, by_id = {} }
end

---A copy, unless the table is read-only. What `spar.derived` has worked out is no part of the files.
---@param object table
---@return table
---@return boolean can_be_written
function survey.entries_of(object)
  local meta = core.metatable(object)
  if meta and rawget(meta, "__metatable") == "derived" then
    return { derive = meta.derive }, false
  elseif meta and rawget(meta, "__view") then
    return meta.__index, false
  end
  local entries = core.raw_copy(object)
  entries[METATABLE] = meta
  return entries, true
end

---@param object table
---@param changes spar.internal.Writes between two of its copies
function survey.write(object, changes)
  for key, change in pairs(changes) do
    if key == METATABLE then
      setmetatable(object, change.value)
    else
      rawset(object, key, change.value)
    end
  end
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

---@type table<string, string>
local names_by_file = {}

---The same for a file and for the one that overrides it.
---@param file string
---@return string
function survey.module_of(file)
  names_by_file[file] = names_by_file[file] or modules.name_of(file):gsub("%.init$", "")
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

---Notes the value, and all that it leads to.
---@param into spar.internal.Survey
---@param root any
---@param origin spar.internal.Origin
function survey.note(into, root, origin)
  local waiting = {}
  local function reach(value, from)
    if not (into.origins[value] or into.entries[value]) and is_made_by_files(value) then
      into.origins[value], waiting[#waiting + 1] = from, value
    end
  end
  reach(root, origin)
  for _, object in ipairs(waiting) do
    if type(object) == "function" then
      note_function(into, object, reach)
    else
      local entries, can_be_written = survey.entries_of(object)
      into.entries[object], into.tables[#into.tables + 1] = entries, can_be_written and object or nil
      for _, entry in pairs(entries) do
        reach(entry, into.origins[object])
      end
    end
  end
end

---@param into spar.internal.Survey
---@param first integer in `definitions.all`
function survey.note_definitions(into, first)
  for index = first, #definitions.all do
    local record = definitions.all[index]
    if not record.by_script then
      into.contents[record] = { given = record.given, free = record.free }
      survey.note(into, into.contents[record], { module = survey.module_of(record.run.path), name = record.name })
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

return survey
