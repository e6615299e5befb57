-- Tests position. It blocks and parries everything from the front, but turns slowly and sees only ahead: creep up on
-- it, or roll past and strike from behind.
local spar = require "spar"
local impasse = require "spar.impasse"
local moves = require "actions.moves"

local shield = spar.action {
  name = "shield",
  climax = 0.8,
  defensiveness = 8,
  range = { max = 3.5 },
  guard = { arc = 140, parry = 0.1, stun = 0.7 },
}

-- It runs down whoever has rolled away from the thrust, but cannot turn in time for one who has rolled past.
local charge = spar.action {
  name = "shield charge",
  startup = 0.3,
  climax = 0.3,
  resilience = 3,
  hit = { damage = 16, destabilization = 4, reach = 1.4, arc = 60 },
  phases = { climax = { move = { speed = 8 }, turn = 50 } },
  followed_by = { shield },
}

local thrust = spar.action {
  name = "thrust",
  startup = 0.55,
  climax = 0.1,
  cooldown = 0.8,
  aggressiveness = 2,
  range = { max = 2.1 },
  phases = { startup = { resilience = 3 } },
  hit = { damage = 20, destabilization = 4, reach = 2.3, width = 0.6 },
  followed_by = { charge },
  -- It lowers its shield only when no blow is coming, or when the blows never stop.
  available = function(agent)
    return not agent.danger or impasse.is_reached(agent), "a blow is coming"
  end,
}

-- Whoever lingers behind it is hit by the rim of the shield as it wheels round. So strike, and get out again.
local wheel = spar.action {
  name = "wheel round",
  startup = 0.5,
  hold = 0.3,
  climax = 0.1,
  recovery = 0.4,
  cooldown = 2,
  resilience = 6,
  priority = 1,
  range = { max = 2 },
  hit = { damage = 18, destabilization = 4, reach = 2.4, arc = 360, knockback = 1 },
  available = function(agent, target)
    return target and target == agent.attacker and not agent:can_see(target), "nobody has struck it from behind"
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "guardian",
  look = { body = "armour", head = "helmet", right = "spear", left = "tower_shield" },
  body = { radius = 0.48, mass = 140, speed = 2.2, health = 100, resilience = 1, turn_rate = 110 },
  senses = { field_of_view = 140, range = 9 },
  personality = { defensiveness = 0.8, reactivity = 0.9 },
  actions = {
    approach = { moves.walk },
    combat = { shield, thrust, wheel, moves.step_in },
  },
}
