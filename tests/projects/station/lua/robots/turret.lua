local spar = require "spar"
local W = require "actions.weapons"
local zap = spar.action {
  name = "zap",
  base = W.burst,
  climax = 0,
  recovery = 0.08,
  cost = false,
  cooldown = 0.2,
  range = false,
  hit = { every = false, projectile = { spread = 0, lead = 0 } },
}
return spar.robot {
  name = "turret",
  body = { speed = 0, mass = 100000, health = 200, radius = 0.5, resilience = 99 },
  brain = spar.brain {
    name = "sentinel",
    think = function(a, w)
      a.target = require("rules.threat").choose(a, w)
      if a.target then
        a:act(zap, a.target)
      end
    end,
  },
}
