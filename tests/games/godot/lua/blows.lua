local spar = require "spar"

return {
  -- Its animation has the blow from 0.5 to 0.6 of a second, and lasts 1.
  chop = spar.action {
    name = "chop",
    startup = 1,
    climax = 0.2,
    recovery = 0.2,
    hit = { damage = 60, destabilization = 0, reach = 2 },
    data = { animation = "swing" },
  },
  throw = spar.action { name = "throw", hit = { damage = 5, reach = 12, projectile = { speed = 6 } } },
}
