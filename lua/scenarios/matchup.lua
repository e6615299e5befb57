-- Any robot against any other, to the end:
--
--   spar run matchup --set params.red=coward --set params.count=3
local spar = require "spar"

return spar.scenario {
  name = "matchup",
  map = "arena",
  seconds = 180,
  params = { red = "brute", blue = "trickster", count = 1 },

  script = function(world)
    local sides = {
      blue = { robot = require("robots." .. world.params.blue), zone = world:zone "B" },
      red = { robot = require("robots." .. world.params.red), zone = world:zone "R" },
    }
    for team, side in pairs(sides) do
      for _ = 1, world.params.count do
        local at = side.zone:random_point()
        world:spawn(side.robot, { x = at.x, y = at.y, team = team })
      end
    end
  end,
}
