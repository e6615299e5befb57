-- Your first robot. Run `spar play`, change a number in its personality, and save.
local spar = require "spar"
local moves = require "actions.moves"
local tactics = require "actions.tactics"

local punch = spar.action {
  name = "punch",
  startup = 0.25,
  climax = 0.1,
  recovery = 0.35,
  weight = 0.1, -- how much any robot likes this
  aggressiveness = 5, -- and how much more an aggressive one does
  defensiveness = -2, -- and how much less a defensive one
  range = { max = 1.5 }, -- it does not swing at thin air
  hit = { damage = 16, destabilization = 2, reach = 1.5, arc = 60 },
}

return spar.robot {
  name = "rookie",
  body = { health = 130 },
  look = { head = "headband", right = "glove", left = "glove" },
  personality = {
    aggressiveness = 0.6, -- it punches, where it might have watched
    defensiveness = 0.2, -- it guards and dodges
    cunning = 0.3, -- it circles
    lucidity = 0.7, -- how much the situation sways it, from 0 to 1
    reactivity = 0.6, -- how soon it notices a blow coming, from 0 to 1
  },
  brain = require "spar.brains.weighted",
  actions = {
    approach = { moves.walk, moves.rush },
    combat = {
      punch,
      moves.step_in,
      moves.circle_left,
      moves.circle_right,
      moves.dodge,
      tactics.guard,
      tactics.watch, -- doing nothing is a choice too
    },
  },
}
