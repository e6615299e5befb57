local spar = require "spar"

local HEALTH = 50
local poke = spar.action { name = 'the "poke"', climax = 0.2, hit = { reach = 1, damage = HEALTH / 10 } }

return spar.robot { name = "mook", body = { health = HEALTH, mass = 2 * 45 }, actions = { combat = { poke } } }
