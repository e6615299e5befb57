local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local overlays = require "overlays"
local weighted = require "spar.brains.weighted"

local tap = spar.action { name = "tap", hit = { damage = 10, destabilization = 3, reach = 2, knockback = 0 } }

kit.test("each phase has its own movement, resilience and invulnerability", function(world)
  local feint = spar.action {
    name = "feint",
    startup = 0.5,
    climax = 0.5,
    recovery = 0.5,
    resilience = 1,
    phases = {
      startup = { resilience = 3, move = { direction = "away", speed = 0.2 } },
      climax = { invulnerable = true, move = { direction = "right", speed = 0.6 } },
    },
  }
  local red, blue = kit.pair(world)
  red:act(feint)
  for _, after in ipairs { { 90, "climax" }, { 90, "recovery" }, { 80, "stunned" } } do
    world:step(15)
    blue:act(tap, red)
    world:step(after[2] == "stunned" and 1 or 15)
    expect.equal({ red.health, red.phase }, after)
  end
  expect.near(red.x, -0.1)
  expect.near(red.y, 0.3)
end)

kit.test("a cancel window lets an action cut in, but not a walk", function(world)
  local agent = world:spawn(kit.dummy)
  local long = spar.action { name = "long", recovery = 1, cancel_window = { from = 0.2, to = 0.4 } }
  for ticks, allowed in pairs { [11] = false, [12] = true, [23] = true, [24] = false } do
    agent:act(long)
    world:step(ticks)
    expect.equal((agent:walk(1, 0)), false)
    expect.equal((agent:act(tap)), allowed, ticks .. " ticks")
    agent:cancel()
  end
end)

kit.test("a body turns at its rate, and an attack follows its target only where it says so", function(world)
  local slow = world:spawn(spar.robot { name = "slow", body = { turn_rate = 90 } }, { y = 50 })
  slow:face(-120)
  local red, blue = kit.pair(world)
  red:act(
    spar.action { name = "homing", base = tap, startup = 0.5, recovery = 1, phases = { startup = { turn = 60 } } },
    blue
  )
  blue:teleport(0, 5)
  world:wait(1)
  expect.near(slow.facing, -90)
  expect.near(red.facing, 30)
  world:wait(1)
  expect.near(slow.facing, -120)
  expect.near(red.facing, 30)
end)

kit.test("a box is reach long and width wide", function(world)
  local red = world:spawn(kit.dummy, { team = "red", facing = 90 })
  local healths = {}
  for _, case in ipairs { { 0.89, 2, 90 }, { -0.91, 2, 100 }, { 0, 4.39, 90 }, { 0.85, 4.3, 100 }, { 0, -0.9, 100 } } do
    healths[world:spawn(kit.dummy, { x = case[1], y = case[2] })] = case[3]
  end
  red:act(spar.action { name = "beam", base = tap, hit = { reach = 4, width = 1 } })
  world:step()
  for agent, health in pairs(healths) do
    expect.equal(agent.health, health, tostring(agent))
  end
end)

local arrow = spar.action {
  name = "arrow",
  startup = 0.1,
  hit = { damage = 7, reach = 10, projectile = { speed = 6, radius = 0.1 } },
}

