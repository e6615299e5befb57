-- The scenario of a game that has named none. It never ends.
local spar = require "spar"

return spar.scenario {
  name = "game",
  seconds = 1e9,
  script = function(world)
    world:wait(math.huge)
  end,
}
