-- The miniboss. Slow and proud; at half health it roars, and then leaps and whirls.
local spar = require "spar"
local machine = require "spar.machine"
local moves = require "actions.moves"
local weighted = require "spar.brains.weighted"

local function enraged(agent)
  return agent.memory.enraged == true, "phase 1"
end

local club = spar.action {
  name = "club",
  startup = 0.7,
  climax = 0.12,
  recovery = 0.9,
  weight = 3,
  range = { max = 2.6 },
  phases = { startup = { turn = 90 } },
  hit = { damage = 26, destabilization = 8, reach = 2.8, arc = 100 },
}
local stomp = spar.action {
  name = "stomp",
  startup = 0.5,
  climax = 0.1,
  recovery = 0.6,
  weight = 2,
  cooldown = 3,
  range = { max = 1.6 },
  hit = { damage = 14, destabilization = 6, reach = 2.1, arc = 360, unblockable = true },
}
local leap = spar.action {
  name = "leap",
  startup = 0.6,
  climax = 0.3,
  recovery = 0.9,
  weight = 6,
  cooldown = 4,
  range = { min = 2, max = 7 },
  available = enraged,
  move = { speed = 16, stop_short = 0 },
  hit = { damage = 24, destabilization = 8, reach = 1.8, arc = 180 },
}
local whirl = spar.action {
  name = "whirl",
  startup = 0.55,
  climax = 1.2,
  recovery = 1.1,
  weight = 3,
  cooldown = 5,
  range = { max = 3 },
  available = enraged,
  move = { speed = 2 },
  hit = { damage = 10, destabilization = 4, every = 0.4, reach = 2.4, arc = 360 },
}
local roar = spar.action { name = "roar", climax = 1.2, phases = { climax = { invulnerable = true } } }

local function is_half_dead(agent)
  return agent.health <= agent.robot.body.health / 2
end

return spar.robot {
  name = "oni",
  color = "#ff3030",
  body = { health = 420, speed = 2.4, radius = 0.85, mass = 400, resilience = 7, turn_rate = 200 },
  personality = { aggressiveness = 0.8, defensiveness = 0.1, cunning = 0.2, lucidity = 0.5, reactivity = 0.3 },
  actions = { approach = { moves.walk, leap }, combat = { club, stomp, leap, whirl, moves.step_in } },
  brain = machine.brain {
    name = "oni's phases",
    initial = "proud",
    states = {
      proud = { brain = weighted, transitions = { { to = "roaring", when = is_half_dead } } },
      roaring = {
        enter = function(agent)
          agent:act(roar)
        end,
        transitions = { { to = "furious", after = 1.2 } },
      },
      furious = {
        brain = weighted,
        enter = function(agent)
          agent.memory.enraged = true
        end,
      },
    },
  },
}
