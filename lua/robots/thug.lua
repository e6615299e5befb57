-- The least of those who wait their turn in a Kung-Fu circle: it weighs 1, and falls to three blows.
local spar = require "spar"
local poses = require "actions.poses"

local swipe = spar.action {
  name = "swipe",
  startup = 0.35,
  climax = 0.1,
  recovery = 0.25,
  attack_weight = 1,
  hit = { damage = 1, reach = 1.2, arc = 70, target_only = true },
  limb = { keys = poses.hook },
}

return spar.robot {
  name = "thug",
  look = { body = "plain", head = "mask", right = "dagger" },
  body = { health = 3, speed = 3.5 },
  grid_weight = 1,
  brain = require "spar.brains.circle",
  actions = { combat = { swipe } },
}
