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

-- Considerations. The first keeps an action from a reckless robot, and the second from one that loses its head.
conditions.wariness = { name = "wariness", input = "defensiveness", from = 0.1, to = 0.9, curve = "root" }
conditions.clear_head = { name = "a clear head", input = "lucidity", from = 0.3, to = 1 }

return spar.strict(conditions)
