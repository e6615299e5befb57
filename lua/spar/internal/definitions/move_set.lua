-- The actions that a robot has: those in its lists, and those that a brain of its own holds or closes over.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"

local move_set = {}

local DEPTH = 8

---@param value any
---@param found spar.Action[]
---@param seen table<any, true>
---@param depth integer
local function gather(value, found, seen, depth)
  local record = values.record_of(value)
  local is_action = record and record.kind == "action"
  if value == nil or value ~= value or seen[value] or depth > DEPTH then
    return
  elseif is_action then
    seen[value], found[#found + 1] = true, value
    gather(value.followed_by, found, seen, depth)
  elseif record and record.kind == "brain" then
    seen[value] = true
    gather(record.values.think, found, seen, depth)
    gather(record.values.states or record.values.root or record.values.buttons, found, seen, depth)
  elseif values.is_data(value) then
    seen[value] = true
    -- The parts of a machine or a tree do not count towards the depth.
    for key, entry in pairs(value) do
      gather(entry, found, seen, (key == "children" or key == "states") and depth - 1 or depth + 1)
    end
  -- What spar's own code holds is nothing to this robot.
  elseif type(value) == "function" and not core.place(value):find "lua/spar/" then
    seen[value] = true
    for index = 1, math.maxinteger do
      local name, captured = core.upvalue(value, index)
      if not name then
        break
      end
      gather(name ~= "_ENV" and captured or nil, found, seen, depth + 1)
    end
  end
end

---@param robot spar.Robot
---@return spar.Action[]
function move_set.of(robot)
  local found, seen = {}, { [modules] = true, [modules.require] = true, [modules.built_in.spar] = true }
  gather(robot.actions.combat, found, seen, 1)
  gather(robot.actions.approach, found, seen, 1)
  gather(robot.brain, found, seen, 1)
  return found
end

return move_set
