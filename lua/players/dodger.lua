-- Patient and exact: it jumps what is low, rolls through the rest, and strikes when the enemy cannot answer. It has
-- each skill that an archetype tests, and `agent.memory.without` names one to take away, which shows its worth.
local person = require "players.person"

return person { by_reactivity = true, pressure = 60, care = 1, whim = 0, judges_space = false, chains = false }
