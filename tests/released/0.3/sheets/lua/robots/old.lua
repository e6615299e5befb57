local spar = require "spar"

local poke = spar.action {
  name = "poke",
  startup = 0.25,
  hit = { damage = 5, reach = 1 },
  considerations = { { input = "health", to = 1 }, { input = "distance", to = 5 } },
}
local tough = spar.overlay { name = "tough", scale = { health = 2 } }

return spar.robot {
  name = "old é",
  body = { health = 130, speed = 3 },
  overlays = { tough },
  actions = { combat = { poke } },
}
