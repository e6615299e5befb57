-- Skittish: keeps far off, and hops away when you close in.
local spar = require "spar"
local moves = require "actions.moves"

local arrow = spar.action {
  name = "arrow",
  startup = 0.8,
  climax = 0.02,
  recovery = 0.5,
  cooldown = 1,
  weight = 2,
  aggressiveness = 3,
  range = { min = 2, max = 11 },
  phases = { startup = { turn = 60 } },
  hit = { damage = 12, destabilization = 2, reach = 12, projectile = { speed = 14 } },
}
local hop = spar.action {
  name = "hop",
  climax = 0.3,
  recovery = 0.3,
  cooldown = 2,
  weight = 1,
  defensiveness = 20,
  range = { max = 2.5 },
  move = { direction = "away", speed = 9 },
}

return spar.robot {
  name = "bowman",
  color = "#60c060",
  body = { health = 35, speed = 3.2, radius = 0.33, mass = 60 },
  personality = { aggressiveness = 0.5, defensiveness = 0.8, cunning = 0.7, lucidity = 0.6, reactivity = 0.6 },
  layers = { 2 },
  brain = require "spar.brains.weighted",
  actions = {
    approach = { moves.walk },
    combat = { arrow, hop, moves.circle_left, moves.circle_right, moves.back_off },
  },
}
