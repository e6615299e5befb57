-- Things that spread. A robot's `traits` say, by these names, how much it shows each and how readily it catches it.
local spar = require "spar"

return spar.strict {
  -- Its payload is the direction of flight. It takes a moment to show, so people carry it as they run.
  fear = spar.pathogen { name = "fear", color = "#e8662c", fraction = 0.25, delay = 1, decay = 0.02 },
  -- Its payload is the point to look at.
  curiosity = spar.pathogen {
    name = "curiosity",
    color = "#56b4e9",
    range = 2.5,
    fraction = 0.25,
    delay = 0.6,
    decay = 0.05,
  },
  -- One's level is how much one believes it. Virulence follows that, and susceptibility is gullibility and interest.
  rumor = spar.pathogen { name = "rumor", color = "#f0e442", range = 3, fraction = 0.2, decay = 0.002 },
}
