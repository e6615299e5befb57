-- It weighs 8 on the grid, so a circle of 12 has room for one soldier beside it. Its attacks weigh 4 and 6.
local spar = require "spar"
local poses = require "actions.poses"

local club = spar.action {
  name = "club",
  startup = 0.7,
  climax = 0.1,
  recovery = 0.6,
  attack_weight = 4,
  hit = { damage = 6, destabilization = 3, reach = 2.1 },
  limb = { area = 60, keys = poses.hook },
}

local charge = spar.action {
  name = "charge",
  startup = 0.8,
  climax = 0.3,
  recovery = 0.9,
  attack_weight = 6,
  hit = { damage = 10, destabilization = 6, reach = 2.6, arc = 40 },
  move = { speed = 7, stop_short = 0.1 },
}

return spar.robot {
  name = "troll",
  color = "#0b0e13",
  look = { body = { "spikes", "hulk" }, head = "horns", right = "club", arms = 0.4, colors = { skin = "#8fae6b" } },
  body = { radius = 0.75, mass = 400, speed = 2.4, health = 12, resilience = 3 },
  grid_weight = 8,
  brain = require "spar.brains.circle",
  actions = { combat = { club, charge } },
}
