-- Each tick is a thousand thoughts of one kind, by a brute that stands beside its target.
local spar = require "spar"
local choice = require "spar.choice"
local tree = require "spar.tree"

local function is_hurt(agent)
  return agent.health < 10
end

local function is_alarmed(agent)
  return agent.danger ~= nil
end

local function task(name, result)
  return tree.task {
    name = name,
    think = function()
      return result
    end,
  }
end

local TREES = {
  -- As most thoughts are: three guards are asked, and the running task goes on.
  running = tree.selector {
    tree.guard(is_hurt, task "hide"),
    tree.guard(is_alarmed, task "dodge"),
    tree.guard(is_hurt, task "heal"),
    tree.sequence { task("look", "success"), task "walk" },
  },
  -- Every one of the ten nodes is entered and left.
  restarting = tree.selector {
    tree.invert(task("one", "success")),
    tree.sequence { task("two", "success"), task("three", "failure") },
    tree.sequence { task("four", "success"), task("five", "success"), task("six", "success") },
  },
}

return spar.scenario {
  name = "thoughts",
  params = { kind = "draw" },
  script = function(world)
    local brute = spar.robot { base = require "robots.brute", name = "still", brain = false }
    local agent, target = world:spawn(brute, { team = "red" }), world:spawn(brute, { x = 1.5, team = "blue" })
    local root, actions = TREES[world.params.kind], brute.actions.combat
    local brain = root and tree.brain { name = "ten nodes", root = root }
    agent.target = target
    while true do
      for _ = 1, 1000 do
        if brain then
          brain.think(agent, world, "interval")
        else
          choice.draw(agent, target, actions, 0)
        end
      end
      world:step()
    end
  end,
}
