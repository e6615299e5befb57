local spar, expect, rig, game = require "spar", require "spar.expect", require "rig", require "rules.game"
local guard, crawler = require "robots.guard", require "robots.crawler"

local mine = spar.action { name = "mine", hit = { damage = 500, reach = 0.1, arc = 360 } }

rig.test("the rifle fires 24 rounds, then reloads", 1, function(w)
  local hits = w:collect { kind = "hit" }
  local d = game.diver(w, { x = 5, y = 10 }, rig.hold { pointer = { x = 10, y = 10 }, held = { fire = true } })
  w:spawn(rig.dummy, { x = 10, y = 10, team = "guards" })
  expect.eventually(w, function()
    return d:meter "mag" == 0
  end, 4)
  w:wait(1)
  expect.equal(#hits, 24, "hits")
  expect.eventually(w, function()
    return #hits > 24
  end, 1)
end)

rig.test("the shotgun lands five pellets up close and fewer far off", 1, function(w)
  local near, far =
    w:spawn(rig.dummy, { x = 6.5, y = 3, team = "guards" }), w:spawn(rig.dummy, { x = 11, y = 10, team = "guards" })
  for _, y in ipairs { 3, 10 } do
    game.diver(w, { x = 5, y = y }, rig.hold { held = { fire = true } }).memory.shotgun = true
  end
  w:wait(0.5)
  expect.equal({ 1000 - near.health, 1000 - far.health }, { 40, 8 })
end)

rig.test("the mate leaves the line of fire and revives", 20, function(w)
  local d = game.diver(w, { x = 5, y = 10 }, rig.hold {})
  local mate = w:spawn(require "robots.mate", { x = 7, y = 10, team = "crew" })
  expect.eventually(w, function()
    return math.abs(mate.y - 10) > 1
  end, 1)
  w:hazard(mine, { x = d.x, y = d.y })
  expect.eventually(w, function()
    return d.health == 0
  end, 1)
  expect.eventually(w, function()
    return d.team == "crew"
  end, 5)
  expect.equal(d.health, 60)
end)

rig.test("guards prefer the threat to the nearest, and retreat when the captain dies", 50, function(w)
  local g = game.guard(w, guard, { x = 15, y = 10 })
  local c = game.guard(w, require "robots.captain", { x = 15, y = 16 })
  w:spawn(rig.dummy, { x = 18, y = 10, team = "creatures" })
  local d = game.diver(w, { x = 6, y = 10 }, function()
    return { pointer = { x = g.x, y = g.y }, held = { fire = w.time < 0.3 } }
  end)
  expect.eventually(w, function()
    return g.target == d
  end, 2, "turns on the shooter")
  c:kill()
  expect.eventually(w, function()
    return g.state == "retreat"
  end, 1, "retreats")
end)

rig.test("a bloater hurts its own side", 1, function(w)
  local b = w:spawn(require "robots.bloater", { x = 10, y = 10, team = "creatures" })
  local c = w:spawn(crawler, { x = 11, y = 10, team = "creatures" })
  b:kill()
  expect.eventually(w, function()
    return not c.alive
  end, 0.2)
end)

rig.test("a hacked turret shoots guards", 10, function(w)
  w:spawn(require "robots.turret", { x = 10, y = 10, team = "guards" })
  local dummy = w:spawn(rig.dummy, { x = 15, y = 10, team = "guards" })
  game.diver(w, { x = 8.5, y = 10 }, rig.hold { pressed = { hack = true } })
  expect.event(w, { kind = "hit", target = dummy }, 3)
end)

rig.test("the analyst flushes out a camper", 50, function(w)
  game.diver(w, { x = 5, y = 10 }, rig.hold {})
  game.guard(w, require "robots.analyst", { x = 15, y = 10 })
  expect.event(w, { kind = "action", action = "flush" }, 15)
end)

spar.test {
  name = "nobody targets a scientist, and the escort can be won",
  map = "station",
  seeds = 60,
  seconds = 150,
  params = { player = "escort", horde = 60, wave = 4 },
  script = function(w)
    w:on("action", function(e)
      assert(not (e.target and e.target.robot.name == "scientist"), "a scientist was targeted")
    end)
    require "rules.mission"(w)
  end,
  check = function(runs)
    local wins = 0
    for _, r in ipairs(runs) do
      wins = wins + (r.winner == "crew" and 1 or 0)
    end
    -- It wins about a third, and 60 seeds stray outside these bounds less than once in a thousand.
    expect.between(wins / #runs, 0.1, 0.6, "escort wins")
  end,
}
