-- What a robot does instead of attacking. Without such actions it draws until an attack is ready, and then cooldowns
-- decide its fight and personality decides nothing.
local spar = require "spar"
local conditions = require "actions.conditions"

local tactics = {}

-- Doing nothing is a choice too. The more aggressive the robot, and the more open its target, the less it waits.
tactics.watch = spar.action {
  name = "stand and watch",
  climax = 0.6,
  interruptible = true,
  weight = 5,
  aggressiveness = -4,
}

-- A wary robot puts this up whenever its enemy is near, so it also stops blows that are too quick to see coming.
tactics.guard = spar.action {
  name = "raise guard",
  climax = 0.7,
  weight = 0,
  defensiveness = 6,
  considerations = { conditions.wariness },
  range = { max = 3 },
  guard = { arc = 180, leak = 0.25 },
}

return spar.strict(tactics)
