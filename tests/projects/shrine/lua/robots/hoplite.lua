-- Spear and shield: advances behind the shield, turns slowly, pokes into openings.
local spar = require "spar"

local shield = spar.action {
  name = "shield",
  climax = 0.8,
  interruptible = true,
  weight = 0.5,
  defensiveness = 5,
  guard = { arc = 140, strength = 5, cost = { guard = 25 } },
}
local advance = spar.action { name = "advance", base = shield, move = { speed = 1.8 } }
local thrust = spar.action {
  name = "thrust",
  startup = 0.5,
  climax = 0.1,
  recovery = 0.7,
  weight = 1,
  aggressiveness = 4,
  range = { max = 2.6 },
  hit = { damage = 16, destabilization = 3, reach = 2.9, width = 0.5 },
}
local bash = spar.action {
  name = "bash",
  startup = 0.22,
  climax = 0.08,
  recovery = 0.4,
  weight = 3,
  cooldown = 3,
  range = { max = 1.1 },
  hit = { damage = 6, destabilization = 5, knockback = 1.8, stun = 0.5, reach = 1.2, arc = 120 },
}

return spar.robot {
  name = "hoplite",
  color = "#80a0c0",
  body = { health = 90, speed = 2.2, radius = 0.48, mass = 130, resilience = 2, turn_rate = 140 },
  personality = { aggressiveness = 0.35, defensiveness = 0.9, cunning = 0.1, lucidity = 0.8, reactivity = 0.7 },
  meters = {
    guard = {
      max = 100,
      regen = 15,
      delay = 1.5,
      on_empty = function(agent)
        agent:stagger(1.5)
      end,
    },
  },
  brain = require "spar.brains.weighted",
  actions = { approach = { advance }, combat = { shield, thrust, bash } },
}
