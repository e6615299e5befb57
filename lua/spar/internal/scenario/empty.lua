-- The scenario of a game that has named none. It never ends.
local spar = require "spar"

---@param world spar.World
local function idle(world)
  world:wait(math.huge)
end

return spar.scenario {
  name = "game",
  seconds = 1e9,
  script = idle,
  resume = idle,
}
