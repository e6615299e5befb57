-- A sparring partner to try a personality on. It walks up and swings, slowly, and nothing staggers it.
local spar = require "spar"

local swing = spar.action {
  name = "slow swing",
  startup = 0.7,
  climax = 0.1,
  recovery = 0.6,
  cooldown = 0.3,
  range = { max = 1.5 },
  hit = { damage = 10, destabilization = 3, reach = 1.8 },
}

return spar.robot {
  name = "partner",
  look = { body = "machine", head = "face", right = "glove", left = "glove" },
  body = { speed = 2.5, health = 300, resilience = 100 },
  brain = require "spar.brains.weighted",
  actions = { combat = { swing } },
}
