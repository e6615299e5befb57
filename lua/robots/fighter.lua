-- What the archetypes are built on: one brain, one personality and a neck. Each changes only what makes it itself.
local spar = require "spar"
local moves = require "actions.moves"
local outbursts = require "actions.outbursts"
local strikes = require "actions.strikes"
local tactics = require "actions.tactics"

local size_up = spar.action { base = tactics.watch, name = "size up", climax = 0.4, weight = 2, aggressiveness = -2 }

return spar.robot {
  name = "fighter",
  body = { health = 90, neck = { stiffness = 100, damping = 6, limit = 75 } },
  personality = { aggressiveness = 0.6, defensiveness = 0.5, cunning = 0.3, lucidity = 0.8, reactivity = 0.6 },
  brain = require "spar.brains.weighted",
  actions = {
    approach = { moves.walk, moves.rush },
    combat = outbursts.with { strikes.jab, moves.step_in, moves.circle_left, moves.circle_right, moves.dodge, size_up },
  },
}
