local spar = require "spar"
local tree = require "spar.tree"

local function has_enemy(agent, world)
  return world:nearest(agent.x, agent.y, { enemies_of = agent }) ~= nil
end

return spar.robot {
  base = require "robots.brute",
  name = "smuggler",
  brain = tree.brain {
    name = "smuggling",
    root = tree.sequence {
      tree.walk_to { x = 5, y = 5 },
      tree.selector { tree.guard(has_enemy, tree.attack()), tree.wait(2) },
    },
  },
}
