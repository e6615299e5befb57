local spar = require "spar"

return spar.strict {
  slide = spar.action {
    name = "slide",
    climax = 0.3,
    recovery = 0.1,
    cooldown = 0.6,
    phases = { climax = { move = { speed = 10 }, invulnerable = true } },
  },
  scuttle = spar.action {
    name = "scuttle",
    climax = 0.4,
    interruptible = true,
    aggressiveness = 1,
    move = { speed = 3.6 },
  },
  skirt = spar.action {
    name = "skirt",
    climax = 0.3,
    interruptible = true,
    weight = 0.1,
    cunning = 1,
    move = { direction = 50, speed = 3.6 },
  },
}
