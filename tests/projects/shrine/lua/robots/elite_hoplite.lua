-- The hoplite, bigger and tougher, in gold.
local spar = require "spar"
local variants = require "variants"

return spar.robot {
  name = "elite_hoplite",
  base = require "robots.hoplite",
  color = "#ffd700",
  overlays = { variants.elite },
}
