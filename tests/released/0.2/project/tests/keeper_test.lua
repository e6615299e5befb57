local spar = require "spar"
local expect = require "spar.expect"
local machine = require "spar.machine"
local keeper = require "robots.keeper"

spar.test {
  name = "the keeper dozes until a noise",
  script = function(world)
    local agent = world:spawn(keeper, { x = 0, team = "red" })
    expect.eventually(world, function()
      return machine.path(agent) == "calm/doze"
    end, 1)
    expect.never(world, function()
      return agent:meter "stamina" < 100
    end, 1)
    world:noise(1, 0, { radius = 5 })
    expect.eventually(world, function()
      return machine.path(agent):find "^fight"
    end, 1)
  end,
}
