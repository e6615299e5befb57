-- Actions on the move, pellets, bursts, led shots, aiming at a point, and refills.
local spar = require "spar"
local expect = require "spar.expect"

local dummy = spar.robot {
  name = "dummy",
  body = { speed = 3, health = 1000 },
  personality = { reactivity = 1 },
  meters = { ammo = { max = 30 } },
}
local shot =
  spar.action { name = "shot", startup = 0.4, hit = { damage = 10, reach = 14, projectile = { speed = 20 } } }
local duck = spar.action { name = "duck", climax = 1.5, phases = { climax = { invulnerable = true } } }

local variants = 0

local function variant(base, fields)
  variants = variants + 1
  fields.base, fields.name = base, "variant " .. variants
  return spar.action(fields)
end

local function firing(projectile, fields)
  fields = fields or {}
  fields.hit = fields.hit or {}
  fields.hit.projectile = projectile
  return variant(shot, fields)
end

-- Each call gives a pair in a lane of its own.
local function pair(world, distance)
  world.memory.lane = (world.memory.lane or -100) + 100
  local y = world.memory.lane
  return world:spawn(dummy, { y = y, team = "guns" }), world:spawn(dummy, { x = distance or 8, y = y, team = "marks" })
end

-- How many events of a kind each agent has had.
local function tally(world, kind, field)
  local counts = setmetatable({}, {
    __index = function()
      return 0
    end,
  })
  world:on(kind, function(event)
    counts[event[field or "agent"]] = counts[event[field or "agent"]] + 1
  end)
  return counts
end

local function angles_of_shots(world)
  local angles = {}
  for index, flying in ipairs(world:projectiles()) do
    angles[index] = math.deg(math.atan(flying.vy, flying.vx))
  end
  return angles
end

local function test(name, script)
  spar.test { name = name, script = script }
end

test("a walk goes on at the action's share of its speed, and at full speed after it", function(world)
  for _, case in ipairs { { 0.5, 4.5 }, { 1, 6 }, { 0, 3 }, { false, 0 } } do
    local agent = pair(world, 50)
    agent:walk(1, 0)
    assert(agent:act(spar.action { name = "share " .. math.floor(case[2]), climax = 1, walk = case[1] }))
    world:wait(2)
    expect.near(agent.x, case[2], 1e-6, "metres with walk = " .. tostring(case[1]))
  end
end)

test("orders to the legs are accepted during such an action, and leave it running", function(world)
  for _, interruptible in ipairs { false, true } do
    local agent, far = pair(world, 50)
    local reload =
      spar.action { name = "reload " .. tostring(interruptible), climax = 3, walk = 0.5, interruptible = interruptible }
    agent:act(reload)
    assert(agent:move_to(0.75, agent.y))
    world:wait(1)
    expect.equal({ agent.x, agent.action }, { 0.75, reload })
    assert(agent:approach(far))
    world:wait(1)
    assert(agent:stop())
    world:wait(0.5)
    expect.near(agent.x, 2.25)
    expect.equal(agent.action, reload)
  end
  local planted = pair(world)
  planted:act(shot)
  expect.equal({ planted:walk(1, 0) }, { false, "busy" })
end)

test("a move in one phase takes the place of the walk", function(world)
  local agent = pair(world, 50)
  agent:walk(0, 1)
  agent:act(
    variant(
      shot,
      { startup = 0.5, recovery = 0.5, walk = 1, move = { direction = "away", speed = 2, phase = "recovery" } }
    ),
    0
  )
  world:wait(0.5 + 1 / 60 + 0.5)
  expect.near(agent.x, -1)
  expect.near(agent.y, 3 * (0.5 + 1 / 60))
end)

test("one who shoots on the move hits a target that stands, and misses one that leaves", function(world)
  local strafe = variant(shot, { walk = 1 })
  for _, case in ipairs { { 0, 990 }, { 1, 1000 } } do
    local gun, mark = pair(world)
    gun:walk(0, 1)
    gun:act(strafe, mark)
    mark:walk(0, -case[1])
    world:wait(1.5)
    expect.equal(mark.health, case[2])
  end
end)

