-- Someone who plays action games now and then.
local person = require "players.person"

return person {
  reaction = require "players.reaction_time",
  spread = 0.04,
  choosing = 0.1,
  unwatched = 0.15,
  timing = 0.09,
  aim = 10,
  greed = 1.2,
  pressure = 6,
  care = 0.7,
  whim = 0.1,
}
