-- A giant with a set pattern to learn: roll through its flurry, jump its stomp, and stop its roar with a heavy
-- attack. At half health it becomes another robot, and is enraged for a while.
local spar = require "spar"
local machine = require "spar.machine"
local moves = require "actions.moves"
local overlays = require "overlays"
local poses = require "actions.poses"
local strikes = require "actions.strikes"
local weighted = require "spar.brains.weighted"

local left = spar.action {
  base = strikes.jab,
  name = "left",
  startup = 0.35,
  limb = { name = "left_fist", keys = poses.hook },
}
local right = spar.action { base = left, name = "right", limb = { name = "right_fist" } }
-- With no range, it follows even if the target has got away.
local crush = spar.action { base = strikes.slam, name = "crush", cooldown = 0, range = false }
local flurry = spar.action { base = left, name = "flurry", cooldown = 2, weight = 3, followed_by = { right, crush } }

-- Low, all round, and longer than a roll.
local stomp = spar.action {
  name = "ground stomp",
  startup = 0.5,
  climax = 0.28,
  recovery = 0.4,
  cooldown = 2,
  resilience = 6,
  weight = 6,
  range = { max = 1.8 },
  hit = { damage = 36, destabilization = 5, reach = 2.4, arc = 360, height = 0.3 },
  limb = { name = "right_foot", zone = "legs", keys = poses.front_kick },
}

-- Too wide and too long to roll through, and too high to jump.
local roar = spar.action {
  name = "great roar",
  startup = 1,
  climax = 0.5,
  recovery = 0.3,
  cooldown = 5,
  resilience = 2,
  weight = 3,
  range = { max = 1 },
  hit = { damage = 20, destabilization = 5, reach = 3, arc = 360, knockback = 2 },
  head = poses.wind_up,
}

local ice = spar.action {
  name = "ice",
  startup = 0.6,
  recovery = 0.4,
  cooldown = 4,
  cunning = 4,
  hit = { damage = 8, reach = 8, projectile = { speed = 9, radius = 0.3 } },
  on_strike = function(_, victim)
    victim:add_overlay(overlays.slowed, 2)
  end,
}

local giant_slam = spar.action { base = strikes.slam, name = "giant slam" }
local giant_sweep = spar.action { base = strikes.sweep, name = "giant sweep" }

local RAGE = 6 -- seconds

local awakened ---@type spar.Robot

---@type spar.Condition
local function is_half_dead(agent)
  return agent.health <= agent.full_health / 2, "it is down to half its health"
end

---@type spar.Enter
local function awaken(agent)
  agent:become(awakened)
  agent:add_overlay(overlays.enraged, RAGE)
end

local phases = machine.brain {
  name = "phases",
  initial = "proud",
  states = {
    proud = { brain = weighted, transitions = { { to = "awakened", when = is_half_dead } } },
    awakened = { brain = weighted, enter = awaken },
  },
}

awakened = spar.robot {
  base = require "robots.fighter",
  name = "awakened boss",
  look = { body = { "spikes", "hulk" }, head = "crown", right = "gauntlet", left = "gauntlet", arms = 0.4 },
  brain = phases,
  overlays = { overlays.giant, overlays.electric },
  body = { health = 150 },
  actions = { combat = { flurry, stomp, roar, giant_sweep, ice, moves.step_in } },
}

return spar.robot {
  base = awakened,
  name = "boss",
  overlays = { overlays.giant },
  actions = { combat = { flurry, stomp, roar, giant_slam, moves.step_in } },
}
