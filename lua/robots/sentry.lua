-- Perception. It sees only ahead, hears what is loud, and knows nothing else. Creep past it, or be seen and watch it
-- call the others, run to where you were, and search. Select it in the window to see what it believes.
local spar = require "spar"
local perception = require "spar.perception"
local positions = require "spar.positions"

return spar.robot {
  base = require "robots.fighter",
  name = "sentry",
  body = { speed = 3.4, health = 40, turn_rate = 360 },
  senses = { field_of_view = 110, range = 7 },
  perception = {
    rise = 0.2, -- the seconds of close sight that it takes to be sure
    fall = 4, -- the seconds that it takes to calm down
    memory = 10, -- the seconds for which it remembers a place
    call = 12, -- how far its shout carries, in metres
  },
  places = { search = positions.search },
  choose_target = perception.target,
  brain = require "spar.brains.watchful",
}
