-- Change a number while the game runs from the editor, and save.
local spar = require "spar"
local moves = require "actions.moves"
local tactics = require "actions.tactics"

local swipe = spar.action {
  name = "swipe",
  startup = 0.5,
  climax = 0.1,
  recovery = 0.5,
  aggressiveness = 10,
  hit = { damage = 10, destabilization = 2, reach = 1.7, arc = 120 },
  data = { animation = "swing" },
}

-- The mud is a tile of the game's, so the ogre asks the game about it.
local function target_in_mud(_, target)
  return target and target.world.game.is_in_mud(target) and 1 or 0
end

-- The same animation, stretched over a longer wind-up.
local smash = spar.action {
  base = swipe,
  name = "smash",
  startup = 1.1,
  aggressiveness = 40,
  considerations = { { name = "in the mud", input = target_in_mud } },
  hit = { damage = 30, destabilization = 5, reach = 2.2 },
}

return spar.robot {
  name = "ogre",
  body = { radius = 0.45, mass = 120, speed = 2.6, health = 60 },
  personality = { aggressiveness = 0.8, defensiveness = 0.2, cunning = 0.1, lucidity = 0.8, reactivity = 0.4 },
  brain = require "spar.brains.weighted",
  layers = { 0 },
  actions = {
    approach = { moves.walk, moves.rush },
    combat = { swipe, smash, moves.step_in, moves.circle_left, moves.circle_right, tactics.guard },
  },
}
