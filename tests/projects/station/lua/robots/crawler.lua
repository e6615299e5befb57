local spar = require "spar"
local moves, W = require "actions.footwork", require "actions.weapons"
return spar.robot {
  name = "crawler",
  body = { radius = 0.3, mass = 30, speed = 3.6, health = 18 },
  brain = require "spar.brains.weighted",
  personality = { aggressiveness = 0.9, defensiveness = 0, cunning = 0.3 },
  actions = { approach = { moves.scuttle, moves.skirt }, combat = { W.bite } },
}
