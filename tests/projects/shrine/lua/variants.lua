-- Elites and difficulty levels, as overlays.
local spar = require "spar"

return spar.strict {
  elite = spar.overlay { name = "elite", scale = { health = 1.8, size = 1.2, damage = 1.3 }, add = { resilience = 2 } },
  easy = spar.overlay {
    name = "easy",
    scale = { damage = 0.6, health = 0.8, duration = 1.2 },
    add = { aggressiveness = -0.2 },
  },
  normal = spar.overlay { name = "normal" },
  hard = spar.overlay {
    name = "hard",
    scale = { damage = 1.4, health = 1.3, duration = 0.85 },
    add = { aggressiveness = 0.2 },
  },
}