test("a walk's facing waits until the attack is over", function(world)
  local agent = pair(world, 50)
  agent:act(variant(shot, { walk = 1 }), 0)
  agent:walk(0, 1, { face = 90 })
  world:wait(0.3)
  expect.equal(agent.facing, 0)
  world:wait(0.3)
  expect.equal(agent.facing, 90)
end)

test("one who walks on during an attack keeps out of a fire", function(world)
  local fire = spar.action { name = "fire", climax = 9, hit = { damage = 1, every = 0.1, reach = 1, arc = 360 } }
  local function health_after_crossing(avoids, y)
    local brain = spar.brain { name = "avoids " .. tostring(avoids), avoids_hazards = avoids, think = function() end }
    local agent = world:spawn(spar.robot { base = dummy, name = "walker " .. y, brain = brain }, { y = y })
    world:hazard(fire, { x = 3, y = y })
    agent:move_to(6, y)
    agent:act(variant(shot, { startup = 4, walk = 1 }), 0)
    world:wait(3.5)
    expect.near(agent.x, 6, 1e-6)
    return agent.health
  end
  expect.equal(health_after_crossing(true, 0), 1000)
  assert(health_after_crossing(false, 50) < 995)
end)

test("an action restores meters and health as its climax begins, unless it is cut short", function(world)
  local refill = spar.action { name = "refill", startup = 0.5, recovery = 0.2, restores = { ammo = 12, health = 30 } }
  local agent, control = pair(world)
  local heals = tally(world, "heal")
  for _, each in ipairs { agent, control } do
    each:set_meter("ammo", 10)
    each:damage(50)
    each:act(refill)
  end
  world:step(29)
  expect.equal({ agent:meter "ammo", agent.health }, { 10, 950 })
  control:stagger(0.1)
  world:step(1)
  expect.equal({ agent:meter "ammo", agent.health, control:meter "ammo", control.health }, { 22, 980, 10, 950 })
  world:wait(0.5)
  agent:act(variant(refill, { startup = 0 }))
  expect.equal({ agent:meter "ammo", agent.health }, { 30, 1000 })
  world:step()
  expect.equal({ heals[agent], heals[control] }, { 2, 0 })
end)

