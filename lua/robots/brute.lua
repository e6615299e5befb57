-- The bulldozer. It walks straight in and slams, and it takes a blow on its arms sooner than step out of the way.
-- Change a number while `spar play` is running, and save. With a cunning of 0.9 it prowls, and slams from the side.
local spar = require "spar"
local moves = require "actions.moves"
local strikes = require "actions.strikes"
local tactics = require "actions.tactics"

local stare_down = spar.action {
  base = tactics.watch,
  name = "stare down",
  climax = 0.7,
  weight = 12.6,
  aggressiveness = -10.5,
  cunning = -3,
}

local tough_it_out = spar.action {
  base = moves.brace,
  name = "tough it out",
  climax = 0.7,
  defensiveness = 12,
  guard = { arc = 360, leak = 0.4 },
}

-- A slam that steps round its target as it winds up. Only a cunning brute often thinks of it.
local side_slam = spar.action {
  base = strikes.slam,
  name = "side slam",
  cooldown = 0,
  aggressiveness = 0.5,
  cunning = 5,
  considerations = { { input = "cunning", from = 0.15, to = 0.9 } },
  phases = { startup = { move = { direction = 75, speed = 4 }, turn = 360 } },
}

return spar.robot {
  name = "brute",
  look = { body = "hulk", head = "mohawk", right = "club", left = "fist", arms = 0.4 },
  body = { radius = 0.5, mass = 130, speed = 2.6, health = 140, resilience = 1 },
  personality = {
    aggressiveness = 0.8,
    defensiveness = 0.3,
    cunning = 0.2,
    lucidity = 0.8, -- how much the situation sways it, from 0 to 1
    reactivity = 0.4, -- how soon it notices a blow coming, from 0 to 1
  },
  brain = require "spar.brains.weighted",
  layers = { 0 },
  actions = {
    approach = { moves.walk, moves.rush, moves.veer_left, moves.veer_right },
    combat = {
      strikes.slam,
      strikes.jab,
      strikes.sweep,
      side_slam,
      moves.step_in,
      moves.circle_left,
      moves.circle_right,
      tough_it_out,
      tactics.guard,
      stare_down,
    },
  },
}
