-- The hero against each archetype in turn, with full health for each.
--
--   spar play duel --set params.enemy=tank       one enemy only
--   spar run duel --set params.player=dodger     a stand-in: masher, heavy_only or dodger
--   spar run duel --set params.player=dodger --set params.without=roll
local spar = require "spar"
local hero_robot = require "robots.hero"

local LADDER = { "dancer", "tank", "archer", "sweeper", "guardian", "kiter", "boss" }

return spar.scenario {
  name = "duel",
  map = "pit",
  seconds = 300,
  params = { player = "human", enemy = "all", without = false },

  script = function(world)
    local start = world:markers("H")[1]
    local hero = world:spawn(hero_robot, { x = start.x, y = start.y, team = "blue" })
    hero.memory.player, hero.memory.without = world.params.player, world.params.without
    world:metric("beaten", 0)

    for _, name in ipairs(world.params.enemy == "all" and LADDER or { world.params.enemy }) do
      world:wait(1)
      hero:heal(math.huge)
      -- It comes in at whichever gate is further from the hero, and looks toward the middle.
      local gate = world:markers("E")[hero.x < 10 and 2 or 1]
      world:spawn(
        require("robots." .. name),
        { x = gate.x, y = gate.y, team = "red", facing = hero.x < 10 and 180 or 0 }
      )
      if world:wait_for_winner() ~= "blue" then
        return
      end
      world:count "beaten"
    end
  end,
}
