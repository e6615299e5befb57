local spar = require "spar"
local expect = require "spar.expect"

spar.test {
  name = "on dry ground an ogre swipes, and never smashes",
  seeds = 5,
  script = function(world)
    local ogre = world:spawn(require "robots.ogre", { team = "red" })
    local player = world:spawn(require "robots.swordsman", { x = 3, team = "blue" })
    expect.event(world, { kind = "hit", action = "swipe", target = player }, 10)
    expect.no_event(world, { kind = "action", agent = ogre, action = "smash" }, 10)
  end,
}
