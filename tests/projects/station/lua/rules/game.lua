-- The rules that every scenario and test shares.
local spar = require "spar"
local game = {}
local wading = spar.overlay { name = "wading", scale = { speed = 0.55 } }
function game.guard(w, robot, at)
  return w:spawn(robot, { x = at.x, y = at.y, team = "guards" })
end
function game.diver(w, at, player)
  local d = w:spawn(require "robots.diver", { x = at.x, y = at.y, team = "crew" })
  d.memory.player, w.memory.diver = player, d
  return d
end
function game.tick(w, water)
  for _, p in ipairs(w:projectiles()) do -- near misses suppress
    if p.source and p.source.team == "crew" then
      for _, g in ipairs(w:near(p.x, p.y, 1.2, { team = "guards" })) do
        if g.robot.meters then
          g:set_meter("nerve", g:meter "nerve" - 3)
        end
      end
    end
  end
  if water and w.tick % 6 == 0 then
    for _, a in ipairs(w:agents()) do
      if water:contains(a.x, a.y) then
        a:add_overlay(wading, 0.2)
      end
    end
  end
end
function game.install(w)
  w:on("revive", function()
    local diver = w.memory.casualty
    w.memory.casualty = nil
    diver:set_team "crew"
    diver:heal(60)
    diver:resume { stunned = 0 }
  end)
  w:on("action", function(e)
    if e.action ~= "slide" then
      return
    end
    local g = w:nearest(e.agent.x, e.agent.y, { robot = require "robots.analyst" })
    if not g then
      return
    end
    local side = math.sin(math.rad(e.agent.facing - g:bearing_to(e.agent)))
    w.memory.slide_bias = (w.memory.slide_bias or 0) * 0.9 + side
  end)
end
return game
