local spar = require "spar"
local T, threat = require "actions.drill", require "rules.threat"
local function off_axis(_, p, t)
  local d = t:bearing_to(p) - t.facing
  return math.abs((d + 180) % 360 - 180)
end
return spar.robot {
  name = "guard",
  body = { speed = 3.2, health = 80 },
  brain = require "brains.rifleman",
  personality = { aggressiveness = 0.5, defensiveness = 0.5, cunning = 0.5 },
  quirks = { flair = 0.2 },
  variety = { aggressiveness = 0.2, defensiveness = 0.2, cunning = 0.2 },
  meters = { mag = { max = 15 }, nerve = { max = 100, regen = 20, delay = 1 } },
  actions = { combat = { T.burst, T.suppress, T.take_cover, T.flank, T.push } },
  choose_target = threat.choose,
  on_hit = threat.note,
  places = {
    hide = {
      grid = { radius = 6 },
      sight = "hidden",
      considerations = { { input = "distance", from = 0, to = 8, invert = true } },
    },
    side = {
      ring = { radius = 7, points = 16 },
      around = "target",
      sight = "seen",
      walk = 16,
      considerations = { { name = "off axis", input = off_axis, from = 20, to = 100 } },
    },
  },
}
