local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local machine = require "spar.machine"
local perception = require "spar.perception"
local sentry = require "robots.sentry"

local function test(name, script)
  spar.test { name = name, map = "../maps/barred.txt", script = script }
end

test("a noise wakes those within its radius, and only half as far through a wall", function(world)
  local brain = spar.brain {
    name = "listening",
    interval = 99,
    think = function(agent, _, reason)
      agent.memory.reason = reason
    end,
  }
  local function listener(x, y)
    return world:spawn(spar.robot { name = "listener", brain = brain }, { x = x, y = y })
  end
  local maker, near, far, behind, well_behind =
    listener(6, 5), listener(2, 2), listener(1.5, 1.5), listener(8.5, 5), listener(9.5, 6)
  world:wait(0.5)
  expect.equal(world:noise(6, 5, { radius = 5, source = maker }), { near, behind })
  world:step()
  expect.equal(near.heard, { x = 6, y = 5, source = maker, time = 0.5 })
  expect.equal({ near.memory.reason, far.memory.reason, well_behind.heard, maker.heard }, { "noise", "spawn" })
end)

kit.test("alertness rises in the time that the numbers give, and falls again", function(world)
  local eye = spar.brain { name = "eye", interval = 0, think = perception.update }
  local robot =
    spar.robot { name = "eye", brain = eye, senses = { range = 8 }, perception = { rise = 1, fall = 2, memory = 3 } }
  local guard, enemy = world:spawn(robot, { team = "red" }), world:spawn(kit.dummy, { x = 4, team = "blue" })
  local belief = perception.belief(guard)
  -- At half its range it takes twice as long.
  world:wait(1)
  expect.near(belief.alertness, 0.5, 0.02)
  enemy:teleport(20, 0)
  world:wait(0.5)
  expect.near(belief.alertness, 0.25, 0.03)
  expect.near(belief.confidence, 1 - 0.5 / 3, 0.02)
  expect.equal({ belief.place, belief.how, belief.enemy }, { { x = 4, y = 0 }, "seen" })
  world:wait(3)
  expect.equal({ belief.alertness, belief.place }, { 0 })
end)

-- The enemy is seen in the keep's courtyard, and the next moment it is in the hall.
local function nearest_approaches(world, robot)
  local guard = world:spawn(robot, { x = 6, y = 2.5, team = "red" })
  local enemy = world:spawn(kit.post, { x = 10, y = 2.5, team = "blue" })
  world:wait(0.7)
  enemy:teleport(24, 19)
  local to_last_known, to_enemy, states = math.huge, math.huge, {}
  for _ = 1, 30 * 60 do
    world:step()
    to_last_known = math.min(to_last_known, math.sqrt((guard.x - 10) ^ 2 + (guard.y - 2.5) ^ 2))
    to_enemy, states[machine.path(guard) or ""] = math.min(to_enemy, guard:distance_to(enemy)), true
  end
  return to_last_known, to_enemy, states, guard
end

spar.test {
  name = "a sentry goes to where it last saw its enemy, searches, and goes home, without knowing where that is now",
  map = "old_keep",
  seeds = 10,
  script = function(world)
    local to_last_known, to_enemy, states, guard = nearest_approaches(world, sentry)
    expect.between(to_last_known, 0, 1)
    expect.between(to_enemy, 5, 30)
    expect.equal({ states["search/look about"], guard.state, guard.x, guard.facing }, { true, "calm", 6, 0 })
  end,
}

spar.test {
  name = "a robot without perception walks straight to it",
  map = "old_keep",
  script = function(world)
    expect.between(select(2, nearest_approaches(world, require "robots.fighter")), 0, 2)
  end,
}

kit.test("what a sentry does depends on nothing that it has not perceived", function(world)
  local routes = {}
  for index, hidden in ipairs { { -30, 5 }, { 12, -40 } } do
    local still = spar.robot { base = sentry, name = "plain sentry", places = false }
    local guard, enemy =
      world:spawn(still, { team = "red" }), world:spawn(kit.post, { x = hidden[1], y = hidden[2], team = "blue" })
    world:noise(-3, 3, { source = enemy })
    world:wait(6)
    routes[index] = { math.floor(guard.x + 0.5), math.floor(guard.y + 0.5), machine.path(guard) }
    guard:remove()
    enemy:remove()
  end
  expect.equal(routes[1], routes[2])
  expect.near(routes[1][1], -3, 1)
  expect.near(routes[1][2], 3, 1)
end)

for _, call in ipairs { 12, 0 } do
  kit.test(
    ("with a call of %d m, an ally who faces away %s"):format(call, call > 0 and "comes" or "stays"),
    function(world)
      local robot = spar.robot { base = sentry, name = "caller", perception = { call = call } }
      world:spawn(robot, { team = "red" })
      local ally = world:spawn(robot, { x = -8, facing = 180, team = "red" })
      local enemy = world:spawn(kit.post, { x = 4, team = "blue" })
      world:wait(6)
      expect.equal(ally.target == enemy and ally:distance_to(enemy) < 4, call > 0)
    end
  )
end

kit.test("one who is struck from behind turns on the attacker, and an ally's noise is no alarm", function(world)
  local guard, ally = world:spawn(sentry, { team = "red" }), world:spawn(kit.dummy, { y = 3, team = "red" })
  local enemy = world:spawn(kit.dummy, { x = -3, team = "blue" })
  world:noise(0, 3, { source = ally })
  world:wait(2)
  expect.equal(guard.state, "calm")
  guard:damage(1, { source = enemy })
  world:wait(1.5)
  expect.equal(guard.target, enemy)
end)

test("a hurt sentry learns of an attacker behind its back, but not of one behind a wall", function(world)
  local guard = world:spawn(sentry, { x = 3, y = 5, facing = 180, team = "red" })
  local hidden = world:spawn(kit.dummy, { x = 8.5, y = 5.5, team = "blue" })
  world:step()
  guard:damage(1, { source = hidden })
  world:step(2)
  local belief = perception.belief(guard)
  expect.equal({ belief.alertness, belief.how, belief.place }, { 1, "felt", { x = 3, y = 5 } })
  hidden:teleport(6, 5)
  guard:damage(1, { source = hidden })
  world:step(2)
  expect.equal(belief.place, { x = 6, y = 5 })
end)

kit.test("an ally's noise does not hide an enemy's", function(world)
  local guard, ally = world:spawn(sentry, { team = "red" }), world:spawn(kit.dummy, { y = 3, team = "red" })
  world:wait(0.5)
  world:noise(-4, 0)
  world:noise(0, 3, { source = ally })
  world:step(2)
  expect.equal(perception.belief(guard).place, { x = -4, y = 0 })
end)

kit.test("a sentry goes on with its round when one stop is on fire", function(world)
  local guard = world:spawn(sentry)
  guard.memory.patrol = { { x = 6, y = 0 }, { x = 0, y = 4 } }
  world:hazard(spar.action { name = "fire", climax = 60, hit = { damage = 1, every = 1, reach = 1.5, arc = 360 } }, {
    x = 6,
  })
  assert(world:wait_until(function()
    return guard.y > 3
  end, 15))
end)
