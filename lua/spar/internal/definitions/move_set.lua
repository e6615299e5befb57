-- The actions that a robot has: those in its lists, and those that a brain of its own holds or closes over.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"

local move_set = {}

local DEPTH = 8

---@class spar.internal.Search
---@field found spar.Action[]
---@field seen table<any, true>
---@field names table<string, true> the strings in the robot's data, and in the code and the tables met so far
---@field modules { fields: table, depth: integer }[] those that a function closes over

local gather

---@param closure function
---@param search spar.internal.Search
---@param depth integer
local function gather_captured(closure, search, depth)
  core.code_hashes(closure, search.names)
  for index = 1, math.maxinteger do
    local name, captured = core.upvalue(closure, index)
    if not name then
      return
    end
    local fields = type(captured) == "table" and modules.behind(captured)
    if values.is_data(fields) then
      search.modules[#search.modules + 1] = not search.seen[fields] and { fields = fields, depth = depth + 1 } or nil
      search.seen[fields] = true
    elseif name ~= "_ENV" then
      gather(captured, search, depth + 1)
    end
  end
end

---@param value any
---@param search spar.internal.Search
---@param depth integer
function gather(value, search, depth)
  local record, seen = values.record_of(value), search.seen
  if value == nil or value ~= value or seen[value] or depth > DEPTH then
    return
  elseif type(value) == "string" then
    search.names[value] = true
  elseif record and record.kind == "action" then
    seen[value], search.found[#search.found + 1] = true, value
    gather(value.followed_by, search, depth)
  elseif record and record.kind == "brain" then
    seen[value] = true
    gather(record.values.think, search, depth)
    gather(record.values.states or record.values.root or record.values.buttons, search, depth)
    gather(record.values.data, search, depth)
  elseif values.is_data(value) then
    seen[value] = true
    -- The parts of a machine or a tree do not count towards the depth.
    for key, entry in pairs(value) do
      gather(entry, search, (key == "children" or key == "states") and depth - 1 or depth + 1)
    end
  -- What spar's own code holds is nothing to this robot.
  elseif type(value) == "function" and not core.place(value):find "lua/spar/" then
    seen[value] = true
    gather_captured(value, search, depth)
  end
end

---Many robots share a module, so only the fields that this one names count. If it names none, it may use any.
---@param module { fields: table, depth: integer }
---@param search spar.internal.Search
local function gather_named(module, search)
  local names_any = false
  for key in pairs(module.fields) do
    names_any = names_any or search.names[key] ~= nil
  end
  for key, entry in pairs(module.fields) do
    gather((search.names[key] or not names_any) and entry or nil, search, module.depth + 1)
  end
end

---@param robot spar.Robot
---@return spar.Action[]
function move_set.of(robot)
  local search = { found = {}, seen = { [modules.built_in.spar] = true }, names = {}, modules = {} }
  gather(robot.actions.combat, search, 1)
  gather(robot.actions.approach, search, 1)
  gather(robot.brain, search, 1)
  gather(robot.data, search, 1)
  -- A module's function may name more fields, of its own module or of another.
  for _ = 1, DEPTH do
    for _, module in ipairs(search.modules) do
      gather_named(module, search)
    end
  end
  return search.found
end

return move_set
