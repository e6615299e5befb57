-- The player's character. Its brain decides nothing: it turns buttons into moves. They come from the keyboard or
-- gamepad, or from the stand-in that `agent.memory.player` names, such as "masher" for players/masher.lua.
local spar = require "spar"
local controls = require "spar.controls"
local moves = require "actions.hero"

return spar.robot {
  name = "hero",
  color = "#f0e442",
  look = { body = { "cape", "plain" }, head = "headband", right = "fist", left = "fist" },
  body = {
    speed = 4.2,
    health = 150,
    stun_limit = 0.8, -- seconds, so that no gang can keep it stunned
    neck = { stiffness = 160, damping = 9, limit = 70 },
  },
  personality = { reactivity = 0.6 }, -- how soon the stand-ins see a blow coming

  brain = controls.brain {
    name = "controls",
    buffer = 0.25, -- seconds for which a press waits for its chance
    aim_assist = 2.5, -- metres within which an attack goes for an enemy, unless the player points elsewhere
    buttons = {
      {
        name = "light",
        keys = { "J", "mouse left", "pad x" },
        help = "light; three make a combo",
        combo = { moves.light, moves.second_light, moves.third_light },
      },
      {
        name = "heavy",
        keys = { "K", "mouse right", "pad y" },
        action = moves.heavy,
        branches = { { after = moves.second_light, action = moves.finisher } },
      },
      {
        name = "jump",
        keys = { "Space", "pad a" },
        help = "jump; again in the air",
        jumps = { 6, 6 }, -- metres a second upward
      },
      { name = "roll", keys = { "L", "Left Shift", "pad b" }, action = moves.roll },
    },
  },
}
