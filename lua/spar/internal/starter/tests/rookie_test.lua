-- Run these with `spar test`, or watch one with `spar play tests/rookie_test.lua --test NAME`.
local spar = require "spar"
local expect = require "spar.expect"
local rookie = require "robots.rookie"

local dummy = spar.robot { name = "dummy" }

spar.test {
  name = "the rookie walks up to a dummy and beats it",
  map = "yard",
  seeds = 20,
  seconds = 180, -- a wary rookie takes its time
  script = function(world)
    local red = world:spawn(rookie, { x = 2.5, y = 2.5, team = "red" })
    world:spawn(dummy, { x = 10.5, y = 2.5, team = "blue" })
    expect.equal(world:wait_for_winner(), "red")
    expect.equal(red.health, rookie.body.health)
  end,
}
