-- A twin-stick shooter with no invulnerability: it lives by keeping its distance.
local spar = require "spar"
local controls = require "spar.controls"

local round = spar.action {
  name = "round",
  recovery = 0.2,
  walk = 0.6,
  cost = { clip = 1 },
  hit = { damage = 4, reach = 12, projectile = { speed = 24, spread = 4 } },
}
local grenade = spar.action {
  name = "grenade",
  startup = 0.3,
  recovery = 0.2,
  cooldown = 4,
  cost = { grenades = 1 },
  range = { max = 9 },
  hit = { at = "target", damage = 20, destabilization = 5, reach = 1.5, arc = 360 },
}
local reload = spar.action { name = "new clip", startup = 1.1, walk = 0.8, restores = { clip = 10 } }
local hop = spar.action { name = "hop", climax = 0.25, recovery = 0.1, cooldown = 1, move = { speed = 11 } }

return spar.robot {
  name = "gunner",
  body = { speed = 3.6, health = 120, stun_limit = 0.8 },
  meters = { clip = { max = 10 }, grenades = { max = 2 } },
  brain = controls.brain {
    name = "gunner's controls",
    twin_stick = true,
    buttons = {
      { name = "fire", action = round, automatic = true },
      { name = "throw", action = grenade },
      { name = "reload", action = reload },
      { name = "back", action = hop }, -- also a word of the exploit search
    },
  },
}
