local spar = require "spar"

local weapons = {}

-- The crew's.
weapons.round = spar.action {
  name = "round",
  recovery = 0.12,
  walk = 1,
  cost = { mag = 1 },
  hit = { damage = 10, reach = 20, projectile = { speed = 30, radius = 0.08 } },
}
weapons.pellets = spar.action {
  name = "pellets",
  cooldown = 0.8,
  walk = 1,
  hit = { damage = 8, reach = 7, projectile = { speed = 30, radius = 0.08, count = 5, spread = 20 } },
}
weapons.grenade = spar.action {
  name = "grenade",
  startup = 0.6,
  walk = 1,
  cost = { grenades = 1 },
  range = { max = 12 },
  hit = { at = "target", damage = 50, destabilization = 5, reach = 2.5, arc = 360 },
}
weapons.lob = spar.action {
  name = "lob",
  startup = 0.15,
  recovery = 0.15,
  cost = { grenades = 1 },
  on_climax = function(agent)
    local place = agent.aimed_at or agent
    agent.world:hazard(weapons.blast, { x = place.x, y = place.y, source = agent })
  end,
}
weapons.blast = spar.action {
  name = "blast",
  startup = 1,
  climax = 0.05,
  hit = { damage = 50, destabilization = 5, reach = 2.5, arc = 360 },
}
weapons.refill = spar.action { name = "refill", startup = 1.2, walk = 1, restores = { mag = 24 } }

-- The guards': a warning, and then three shots.
weapons.burst = spar.action {
  name = "volley",
  startup = 0.4,
  climax = 0.33,
  recovery = 0.5,
  cost = { mag = 3 },
  range = { max = 14 },
  hit = { damage = 5, reach = 16, every = 0.11, projectile = { speed = 16, radius = 0.1, spread = 8, lead = 1 } },
}
weapons.change_mag = spar.action { name = "change_mag", startup = 1.3, restores = { mag = 15 } }

-- The creatures'.
weapons.bite = spar.action {
  name = "bite",
  startup = 0.35,
  climax = 0.05,
  recovery = 0.6,
  aggressiveness = 2,
  range = { max = 0.9 },
  hit = { damage = 3, reach = 1 },
}
weapons.gore = spar.action {
  name = "gore",
  climax = 0.05,
  hit = { damage = 35, destabilization = 4, reach = 2.5, arc = 360, affects = "all" },
}
weapons.swell = spar.action {
  name = "swell",
  startup = 0.8,
  range = { max = 1.5 },
  on_climax = function(agent)
    agent:kill()
  end,
}

return spar.strict(weapons)
