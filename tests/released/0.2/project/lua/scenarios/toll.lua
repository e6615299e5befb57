local spar = require "spar"
local keeper, smuggler = require "robots.keeper", require "robots.smuggler"

local spikes =
  spar.action { name = "toll spikes", startup = 0.5, climax = 0.1, hit = { damage = 5, reach = 30, arc = 360 } }

return spar.scenario {
  name = "toll",
  map = "toll",
  seconds = 8,
  script = function(world)
    world:spawn(keeper, { x = 9, y = 4, team = "red" })
    local visitor = world:spawn(smuggler, { x = 2, y = 2, team = "blue" })
    world:wait(1)
    world:noise(visitor.x, visitor.y, { radius = 20, source = visitor })
    world:hazard(spikes, { x = 6, y = 5, facing = 0 })
    world:emit("bell", { loudness = 3 })
    world:wait_for_winner()
  end,
}
