-- The grunt, bigger and tougher, in gold.
local spar = require "spar"
local variants = require "variants"

return spar.robot {
  name = "elite_grunt",
  base = require "robots.grunt",
  color = "#ffd700",
  overlays = { variants.elite },
}
