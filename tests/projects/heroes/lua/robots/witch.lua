-- A caster. Her spells fall where she points, and all but her staff take mana.
local spar = require "spar"
local controls = require "spar.controls"

local meteor = spar.action {
  name = "meteor",
  startup = 0.6,
  recovery = 0.2,
  cost = { mana = 25 },
  range = { min = 2, max = 10 },
  hit = { at = "target", damage = 24, destabilization = 4, reach = 1.3, arc = 360 },
}
local frost = spar.action {
  name = "frost",
  startup = 0.1,
  recovery = 0.15,
  cooldown = 4,
  cost = { mana = 15 },
  hit = { damage = 0, destabilization = 20, stun = 1.5, reach = 3, arc = 360 },
}
local staff = spar.action { name = "staff", startup = 0.2, recovery = 0.3, hit = { damage = 5, reach = 1.6 } }
local fade = spar.action {
  name = "fade",
  climax = 0.4,
  cooldown = 1,
  cost = { mana = 10 },
  phases = { climax = { invulnerable = true } },
}
local mend =
  spar.action { name = "mend", startup = 0.7, cooldown = 8, cost = { mana = 40 }, restores = { health = 20 } }

return spar.robot {
  name = "witch",
  body = { speed = 3.8, health = 100, stun_limit = 0.8 },
  meters = { mana = { regen = 10 } },
  brain = controls.brain {
    name = "witch's controls",
    buttons = {
      { name = "meteor", action = meteor },
      { name = "frost", action = frost },
      { name = "staff", action = staff },
      { name = "fade", action = fade },
      { name = "mend", action = mend },
    },
  },
}
