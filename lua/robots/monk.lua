-- The one in the middle of the Kung-Fu circle. A click or an attack button sends a short ray at one enemy, which does
-- 1 damage. `agent.memory.player` names a stand-in, as for the hero.
local spar = require "spar"
local controls = require "spar.controls"
local poses = require "actions.poses"

local RAY = 2 -- metres

local palm = spar.action {
  name = "palm",
  startup = 0.05,
  climax = 0.08,
  recovery = 0.15,
  hit = { damage = 1, reach = RAY, width = 0.1, target_only = true },
  limb = { keys = poses.straight },
}

return spar.robot {
  name = "monk",
  color = "#f0e442",
  look = { body = "robe", head = "face", right = "open_hand", left = "fist", feet = "bare_feet" },
  body = { speed = 4, health = 100, mass = 120, stun_limit = 0.8, neck = {} },
  brain = controls.brain {
    name = "monk's controls",
    buffer = 0, -- seconds: a press during a blow is lost
    aim_assist = RAY,
    buttons = {
      { name = "light", keys = { "J", "mouse left", "pad x" }, help = "strike", action = palm },
    },
  },
  circle = {
    slots = 7,
    radius = 3.4,
    outer_radius = 7.4,
    grid_capacity = 7,
    one_at_a_time = true,
    gap = { 0.5, 1.5 },
    release = "death",
  },
}
