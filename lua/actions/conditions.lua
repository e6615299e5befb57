-- Common `available` hooks, to use as they are or to build on.
local spar = require "spar"

local conditions = {}

---The test that `range = { max = metres }` makes.
---@param metres number from the robot's centre to the target's edge, before any overlay lengthens its reach
---@return fun(agent: spar.Agent, target: spar.Agent?): boolean
function conditions.within(metres)
  return function(agent, target)
    return target == nil or agent:distance_to(target) - target.radius <= metres * agent.modifiers.reach
  end
end

---@param agent spar.Agent
---@return boolean
function conditions.in_danger(agent)
  return agent.danger ~= nil
end

return spar.strict(conditions)
