-- What the fight has written into the files' variables and tables. Plain data starts afresh, since it may have been
-- worked out by old code. Whatever no file could make again is kept: agents, listeners, and all that the script needs.
local core = require "spar.internal.core"
local pairing = require "spar.internal.reload.pairing"
local survey = require "spar.internal.reload.survey"
local values = require "spar.internal.values"
local writes = require "spar.internal.reload.writes"

---@class spar.internal.Carried each table is by module
---@field found spar.internal.Pairing
---@field is_scripts table<string, true>
---@field kept table<string, any[]> the new tables and variables that have been written to
---@field lost table<string, string[]> the names of what has started afresh
---@field outvoted table<string, string[]> the names of what the edit and the fight have both changed

local state = {}

---@param lists table<string, any[]>
---@param module string
---@param entry any
local function file_under(lists, module, entry)
  lists[module] = lists[module] or {}
  table.insert(lists[module], entry)
end

---@param old spar.internal.Survey
---@param written table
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
---@param written table what the fight has put there
---@param home any the new table or variable, if it has a place for that
---@param is_edited any whether they give that place another value
---@return boolean
local function keeps(carried, origin, written, home, is_edited)
  local is_kept = home and (carried.is_scripts[origin.module] or not is_plain(carried.found.old, written))
  file_under(is_kept and carried.kept or carried.lost, origin.module, is_kept and home or origin.name)
  if is_kept and is_edited then
    file_under(carried.outvoted, origin.module, origin.name)
  end
  return is_kept
end

---@param carried spar.internal.Carried
local function carry_variables(carried)
  for _, variable in ipairs(carried.found.old.variables) do
    local _, now = core.upvalue(variable.closure, variable.index)
    local successor = carried.found.successors[variable.id]
    local is_edited = successor and carried.found.edited[successor]
    if not writes.are_same(now, variable.value) and keeps(carried, variable, { now }, successor, is_edited) then
      core.set_upvalue(successor.closure, successor.index, now)
    end
  end
end

---If the edit has changed the list's length too, what the fight has added goes on its end.
---@param changes spar.internal.Writes
---@param now table
---@param before table
---@param fresh table
---@return spar.internal.Writes? nil if the two cannot be put together
local function fit_to_list(changes, now, before, fresh)
  local added, has_lost_any = writes.added(now, before)
  return writes.length(fresh) == writes.length(before) and changes
    or not has_lost_any and writes.appending(fresh, added)
    or nil
end

---Each field stands alone, but the entries of a list are kept together or not at all.
---@param carried spar.internal.Carried
---@param object table
local function carry_entries(carried, object)
  local found, now = carried.found, survey.entries_of(object)
  local origin, successor, before = found.old.origins[object], found.successors[object], found.old.entries[object]
  local fresh, listed = found.new.entries[successor] or {}, {}
  for key, change in pairs(writes.between(before, now)) do
    local name = type(key) == "string" and (origin.name and origin.name .. "." or "") .. key
      or origin.name
      or "its table"
    local is_edited = not pairing.is_same(found, before[key], fresh[key])
    if math.type(key) == "integer" then
      listed[key] = change
    elseif keeps(carried, { module = origin.module, name = name }, { key, change.value }, successor, is_edited) then
      survey.write(successor, { [key] = change })
    end
  end
  local fitted = next(listed) and successor and fit_to_list(listed, now, before, fresh)
  if
    next(listed)
    and keeps(carried, { module = origin.module, name = origin.name or "its table" }, listed, fitted and successor)
  then
    survey.write(successor, fitted --[[@as table]])
  end
end

---@param found spar.internal.Pairing
---@param is_scripts table<string, true> by module
---@param fights_globals spar.internal.Writes which are back already
---@return spar.internal.Carried
function state.carry(found, is_scripts, fights_globals)
  local carried = { found = found, is_scripts = is_scripts, kept = {}, lost = {}, outvoted = {} }
  carry_variables(carried)
  for _, object in ipairs(found.old.tables) do
    carry_entries(carried, object)
  end
  for name in pairs(fights_globals) do
    if not pairing.is_same(found, found.old.entries[core.globals][name], found.new.entries[core.globals][name]) then
      file_under(carried.outvoted, "", tostring(name))
    end
  end
  return carried
end

return state
