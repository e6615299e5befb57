-- Tests light attacks and combos. It slips every heavy attack that it sees coming, but any light one staggers it.
local spar = require "spar"
local moves = require "actions.moves"
local poses = require "actions.poses"

-- It follows whoever has rolled through the sting.
local second_sting = spar.action {
  name = "second sting",
  startup = 0.3,
  climax = 0.15,
  hit = { damage = 14, destabilization = 3, reach = 1.4, arc = 60 },
  phases = { startup = { turn = 720 }, climax = { move = { speed = 8 } } },
  limb = { name = "left_fist", keys = poses.straight },
  available = function(_, target)
    return not target or target.phase ~= "startup", "a blow is on its way"
  end,
}

local sting = spar.action {
  base = second_sting,
  name = "sting",
  startup = 0.4,
  climax = 0.1,
  aggressiveness = 4,
  range = { max = 1.6 },
  limb = { name = "right_fist" },
  followed_by = { second_sting },
}

-- It whirls round its enemy, out of harm's way for as long as a heavy takes. It needs a moment to gather
-- itself, so a dancer with little reactivity is too late.
local sidestep = spar.action {
  name = "sidestep",
  startup = 0.17,
  climax = 0.5,
  priority = 1,
  phases = { climax = { invulnerable = true, move = { direction = "right", speed = 5.5 } } },
  available = function(agent)
    return agent.danger ~= nil and agent.danger.destabilization >= 5, "no heavy is coming"
  end,
}

-- Its answer to a flurry of blows: it spins out of them, and no rhythm of rolls fits the end of the spin.
local pirouette = spar.action {
  name = "pirouette",
  startup = 0.35,
  hold = 0.25,
  climax = 0.1,
  recovery = 0.4,
  cooldown = 2,
  priority = 2,
  range = { max = 2.5 },
  hit = { damage = 22, destabilization = 3, reach = 2.4, arc = 360 },
  phases = { startup = { invulnerable = true, move = { speed = 5, stop_short = 0.1 }, turn = 720 } },
  limb = { name = "right_foot", keys = poses.roundhouse },
  available = function(agent)
    return agent.health < (agent.memory.spun_at or agent.full_health) - 15, "it has not been caught again"
  end,
  on_start = function(agent)
    agent.memory.spun_at = agent.health
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "dancer",
  look = { body = { "scarf", "slim" }, head = "topknot", right = "fan", left = "fan", colors = { accent = "#f3a6d2" } },
  body = { radius = 0.36, mass = 55, speed = 3.8, health = 80 },
  personality = { defensiveness = 0.9, cunning = 0.8, reactivity = 0.85 },
  actions = {
    approach = { pirouette, moves.walk, moves.rush },
    combat = { pirouette, sidestep, sting, moves.step_in, moves.circle_left, moves.circle_right },
  },
}
