-- Ways of getting about. In an approach list "toward" means toward the robot's anchor point; in a combat list it
-- means toward the target. An interruptible move is dropped as soon as the robot arrives or notices danger.
local spar = require "spar"
local conditions = require "actions.conditions"

local moves = {}

-- Approaching. A wary robot walks, an eager one rushes, and a sly one comes in at an angle.

moves.walk = spar.action {
  name = "walk",
  climax = 0.6,
  interruptible = true,
  weight = 0.2,
  defensiveness = 3,
  move = { direction = "toward" },
}

moves.rush = spar.action {
  name = "rush",
  climax = 0.4,
  cooldown = 0.4,
  interruptible = true,
  weight = 0.1,
  aggressiveness = 3,
  move = { direction = "toward", speed = 5 },
}

moves.veer_left = spar.action {
  name = "veer left",
  climax = 0.5,
  interruptible = true,
  weight = 0.3,
  aggressiveness = -1,
  cunning = 3,
  move = { direction = -45 },
}

moves.veer_right = spar.action { base = moves.veer_left, name = "veer right", move = { direction = 45 } }

-- In combat.

moves.step_in = spar.action {
  name = "step in",
  climax = 0.2,
  interruptible = true,
  weight = 0.2,
  aggressiveness = 1.5,
  range = { min = 1.15 },
  move = { direction = "toward" },
}

moves.back_off = spar.action {
  name = "back off",
  climax = 0.35,
  cooldown = 0.3,
  interruptible = true,
  weight = 0.5,
  aggressiveness = -2,
  defensiveness = 3,
  range = { max = 4 },
  move = { direction = "away" },
}

moves.circle_left = spar.action {
  name = "circle left",
  climax = 0.5,
  interruptible = true,
  weight = 0.2,
  aggressiveness = -1,
  cunning = 3.8,
  move = { direction = "left" },
}

moves.circle_right = spar.action { base = moves.circle_left, name = "circle right", move = { direction = "right" } }

-- Answers to a blow, for a robot that is both wary and lucid.

-- Back and to the side, since a step straight back often stays inside the blow.
moves.dodge = spar.action {
  name = "dodge",
  climax = 0.25,
  recovery = 0.15,
  cooldown = 0.4,
  weight = 0,
  defensiveness = 8,
  considerations = { conditions.wariness, conditions.clear_head },
  available = conditions.in_danger,
  move = { direction = 115, speed = 8 },
}

-- Round the blow, and close enough to answer it.
moves.slip = spar.action { base = moves.dodge, name = "slip", defensiveness = 13, move = { direction = -85 } }

-- Stands firm: it takes the damage, but only the hero's heavy attack can stagger it.
moves.brace = spar.action {
  name = "brace",
  climax = 0.5,
  resilience = 6,
  weight = 0,
  defensiveness = 4,
  considerations = { conditions.wariness, conditions.clear_head },
  available = conditions.in_danger,
}

-- Strict, so that `moves.doge` is an error and not a nil that quietly shortens a list.
return spar.strict(moves)
