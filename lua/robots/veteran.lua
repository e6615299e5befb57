-- A brawler with more skill: it goes for whoever is nearest to falling, and so is hit by fewer for less long.
local spar = require "spar"

return spar.robot {
  base = require "robots.brawler",
  name = "veteran",
  color = "#e9edf3",
  look = { body = { "scarf", "plain" }, head = "headband" },
  data = { skill = 1 },
}
