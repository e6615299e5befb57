-- Tests the jump and the double jump. Its attacks go all round, last longer than a roll, and stay low.
local spar = require "spar"
local moves = require "actions.moves"
local poses = require "actions.poses"

local low_sweep = spar.action {
  name = "low sweep",
  startup = 0.55,
  climax = 0.36,
  recovery = 0.8,
  aggressiveness = 3,
  max_repeats = 2,
  range = { max = 2.2 },
  phases = { startup = { resilience = 5 }, climax = { resilience = 5 } },
  hit = { damage = 36, destabilization = 5, reach = 2.6, arc = 360, height = 0.3 },
  limb = { name = "right_foot", zone = "legs", keys = poses.roundhouse },
}

-- Higher than one jump reaches.
local shockwave = spar.action {
  base = low_sweep,
  name = "shockwave",
  startup = 0.9,
  aggressiveness = 1,
  max_repeats = 1,
  hit = { height = 1 },
  limb = false,
}

return spar.robot {
  base = require "robots.fighter",
  name = "sweeper",
  look = { body = "plain", head = "topknot", right = "fist", feet = "blades" },
  body = { radius = 0.45, mass = 110, health = 180, resilience = 2 },
  actions = { combat = { low_sweep, shockwave, moves.step_in } },
}
