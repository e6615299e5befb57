-- The hero's moves. A cancel window lets the next action cut in before this one is over, which is what makes a combo.
local spar = require "spar"
local poses = require "actions.poses"

local hero = {}

hero.light = spar.action {
  name = "light",
  startup = 0.15,
  climax = 0.08,
  recovery = 0.3,
  cancel_window = { from = 0.27 },
  hit = {
    damage = 8,
    destabilization = 2,
    reach = 1.4,
    arc = 80,
    stun = 0.25,
    knockback = 0.1,
    drain = { poise = 15 },
  },
  move = { phase = "startup", speed = 1.5 },
  limb = { name = "left_fist", keys = poses.straight },
}

hero.second_light = spar.action { base = hero.light, name = "light 2", limb = { name = "right_fist" } }

-- The third in a row hits harder, but has no window: whoever throws it is committed.
hero.third_light = spar.action {
  base = hero.light,
  name = "light 3",
  startup = 0.22,
  recovery = 0.55,
  cancel_window = false,
  hit = { damage = 13, destabilization = 3, knockback = 0.7 },
  limb = { keys = poses.hook },
}

hero.heavy = spar.action {
  name = "heavy",
  startup = 0.55,
  climax = 0.12,
  recovery = 0.5,
  cancel_window = { from = 0.95 },
  phases = { startup = { resilience = 2, turn = 90 } },
  hit = {
    damage = 26,
    destabilization = 7,
    reach = 1.7,
    arc = 110,
    stun = 0.8,
    knockback = 0.4,
    drain = { poise = 45 },
  },
  limb = { name = "right_foot", area = 45, keys = poses.roundhouse },
  head = poses.wind_up,
}

-- A heavy that follows two lights comes out faster.
hero.finisher = spar.action {
  base = hero.heavy,
  name = "finisher",
  startup = 0.3,
  recovery = 0.7,
  cancel_window = false,
  limb = { name = "right_fist", area = 30, keys = poses.uppercut },
}

hero.roll = spar.action {
  name = "roll",
  climax = 0.33,
  recovery = 0.17,
  cooldown = 0.15,
  cancel_window = { from = 0.38 },
  phases = {
    climax = { invulnerable = true, move = { speed = 7 } },
    recovery = { move = { speed = 2 } },
  },
}

return spar.strict(hero)
