local spar = require "spar"
return spar.robot {
  name = "captain",
  base = require "robots.guard",
  color = "#ffffff",
  body = { health = 140 },
  on_death = function(a)
    for _, g in ipairs(a.world:near(a.x, a.y, 16, { team = a.team })) do
      g.memory.routed = a.world.memory.rally
    end
  end,
}
