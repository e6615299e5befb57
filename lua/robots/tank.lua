-- Tests the heavy attack. Its armour turns light blows, and it swings through them. Only a heavy stops its swing or
-- breaks its guard. It has a temper, so whoever only trades heavies with it meets an outburst.
local spar = require "spar"
local moves = require "actions.moves"
local outbursts = require "actions.outbursts"
local poses = require "actions.poses"

local hunker = spar.action { name = "hunker down", climax = 0.8, guard = { arc = 360, strength = 4, leak = 0.1 } }

-- It catches whoever has rolled through the haymaker.
local back_swing = spar.action {
  name = "back swing",
  startup = 0.3,
  climax = 0.2,
  recovery = 0.1,
  resilience = 3,
  hit = { damage = 20, destabilization = 4, reach = 2.4, arc = 360 },
  limb = { name = "left_fist", keys = poses.hook },
  followed_by = { hunker },
}

local haymaker = spar.action {
  name = "haymaker",
  startup = 0.85,
  climax = 0.1,
  aggressiveness = 3,
  range = { max = 1.6 },
  phases = { startup = { resilience = 3, turn = 60 } },
  hit = { damage = 36, destabilization = 6, reach = 1.7, arc = 100 },
  limb = { area = 50, keys = poses.hook },
  head = poses.wind_up,
  followed_by = { back_swing },
}

return spar.robot {
  base = require "robots.fighter",
  name = "tank",
  look = { body = { "spikes", "armour" }, head = "helmet", right = "hammer", left = "gauntlet", arms = 0.4 },
  body = { radius = 0.5, mass = 180, speed = 2, health = 170, resilience = 2 },
  personality = { aggressiveness = 0.9, defensiveness = 0.1 },
  actions = { approach = outbursts.with { moves.walk }, combat = outbursts.with { haymaker, moves.step_in } },
}
