-- What the window's sliders work on while it follows a game: the modules that the game has loaded, with no fight.
local spar = require "spar"

return spar.scenario {
  name = "the game",
  params = { modules = "" },
  script = function(world)
    for name in world.params.modules:gmatch "[^+]+" do
      -- One that only the game has is passed over.
      pcall(require, name)
    end
    world:wait(math.huge)
  end,
}
