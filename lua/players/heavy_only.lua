-- Throws nothing but its strongest attack, and gets its breath back between them: `memory.pause` seconds, on average.
local person = require "players.person"

return person { watches = false, only = "heavy", greed = 60, pause = 0.6, whim = 0, care = 0 }
