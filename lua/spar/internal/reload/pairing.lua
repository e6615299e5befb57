-- Finds what takes the place of each table, function and variable from before a reload, by the names that lead to it.
local core = require "spar.internal.core"
local loads = require "spar.internal.reload.loads"
local survey = require "spar.internal.reload.survey"
local values = require "spar.internal.values"
local writes = require "spar.internal.reload.writes"

---@class spar.internal.Pairing
---@field old spar.internal.Survey
---@field new spar.internal.Survey
---@field successors table<any, any> by the old table or function, or the old variable's id
---@field edited table<any, true> the new ones that differ from the old, or lead to any that do
---@field links any[] in twos: a new one, and one that leads straight to it
---@field split table<function, true> old ones whose names now lead to different functions
---@field waiting any[] old ones, to be compared

local pairing = {}

---@param found spar.internal.Pairing
---@param held any
---@param holder any
local function note_holder(found, held, holder)
  table.insert(found.links, held)
  table.insert(found.links, holder)
end

---Such as a coroutine, or a function of spar's own.
---@param value any
---@return boolean
local function is_opaque(value)
  return type(value) == "function" or type(value) == "thread" or type(value) == "userdata"
end

---The two have the same name. The first name that leads to an old table decides its successor.
---@param found spar.internal.Pairing
---@param old any
---@param new any
---@param holder any the new table, function or variable in which they meet
local function meet(found, old, new, holder)
  if writes.are_same(old, new) then
    return
  elseif type(old) ~= type(new) or not (found.old.origins[old] and found.new.origins[new]) then
    local are_alike = type(old) == type(new)
      and is_opaque(old)
      and not (found.old.origins[old] or found.new.origins[new])
    found.edited[holder] = not are_alike or found.edited[holder]
  elseif not found.successors[old] then
    found.successors[old], found.waiting[#found.waiting + 1] = new, old
    note_holder(found, new, holder)
  elseif rawequal(found.successors[old], new) then
    note_holder(found, new, holder)
  else
    found.edited[holder], found.split[old] = true, type(old) == "function" or nil
  end
end

---@param found spar.internal.Pairing
---@param old spar.internal.Variable
---@param new spar.internal.Variable
local function meet_variables(found, old, new)
  found.successors[old.id] = found.successors[old.id] or new
  meet(found, old.value, new.value, new)
end

---@param key any
---@return boolean
local function is_made_anew(key)
  return is_opaque(key) or type(key) == "table" and key ~= survey.METATABLE and not values.record_of(key)
end

---A place in a list is no name once the list has another length. Nor is a key that the files make anew.
---@param found spar.internal.Pairing
---@param old table
---@param new table
local function compare_tables(found, old, new)
  local before, after = found.old.entries[old], found.new.entries[new]
  local has_shifted = writes.length(before) ~= writes.length(after)
  for key, entry in pairs(before) do
    if not (is_made_anew(key) or has_shifted and type(key) == "number") then
      meet(found, entry, rawget(after, key), new)
    end
  end
  for key in pairs(after) do
    has_shifted = has_shifted or rawget(before, key) == nil and not is_made_anew(key)
  end
  found.edited[new] = has_shifted or found.edited[new]
end

---@param found spar.internal.Pairing
---@param old function
---@param new function
local function compare_functions(found, old, new)
  found.edited[new] = core.code_hashes(old) ~= core.code_hashes(new) or found.edited[new]
  local named = survey.variables_of(found.new, new)
  for name, variable in pairs(survey.variables_of(found.old, old)) do
    local successor = named[name]
    if successor then
      meet_variables(found, variable, successor)
      note_holder(found, successor, new)
    end
  end
end

---A function that makes closures gives several variables one name. Those are found through their closures.
---@param of spar.internal.Survey
---@return table<string, spar.internal.Variable|false>
local function variables_by_name(of)
  local named = {}
  for _, variable in ipairs(of.variables) do
    local name = variable.module .. " " .. variable.name
    named[name] = named[name] == nil and variable
  end
  return named
end

---@param found spar.internal.Pairing
local function meet_by_name(found)
  local old, new = found.old, found.new
  for name, value in pairs(old.modules) do
    meet(found, value, new.modules[name], found)
  end
  local named = variables_by_name(new)
  for name, variable in pairs(variables_by_name(old)) do
    if variable and named[name] then
      meet_variables(found, variable, named[name] --[[@as spar.internal.Variable]])
    end
  end
  for _, library in ipairs(loads.LIBRARIES) do
    compare_tables(found, library, library)
  end
  for record, contents in pairs(old.contents) do
    meet(found, contents, new.contents[record], found)
  end
end

---@param found spar.internal.Pairing
local function spread_edits(found)
  local links, edited = found.links, found.edited
  repeat
    local has_spread = false
    for index = #links, 2, -2 do
      if edited[links[index - 1]] and not edited[links[index]] then
        edited[links[index]], has_spread = true, true
      end
    end
  until not has_spread
end

---@param old spar.internal.Survey
---@param new spar.internal.Survey
---@return spar.internal.Pairing
function pairing.of(old, new)
  local found = { old = old, new = new, successors = {}, edited = {}, links = {}, split = {}, waiting = {} }
  meet_by_name(found)
  for _, object in ipairs(found.waiting) do
    local compare = type(object) == "function" and compare_functions or compare_tables
    compare(found, object, found.successors[object])
  end
  spread_edits(found)
  -- There is no telling by which of its names the fight came to hold one of these.
  for closure in pairs(found.split) do
    found.successors[closure] = nil
  end
  return found
end

---Whether the edit has left a value as it was, with all that it leads to.
---@param found spar.internal.Pairing
---@param old any
---@param new any
---@return boolean
function pairing.is_same(found, old, new)
  return writes.are_same(old, new) or new ~= nil and rawequal(found.successors[old], new) and not found.edited[new]
end

return pairing
