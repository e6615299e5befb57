-- A player is a function that the hero asks on every tick what its hands are doing. This one is you, unless
-- `--set params.stand_in=NAME` puts another player in your place.
local controls = require "spar.controls"
local hands = require "players.hands"
local puppet = require "players.puppet"

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input?
return function(agent, world)
  local stand_in = not world.memory.puppet and controls.of(agent) and world.params.stand_in
  if stand_in and stand_in ~= "human" then
    return hands.ask(stand_in, agent, world)
  end
  return puppet.has_hands(agent) and world.input or nil
end
