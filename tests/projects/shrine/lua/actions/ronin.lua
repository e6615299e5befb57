-- The swordsman's moves.
local spar = require "spar"

local cut1 = spar.action {
  name = "cut1",
  startup = 0.12,
  climax = 0.05,
  recovery = 0.25,
  cost = { stamina = 8 },
  cancel_window = { from = 0.22 },
  move = { phase = "startup", speed = 3, stop_short = 0.3 },
  hit = {
    damage = 10,
    destabilization = 2,
    stun = 0.3,
    knockback = 0.2,
    reach = 1.6,
    arc = 110,
    drain = { guard = 10 },
  },
}
local cut2 = spar.action { name = "cut2", base = cut1, startup = 0.1, hit = { damage = 12 } }
local cut3 = spar.action {
  name = "cut3",
  base = cut1,
  startup = 0.2,
  recovery = 0.45,
  cancel_window = false,
  hit = { damage = 18, destabilization = 4, stun = 0.5, knockback = 1.2, arc = 160 },
}
-- The raised sword, while the cleave charges. A dash may break it off.
local charge = spar.action { name = "charge", climax = 1.1, interruptible = true }
local cleave = spar.action {
  name = "cleave",
  startup = 0.3,
  climax = 0.1,
  recovery = 0.5,
  cost = { stamina = 22 },
  resilience = 2,
  hit = { damage = 24, destabilization = 6, stun = 0.6, knockback = 1, reach = 2, arc = 120 },
}
local full_cleave = spar.action {
  name = "full_cleave",
  base = cleave,
  startup = 0.15,
  resilience = 6,
  hit = { damage = 50, destabilization = 10, stun = 1, knockback = 2, reach = 2.6, arc = 160 },
}
local dash = spar.action {
  name = "dash",
  climax = 0.22,
  recovery = 0.15,
  cost = { stamina = 25 },
  phases = { climax = { invulnerable = true, move = { speed = 14 } } },
}
local parry = spar.action {
  name = "parry",
  climax = 0.2,
  recovery = 0.35,
  cost = { stamina = 10 },
  guard = { arc = 180, parry = 0.2, stun = 1 },
}
local knife = spar.action {
  name = "knife",
  startup = 0.15,
  climax = 0.02,
  recovery = 0.25,
  cost = { knives = 1 },
  hit = { damage = 15, destabilization = 2, stun = 0.3, reach = 10, projectile = { speed = 18 } },
}

return spar.strict {
  cut1 = cut1,
  cut2 = cut2,
  cut3 = cut3,
  charge = charge,
  cleave = cleave,
  full_cleave = full_cleave,
  dash = dash,
  parry = parry,
  knife = knife,
}
