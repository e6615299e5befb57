-- The whole family in a row, to look at and to tune. The ronin is the player.
local spar = require "spar"
local NAMES = { "grunt", "elite_grunt", "hoplite", "elite_hoplite", "bowman", "shaman", "oni" }

return spar.scenario {
  name = "roster",
  map = "shrine",
  params = { player = "human" },
  script = function(world)
    world:spawn(require "robots.ronin", { x = 10.5, y = 10.5, team = "blue" }).memory.player = world.params.player
    for i, name in ipairs(NAMES) do
      world:spawn(require("robots." .. name), { x = 2.7 * i, y = 2, team = "red", facing = 90 })
    end
  end,
}
