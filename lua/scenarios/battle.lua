-- Two armies of the three weighted robots, mingled from the start.
--
--   spar play battle --set params.count=1000
--   spar run battle --set params.gap=200        the armies start this many metres apart
local spar = require "spar"

local ROSTER = { require "robots.brute", require "robots.coward", require "robots.trickster" }
local SPACING = 2 -- metres between two in a rank
local JITTER = 0.8 -- metres by which each may stand out of line

return spar.scenario {
  name = "battle",
  seconds = 180,
  params = { count = 10000, gap = 0 },

  script = function(world)
    local count, gap = world.params.count, world.params.gap
    local per_rank = math.ceil(math.sqrt(count))
    local blue_start = gap > 0 and per_rank * SPACING + gap or 0
    for index = 0, count - 1 do
      local rank, file = math.floor(index / per_rank), index % per_rank
      -- Like the squares of a chessboard.
      local is_red = (rank + file) % 2 == 0
      world:spawn(ROSTER[math.random(#ROSTER)], {
        x = (is_red and 0 or blue_start) + rank * SPACING + math.random() * JITTER,
        y = file * SPACING + math.random() * JITTER,
        team = is_red and "red" or "blue",
      })
    end
  end,
}
