-- A guard knows where a blow came from, perceives what happens to its allies, and keeps watching what it sees.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local perception = require "spar.perception"
local sentry = require "robots.sentry"

local MOAT = "../maps/moat.txt"

local hardy = spar.robot { base = sentry, name = "hardy sentry", body = { health = 1000, resilience = 9 } }
local arrow =
  spar.action { name = "arrow", recovery = 1, hit = { damage = 5, reach = 40, projectile = { speed = 30 } } }
local shell = spar.action { name = "shell", recovery = 1, hit = { at = "target", damage = 5, reach = 1, arc = 360 } }

local function sees(world, guard, enemy, seconds, meanwhile)
  return world:wait_until(function()
    if meanwhile then
      meanwhile()
    end
    return guard.target == enemy
  end, seconds)
end

for _, attack in ipairs { arrow, shell } do
  for _, metres in ipairs { 9, 30 } do
    spar.test {
      name = ("a sentry that is hit by the %s from %d m finds the shooter"):format(attack.name, metres),
      seeds = 4,
      script = function(world)
        local guard, angle = world:spawn(hardy, { team = "red" }), math.random() * 2 * math.pi
        local x, y = metres * math.cos(angle), metres * math.sin(angle)
        local shooter = world:spawn(kit.post, { x = x, y = y, team = "blue" })
        assert(sees(world, guard, shooter, 2 + (metres - 7) / 3.4, function()
          shooter:act(attack, guard)
        end))
      end,
    }
  end
end

kit.test("it goes by the way that the shot came, and not by where the shooter is now", function(world)
  local guard, shooter = world:spawn(hardy, { team = "red" }), world:spawn(kit.post, { y = 12, team = "blue" })
  shooter:act(arrow, guard)
  world:step(3)
  shooter:teleport(-20, 0)
  world:wait(0.6)
  local belief = perception.belief(guard)
  expect.equal({ belief.how, guard.witnessed.bearing, guard.witnessed.is_own }, { "felt", 90, true })
  expect.near(belief.place.x, 0)
  expect.near(belief.place.y, 14)
end)

local MISHAPS = {
  ["is shot"] = function(victim, shooter)
    shooter:act(arrow, victim)
  end,
  ["is killed outright"] = function(victim, shooter)
    victim:damage(1000, { source = shooter })
  end,
  ["drops dead"] = function(victim)
    victim:kill()
  end,
}

for mishap, befall in pairs(MISHAPS) do
  kit.test(("when someone %s, only an ally who is looking is alarmed"):format(mishap), function(world)
    local victim, shooter = world:spawn(kit.dummy, { team = "red" }), world:spawn(kit.post, { x = 12, team = "blue" })
    world:set_relation("red", "pink", "ally")
    for _, team in ipairs { "red", "pink", "blue" } do
      world:set_relation("grey", team, "neutral")
    end
    local onlookers = {
      world:spawn(sentry, { y = 3, facing = -90, team = "red" }),
      world:spawn(sentry, { y = -3, facing = 90, team = "pink" }),
      world:spawn(sentry, { x = -3, facing = 180, team = "red" }),
      world:spawn(sentry, { x = -9, team = "red" }),
      world:spawn(sentry, { x = -2, y = 2, facing = -45, team = "grey" }),
    }
    world:wait(0.5)
    befall(victim, shooter)
    world:wait(0.7)
    local ways = {}
    for index, onlooker in ipairs(onlookers) do
      ways[index] = perception.belief(onlooker).how or false
    end
    expect.equal(ways, { "witnessed", "witnessed", false, false, false })
    assert(mishap == "drops dead" or sees(world, onlookers[1], shooter, 4))
  end)
end

kit.test("a stray blow from its own side is no alarm", function(world)
  local guard, ally = world:spawn(sentry, { team = "red" }), world:spawn(kit.dummy, { x = -3, team = "red" })
  guard:damage(5, { source = ally })
  world:wait(1)
  expect.equal({ guard.state, guard.witnessed }, { "calm" })
end)

