-- A small, quick creature that runs at the nearest enemy. It is a danger only in a pack.
local spar = require "spar"

local bite = spar.action {
  name = "snap",
  startup = 0.4,
  climax = 0.05,
  recovery = 0.6,
  range = { max = 1 },
  hit = { damage = 5, reach = 1.1 },
}

return spar.robot {
  name = "biter",
  body = { radius = 0.3, mass = 30, speed = 3.6, health = 18 },
  brain = require "spar.brains.weighted",
  actions = { combat = { bite } },
}
