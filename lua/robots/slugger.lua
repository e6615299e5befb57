-- A brawler with more power.
local spar = require "spar"

return spar.robot {
  base = require "robots.brawler",
  name = "slugger",
  color = "#f0e442",
  look = { head = "mohawk", right = "gauntlet", left = "gauntlet" },
  overlays = { spar.overlay { name = "heavy-handed", scale = { damage = 1.6 } } },
}