for _, rise in ipairs { 0.2, 2 } do
  spar.test {
    name = ("with a rise of %g s, it watches an intruder across a pit until it is sure"):format(rise),
    map = MOAT,
    script = function(world)
      local robot = spar.robot { base = sentry, name = "watcher", perception = { rise = rise } }
      local guard = world:spawn(robot, { x = 7, y = 3, team = "red" })
      local enemy = world:spawn(kit.post, { x = 12, y = 3, team = "blue" })
      assert(sees(world, guard, enemy, 3 * rise + 0.5, function()
        assert(guard:can_see(enemy))
      end))
      expect.eventually(world, function()
        return enemy.attacker == guard
      end, 25, "comes round by the bridge")
    end,
  }
end

local wide_eyed = spar.robot { base = hardy, name = "wide-eyed sentry", senses = { field_of_view = 360, range = 8 } }

local INTERRUPTIONS = {
  ["comes into view on its own side"] = function(world, guard)
    guard:become(wide_eyed)
    return world:spawn(kit.post, { x = 7, y = 11.5, team = "blue" })
  end,
  ["shoots it in the back"] = function(world, guard)
    local shooter = world:spawn(kit.post, { x = 1.5, y = 9, team = "blue" })
    assert(shooter:act(arrow, guard))
    return shooter
  end,
}

for what, interrupt in pairs(INTERRUPTIONS) do
  spar.test {
    name = "it leaves an intruder across a pit for one who " .. what,
    map = MOAT,
    seeds = 4,
    script = function(world)
      world:set_solid("B", true)
      local guard = world:spawn(hardy, { x = 7, y = 6, team = "red" })
      local beyond = world:spawn(kit.post, { x = 11.5, y = 6, team = "blue" })
      world:wait(3)
      expect.equal(guard.target, beyond)
      expect.event(world, { kind = "hit", source = guard, target = interrupt(world, guard) }, 8)
    end,
  }
end

for _, is_shot in ipairs { true, false } do
  kit.test(("after a fight, it goes after a distant shooter only if it was shot: %s"):format(is_shot), function(world)
    local guard, near = world:spawn(hardy, { team = "red" }), world:spawn(kit.post, { x = 2, team = "blue" })
    local shooter = world:spawn(kit.post, { y = -17, team = "blue" })
    world:wait(2)
    assert(not is_shot or shooter:act(shell, guard))
    world:wait(2)
    expect.equal(guard.target, near)
    near:kill()
    expect.equal(sees(world, guard, shooter, 10), is_shot)
  end)
end

for _, x in ipairs { 12, 19 } do
  spar.test {
    name = ("shot at across a pit with no bridge from x = %d, it gets out of the line of fire"):format(x),
    map = MOAT,
    script = function(world)
      world:set_solid("B", true)
      local guard = world:spawn(hardy, { x = 6.5, y = 5, team = "red" })
      local shooter = world:spawn(kit.post, { x = x, y = 4, team = "blue" })
      world:wait_until(function()
        return shooter:has_line_to(guard) and shooter:act(arrow, guard) and false
      end, 20)
      -- One that stood there would be hit 20 times.
      expect.between((1000 - guard.health) / 5, 1, 7)
    end,
  }
end

spar.test {
  name = "it does not forget a noise on a long way round, and gives up on one that it cannot get to",
  map = "../maps/three_doors.txt",
  seconds = 200,
  script = function(world)
    world:set_solid("A", true)
    local guard = world:spawn(sentry, { x = 6.5, y = 2, team = "red" })
    local function is_calm()
      return guard.state == "calm" and guard.x == 6.5
    end
    world:wait(0.5)
    world:noise(10, 2)
    expect.eventually(world, function()
      return guard.x == 10 and guard.y == 2
    end, 45, "gets there")
    expect.eventually(world, is_calm, 60, "goes home")
    world:set_solid("B", true)
    world:noise(10, 2)
    world:wait(1)
    assert(not is_calm())
    expect.eventually(world, is_calm, 30, "gives up")
  end,
}

spar.test {
  name = "a sentry who glimpses an intruder at the end of a long search does not turn back",
  seeds = 8,
  script = function(world)
    local guard = world:spawn(sentry, { team = "red" })
    local intruder = world:spawn(spar.robot { name = "intruder" }, { x = 20 + 4 * math.random(), team = "blue" })
    world:noise(intruder.x, intruder.y, { radius = 30, source = intruder })
    expect.eventually(world, function()
      return guard.state == "last known place"
    end, 1)
    assert(sees(world, guard, intruder, 20, function()
      assert(guard.state ~= "calm", "it has calmed down")
    end))
  end,
}