test("pellets fan out evenly", function(world)
  for _, case in ipairs { { 5, 20, { -10, -5, 0, 5, 10 } }, { 2, 0, { 0, 0 } }, { 4, 360, { 180, -90, 0, 90 } } } do
    pair(world, 50):act(firing({ count = case[1], spread = case[2] }, { startup = 0 }), 0)
    world:step()
    local angles = angles_of_shots(world)
    expect.equal(#angles, case[1])
    for index, angle in ipairs(case[3]) do
      expect.near(math.cos(math.rad(angles[index] - angle)), 1, 1e-12)
    end
    world:wait(1)
  end
end)

-- A pellet at 5 degrees passes 0.55 m, the sum of the two radii, from the axis at 6.3 m; one at 10 degrees at 3.2 m.
test("each pellet hits on its own, and a volley that lands at all is not dodged", function(world)
  local blast, hits, dodges = firing { count = 5, spread = 20 }, tally(world, "hit", "target"), tally(world, "dodge")
  for distance, pellets in pairs { [3] = 5, [6] = 3, [7] = 1 } do
    local gun, mark = pair(world, distance)
    gun:act(blast, mark)
    world:wait(1.5)
    expect.equal({ hits[mark], mark.health, dodges[mark] }, { pellets, 1000 - 10 * pellets, 0 })
  end
end)

test("the danger box of a spread is its whole fan", function(world)
  local dangers = tally(world, "danger")
  for spread, warned in pairs { [0] = 0, [20] = 0, [40] = 1 } do
    local gun, mark = pair(world)
    mark:teleport(8, mark.y + 8 * math.tan(math.rad(19)))
    gun:act(firing { count = 3, spread = spread }, 0)
    world:wait(0.3)
    expect.equal(dangers[mark], warned)
  end
end)

-- At 8 m the target covers asin(0.55 / 8), or 3.94 degrees, to each side: 26.3% of 30 degrees.
test("a single shot scatters evenly, and one that goes wide is no dodge", function(world)
  local scatter, hits, dodges, marks = firing { spread = 30 }, 0, tally(world, "dodge"), {}
  for index = 1, 2000 do
    local gun, mark = pair(world)
    gun:act(scatter, mark)
    marks[index] = mark
  end
  world:wait(0.45)
  local angles = angles_of_shots(world)
  table.sort(angles)
  expect.between(angles[1], -15, -14.8)
  expect.near(angles[1000], 0, 1.2)
  expect.between(angles[2000], 14.8, 15)
  world:wait(1)
  for _, mark in ipairs(marks) do
    hits = hits + (1000 - mark.health) / 10
    expect.equal(dodges[mark], 0)
  end
  expect.near(hits / 2000, 2 * math.deg(math.asin(0.55 / 8)) / 30, 0.033)
end)

test("a burst fires again during the climax, as often under haste", function(world)
  local burst = variant(shot, { climax = 0.3, cost = { ammo = 3 }, hit = { every = 0.1 } })
  for _, duration in ipairs { 1, 0.35, 0.7, 1.3, 2 } do
    local gun, mark = pair(world)
    gun:add_overlay(spar.overlay { name = "pace " .. math.floor(duration * 100), scale = { duration = duration } })
    gun:act(burst, mark)
    world:wait(3)
    expect.equal({ mark.health, gun:meter "ammo" }, { 970, 27 }, "at a duration of " .. duration)
  end
  local gun, mark = pair(world)
  gun:act(burst, mark)
  world:wait(0.55)
  gun:stagger(1)
  local control, other = pair(world)
  control:act(variant(burst, { hit = { every = false } }), other)
  world:wait(2)
  expect.equal({ mark.health, other.health }, { 980, 990 })
end)

test("a led shot meets a target that keeps its course, whichever way that goes", function(world)
  local led, tracking = firing { lead = 1 }, firing({ lead = 1 }, { phases = { startup = { turn = 720 } } })
  for course = 30, 330, 60 do
    for action, health in pairs { [led] = 990, [tracking] = 990, [shot] = 1000 } do
      local gun, mark = pair(world)
      mark:walk(math.cos(math.rad(course)), math.sin(math.rad(course)))
      world:step()
      gun:act(action, mark)
      world:wait(1.2)
      expect.equal(mark.health, health, ("%s at %d degrees"):format(action.name, course))
    end
  end
end)

-- With no start-up, a target at right angles meets the shot where sin(angle) is its speed over the shot's.
test("lead is a share of the way to the meeting point", function(world)
  for _, lead in ipairs { 0, 0.5, 1 } do
    local gun, mark = pair(world)
    mark:teleport(8, mark.y - 3 / 60)
    mark:walk(0, 1)
    world:step()
    gun:act(firing({ lead = lead }, { startup = 0 }), mark)
    expect.near(gun.aimed_at.y - gun.y, lead * 8 * math.tan(math.asin(3 / 20)))
  end
end)

test("each shot of a led burst meets a target that keeps its course", function(world)
  local gun, mark = pair(world)
  mark:walk(0, 1)
  world:step()
  gun:act(firing({ lead = 1 }, { climax = 0.9, hit = { every = 0.3 } }), mark)
  world:wait(2.5)
  expect.equal(mark.health, 970)
end)

test("a led shot warns its target, who dodges it by stopping", function(world)
  local gun, mark = pair(world)
  local dodges = tally(world, "dodge")
  mark:walk(0, 1)
  world:step()
  gun:act(firing { lead = 1 }, mark)
  world:step(2)
  expect.equal(mark.danger.source, gun)
  mark:stop()
  world:wait(2)
  expect.equal({ mark.health, dodges[mark] }, { 1000, 1 })
end)

test("whatever passes through an invulnerable body is one dodge for each volley", function(world)
  local dodges = tally(world, "dodge")
  for _, case in ipairs {
    { shot, 1 },
    { variant(shot, { startup = 0 }), 1 },
    { firing({ speed = 8 }, { startup = 0 }), 1 },
    { firing { count = 5, spread = 4 }, 1 },
    { variant(shot, { climax = 0.3, hit = { every = 0.1 } }), 3 },
  } do
    local gun, mark = pair(world)
    local second = world:spawn(dummy, { x = 10, y = gun.y, team = "marks" })
    local beside = world:spawn(dummy, { x = 8, y = gun.y + 2, team = "marks" })
    for _, each in ipairs { mark, second, beside } do
      each:act(duck)
    end
    gun:act(case[1], 0)
    world:wait(2.5)
    expect.equal({ dodges[mark], dodges[second], dodges[beside], mark.health }, { case[2], case[2], 0, 1000 })
  end
end)

test("a slow shot that outlasts the invulnerability hits, and is no dodge", function(world)
  local gun, mark = pair(world, 1)
  local dodges = tally(world, "dodge")
  mark:act(duck)
  gun:act(firing({ speed = 0.6 }, { startup = 0 }), mark)
  world:wait(2)
  expect.equal({ mark.health, dodges[mark] }, { 990, 0 })
end)

test("an action is aimed at a point, and a blast lies there", function(world)
  local grenade = spar.action {
    name = "grenade",
    startup = 0.5,
    range = { max = 10 },
    hit = { at = "target", damage = 40, reach = 1, arc = 360 },
  }
  local gun, mark = pair(world)
  local beside = world:spawn(dummy, { x = 6, y = 8, team = "marks" })
  expect.equal({ gun:act(grenade, { x = 6, y = 8.1 }) }, { false, "unavailable" })
  assert(gun:act(grenade, { x = 6, y = 8 }))
  expect.near(gun.facing, math.deg(math.atan(8, 6)))
  world:step(2)
  expect.equal({ beside.danger.x, beside.danger.y, mark.danger }, { 6, 8 })
  world:wait(1)
  expect.equal({ beside.health, mark.health, gun.aimed_at }, { 960, 1000, { x = 6, y = 8 } })
  gun:act(shot, { x = 2, y = 0 })
  world:wait(1)
  expect.equal(mark.health, 990)
  gun:act(shot, 0)
  expect.equal(gun.aimed_at, nil)
end)

test("bad values are errors", function(world)
  for text, fields in pairs {
    ["walk must be"] = { walk = 1.5 },
    ["restores.ammo must be"] = { restores = { ammo = -1 } },
    ["did you mean 'health'"] = { restores = { helth = 1 } },
    ["hit.affects cannot be"] = { hit = { affects = "friends" } },
    ["hit.projectile.count must be"] = { hit = { projectile = { count = 2.5 } } },
    ["hit.projectile.spread must be"] = { hit = { projectile = { spread = -1 } } },
    ["hit.projectile.lead must be"] = { hit = { projectile = { lead = 2 } } },
    ["climax needs a length"] = { hit = { every = 0.1 } },
  } do
    expect.error(function()
      variant(shot, fields)
    end, text)
  end
  local agent = pair(world)
  expect.error(function()
    agent:act(spar.action { name = "typo", restores = { amo = 1 } })
  end, "restores.amo names 'amo', but the robot \"dummy\" has no such meter")
  expect.error(function()
    agent:act(shot, { x = 1 })
  end, "y")
end)

spar.test {
  name = "shots can be listed by how near they are to their victim",
  script = function(world)
    local gun, victim = world:spawn(dummy, { team = "red" }), world:spawn(dummy, { x = 12, team = "blue" })
    gun:act(shot, victim)
    world:wait(0.6)
    local distance = victim.x - world:projectiles()[1].x
    expect.equal({ #world:projectiles(victim, distance + 0.5), #world:projectiles(victim, distance - 0.5) }, { 1, 0 })
  end,
}
