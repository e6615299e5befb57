-- The oni, bigger and tougher, in gold.
local spar = require "spar"
local variants = require "variants"

return spar.robot { name = "elite_oni", base = require "robots.oni", color = "#ffd700", overlays = { variants.elite } }
