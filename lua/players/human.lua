-- A player is a function that the hero asks on every tick what its hands are doing. This one is you.
local puppet = require "players.puppet"

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input?
return function(agent, world)
  return puppet.has_hands(agent) and world.input or nil
end
