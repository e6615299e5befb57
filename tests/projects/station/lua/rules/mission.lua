local game, director = require "rules.game", require "rules.director"
return function(w)
  game.install(w)
  local function at(l)
    return w:markers(l)[1]
  end
  w.memory.exit, w.memory.rally = at "X", { x = 45, y = 2 }
  game.diver(w, at "P", w.params.player).memory.goal = w.memory.exit
  local mate = w:spawn(require "robots.mate", { x = at("M").x, y = at("M").y, team = "crew" })
  local people = {}
  for i, s in ipairs(w:markers "S") do
    people[i] = w:spawn(require "robots.scientist", s)
  end
  for _, g in ipairs(w:markers "G") do
    game.guard(w, require "robots.guard", g)
  end
  game.guard(w, require "robots.captain", at "C")
  game.guard(w, require "robots.analyst", at "A")
  w:spawn(require "robots.turret", { x = at("T").x, y = at("T").y, team = "guards" })
  local vents = w:markers "V"
  for i = 1, w.params.horde do
    local v = vents[i % #vents + 1]
    w:spawn(
      require(i % 12 == 0 and "robots.bloater" or "robots.crawler"),
      { x = v.x + math.random() * 2, y = v.y + math.random(), team = "creatures" }
    )
  end
  w:metric("downs", 0)
  w:metric("spawned", 0)
  local water = w:zone "w"
  while true do
    game.tick(w, water)
    director.tick(w)
    local safe = 0
    for _, s in ipairs(people) do
      if not s.alive then
        return w:finish "station"
      end
      if math.abs(s.x - w.memory.exit.x) + math.abs(s.y - w.memory.exit.y) < 4 then
        safe = safe + 1
      end
    end
    if safe == #people then
      return w:finish "crew"
    end
    if w.memory.casualty and not mate.alive then
      return w:finish "station"
    end
    w:step()
  end
end
