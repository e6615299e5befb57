-- One robot in the random situation that the seed gives. `spar soak ROBOT` has its fights here.
--
--   spar play soak --set params.robot=guardian --seed 7
local spar = require "spar"
local situations = require "spar.situations"

return spar.scenario {
  name = "soak",
  seconds = 150,
  params = {
    robot = "brute", -- under `robots`, or a file such as "lua/enemies/ogre.lua"
    situation = "random", -- or one that the soak has shrunk, as a line
    setup = "", -- a module that returns a function, which is given each of the robot's agents and the world
  },

  script = function(world)
    local params = world.params
    local file = params.robot:match "^lua/(.*)%.lua$"
    local robot = require(file and file:gsub("/", ".") or "robots." .. params.robot)
    local situation = params.situation == "random" and situations.random(robot) or situations.read(params.situation)
    situation.setup = params.setup ~= "" and require(params.setup) or nil
    situations.play(world, robot, situation)
    world:metric("radius", robot.body.radius)
    world:finish()
  end,
}
