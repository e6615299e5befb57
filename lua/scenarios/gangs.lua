-- Two gangs, in which everyone has a Kung-Fu circle of their own. Each waits its turn in an enemy's circle, while
-- others wait in its own.
local spar = require "spar"

local gangster = spar.robot {
  base = require "robots.thug",
  name = "gangster",
  body = { health = 30 },
  circle = { slots = 4, grid_capacity = 4, attack_capacity = 1 },
}

return spar.scenario {
  name = "gangs",
  seconds = 300,
  params = { red = 8, blue = 8 },

  script = function(world)
    for team, side in pairs { red = -1, blue = 1 } do
      for _ = 1, world.params[team] do
        world:spawn(gangster, { x = side * (6 + math.random() * 4), y = math.random() * 12 - 6, team = team })
      end
    end
  end,
}
