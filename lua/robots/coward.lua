-- It keeps a pole's length away, runs from whoever comes closer, and pokes when its enemy is busy with something else.
local spar = require "spar"
local moves = require "actions.moves"
local strikes = require "actions.strikes"
local tactics = require "actions.tactics"

local hang_back =
  spar.action { base = tactics.watch, name = "hang back", weight = 9.5, aggressiveness = -6, defensiveness = -2.5 }

local scurry = spar.action {
  name = "scurry off",
  climax = 0.35,
  weight = 0,
  aggressiveness = -1.5,
  defensiveness = 5,
  range = { max = 2.2 },
  considerations = {
    -- Near death, it wants this twice as much.
    { name = "wounds", input = "health", curve = { { 0, 2 }, { 1, 1 } } },
    -- Once it sees a blow coming, it ducks instead.
    { input = "danger", invert = true },
  },
  phases = { climax = { invulnerable = true, move = { direction = "away", speed = 6 } } },
}

local duck = spar.action {
  base = moves.dodge,
  name = "duck away",
  recovery = 0.1,
  cooldown = 0,
  defensiveness = 9.5,
  move = { direction = 145 },
  phases = { climax = { invulnerable = true } },
}

return spar.robot {
  name = "coward",
  color = "#e9edf3",
  look = { body = { "slim", "pack" }, head = "hair", right = "pole", left = "fist" },
  body = { radius = 0.38, mass = 60, speed = 3.2, health = 91 },
  personality = {
    aggressiveness = 0.35,
    defensiveness = 0.9,
    cunning = 0.25,
    lucidity = 0.7,
    reactivity = 0.8,
  },
  brain = require "spar.brains.weighted",
  layers = { 1 },
  actions = {
    approach = { moves.walk, moves.veer_left, moves.veer_right },
    combat = {
      strikes.poke,
      strikes.shove,
      moves.back_off,
      moves.circle_left,
      moves.circle_right,
      scurry,
      duck,
      hang_back,
    },
  },
}
