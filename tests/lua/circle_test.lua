local spar = require "spar"
local circle = require "spar.circle"
local expect = require "spar.expect"
local kit = require "support.kit"
local orbit = require "spar.orbit"
local soldier, troll, thug = require "robots.soldier", require "robots.troll", require "robots.thug"

local swing, lunge = table.unpack(soldier.actions.combat)
local charge = troll.actions.combat[2]
local BELGIAN = { slots = 8, grid_capacity = 12, attack_capacity = 10 }

local function target_with(world, rules, at)
  local robot = spar.robot { base = kit.post, name = "target", circle = rules }
  return world:spawn(robot, { x = at and at.x or 0, y = at and at.y or 0, team = "blue" })
end

-- One without a brain, for the test to ask for.
local function puppet(world, robot, target, bearing, distance)
  local x, y = orbit.point(target, bearing, distance or 3)
  local body = spar.robot { base = robot, name = robot.name .. " puppet", brain = false }
  local agent = world:spawn(body, { x = x, y = y, team = "red" })
  agent.target = target
  return agent
end

local function ring_of(world, robot, count, distance, target)
  local agents = {}
  for index = 1, count do
    local x, y = orbit.point(target or { x = 0, y = 0 }, 360 * index / count + math.random() * 10, distance)
    agents[index] = world:spawn(robot, { x = x, y = y, team = "red" })
  end
  return agents
end

local function count_in(agents, states)
  local count = 0
  for _, agent in ipairs(agents) do
    count = count + (agent.alive and states:find(agent.state or "-", 1, true) and 1 or 0)
  end
  return count
end

kit.test("a circle's defaults are the Belgian rule", function()
  local rules = spar.robot({ name = "plain", circle = { grid_capacity = 5 } }).circle
  expect.equal(
    { rules.slots, rules.arc, rules.one_at_a_time, rules.gap, rules.release },
    { 5, 360, false, 0, "attack" }
  )
  expect.equal(kit.dummy.circle, nil)
  expect.error(function()
    spar.robot { name = "inside out", circle = { radius = 4, outer_radius = 3 } }
  end, "is inside its radius")
  expect.error(function()
    spar.robot { name = "backwards", circle = { gap = { 2, 1 } } }
  end, "circle.gap must be seconds, or the least and then the most")
end)

kit.test("an attacker keeps its token through a hit-stop, but not through a sleep", function(world)
  local target = target_with(world, BELGIAN)
  local attacker = puppet(world, soldier, target, 0)
  assert(circle.join(attacker) and circle.attack(attacker, swing))
  attacker.time_scale = 0
  world:wait(1)
  expect.equal(circle.report(target).attackers, { attacker })
  world:wait(2)
  expect.equal(circle.report(target).attackers, {})
end)

kit.test("the troll and the soldiers", function(world)
  local target = target_with(world, BELGIAN)
  local first, big, second =
    puppet(world, soldier, target, 0), puppet(world, troll, target, 90), puppet(world, soldier, target, 180)
  expect.equal({ circle.join(first), (circle.join(big)) }, { true, true })
  expect.equal({ circle.join(second) }, { false, "full" })
  expect.equal({ circle.ask(second, swing) }, { false, "no_slot" })
  assert(circle.ask(big, charge))
  expect.equal({ circle.ask(first, lunge) }, { false, "capacity" })
  assert(circle.attack(first, swing))
  local report = circle.report(target)
  expect.equal({ report.grid_used, report.attack_used, report.waiters }, { 12, 9, { second } })

  -- The slot is given up after the attack, and goes to the one who waited.
  world:wait(first.time_left)
  expect.equal({ circle.join(first) }, { false, "reserved" })
  assert(circle.join(second))
  expect.equal(circle.report(target).holders, { big, second })
end)

