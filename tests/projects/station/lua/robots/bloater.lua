local spar = require "spar"
local W = require "actions.weapons"
return spar.robot {
  name = "bloater",
  base = require "robots.crawler",
  color = "#ffff00",
  body = { radius = 0.5, health = 25 },
  data = { menace = 4 },
  actions = { combat = { W.swell } },
  on_death = function(a)
    a.world:hazard(W.gore, { x = a.x, y = a.y, source = a })
  end,
}
