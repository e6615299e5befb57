-- The shrine: five encounters in waves. params.encounter is 1 to 5; params.difficulty is easy, normal or hard.
local spar = require "spar"
local circle = require "spar.circle"
local variants = require "variants"

local ENCOUNTERS = {
  { { "grunt", "grunt" }, { "grunt", "grunt", "grunt" } },
  { { "grunt", "hoplite" }, { "hoplite", "bowman", "grunt" } },
  { { "grunt", "grunt", "shaman" }, { "hoplite", "hoplite", "bowman", "shaman" } },
  { { "elite_grunt", "bowman", "bowman" }, { "elite_hoplite", "grunt", "grunt", "shaman" } },
  { { "grunt", "grunt" }, { "oni", "shaman" } },
}
local TOKENS = { easy = 0.5, normal = 1, hard = 1.5 }

return spar.scenario {
  name = "shrine",
  map = "shrine",
  seconds = 180,
  params = { player = "human", encounter = 1, difficulty = "normal" },
  choices = { difficulty = { "easy", "normal", "hard" } },
  script = function(world)
    local start = world:markers("P")[1]
    local hero = world:spawn(require "robots.ronin", { x = start.x, y = start.y, team = "blue" })
    hero.memory.player = world.params.player
    circle.set_difficulty(hero, TOKENS[world.params.difficulty])
    local gates = world:markers "A"
    for number, wave in ipairs(ENCOUNTERS[world.params.encounter]) do
      world:metric("wave reached", number)
      for i, name in ipairs(wave) do
        local place = { x = gates[i].x, y = gates[i].y, team = "red", overlays = { variants[world.params.difficulty] } }
        world:spawn(require("robots." .. name), place)
      end
      world:wait_until(function()
        return not hero.alive or #world:agents { team = "red" } == 0
      end)
      world:metric("health left", math.max(hero.health, 0))
      if not hero.alive then
        return world:finish "red"
      end
      world:wait(1)
    end
    world:finish "blue"
  end,
}
