-- Someone who is new to action games: slow, rough with the stick, and eager to attack.
local person = require "players.person"

return person {
  reaction = 0.4,
  spread = 0.065,
  choosing = 0.15,
  unwatched = 0.2,
  timing = 0.16,
  aim = 20,
  greed = 3,
  pressure = 0,
  care = 0.3,
  whim = 0.2,
}
