-- Slow and armoured, with a hammer to charge, a shield to hold up, stamina for both, and two potions.
local spar = require "spar"
local controls = require "spar.controls"

local swing = spar.action {
  name = "hammer swing",
  startup = 0.35,
  climax = 0.1,
  recovery = 0.35,
  cost = { stamina = 25 },
  hit = { damage = 14, destabilization = 2, reach = 2, arc = 120 },
}
local smite =
  spar.action { name = "smite", base = swing, startup = 0.15, hit = { damage = 40, destabilization = 8, stun = 0.7 } }
local wall =
  spar.action { name = "shield wall", startup = 0.05, climax = 5, guard = { arc = 200, cost = { stamina = 15 } } }
local drink =
  spar.action { name = "drink", startup = 0.6, walk = 0.5, cost = { potions = 1 }, restores = { health = 25 } }

return spar.robot {
  name = "paladin",
  body = { speed = 3, health = 160, resilience = 1, stun_limit = 0.8 },
  meters = { stamina = { regen = 30, delay = 0.5 }, potions = { max = 2 } },
  brain = controls.brain {
    name = "paladin's controls",
    aim_assist = 3,
    buttons = {
      { name = "hammer", action = swing, charge = { seconds = 0.7, action = smite } },
      { name = "shield", action = wall, while_held = true },
      { name = "potion", action = drink },
    },
  },
}
