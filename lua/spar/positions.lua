-- Queries for where to stand, to put in a robot's `places`. See spar.places.
local spar = require "spar"

local NEARBY = { name = "the walk", input = "distance", from = 0, to = 8, invert = true, curve = "square" }

return spar.strict {
  -- The nearest spot that the target cannot see.
  cover = { grid = { radius = 5 }, sight = "hidden", walk = 7, considerations = { NEARBY } },

  -- The nearest spot with a clear shot, from neither too close nor too far.
  firing = {
    grid = { radius = 5 },
    sight = "seen",
    walk = 7,
    considerations = {
      NEARBY,
      {
        name = "the range",
        input = "target_distance",
        from = 2,
        to = 14,
        curve = { { 0, 0 }, { 0.3, 1 }, { 0.7, 1 }, { 1, 0 } },
      },
    },
  },

  -- One of the few nearest spots that it cannot see into from where it stands.
  search = {
    grid = { radius = 6, spacing = 1.5 },
    sight = "hidden",
    walk = 9,
    among = 4,
    apart = 2,
    considerations = { NEARBY },
  },
}
