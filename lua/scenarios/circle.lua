-- The Kung-Fu circle, with you in the middle: WASD to move, and a click or J to strike.
--
--   spar play circle                             nine thugs, seven slots, one attacker at a time
--   spar play circle --set params.rule=belgian   a troll and two soldiers, rationed by weight
local spar = require "spar"
local monk = require "robots.monk"

local belgian = spar.robot {
  base = monk,
  name = "belgian",
  circle = { slots = 8, grid_capacity = 12, attack_capacity = 10, one_at_a_time = false, gap = 0, release = "attack" },
}

local START_DISTANCE = 9 -- metres

---@param world spar.World
---@return string[]
local function enemies_for(world)
  if world.params.rule == "belgian" then
    return { "soldier", "troll", "soldier" }
  end
  local names = {}
  for index = 1, world.params.enemies do
    names[index] = "thug"
  end
  return names
end

return spar.scenario {
  name = "circle",
  params = { rule = "one_at_a_time", enemies = 9, player = "human" },
  choices = { rule = { "one_at_a_time", "belgian" } },

  script = function(world)
    local enemies = enemies_for(world)
    local you = world:spawn(world.params.rule == "belgian" and belgian or monk, { team = "blue" })
    you.memory.player = world.params.player
    world:feature(you)
    for index, name in ipairs(enemies) do
      local angle = 2 * math.pi * (index + math.random() / 2) / #enemies
      local x, y = START_DISTANCE * math.cos(angle), START_DISTANCE * math.sin(angle)
      world:spawn(require("robots." .. name), { x = x, y = y, team = "red" })
    end
  end,
}
