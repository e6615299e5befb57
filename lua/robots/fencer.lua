-- Mind games. Its thrust may be a feint, to draw out your dodge, and you cannot tell how long its cut will hang.
local spar = require "spar"
local conditions = require "actions.conditions"
local moves = require "actions.moves"

-- For one who has dodged too soon.
local flick = spar.action {
  name = "flick",
  startup = 0.4,
  climax = 0.1,
  recovery = 0.4,
  hit = { damage = 10, destabilization = 3, reach = 2.6, width = 0.5 },
  phases = { startup = { turn = 720, resilience = 3 } },
}

local thrust = spar.action {
  name = "rapier thrust",
  startup = 0.45,
  climax = 0.1,
  recovery = 0.4,
  feint = 0.4,
  aggressiveness = 4,
  range = { max = 2 },
  hit = { damage = 16, destabilization = 3, reach = 2.3, width = 0.5 },
  phases = { startup = { turn = 240, resilience = 3 } },
  on_end = function(agent, target, reason)
    if reason == "cancelled" then
      agent:act(flick, target)
    end
  end,
}

local cut = spar.action {
  name = "hanging cut",
  startup = 0.45,
  hold = 0.5,
  climax = 0.1,
  recovery = 0.6,
  cooldown = 1.5,
  cunning = 4,
  range = { max = 1.8 },
  hit = { damage = 20, destabilization = 4, reach = 2.2, arc = 120 },
  phases = { startup = { turn = 240, resilience = 3 } },
}

-- It parries a blow that it sees coming, and ripostes. So draw the parry out first, as it draws out your dodge.
local parry = spar.action {
  name = "parry and riposte",
  climax = 0.45,
  cooldown = 1.5,
  priority = 1,
  guard = { parry = 0.45 },
  available = conditions.in_danger,
  followed_by = { spar.action { base = flick, name = "riposte", hit = { damage = 18 } } },
}

return spar.robot {
  base = require "robots.fighter",
  name = "fencer",
  look = { body = "slim", head = "hat", right = "rapier", left = "fist" },
  body = { radius = 0.36, mass = 65, speed = 3.4, health = 70 },
  personality = { cunning = 0.7 },
  actions = {
    combat = { thrust, cut, parry, moves.step_in, moves.circle_left, moves.circle_right, moves.dodge },
  },
}
