-- The player's swordsman.
local spar = require "spar"
local controls = require "spar.controls"
local moves = require "actions.ronin"

local charge = { seconds = 0.6, action = moves.full_cleave, pose = moves.charge }

return spar.robot {
  name = "ronin",
  color = "#ffffff",
  body = { health = 120, speed = 4.5 },
  personality = { reactivity = 1 },
  meters = { stamina = { regen = 35, delay = 0.6, color = "#40d060" }, knives = { max = 3, color = "#d0d0ff" } },
  circle = { grid_capacity = 12, attack_capacity = 2, radius = 2.5 },
  brain = controls.brain {
    name = "ronin's hands",
    aim_assist = 3,
    buttons = {
      { name = "cut", keys = { "J", "mouse left", "pad x" }, combo = { moves.cut1, moves.cut2, moves.cut3 } },
      { name = "cleave", keys = { "K", "mouse right", "pad y" }, action = moves.cleave, charge = charge },
      { name = "dash", keys = { "Space", "pad a" }, action = moves.dash },
      { name = "parry", keys = { "L", "pad b" }, action = moves.parry },
      { name = "knife", keys = { "Q", "pad righttrigger" }, action = moves.knife, aim_assist = 10 },
    },
  },
}
