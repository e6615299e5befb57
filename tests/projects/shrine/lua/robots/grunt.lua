-- A hothead: runs in, hacks twice, never defends.
local spar = require "spar"
local moves = require "actions.moves"

local backhand = spar.action {
  name = "backhand",
  startup = 0.3,
  climax = 0.08,
  recovery = 0.6,
  hit = { damage = 8, destabilization = 2, reach = 1.5, arc = 90 },
}
local hack = spar.action {
  name = "hack",
  startup = 0.45,
  climax = 0.08,
  recovery = 0.15,
  weight = 0.2,
  aggressiveness = 5,
  range = { max = 1.6 },
  move = { phase = "startup", speed = 1.5, stop_short = 0.3 },
  followed_by = { backhand },
  hit = { damage = 10, destabilization = 2, reach = 1.5, arc = 80 },
}
local jeer = spar.action { name = "jeer", climax = 0.7, interruptible = true, weight = 4, aggressiveness = -3.5 }

return spar.robot {
  name = "grunt",
  color = "#c08040",
  body = { health = 50, speed = 3.4, radius = 0.38 },
  personality = { aggressiveness = 0.9, defensiveness = 0.05, cunning = 0.1, lucidity = 0.2, reactivity = 0.2 },
  brain = require "spar.brains.weighted",
  actions = { approach = { moves.rush, moves.walk }, combat = { hack, jeer, moves.step_in, moves.circle_left } },
}
