-- It circles and taunts, slips round a blow or parries it, and lunges when its enemy has committed itself.
local spar = require "spar"
local moves = require "actions.moves"
local strikes = require "actions.strikes"
local tactics = require "actions.tactics"

local egg_on = spar.action {
  base = tactics.watch,
  name = "egg on",
  climax = 0.5,
  weight = 13,
  aggressiveness = -10.5,
  defensiveness = -1.5,
}

-- With a moment of invulnerability, so that even a late slip is worth making.
local slip_past = spar.action { base = moves.slip, name = "slip past", phases = { climax = { invulnerable = true } } }

local turn_aside = spar.action {
  base = tactics.guard,
  name = "turn aside",
  aggressiveness = -3.3,
  defensiveness = 13,
  -- It would rather slip a blow that it has seen.
  considerations = { { input = "danger", curve = { { 0, 1 }, { 1, 0.3 } } } },
  guard = { parry = 0.05, stun = 0.5 },
}

return spar.robot {
  name = "trickster",
  color = "#0b0e13",
  look = { body = "slim", head = "jester", right = "dagger", left = "dagger" },
  body = { radius = 0.42, mass = 75, speed = 3.6, health = 115 },
  personality = {
    aggressiveness = 0.6,
    defensiveness = 0.35,
    cunning = 0.75,
    lucidity = 0.65,
    reactivity = 0.8,
  },
  brain = require "spar.brains.weighted",
  layers = { 0 },
  actions = {
    approach = { moves.rush, moves.veer_left, moves.veer_right, moves.walk },
    combat = {
      strikes.jab,
      strikes.lunge,
      moves.step_in,
      moves.circle_left,
      moves.circle_right,
      slip_past,
      turn_aside,
      egg_on,
    },
  },
}
