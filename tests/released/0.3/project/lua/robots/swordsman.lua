-- The player. player.gd presses these buttons.
local spar = require "spar"
local controls = require "spar.controls"

local cut = spar.action {
  name = "cut",
  startup = 0.15,
  climax = 0.1,
  recovery = 0.25,
  hit = { damage = 15, destabilization = 2, reach = 1.7, arc = 120 },
  data = { animation = "swing" },
}

local dash = spar.action {
  name = "dash",
  climax = 0.25,
  recovery = 0.1,
  cooldown = 0.3,
  phases = { climax = { move = { speed = 10 }, invulnerable = true } },
}

return spar.robot {
  name = "swordsman",
  body = { radius = 0.4, health = 200, speed = 4.5, stun_limit = 0.8 },
  brain = controls.brain {
    name = "hands",
    aim_assist = 2.5,
    buttons = {
      { name = "cut", keys = { "J" }, action = cut },
      { name = "dash", keys = { "Space" }, action = dash },
    },
  },
}
