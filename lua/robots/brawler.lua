-- The fighter of the many-against-many model: health 1000, and a blow of 30 every 0.8 s, punch or kick.
local spar = require "spar"
local poses = require "actions.poses"

local punch = spar.action {
  name = "punch",
  startup = 0.35,
  climax = 0.1,
  recovery = 0.35,
  hit = { damage = 30, reach = 2.3, arc = 20, target_only = true },
  walk = 0.35, -- for its footwork
  phases = { startup = { turn = 720 } },
  limb = { name = "right_fist", keys = poses.straight },
}

local kick = spar.action {
  base = punch,
  name = "kick",
  limb = { name = "left_foot", zone = "body", keys = poses.front_kick },
}

return spar.robot {
  name = "brawler",
  look = { right = "fist", left = "fist" },
  body = { health = 1000, resilience = 10 }, -- in this model a blow costs health, and never staggers
  brain = require "spar.brains.brawler",
  actions = { combat = { punch, kick } },
  -- The nearest, unless the one that it is making for is about as near.
  choose_target = require("spar.targeting").rule { loyalty = 1.05 },
  -- After a blow, the chance that it sets out to fight its way to another part of the melee.
  data = { restlessness = 0.25 },
}
