local director = {}
local CALM = 20
function director.tick(w)
  local m, d = w.memory, w.memory.diver
  m.intensity = (m.intensity or 0) * 0.995 + math.max(0, (m.last_health or d.health) - d.health)
  m.last_health = d.health
  if w.tick % 180 ~= 0 or m.intensity > CALM then
    return
  end
  local vents = w:markers "V"
  local vent = vents[math.random(#vents)]
  for i = 1, math.min(w.params.wave, w.params.horde - #w:agents { team = "creatures" }) do
    w:spawn(
      require(i % 8 == 0 and "robots.bloater" or "robots.crawler"),
      { x = vent.x + math.random(), y = vent.y + math.random(), team = "creatures" }
    )
    w:count "spawned"
  end
end
return director
