-- Perception. It sees only ahead, hears what is loud, and knows nothing else. Creep past it, or be seen and watch it
-- call the others, run to where you were, and search. Select it in the window to see what it believes.
local spar = require "spar"
local moves = require "actions.moves"
local perception = require "spar.perception"
local positions = require "spar.positions"
local strikes = require "actions.strikes"

return spar.robot {
  base = require "robots.fighter",
  name = "sentry",
  look = { body = "plain", head = "cap", right = "fist", left = "lantern" },
  body = { speed = 3.4, health = 40, turn_rate = 360 },
  senses = { field_of_view = 110, range = 7 },
  perception = {
    rise = 0.2, -- the seconds of close sight that it takes to be sure
    fall = 4, -- the seconds that it takes to calm down
    memory = 10, -- the seconds for which it remembers a place
    call = 12, -- how far its shout carries, in metres
  },
  places = { search = positions.search, cover = positions.cover },
  choose_target = perception.target,
  brain = require "spar.brains.watchful",
  -- Its weapon is its shout. It is a poor fighter.
  actions = { combat = { strikes.jab, moves.step_in, moves.circle_left, moves.circle_right, moves.dodge } },
}
