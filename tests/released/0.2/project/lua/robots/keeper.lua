local spar = require "spar"
local machine = require "spar.machine"
local moves = require "actions.moves"

local swing = spar.action {
  name = "toll swing",
  startup = 0.45,
  climax = 0.1,
  recovery = 0.4,
  weight = 5,
  cost = { stamina = 40 },
  range = { max = 1.5 },
  hit = { damage = 12, reach = 1.6, arc = 90, unblockable = true },
}

local watch = machine.brain {
  name = "toll watch",
  initial = "calm",
  states = {
    calm = {
      initial = "stand",
      states = { stand = { transitions = { { to = "doze", after = 0.5 } } }, doze = {} },
      transitions = { { to = "fight", on = "noise" }, { to = "fight", on = "hit" } },
    },
    fight = { brain = require "spar.brains.weighted" },
  },
}

return spar.robot {
  name = "keeper",
  body = { health = 150 },
  personality = { aggressiveness = 0.7 },
  meters = { stamina = { max = 100, regen = 20, delay = 0.5 } },
  brain = watch,
  actions = { approach = { moves.walk }, combat = { swing, moves.step_in } },
}