kit.test("a shot takes its time, passes allies, stops at its first victim, and outlives its shooter", function(world)
  local red, blue = kit.pair(world)
  local ally, behind = world:spawn(kit.dummy, { x = 2, team = "red" }), world:spawn(kit.dummy, { x = 8, team = "blue" })
  local hits = world:collect { kind = "hit" }
  blue:teleport(6.55, 0)
  red:act(arrow, blue)
  world:step(36)
  expect.near(world:projectiles()[1].x, 3)
  red:kill()
  world:wait(2)
  expect.equal({ ally.health, blue.health, behind.health, world:projectiles() }, { 100, 93, 100, {} })
  expect.equal({ #hits, hits[1].tick, hits[1].source }, { 1, 66, red })
end)

for _, case in ipairs {
  { "stands behind the body that stops it has not dodged", other_at = 3, steps_aside = false, dodges = 0 },
  { "steps aside behind the body that stops it has not dodged", other_at = 3, steps_aside = true, dodges = 0 },
  { "steps aside in front of the body that stops it has dodged", other_at = 8, steps_aside = true, dodges = 1 },
} do
  kit.test("a shot's target that " .. case[1], function(world)
    local red, blue = kit.pair(world)
    local other, dodges = world:spawn(kit.dummy, { x = case.other_at, team = "blue" }), world:collect { kind = "dodge" }
    blue:teleport(6, 0)
    red:act(arrow, blue)
    world:wait(0.2)
    blue:teleport(6, case.steps_aside and 2 or 0)
    world:wait(2)
    expect.equal({ other.health, blue.health, #dodges }, { 93, 100, case.dodges })
  end)
end

spar.test {
  name = "a shot ends at a wall or at its reach, and getting away from one is a dodge",
  map = "rooms",
  script = function(world)
    local red = world:spawn(kit.dummy, { x = 2, y = 2.5, team = "red" })
    local blue = world:spawn(kit.dummy, { x = 9, y = 2.5, team = "blue" })
    local dodges = world:collect { kind = "dodge" }
    red:act(arrow, blue)
    world:wait(2)
    red:teleport(1.5, 4.5)
    blue:teleport(12.2, 4.5)
    red:act(arrow, blue)
    world:wait(2)
    expect.equal({ blue.health, #dodges }, { 100, 0 })
    blue:teleport(10, 4.5)
    red:act(arrow, blue)
    world:wait(0.3)
    blue:move_to(10, 2)
    world:wait(2)
    expect.equal({ blue.health, #dodges, dodges[1].agent }, { 100, 1, blue })
  end,
}

kit.test("a guard parries at first, then blocks what it is strong enough for, and only from the front", function(world)
  local shield =
    spar.action { name = "shield", climax = 9, guard = { strength = 3, leak = 0.25, parry = 0.1, stun = 0.5 } }
  local smash = spar.action { name = "smash", base = tap, hit = { destabilization = 4 } }
  local blocks, parries = world:collect { kind = "block" }, world:collect { kind = "parry" }
  for _, case in ipairs {
    { ticks = 5, attack = smash, facing = 180, after = { 100, "climax", "stunned" } },
    { ticks = 6, attack = tap, facing = 180, after = { 97.5, "climax", "idle" } },
    { ticks = 6, attack = smash, facing = 180, after = { 90, "stunned", "idle" } },
    { ticks = 5, attack = tap, facing = 100, after = { 90, "stunned", "idle" } },
  } do
    local red, blue = kit.pair(world)
    blue:act(shield, case.facing)
    world:step(case.ticks)
    red:act(case.attack, blue)
    world:step()
    expect.equal({ blue.health, blue.phase, red.phase }, case.after)
    red:remove()
    blue:remove()
  end
  expect.equal({ #blocks, blocks[1].damage, #parries, parries[1].agent.team }, { 1, 2.5, 1, "blue" })
end)

kit.test("a jump is a parabola, and height clears a low attack", function(world)
  local red, blue = kit.pair(world)
  local low = spar.action { name = "low", base = tap, hit = { height = 0.5 } }
  blue:jump(6)
  for tick = 1, 35 do
    world:step()
    expect.near(blue.height, 6 * tick / 60 - 10 * (tick / 60) ^ 2, 1e-9)
    expect.equal(blue.health, tick <= 30 and 100 or 90)
    if tick == 10 or tick == 30 then
      red:act(low, blue)
    end
  end
  world:step()
  expect.equal(blue.height, 0)
end)

spar.test {
  name = "a jump crosses the void, and one that falls short is a death",
  map = "chasm",
  script = function(world)
    local bold, timid = world:spawn(kit.dummy, { x = 4.6, y = 1 }), world:spawn(kit.dummy, { x = 4.6, y = 4 })
    bold:walk(1, 0)
    timid:walk(0.5, 0)
    bold:jump(6)
    timid:jump(6)
    world:wait(1)
    expect.near(bold.x, 7.6)
    expect.equal({ bold.alive, timid.alive }, { true, false })
  end,
}

local function actions_of(world, combat, seconds)
  local robot = spar.robot { name = "performer", brain = weighted, actions = { combat = combat } }
  local events, names = world:collect { kind = "action" }, {}
  kit.pair(world, robot, kit.post)
  world:wait(seconds)
  for index, event in ipairs(events) do
    names[index] = event.action
  end
  return table.concat(names)
end

kit.test("a pattern runs in its order, and a cap holds however much an action weighs", function(world)
  local b, c = spar.action { name = "b" }, spar.action { name = "c" }
  local a = spar.action { name = "a", followed_by = { b, c, b } }
  local greedy = spar.action { name = "x", weight = 1e6, max_repeats = 3 }
  expect.equal(actions_of(world, { a, greedy }, 1):sub(1, 28), ("xxxabcb"):rep(4))
end)

kit.test("a robot with a field of view is unaware of what is behind it, until it is struck", function(world)
  local sentry = spar.robot {
    name = "sentry",
    brain = weighted,
    senses = { field_of_view = 120, range = 6 },
    personality = { reactivity = 1 },
  }
  local red, blue = kit.pair(world, sentry)
  for _, place in ipairs { { -1, 0 }, { 1, 2 }, { 6.1, 0 } } do
    blue:teleport(place[1], place[2])
    world:wait(0.3)
    expect.equal({ red.state, red:can_see(blue), red:has_line_to(blue) }, { "idle", false, true })
  end
  blue:teleport(-1, 0)
  blue:act(spar.action { name = "backstab", startup = 0.5, hit = { reach = 2 } }, red)
  world:wait(0.4)
  expect.equal(red.danger, nil)
  world:wait(0.2)
  expect.equal({ red.target, red.attacker }, { blue, blue })
  local other = world:spawn(sentry, { x = -1, y = 5, team = "red", facing = -90 })
  world:step()
  expect.equal(other.target, blue)
end)

kit.test("overlays compose, in any order", function(world)
  local blow = spar.action { name = "blow", startup = 0.4, hit = { damage = 10, reach = 2, destabilization = 1 } }
  for index, pair in ipairs { { overlays.giant, overlays.electric }, { overlays.electric, overlays.giant } } do
    local red, blue = kit.pair(world, spar.robot { name = "monster " .. index, overlays = pair })
    blue:teleport(3.3, 0)
    expect.near(red.radius, 0.64)
    expect.near(red.personality.aggressiveness, 0.7)
    expect.equal(
      { red.health, red:has_overlay(overlays.giant), red:has_overlay(overlays.slowed) },
      { 200, true, false }
    )
    red:act(blow, blue)
    world:step(31)
    expect.equal({ blue.health, blue.time_left }, { 87, 0.6 })
    red:remove()
    blue:remove()
  end
end)

kit.test("an overlay put on for a time ends on time, and putting it on again does not stack", function(world)
  local agent = world:spawn(kit.dummy)
  agent:walk(1, 0)
  agent:add_overlay(overlays.slowed, 9)
  agent:add_overlay(overlays.slowed, 1)
  agent:add_overlay(overlays.giant)
  agent:remove_overlay(overlays.giant)
  world:wait(2)
  expect.near(agent.x, 1.5 + 3)
  expect.equal({ agent:has_overlay(overlays.slowed), agent.radius, agent.modifiers.speed }, { false, 0.4, 1 })
end)

kit.test("health that an overlay gave goes with it, whether it is taken off or runs out", function(world)
  local full = kit.dummy.body.health
  for _, seconds in ipairs { 0.5, 9 } do
    local agent = world:spawn(kit.dummy)
    agent:add_overlay(overlays.giant, seconds)
    agent:heal(math.huge)
    expect.equal(agent.health, 2 * full)
    world:wait(1)
    agent:remove_overlay(overlays.giant)
    expect.equal(agent.health, full)
  end
end)

kit.test("on_strike is the hook for any other skill", function(world)
  local red, blue = kit.pair(world)
  local drain = spar.action {
    name = "drain",
    base = tap,
    on_strike = function(agent, victim, event)
      expect.equal(victim, blue)
      agent:heal(event.damage)
    end,
  }
  red:damage(50)
  red:act(drain)
  world:step()
  expect.equal(red.health, 60)
end)

spar.test {
  name = "knocking a jumper into the void is credited, and a built-in overlay cannot be removed",
  map = "chasm",
  script = function(world)
    local red =
      world:spawn(spar.robot { name = "ogre", overlays = { overlays.giant } }, { x = 3, y = 2.5, team = "red" })
    local blue, deaths = world:spawn(kit.dummy, { x = 4.5, y = 2.5 }), world:collect { kind = "death" }
    blue:jump(6)
    red:act(spar.action { name = "push", base = tap, hit = { knockback = 1 } }, blue)
    world:wait(1)
    expect.equal({ deaths[1].agent, deaths[1].source }, { blue, red })
    expect.equal({ red:remove_overlay(overlays.giant) }, { false, "built_in" })
  end,
}

kit.test("a move that stops short leaves its gap, and never backs away", function(world)
  local dash = spar.action { name = "dash", climax = 0.5, move = { speed = 10, stop_short = 0.5 } }
  for index, case in ipairs { { from = 3, ends = 1.7 }, { from = 9, ends = 5 }, { from = 1, ends = 0 } } do
    local runner = world:spawn(kit.dummy, { y = index * 5 })
    runner:act(dash, world:spawn(kit.dummy, { x = case.from, y = index * 5 }))
    world:wait(0.5)
    expect.near(runner.x, case.ends)
  end
end)
