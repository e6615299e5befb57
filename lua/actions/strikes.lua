-- Attacks. Each is a start-up that others can see coming, a climax that hits, and a recovery that leaves the robot
-- open. A hit staggers when its destabilization exceeds the victim's resilience, the body's plus the action's.
-- Their own weights and cooldowns are small, so that it is personality that decides how often each is thrown.
local spar = require "spar"

local strikes = {}

strikes.jab = spar.action {
  name = "jab",
  startup = 0.3,
  climax = 0.08,
  recovery = 0.25,
  weight = 0.1,
  aggressiveness = 1.5,
  range = { max = 1.3 },
  hit = { damage = 9, destabilization = 1, reach = 1.3, arc = 50 },
  layers = { 0 },
}

strikes.slam = spar.action {
  name = "slam",
  startup = 0.55,
  climax = 0.1,
  recovery = 0.7,
  cooldown = 0.5,
  resilience = 2,
  weight = 0.1,
  aggressiveness = 2,
  range = { max = 1.8 },
  hit = { damage = 25, destabilization = 5, reach = 1.8, arc = 90 },
  layers = { 0 },
}

-- Clears a space: little damage, but all round and with a long push.
strikes.sweep = spar.action {
  name = "sweep",
  startup = 0.5,
  climax = 0.15,
  recovery = 0.6,
  cooldown = 5,
  resilience = 1,
  weight = 0.1,
  aggressiveness = 0.1,
  cunning = 0.4,
  range = { max = 1.6 },
  hit = { damage = 12, destabilization = 3, reach = 1.7, arc = 360, knockback = 1.2 },
  layers = { 0 },
}

-- Carries the robot forward through its climax, so it lands from beyond its reach. A wary robot finds it too risky.
strikes.lunge = spar.action {
  name = "lunge",
  startup = 0.3,
  climax = 0.2,
  recovery = 0.4,
  cooldown = 0.6,
  weight = 0.1,
  aggressiveness = 4.5,
  defensiveness = -1.5,
  cunning = 0.2,
  range = { max = 2.7 },
  hit = { damage = 24, destabilization = 4, reach = 1.2, arc = 45 },
  move = { direction = "toward", speed = 8 },
}

-- Keeps the enemy at the length of a pole.
strikes.poke = spar.action {
  name = "poke",
  startup = 0.3,
  climax = 0.08,
  recovery = 0.35,
  weight = 0.1,
  aggressiveness = 4,
  range = { max = 3 },
  hit = { damage = 20, destabilization = 2, reach = 3, arc = 16 },
}

-- Buys room from an enemy that has come too close.
strikes.shove = spar.action {
  name = "shove",
  startup = 0.3,
  climax = 0.1,
  recovery = 0.2,
  cooldown = 2,
  weight = 0.1,
  defensiveness = 1.5,
  range = { max = 1.3 },
  hit = { damage = 6, destabilization = 4, reach = 1.3, arc = 100, knockback = 1.8 },
}

return spar.strict(strikes)