spar.test {
  name = "with their own brains, the troll and the soldiers keep to both capacities and all attack",
  seeds = 20,
  script = function(world)
    target_with(world, BELGIAN)
    local agents, attacks = ring_of(world, soldier, 2, 8), {}
    agents[3] = world:spawn(troll, { x = 0, y = 8, team = "red" })
    world:on("hit", function(event)
      attacks[event.agent] = (attacks[event.agent] or 0) + 1
    end)
    for _ = 1, 40 * 60 do
      world:step()
      local grid, attack = 0, 0
      for _, agent in ipairs(agents) do
        grid = grid + (agent.state == "pursuing" and 0 or agent.robot.grid_weight)
        attack = attack + (agent.action and agent.action.attack_weight or 0)
      end
      assert(grid <= 12 and attack <= 10)
    end
    for _, agent in ipairs(agents) do
      expect.between(attacks[agent], 3, 40)
    end
  end,
}

spar.test {
  name = "the article's demo: seven hold slots until death, and attack one at a time with gaps",
  seeds = 10,
  seconds = 100,
  script = function(world)
    local target = target_with(world, require("robots.monk").circle)
    local agents, struck, free_since = ring_of(world, thug, 9, 9), {}, nil
    world:on("hit", function(event)
      struck[event.agent] = true
    end)
    for _ = 1, 40 * 60 do
      world:step()
      local attacking = count_in(agents, "attacking")
      expect.between(attacking, 0, 1)
      if attacking == 1 and free_since and world.time > 5 then
        -- The next thinks ten times a second.
        expect.between(world.time - free_since, 0.5 - 0.02, 1.5 + 0.12, "the gap")
      end
      free_since = attacking == 0 and (free_since or world.time) or nil
    end
    expect.equal(count_in(agents, "pursuing"), 2)
    local holder
    for _, agent in ipairs(agents) do
      expect.equal(struck[agent], agent.state ~= "pursuing" or nil, "whether it had a turn")
      if agent.state == "pursuing" or agent.state == "waiting" then
        expect.near(agent:distance_to(target), agent.state == "pursuing" and 7.4 or 3.4, 0.85)
      end
      holder = agent.state == "waiting" and agent or holder
    end
    holder:kill()
    world:wait(0.2)
    expect.equal(count_in(agents, "pursuing"), 1)
  end,
}

kit.test("a waiter paces left and right of its slot", function(world)
  local target = target_with(world, { slots = 4, radius = 3 })
  circle.allow(target, 0)
  local waiter, least, most = world:spawn(thug, { x = 5, y = 0, team = "red" }), 0, 0
  for _ = 1, 400 do
    world:step()
    least, most = math.min(least, waiter.y), math.max(most, waiter.y)
  end
  expect.between(-least, 0.25, 0.6)
  expect.between(most, 0.25, 0.6)
  expect.near(waiter.x, 3, 0.15)
  expect.equal(waiter.state, "waiting")
end)

kit.test("the nearest free slot is given, fixed to the world's axes and spread over the arc", function(world)
  local target = target_with(world, { slots = 3, arc = 180 })
  target:face(77)
  local bearings = {}
  for index, bearing in ipairs { 80, 100, 120 } do
    local agent = puppet(world, thug, target, bearing, 3 + index)
    assert(circle.join(agent))
    bearings[index] = circle.place(agent).bearing
  end
  expect.equal(bearings, { 90, 0, -90 })
end)

kit.test("a better-placed one takes a slot, but not from one who is attacking", function(world)
  local target = target_with(world, { slots = 2, radius = 3, outer_radius = 12 })
  local far = puppet(world, thug, target, 80, 9)
  assert(circle.join(far) and circle.ask(far, swing))
  local near = puppet(world, thug, target, 0, 3)
  assert(circle.join(near) and circle.join(near))
  expect.equal({ circle.place(far).bearing, circle.place(near).bearing }, { 0, 180 })
  circle.pass(far)
  assert(circle.join(near))
  expect.equal({ circle.place(far).bearing, circle.place(near).bearing }, { 180, 0 })
end)

kit.test("one still on its way gives up the last slot to one who is there", function(world)
  target_with(world, { slots = 1, release = "death" })
  local far = world:spawn(thug, { x = 40, team = "red" })
  world:wait(0.5)
  expect.equal(far.state, "waiting")
  local near = world:spawn(thug, { x = -5, team = "red" })
  world:wait(0.5)
  expect.equal({ far.state, near.state }, { "pursuing", "waiting" })
end)

