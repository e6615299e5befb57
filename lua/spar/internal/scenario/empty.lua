-- The scenario of a game that has named none. It never ends.
local spar = require "spar"

-- Most robots need these, which are most of what a first spawn would have to compile in the middle of the game.
for _, helper in ipairs { "choice", "circle", "impasse", "orbit", "patterns", "stance", "targeting" } do
  require("spar." .. helper)
end

---@param world spar.World
local function idle(world)
  world:wait(math.huge)
end

return spar.scenario {
  name = "game",
  seconds = 1e9,
  script = idle,
  resume = idle,
}
