-- What the fight has written into the files' variables and tables. Plain data starts afresh, since it may have been
-- worked out by old code. Whatever no file could make again is kept: agents, listeners, and all that the script needs.
local core = require "spar.internal.core"
local pairing = require "spar.internal.reload.pairing"
local survey = require "spar.internal.reload.survey"
local values = require "spar.internal.values"

---@class spar.internal.Carried
---@field found spar.internal.Pairing
---@field is_scripts table<string, true> by module
---@field kept table<string, any[]> by module
---@field lost table<string, table<string, true>> the names of what has started afresh, by module

local state = {}

---@param object table
---@param changes table<any, { value: any }>
function state.write(object, changes)
  for key, change in pairs(changes) do
    if key == survey.METATABLE then
      setmetatable(object, change.value)
    else
      rawset(object, key, change.value)
    end
  end
end

---@param old spar.internal.Survey
---@param written any
---@return boolean whether it leads to no agent, no function, and no table of the files'
local function is_plain(old, written)
  local waiting, seen = { written }, {}
  for _, value in ipairs(waiting) do
    local kind = type(value)
    if kind == "function" or kind == "userdata" or kind == "thread" or old.origins[value] then
      return false
    elseif kind == "table" and not (seen[value] or values.record_of(value)) then
      seen[value] = true
      for key, entry in pairs(core.raw_copy(value)) do
        table.insert(waiting, key)
        table.insert(waiting, entry)
      end
    end
  end
  return true
end

---@param carried spar.internal.Carried
---@param origin spar.internal.Origin
---@param written any
---@return boolean
local function keeps(carried, origin, written)
  local module = origin.module
  if carried.is_scripts[module] or not is_plain(carried.found.old, written) then
    carried.kept[module] = carried.kept[module] or {}
    table.insert(carried.kept[module], { written })
    return true
  end
  carried.lost[module] = carried.lost[module] or {}
  carried.lost[module][origin.name] = true
  return false
end

---A file that the script required may have written it, and has now done so again.
---@param found spar.internal.Pairing
---@param written any
---@param fresh any
---@param was any
---@return boolean
local function is_written_again(found, written, fresh, was)
  return pairing.is_same(found, written, fresh) or was == nil and fresh ~= nil
end

---@param carried spar.internal.Carried
local function carry_variables(carried)
  for _, variable in ipairs(carried.found.old.variables) do
    local _, now = core.upvalue(variable.closure, variable.index)
    local successor = not rawequal(now, variable.value) and carried.found.successors[variable.id]
    if
      successor
      and not is_written_again(carried.found, now, successor.value, variable.value)
      and keeps(carried, variable, now)
    then
      core.set_upvalue(successor.closure, successor.index, now)
    end
  end
end

---Each field stands alone, but the entries of a list are kept together or not at all.
---@param carried spar.internal.Carried
---@param object table
---@param successor table
local function carry_entries(carried, object, successor)
  local found, groups = carried.found, {}
  local before, fresh = found.old.entries[object], found.new.entries[successor]
  for key, change in pairs(survey.differences(survey.entries_of(object), before)) do
    if not is_written_again(found, change.value, rawget(fresh, key), before[key]) then
      local group = math.type(key) == "integer" and 1 or key
      groups[group] = groups[group] or {}
      groups[group][key] = change
    end
  end
  for _, changes in pairs(groups) do
    if keeps(carried, found.old.origins[object], changes) then
      state.write(successor, changes)
    end
  end
end

---@param found spar.internal.Pairing
---@param is_scripts table<string, true> by module
---@return spar.internal.Carried
function state.carry(found, is_scripts)
  local carried = { found = found, is_scripts = is_scripts, kept = {}, lost = {} }
  carry_variables(carried)
  for _, object in ipairs(found.old.tables) do
    if found.successors[object] then
      carry_entries(carried, object, found.successors[object])
    end
  end
  return carried
end

return state
