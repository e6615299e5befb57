-- What `spar play` opens in this project: your robot against one of spar's, round after round.
local spar = require "spar"
local brute = require "robots.brute"
local rookie = require "robots.rookie"

return spar.scenario {
  name = "demo",
  map = "yard",

  script = function(world)
    local left, right = world:markers("R")[1], world:markers("B")[1]
    world:metric("rounds won by red", 0)
    world:metric("rounds won by blue", 0)
    while true do
      local red = world:spawn(rookie, { x = left.x, y = left.y, team = "red" })
      local blue = world:spawn(brute, { x = right.x, y = right.y, team = "blue" })
      world:count("rounds won by " .. (world:wait_for_winner() or "nobody"))
      world:wait(1.5)
      red:remove()
      blue:remove()
    end
  end,
}
