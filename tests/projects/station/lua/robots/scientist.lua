local spar = require "spar"
return spar.robot {
  name = "scientist",
  color = "#ffffff",
  body = { speed = 3.8, health = 80 },
  brain = spar.brain {
    name = "civilian",
    interval = 0.2,
    avoids_hazards = true,
    think = function(a, w)
      for _, o in ipairs(w:near(a.x, a.y, 2.5)) do
        if o.team and o.team ~= "crew" then
          a.state = "flee"
          return a:walk((a.x - o.x) * 9, (a.y - o.y) * 9)
        end
      end
      local p = w.memory.diver
      a.state = "follow"
      if p and a:distance_to(p) > 1.6 then
        a:move_to(p.x, p.y)
      else
        a:stop()
      end
    end,
  },
}
