-- Each of its weapons is held: a flame that burns on, and a bow whose draw nothing else can break off.
local spar = require "spar"
local controls = require "spar.controls"

local flame = spar.action {
  name = "flame",
  startup = 0.1,
  climax = 2,
  recovery = 0.2,
  walk = 0.5,
  hit = { damage = 2, every = 0.15, reach = 4, arc = 40 },
}
local snap = spar.action {
  name = "snap",
  startup = 0.1,
  recovery = 0.3,
  hit = { damage = 3, reach = 7, projectile = { speed = 12 } },
}
local arrow =
  spar.action { name = "arrow", recovery = 0.2, hit = { damage = 20, reach = 16, projectile = { speed = 30 } } }
local draw = spar.action { name = "draw", climax = 5, walk = 0.4 }

return spar.robot {
  name = "torchbearer",
  body = { speed = 4, health = 120, stun_limit = 0.8 },
  brain = controls.brain {
    name = "torchbearer's controls",
    twin_stick = true,
    buttons = {
      { name = "flame", action = flame, while_held = true },
      { name = "bow", action = snap, charge = { seconds = 0.9, action = arrow, pose = draw } },
      { name = "roll", action = require("actions.hero").roll },
    },
  },
}
