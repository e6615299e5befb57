-- Tests light attacks and combos. It slips every heavy attack that it sees coming, but any light one staggers it.
local spar = require "spar"
local mercy = require "actions.mercy"
local moves = require "actions.moves"
local outbursts = require "actions.outbursts"
local poses = require "actions.poses"

-- It follows whoever has rolled through the sting.
local second_sting = spar.action {
  name = "second sting",
  startup = 0.3,
  climax = 0.15,
  hit = { damage = 14, destabilization = 3, reach = 1.4, arc = 60 },
  phases = { startup = { turn = 720 }, climax = { move = { speed = 8 } } },
  limb = { name = "left_fist", keys = poses.straight },
  available = mercy.allows,
  on_strike = mercy.note,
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
  available = function(agent, target)
    if target and target.phase == "startup" then
      return false, "a blow is on its way"
    end
    return mercy.allows(agent, target)
  end,
}

-- It whirls round its enemy, out of harm's way for as long as a heavy takes.
local sidestep = spar.action {
  name = "sidestep",
  climax = 0.62,
  weight = 100,
  phases = { climax = { invulnerable = true, move = { direction = "right", speed = 5.5 } } },
  available = function(agent)
    return agent.danger ~= nil and agent.danger.destabilization >= 5, "no heavy is coming"
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "dancer",
  body = { radius = 0.36, mass = 55, speed = 3.8, health = 80 },
  personality = { defensiveness = 0.9, cunning = 0.8, reactivity = 0.85 },
  actions = {
    approach = outbursts.with { moves.walk, moves.rush },
    combat = outbursts.with { sidestep, sting, moves.step_in, moves.circle_left, moves.circle_right },
  },
}
