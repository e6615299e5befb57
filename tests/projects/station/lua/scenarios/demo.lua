local spar = require "spar"
return spar.scenario {
  name = "demo",
  map = "station",
  seconds = 150,
  params = { player = "human", horde = 60, wave = 4 },
  script = require "rules.mission",
}
