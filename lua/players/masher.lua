-- Runs at the nearest enemy and hammers the attack buttons, whatever is happening.
local person = require "players.person"

return person { watches = false, greed = 12, whim = 0.5, care = 0 }
