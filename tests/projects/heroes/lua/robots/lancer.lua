-- It charges from afar, and every move takes stamina. Only a rest brings that back quickly.
local spar = require "spar"
local controls = require "spar.controls"

local charge = spar.action {
  name = "charge",
  startup = 0.25,
  climax = 0.4,
  recovery = 0.35,
  cost = { stamina = 40 },
  phases = { climax = { move = { speed = 14 } } },
  hit = { damage = 28, destabilization = 7, reach = 0.9, arc = 100 },
}
local butt = spar.action {
  name = "butt",
  startup = 0.15,
  recovery = 0.3,
  cost = { stamina = 15 },
  hit = { damage = 4, reach = 1.2 },
}
local backstep = spar.action {
  name = "backstep",
  climax = 0.25,
  recovery = 0.1,
  cost = { stamina = 20 },
  move = { direction = "away", speed = 12 },
}
local rest = spar.action { name = "rest", startup = 0.3, restores = { stamina = 20 } }

return spar.robot {
  name = "lancer",
  body = { speed = 4, health = 130, stun_limit = 0.8 },
  meters = { stamina = { regen = 12, delay = 0.5 } },
  brain = controls.brain {
    name = "lancer's controls",
    buttons = {
      { name = "charge", action = charge },
      { name = "butt", action = butt },
      { name = "backstep", action = backstep },
      { name = "rest", action = rest, while_held = true },
    },
  },
}
