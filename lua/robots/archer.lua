-- Tests the roll. It shoots from the outermost ring, and each arrow throws the player back as far as they have run.
-- It is helpless once the player is through its arrows. Against another shooter it uses whatever cover there is.
local spar = require "spar"
local cover = require "spar.cover"
local moves = require "actions.moves"
local positions = require "spar.positions"
local strikes = require "actions.strikes"
local weighted = require "spar.brains.weighted"

local shoot = spar.action {
  name = "shoot",
  startup = 0.5,
  recovery = 0.35,
  aggressiveness = 12,
  layers = { 2 },
  phases = { startup = { turn = 120 } },
  hit = { damage = 18, destabilization = 4, knockback = 2, reach = 14, projectile = { speed = 13 } },
}

local shooting = spar.brain {
  base = weighted,
  name = "shooting",
  think = function(agent, world, reason)
    if not cover.keep(agent, agent.target) then
      weighted.think(agent, world, reason)
    end
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "archer",
  look = { body = { "slim", "quiver" }, head = "hood", right = "bow" },
  body = { radius = 0.36, mass = 55, health = 60 },
  brain = shooting,
  places = { cover = positions.cover, firing = positions.firing },
  layers = { 2 },
  actions = { combat = { shoot, strikes.shove, moves.back_off, moves.circle_left, moves.circle_right } },
}
