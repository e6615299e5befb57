-- Attacks that land away from the body. It lobs a shell at where you stand, and leaves a fire there.
local spar = require "spar"
local moves = require "actions.moves"
local strikes = require "actions.strikes"

local fire = spar.action {
  name = "pool of fire",
  climax = 3,
  hit = { damage = 4, every = 0.5, reach = 1.2, arc = 360, unblockable = true },
}

local shell = spar.action {
  name = "lob shell",
  startup = 1,
  recovery = 0.6,
  cooldown = 1,
  aggressiveness = 8,
  range = { min = 2, max = 12 },
  hit = { at = "target", damage = 20, destabilization = 4, reach = 1.5, arc = 360 },
  on_climax = function(agent)
    local place = agent.aimed_at or agent
    agent.world:hazard(fire, { x = place.x, y = place.y, source = agent })
  end,
}

-- Light blows do not stop it, so they cannot keep the mortar from making room.
local heave = spar.action { base = strikes.shove, name = "heave", startup = 0.35, resilience = 3, hit = { damage = 8 } }

local blast = spar.action {
  name = "powder blast",
  startup = 0.6,
  climax = 0.4,
  hit = { damage = 18, destabilization = 4, reach = 2.2, arc = 360, knockback = 1.5 },
}

-- Cornered, it drops a lit charge at its own feet. That takes no time, and no blow puts the fuse out.
local drop_charge = spar.action {
  name = "drop a charge",
  cooldown = 3,
  priority = 1,
  range = { max = 1.6 },
  on_start = function(agent)
    agent.world:hazard(blast, { x = agent.x, y = agent.y, source = agent })
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "mortar",
  look = { body = { "plain", "shells" }, head = "helmet", right = "cannon" },
  body = { radius = 0.45, speed = 2, health = 90 },
  layers = { 2 },
  actions = {
    approach = { moves.walk },
    combat = { shell, drop_charge, heave, moves.back_off },
  },
}
