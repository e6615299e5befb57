-- What the fight has written into the files' variables and tables. Those start afresh, except in the file of the
-- script, which goes on and so still needs them.
local core = require "spar.internal.core"
local pairing = require "spar.internal.reload.pairing"
local survey = require "spar.internal.reload.survey"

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

---@alias spar.internal.Loss fun(module: string, name: string)

---@param found spar.internal.Pairing
---@param is_scripts table<string, true>
---@param lose spar.internal.Loss
local function carry_variables(found, is_scripts, lose)
  for _, variable in ipairs(found.old.variables) do
    local _, now = core.upvalue(variable.closure, variable.index)
    local successor = found.successors[variable.id]
    if successor and not rawequal(now, variable.value) then
      if is_scripts[variable.module] then
        core.set_upvalue(successor.closure, successor.index, now)
      elseif not pairing.is_same(found, now, successor.value) then
        lose(variable.module, variable.name)
      end
    end
  end
end

---@param found spar.internal.Pairing
---@param is_scripts table<string, true>
---@param lose spar.internal.Loss
local function carry_tables(found, is_scripts, lose)
  for _, object in ipairs(found.old.tables) do
    local origin, successor = found.old.origins[object], found.successors[object]
    local changes = successor and survey.differences(survey.entries_of(object), found.old.entries[object]) or {}
    if is_scripts[origin.module] then
      state.write(successor, changes)
    else
      for key, change in pairs(changes) do
        -- A file that the script required may have written it, and has now done so again.
        local fresh = rawget(successor, key)
        if
          not (
            pairing.is_same(found, change.value, fresh)
            or found.new.origins[fresh] and found.old.origins[change.value]
          )
        then
          lose(origin.module, origin.name)
        end
      end
    end
  end
end

---@param found spar.internal.Pairing
---@param is_scripts table<string, true> by module
---@return table<string, table<string, true>> the names of what has started afresh, by module
function state.carry(found, is_scripts)
  local lost = {}
  local function lose(module, name)
    lost[module] = lost[module] or {}
    lost[module][name] = true
  end
  carry_variables(found, is_scripts, lose)
  carry_tables(found, is_scripts, lose)
  return lost
end

return state
