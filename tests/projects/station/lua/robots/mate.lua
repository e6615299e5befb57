local spar = require "spar"
return spar.robot {
  name = "mate",
  body = { speed = 4.5, health = 250 },
  brain = require "brains.wingman",
  data = { menace = 2 },
}
