-- With the troll, the example of the Belgian rule: it weighs 4 on the grid, and its attacks weigh 3 and 5.
local spar = require "spar"
local poses = require "actions.poses"

local swing = spar.action {
  name = "swing",
  startup = 0.4,
  climax = 0.1,
  recovery = 0.4,
  attack_weight = 3,
  hit = { damage = 3, destabilization = 1, reach = 1.4 },
  limb = { keys = poses.hook },
}

local lunge = spar.action {
  name = "soldier's lunge",
  startup = 0.5,
  climax = 0.2,
  recovery = 0.6,
  attack_weight = 5,
  hit = { damage = 5, destabilization = 2, reach = 2, arc = 30 },
  move = { speed = 6, stop_short = 0.2 },
  limb = { keys = poses.straight },
}

return spar.robot {
  name = "soldier",
  look = { body = "plain", head = "helmet", right = "sword" },
  body = { health = 6 },
  grid_weight = 4,
  brain = require "spar.brains.circle",
  actions = { combat = { swing, lunge } },
}
