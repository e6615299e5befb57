-- The game's fight without the game, for `spar play`, `spar sweep` and the rest.
local spar = require "spar"

return spar.scenario {
  name = "demo",
  map = "yard",
  params = { player = "human" },

  script = function(world)
    local player = world:spawn(require "robots.swordsman", { x = 3, y = 4.5, team = "blue" })
    player.memory.player = world.params.player
    world:spawn(require "robots.ogre", { x = 12, y = 3, team = "red" })
    world:spawn(require "robots.ogre", { x = 12, y = 6, team = "red" })
    world:spawn(require "robots.archer", { x = 14, y = 4.5, team = "red" })
  end,
}