kit.test("those outside line up with free slots, and so flank", function(world)
  local target = target_with(world, { slots = 2, grid_capacity = 1, release = "death", radius = 3, outer_radius = 6 })
  circle.allow(target, 0)
  world:spawn(thug, { x = 3, team = "red" })
  world:step()
  local outsider, nearest = world:spawn(thug, { x = 6, y = 1, team = "red" }), math.huge
  for _ = 1, 600 do
    world:step()
    nearest = math.min(nearest, outsider:distance_to(target))
  end
  expect.near(outsider.x, -6, 0.4)
  expect.near(outsider.y, 0, 0.4)
  expect.between(nearest, 5, 6.1, "it goes round, outside the ring")
end)

kit.test("difficulty scales the two capacities and nothing else", function(world)
  local target = target_with(world, { slots = 8, grid_capacity = 4, attack_capacity = 2, difficulty = 1.5 })
  local agents = ring_of(world, thug, 10, 5)
  local function peaks()
    local seated, attacking = 0, 0
    world:wait(1.5)
    for _ = 1, 600 do
      world:step()
      seated = math.max(seated, 10 - count_in(agents, "pursuing"))
      attacking = math.max(attacking, count_in(agents, "attacking"))
    end
    return { seated, attacking }
  end
  expect.equal(peaks(), { 6, 3 })
  circle.set_difficulty(target, 0.5)
  expect.equal(peaks(), { 2, 1 })
  circle.set_difficulty(target, 3)
  expect.equal(peaks()[1], 8)
end)

kit.test("a weight above the whole capacity is refused, and keeps nobody waiting", function(world)
  local target = target_with(world, { grid_capacity = 6, attack_capacity = 4 })
  local big, small = puppet(world, troll, target, 0), puppet(world, soldier, target, 180)
  expect.equal({ circle.join(big) }, { false, "too_heavy" })
  assert(circle.join(small))
  expect.equal({ circle.ask(small, lunge) }, { false, "too_heavy" })
  assert(circle.ask(small, swing))
  expect.equal(circle.report(target).waiters, {})
end)

local STUN = spar.action {
  name = "stun",
  hit = { reach = 20, arc = 360, destabilization = 9, stun = 1, knockback = 0, target_only = true },
}

for name, case in pairs {
  death = {
    kept = 0,
    happen = function(holder)
      holder:kill()
    end,
  },
  removal = {
    kept = 0,
    happen = function(holder)
      holder:remove()
    end,
  },
  ["a change of target"] = {
    kept = 0,
    happen = function(holder)
      holder.target = nil
    end,
  },
  ["a stagger"] = {
    kept = 4,
    happen = function(holder, target)
      target:act(STUN, holder)
    end,
  },
  ["a cancel"] = {
    kept = 4,
    happen = function(holder)
      holder:cancel()
    end,
  },
  ["a stun and then death"] = {
    kept = 0,
    happen = function(holder, target)
      target:act(STUN, holder)
      target.world:step(2)
      holder:kill()
    end,
  },
} do
  kit.test(("capacity comes back once on %s"):format(name), function(world)
    local target = target_with(world, BELGIAN)
    local holder, other = puppet(world, soldier, target, 0), puppet(world, soldier, target, 180)
    assert(circle.join(holder) and circle.join(other) and circle.attack(holder, lunge) and circle.ask(other, swing))
    case.happen(holder, target)
    for _ = 1, 3 do
      world:step()
      local report = circle.report(target)
      expect.equal({ report.grid_used, report.attack_used }, { 4 + case.kept, 3 })
    end
  end)
end

kit.test("one that runs off without a word loses its slot", function(world)
  local brain = require "spar.brains.circle"
  local timid = spar.brain {
    name = "timid",
    think = function(agent, _, reason)
      if agent.health < 3 then
        return agent:move_to(30, 0)
      end
      brain.think(agent, world, reason)
    end,
  }
  target_with(world, { slots = 1, release = "death" })
  local runner = world:spawn(spar.robot { base = thug, name = "runner", brain = timid }, { x = 3, team = "red" })
  world:step()
  local waiter = world:spawn(thug, { x = -6, team = "red" })
  runner:damage(1)
  world:wait(3)
  assert(waiter.state ~= "pursuing")
end)

