-- A brawler with more health.
local spar = require "spar"

return spar.robot {
  base = require "robots.brawler",
  name = "ox",
  color = "#0b0e13",
  look = { body = "hulk", head = "horns", arms = 0.4 },
  body = { radius = 0.52, mass = 150, speed = 2.4, health = 1800 },
}
