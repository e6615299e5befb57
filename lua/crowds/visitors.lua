-- The people in the park. They differ in how they take fright, and so in how far it shows.
local spar = require "spar"
local fright = require "crowds.fright"
local pathogens = require "pathogens"
local reactions = require "spar.reactions"

local curious = reactions.add(require "crowds.strolling", pathogens.curiosity, fright.gawk)

local walker = spar.robot {
  base = require "robots.pedestrian",
  name = "walker",
  body = { health = 1 },
  traits = { fear = { virulence = 0.45, susceptibility = 0.55 } },
  brain = reactions.add(curious, pathogens.fear, fright.run_for_a_gate),
  data = { flight = "hurrying", flight_speed = 2.2 },
}

local screamer = spar.robot {
  base = walker,
  name = "screamer",
  traits = { fear = { virulence = 0.9, susceptibility = 0.7 } },
  data = { flight = "screaming", flight_speed = 4 },
}

local hider = spar.robot {
  base = walker,
  name = "hider",
  traits = { fear = { virulence = 0.3 } },
  brain = reactions.add(spar.brain { base = curious, name = "wary" }, pathogens.fear, fright.hide_and_warn),
  data = { flight_speed = 3.5 },
}

return spar.strict { walker = walker, screamer = screamer, hider = hider }
