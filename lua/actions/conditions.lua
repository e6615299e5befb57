-- When an action makes sense: `available` hooks and considerations, to use as they are or to build on.
local spar = require "spar"

local conditions = {}

---For a hook that asks for this or something else. For distance alone, give the action a `range`.
---@param metres number from the robot's centre to the target's edge, before any overlay lengthens its reach
---@return fun(agent: spar.Agent, target: spar.Agent?): boolean
function conditions.within(metres)
  return function(agent, target)
    return target == nil or agent:distance_to(target) - target.radius <= metres * agent.modifiers.reach
  end
end

---@param agent spar.Agent
---@return boolean
---@return string reason
function conditions.in_danger(agent)
  return agent.danger ~= nil, "it sees no blow coming"
end

-- A consideration: the more defensive the robot, the more it wants this, and a reckless one does not want it at all.
conditions.wariness = { name = "wariness", input = "defensiveness", from = 0.1, to = 0.9 }

return spar.strict(conditions)
