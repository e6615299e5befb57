-- Two crowds of brawlers, to the end.
--
--   spar play brawl --set params.red=100 --set params.blue=100
--   spar run brawl --set params.red_robot=veteran        or ox, or slugger
local spar = require "spar"

local SPACING = 2.6 -- metres between two in a rank
local JITTER = 0.8 -- metres by which each may stand out of line
local NO_MANS_LAND = 8 -- metres between the two sides

---A loose block, about twice as wide as it is deep.
---@param world spar.World
---@param team string
---@param side integer -1 for the left, 1 for the right
local function muster(world, team, side)
  local robot, count = require("robots." .. world.params[team .. "_robot"]), world.params[team]
  assert(type(count) == "number", ("params.%s is the size of that team, a whole number"):format(team))
  local per_rank = math.ceil(math.sqrt(2 * count))
  for index = 0, count - 1 do
    local rank, file = math.floor(index / per_rank), index % per_rank - (per_rank - 1) / 2
    world:spawn(robot, {
      x = side * (NO_MANS_LAND / 2 + rank * SPACING + math.random() * JITTER),
      y = file * SPACING + (math.random() - 0.5) * JITTER,
      team = team,
      facing = side < 0 and 0 or 180,
    })
  end
end

return spar.scenario {
  name = "brawl",
  seconds = 1800,
  params = { red = 10, blue = 10, red_robot = "brawler", blue_robot = "brawler" },

  script = function(world)
    muster(world, "red", -1)
    muster(world, "blue", 1)
  end,
}
