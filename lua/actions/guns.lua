-- The weapons of the outpost. Each has `walk`, so its owner's legs go on while it fires.
local spar = require "spar"

local guns = {}

guns.rifle = spar.action {
  name = "rifle",
  recovery = 0.15,
  walk = 0.8,
  cost = { ammo = 1 },
  hit = { damage = 9, reach = 16, projectile = { speed = 28, radius = 0.08, spread = 4 } },
}

guns.shotgun = spar.action {
  name = "shotgun",
  startup = 0.05,
  recovery = 0.6,
  walk = 0.5,
  cost = { ammo = 3 },
  hit = {
    damage = 8,
    destabilization = 1,
    reach = 6,
    projectile = { speed = 28, radius = 0.08, count = 6, spread = 30 },
  },
}

-- Three shots, after a warning that a player has time to see. They go partly ahead of a runner.
guns.burst = spar.action {
  name = "burst",
  startup = 0.55,
  climax = 0.36,
  recovery = 0.4,
  walk = 0.4,
  cost = { ammo = 3 },
  range = { max = 12 },
  hit = { damage = 5, reach = 14, every = 0.12, projectile = { speed = 15, radius = 0.1, spread = 6, lead = 0.6 } },
}

-- It lands where it was aimed, and hurts whoever is there, even its thrower.
guns.grenade = spar.action {
  name = "grenade",
  startup = 0.9,
  recovery = 0.1,
  walk = 1,
  cost = { grenades = 1 },
  range = { max = 9 },
  hit = { at = "target", affects = "all", damage = 40, destabilization = 4, reach = 2.2, arc = 360 },
}

guns.reload = spar.action {
  name = "reload",
  startup = 1.2,
  walk = 1,
  restores = { ammo = 30 },
}

return spar.strict(guns)
