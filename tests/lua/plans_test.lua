-- A plan is checked while it runs.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local grappler = require "robots.grappler"
local healer = require "robots.healer"
local summoner = require "robots.summoner"

local fire = spar.action { name = "fire", climax = 100, hit = { damage = 1, every = 1, reach = 1.2, arc = 360 } }

for _, ticks in ipairs { 10, 29, 60 } do
  kit.test(("as_long_as fails after %d ticks of a start-up of 30"):format(ticks), function(world)
    local agent, victim = kit.pair(world)
    local log = {}
    local swing = spar.action {
      name = "swing",
      startup = 0.5,
      recovery = 1,
      hit = { damage = 10, reach = 2 },
      as_long_as = function(_, target)
        return not target.memory.has_yielded
      end,
      on_climax = function()
        log.has_climaxed = true
      end,
      on_end = function(_, _, reason)
        log.reason, log.tick = reason, world.tick
      end,
    }
    agent:act(swing, victim)
    world:step(ticks)
    victim.memory.has_yielded = true
    world:wait(2)
    local finished = { has_climaxed = true, reason = "finished", tick = 30 + 60 }
    expect.equal(log, ticks > 30 and finished or { reason = "cancelled", tick = ticks })
    expect.equal(victim.health, ticks > 30 and 90 or 100)
  end)
end

local function catch(world)
  local agent, victim = kit.pair(world, grappler, kit.tough(kit.dummy))
  expect.event(world, { kind = "action", action = "body throw" }, 40)
  world:step(2)
  return agent, victim, victim.health
end

local BREAKS = {
  ["the grappler is killed"] = function(_, agent)
    agent:kill()
  end,
  ["the grappler is staggered"] = function(_, agent)
    agent:stagger(2)
  end,
  ["the grappler is taken away"] = function(_, agent)
    agent:remove()
  end,
  ["the victim is pulled away"] = function(_, _, victim)
    victim:teleport(victim.x + 5, victim.y)
  end,
  ["the victim joins its side"] = function(_, _, victim)
    victim:set_team "red"
  end,
  ["there is a truce"] = function(world)
    world:set_relation("red", "blue", "neutral")
  end,
}

for what, happen in pairs(BREAKS) do
  kit.test("the victim is free, and is not thrown, as soon as " .. what, function(world)
    local agent, victim, health = catch(world)
    happen(world, agent, victim)
    world:step(2)
    expect.equal(victim.phase, "idle")
    world:wait(0.6)
    expect.equal(victim.health, health)
  end)
end

kit.test("a hold that lasts ends in a throw, and one that does not leaves another's stun alone", function(world)
  local agent, victim, health = catch(world)
  world:wait(0.6)
  expect.equal({ health - victim.health, victim.phase }, { 24, "stunned" })
  expect.event(world, { kind = "action", action = "body throw" }, 40)
  victim:stagger(3)
  agent:kill()
  world:wait(2)
  expect.equal(victim.phase, "stunned")
end)

local function wounded(world, x, y, wounds)
  local friend = world:spawn(kit.dummy, { x = x, y = y, team = "red" })
  friend:damage(wounds)
  return friend
end

local function is_mended(world, friend, seconds)
  local health = friend.health
  return world:wait_until(function()
    return friend.health > health
  end, seconds)
end

local BARRIERS = {
  ["a long way round"] = function() end,
  ["a shut door"] = function(world)
    world:set_solid("B", true)
  end,
  ["a fire"] = function(world)
    world:hazard(fire, { x = 8.5, y = 20, age = 1 })
  end,
}

for barrier, raise in pairs(BARRIERS) do
  spar.test {
    name = "the healer first mends the friend beside it, if a worse one is beyond " .. barrier,
    map = "../maps/three_doors.txt",
    script = function(world)
      world:set_solid("A", true)
      raise(world)
      world:spawn(healer, { x = 5, y = 3, team = "red" })
      local far, near = wounded(world, 12, 3, 90), wounded(world, 2, 3, 40)
      assert(is_mended(world, near, 2))
      expect.equal(is_mended(world, far, 30), barrier == "a long way round")
    end,
  }
end

spar.test {
  name = "the healer mends across a pit that it cannot cross, and fights once its only friend is out of all reach",
  map = "../maps/moat.txt",
  script = function(world)
    world:set_solid("B", true)
    local agent, friend = world:spawn(healer, { x = 2, y = 8, team = "red" }), wounded(world, 12.5, 8, 90)
    local enemy = world:spawn(kit.post, { x = 2, y = 1.5, team = "blue" })
    assert(is_mended(world, friend, 5))
    friend:teleport(19, 8)
    expect.event(world, { kind = "hit", source = agent, target = enemy }, 15)
  end,
}

kit.test("a healer mends another, and then both fight", function(world)
  local well, hurt = world:spawn(healer, { team = "red" }), world:spawn(healer, { x = 2, team = "red" })
  hurt:damage(30)
  assert(is_mended(world, hurt, 2))
  local enemy = world:spawn(kit.post, { y = 5, team = "blue" })
  expect.event(world, { kind = "hit", source = well, target = enemy }, 15)
  expect.event(world, { kind = "hit", source = hurt, target = enemy }, 15)
end)

kit.test("the healer finds the one who is hurt, far off in a great army", function(world)
  for index = 1, 100 do
    wounded(world, index % 10 * 4, math.floor(index / 10) * 4, 0)
  end
  world:spawn(healer, { x = -3, team = "red" })
  assert(is_mended(world, wounded(world, 38, 38, 60), 35))
end)

local DESERTIONS = {
  ["goes out of reach"] = function(_, friend)
    friend:teleport(30, 0)
  end,
  ["changes sides"] = function(_, friend)
    friend:set_team "blue"
  end,
  ["is deserted by it"] = function(agent)
    agent:set_team "blue"
  end,
}

for what, happen in pairs(DESERTIONS) do
  kit.test("the healer breaks off if its patient " .. what, function(world)
    local agent, friend = world:spawn(healer, { team = "red" }), wounded(world, 3, 0, 50)
    expect.event(world, { kind = "action", action = "mend wounds" }, 2)
    world:wait(0.5)
    happen(agent, friend)
    expect.event(world, { kind = "cancel", action = "mend wounds" }, 0.1)
    expect.no_event(world, { kind = "heal" }, 1)
  end)
end

local function summoning(world)
  local agent = world:spawn(summoner, { team = "red" })
  world:spawn(kit.post, { x = 6, team = "blue" })
  expect.eventually(world, function()
    return #world:agents { allies_of = agent } == 2
  end, 20, "summons two imps")
  return agent, table.unpack(world:agents { allies_of = agent })
end

kit.test("imps change sides with their master, and go when it is taken away", function(world)
  local agent, first, second = summoning(world)
  agent:set_team "blue"
  world:wait(1.5)
  expect.equal({ first.team, second.team, first.target, agent.target }, { "blue", "blue" })
  agent:remove()
  world:wait(1.5)
  expect.equal({ first.alive, second.alive }, { false, false })
end)

kit.test("an imp that has been won over outlives its master", function(world)
  local agent, first, second = summoning(world)
  first:set_team "blue"
  agent:kill()
  world:wait(1.5)
  expect.equal({ first.alive, first.team, second.alive }, { true, "blue", false })
end)
