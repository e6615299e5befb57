-- Someone who plays a great deal: quick, exact and patient, but still human.
local person = require "players.person"

return person {
  reaction = 0.22,
  spread = 0.025,
  choosing = 0.07,
  unwatched = 0.1,
  timing = 0.045,
  aim = 5,
  greed = 0.5,
  pressure = 15,
  care = 1,
  whim = 0.05,
}
