-- A kickboxer, to watch from close up: every blow is aimed at a fresh point, and turns the head that it lands on.
local spar = require "spar"
local conditions = require "actions.conditions"
local moves = require "actions.moves"
local poses = require "actions.poses"

---@param name string
---@param startup number
---@param damage number
---@param limb spar.Limb
---@param data table?
---@return spar.Action
local function blow(name, startup, damage, limb, data)
  return spar.action {
    name = name,
    startup = startup,
    climax = 0.1,
    recovery = startup * 0.9,
    cooldown = startup * 2,
    aggressiveness = 0.5 / startup,
    max_repeats = 2,
    hit = { damage = damage, destabilization = damage / 3, reach = 0.85, arc = 70, knockback = damage / 60 },
    limb = limb,
    data = data,
    head = poses.chin_down,
    range = { max = 0.72 },
  }
end

local jab = blow("jab", 0.22, 4, { name = "left_fist", area = 18, keys = poses.straight }, { quick_by_design = true })

local close_in =
  spar.action { base = moves.step_in, name = "close in", climax = 0.08, range = { min = 0.65 }, move = { speed = 1.6 } }

local cover_up = spar.action {
  name = "cover up",
  climax = 0.4,
  cooldown = 1.5,
  weight = 0,
  defensiveness = 2,
  guard = { strength = 3, leak = 0.2 },
  head = poses.chin_down,
  available = conditions.in_danger,
}

return spar.robot {
  base = require "robots.fighter",
  name = "boxer",
  look = { head = "face", right = "glove", left = "glove", feet = "bare_feet", colors = { accent = "#d93a3a" } },
  body = { speed = 1.4, health = 160, resilience = 1.5 },
  anchors = { gaps = { 0.3 }, points = { 6 } },
  actions = {
    approach = { moves.walk },
    combat = {
      jab,
      blow("cross", 0.32, 7, { name = "right_fist", keys = poses.straight }),
      blow("left hook", 0.4, 9, { name = "left_fist", keys = poses.hook }),
      blow("right hook", 0.42, 10, { name = "right_fist", keys = poses.hook }),
      blow("uppercut", 0.45, 12, { name = "right_fist", keys = poses.uppercut }),
      blow("front kick", 0.5, 10, { name = "left_foot", zone = "body", area = 50, keys = poses.front_kick }),
      blow("high kick", 0.6, 16, { name = "right_foot", area = 40, keys = poses.roundhouse }),
      close_in,
      cover_up,
      moves.circle_left,
      moves.circle_right,
    },
  },
}