spar.test {
  name = "a heavy one among light ones gets its turns",
  seeds = 10,
  script = function(world)
    target_with(world, { slots = 8, grid_capacity = 8, attack_capacity = 6 })
    local agents, turns = ring_of(world, thug, 12, 6), {}
    local charger = spar.robot { base = troll, name = "charger", actions = { combat = { charge } } }
    agents[13] = world:spawn(charger, { x = 9, team = "red" })
    world:on("action", function(event)
      turns[event.agent] = (turns[event.agent] or 0) + 1
    end)
    world:wait(55)
    for _, agent in ipairs(agents) do
      expect.between(turns[agent], 2, 30, tostring(agent))
    end
  end,
}

spar.test {
  name = "agents in each other's circles trade blows, and do not wander off",
  seeds = 20,
  script = function(world)
    local function duellist(name, radius)
      return spar.robot { base = thug, name = name, body = { health = 100 }, circle = { radius = radius } }
    end
    local red = world:spawn(duellist("near", 2.5), { x = -6, y = math.random(), team = "red" })
    local blue = world:spawn(duellist("far", 2.5 + world.seed % 3), { x = 6, team = "blue" })
    world:wait(30)
    expect.between(red.health, 50, 95)
    expect.between(blue.health, 50, 95)
    expect.between(math.sqrt(red.x * red.x + red.y * red.y), 0, 12)
  end,
}

spar.test {
  name = "slots in walls are not offered",
  map = "pit",
  script = function(world)
    local target = target_with(world, { slots = 4, radius = 3, release = "death" }, { x = 2, y = 2 })
    local agents = ring_of(world, thug, 4, 2, { x = 12, y = 5.5 })
    world:wait(10)
    local bearings = {}
    for _, holder in ipairs(circle.report(target).holders) do
      bearings[circle.place(holder).bearing] = true
    end
    expect.equal({ bearings, count_in(agents, "pursuing") }, { { [0] = true, [90] = true }, 2 })
  end,
}

spar.test {
  name = "where walls leave no slot at all, the target is still attacked",
  map = "pit",
  script = function(world)
    local target = target_with(world, { slots = 4, radius = 25 }, { x = 5, y = 5 })
    world:spawn(thug, { x = 15, y = 5, team = "red" })
    world:wait(20)
    assert(target.health < 1e9)
  end,
}

