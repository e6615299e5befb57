local spar = require "spar"
local T = require "actions.drill"
return spar.robot {
  name = "analyst",
  base = require "robots.guard",
  color = "#00ffff",
  data = { learns = true },
  meters = { grenades = { max = 3 } },
  actions = { combat = { T.burst, T.take_cover, T.flank, T.push, T.flush } },
}