spar.test {
  name = "weighted robots obey the circle, and say why an attack weighs nothing",
  seeds = 5,
  script = function(world)
    local target = target_with(world, { slots = 3, attack_capacity = 1 })
    local agents, vetoes, struck = ring_of(world, require "robots.fighter", 5, 7), {}, {}
    world:on("decision", function(event)
      for _, candidate in ipairs(event.candidates) do
        if candidate.veto == "capacity" then
          expect.equal({ candidate.weight, #candidate.held_by, candidate.held_by[1] ~= event.agent }, { 0, 1, true })
          vetoes[#vetoes + 1] = candidate
        end
      end
    end)
    world:on("hit", function(event)
      struck[event.agent] = true
    end)
    for _ = 1, 40 * 60 do
      world:step()
      local attacking = 0
      for _, agent in ipairs(agents) do
        attacking = attacking + (agent.action and agent.action.hit and 1 or 0)
      end
      expect.between(attacking, 0, 1)
      expect.between(#circle.report(target).holders, 0, 3)
    end
    assert(#vetoes > 0)
    for _, agent in ipairs(agents) do
      assert(struck[agent], "one never had a turn")
    end
  end,
}

spar.test {
  name = "those outside prowl round without jiggling, and one between two targets lands blows",
  seeds = 5,
  script = function(world)
    local target = target_with(world, { slots = 2, release = "death" })
    local agents = ring_of(world, thug, 40, 12)
    world:spawn(target.robot, { x = 100, y = 3, team = "blue" })
    world:spawn(target.robot, { x = 100, y = -3, team = "blue" })
    local torn, hits = world:spawn(thug, { x = 100, team = "red" }), world:collect { kind = "hit" }
    world:wait(20)
    local outside, reversals, metres = 0, 0, 0
    for _ = 1, 120 do
      world:step()
      for _, agent in ipairs(agents) do
        local last = agent.memory.last or { x = 0, y = 0 }
        if agent.state == "pursuing" then
          outside, metres = outside + 1 / 60, metres + math.sqrt(agent.vx ^ 2 + agent.vy ^ 2) / 60
          reversals = reversals + (last.x * agent.vx + last.y * agent.vy < 0 and 1 or 0)
          expect.between(agent:distance_to(target), target.robot.circle.outer_radius - 1, 9)
        end
        agent.memory.last = { x = agent.vx, y = agent.vy }
      end
    end
    expect.between(reversals / outside, 0, 0.3, "reversals a second")
    expect.near(metres / outside, 0.3 * thug.body.speed, 0.2, "their speed")
    local landed = 0
    for _, hit in ipairs(hits) do
      landed = landed + (hit.agent == torn and 1 or 0)
    end
    expect.between(landed, 6, 30)
  end,
}

kit.test("only so many attacks are allowed", function(world)
  local target, hits = target_with(world, {}), world:collect { kind = "hit" }
  circle.allow(target, 3)
  ring_of(world, thug, 6, 4)
  world:wait(10)
  expect.equal(#hits, 3)
  circle.allow(target, nil)
  world:wait(5)
  expect.between(#hits, 9, 30)
end)

kit.test("a target with no circle refuses nobody", function(world)
  local target = world:spawn(kit.post, { team = "blue" })
  ring_of(world, thug, 3, 5)
  world:wait(10)
  expect.between(1e9 - target.health, 9, 30)
  expect.error(function()
    circle.report(target)
  end, "has no circle")
end)

for _, robot in ipairs { thug, require "robots.brute" } do
  for _, rules in ipairs { { slots = 4 }, { slots = 4, release = "death", one_at_a_time = true } } do
    spar.test {
      name = ("in a passage the %s in front keeps attacking (%s)"):format(robot.name, rules.release or "attack"),
      map = "passage",
      seeds = 3,
      script = function(world)
        target_with(world, rules, { x = 2, y = 1.5 })
        local hits = world:collect { kind = "hit" }
        for index = 1, 8 do
          world:spawn(robot, { x = 12 + index * 1.3, y = 1.5, team = "red" })
        end
        world:wait(50)
        expect.between(#hits, 10, 100, "a blow every four or five seconds at the least")
      end,
    }
  end
end

kit.test("leave that is never used lapses", function(world)
  local target = target_with(world, { one_at_a_time = true, release = "death" })
  local dawdler, other = puppet(world, thug, target, 0), puppet(world, thug, target, 90)
  assert(circle.join(dawdler) and circle.join(other) and circle.ask(dawdler, swing))
  expect.equal({ circle.ask(other, swing) }, { false, "turn" })
  world:wait(6)
  assert(circle.ask(other, swing))
  expect.error(function()
    circle.ask(other, "swing")
  end, "not its name")
end)

kit.test("one who walks away is still hit", function(world)
  local target = target_with(world, {})
  local hits, misses = world:collect { kind = "hit" }, world:collect { kind = "dodge" }
  world:spawn(thug, { x = -4, team = "red" })
  target:walk(1, 0, { speed = 2 })
  world:wait(40)
  expect.equal(#misses, 0)
  expect.between(#hits, 5, 40)
end)

spar.test {
  name = "one who cannot get at the target leaves its slot to one who can",
  map = "../maps/moat.txt",
  script = function(world)
    world:set_solid("B", true)
    local target = target_with(world, BELGIAN, { x = 12, y = 4 })
    local cut_off = world:spawn(troll, { x = 7, y = 4, team = "red" })
    world:wait(2)
    expect.equal(circle.report(target).holders, { cut_off })
    local near = world:spawn(troll, { x = 18, y = 4, team = "red" })
    world:wait(2)
    expect.always(world, function()
      return circle.report(target).holders[1] == near
    end, 20)
    expect.equal(target.attacker, near)
  end,
}
