local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local jab =
  spar.action { name = "jab", startup = 0.2, climax = 0.1, recovery = 0.2, hit = { damage = 10, reach = 1.5 } }

local function blow(name, hit)
  return spar.action { name = name, base = jab, startup = 0, hit = hit }
end

kit.test("a jab lands after its start-up, once", function(world)
  local red, blue = kit.pair(world)
  local hits = world:collect { kind = "hit" }
  red:act(jab, blue)
  world:wait(0.2)
  expect.equal({ red.phase, blue.health }, { "climax", 100 })
  world:step()
  expect.equal(blue.health, 90)
  world:wait(1)
  expect.equal(
    hits,
    { { kind = "hit", tick = 12, agent = red, source = red, target = blue, action = "jab", damage = 10 } }
  )
end)

-- Against the definition: does any point of the disc's rim or centre lie in the sector, or the tip in the disc?
local function sampled_overlap(x, y, radius, reach, arc)
  for degrees = 0, 359 do
    local px, py = x + radius * math.cos(math.rad(degrees)), y + radius * math.sin(math.rad(degrees))
    if px * px + py * py <= reach * reach and math.abs(math.deg(math.atan(py, px))) <= arc / 2 then
      return true
    end
  end
  return false
end

kit.test("the hitbox is a sector, and hits the discs that it overlaps", function(world)
  local hit_count = 0
  for _, arc in ipairs { 20, 90, 180, 270, 360 } do
    local attack = blow("arc " .. arc, { arc = arc, reach = 2 })
    for _ = 1, 80 do
      local distance, angle, facing = 0.85 + 2 * math.random(), math.random() * 2 * math.pi, math.random() * 360
      local x, y = distance * math.cos(angle), distance * math.sin(angle)
      local turned = angle + math.rad(facing)
      local red = world:spawn(kit.dummy, { team = "red", facing = facing })
      local blue = world:spawn(kit.dummy, { x = distance * math.cos(turned), y = distance * math.sin(turned) })
      red:act(attack)
      world:step()
      local surely, maybe = sampled_overlap(x, y, 0.39, 2, arc), sampled_overlap(x, y, 0.41, 2, arc)
      expect.between(blue.health, maybe and 90 or 100, surely and 90 or 100)
      hit_count = hit_count + (100 - blue.health) / 10
      red:remove()
      blue:remove()
    end
  end
  expect.between(hit_count, 100, 300)
end)

kit.test("it spares allies, and with target_only everyone else", function(world)
  local red, blue = kit.pair(world)
  local ally = world:spawn(kit.dummy, { y = 1, team = "red" })
  local bystander = world:spawn(kit.dummy, { y = -1 })
  red:act(blow("spin", { arc = 360 }), blue)
  world:wait(1)
  red:act(blow("aimed spin", { arc = 360, target_only = true }), blue)
  world:wait(1)
  expect.equal({ red.health, blue.health, ally.health, bystander.health }, { 100, 80, 100, 90 })
end)

for map, health in pairs { rooms = 100, chasm = 90 } do
  spar.test {
    name = ("across a blocked cell of %s, health is %d"):format(map, health),
    map = map,
    script = function(world)
      local x = map == "rooms" and 6.5 or 4.5
      local red = world:spawn(kit.dummy, { x = x, y = 2.5, team = "red" })
      local blue = world:spawn(kit.dummy, { x = x + 2, y = 2.5, team = "blue" })
      red:act(blow("long", { reach = 3 }), blue)
      world:step()
      expect.equal({ blue.health, red:can_see(blue) }, { health, health < 100 })
    end,
  }
end

kit.test("equal blows trade, lethal ones too", function(world)
  local red, blue = kit.pair(world)
  local killer = blow("killer", { damage = 500, destabilization = 9 })
  local deaths = world:collect { kind = "death" }
  red:act(killer, blue)
  blue:act(killer, red)
  expect.equal(world:wait_for_winner(), nil)
  expect.equal({ world.tick, red.health, blue.health, #deaths }, { 1, 0, 0, 2 })
  expect.equal(deaths[1].source, deaths[2].agent)
end)

kit.test("a hit staggers only beyond the body's resilience plus the action's", function(world)
  local guard = spar.action { name = "guard", climax = 5, resilience = 2 }
  local red, blue = kit.pair(world, nil, spar.robot { name = "tough", body = { resilience = 1 } })
  blue:act(guard)
  red:act(blow("equal", { destabilization = 3 }), blue)
  world:wait(0.5)
  expect.equal({ blue.action, blue.health, blue.x }, { guard, 90, 1 })
  red:act(blow("greater", { destabilization = 6 }), blue)
  world:step()
  expect.equal({ blue.phase, blue.health, blue.time_left }, { "stunned", 80, 0.3 })
  expect.equal({ blue:act(guard) }, { false, "stunned" })
  world:step(17)
  expect.equal(blue.phase, "stunned")
  world:step()
  expect.equal(blue.phase, "idle")
  expect.near(blue.x, 1.3, 1e-9)
end)

kit.test("worked-out knockback is less for more mass; a given stun and knockback stand", function(world)
  local red, blue = kit.pair(world, nil, spar.robot { name = "heavy", body = { mass = 160 } })
  red:act(blow("by excess", { destabilization = 4 }), blue)
  world:wait(1)
  expect.near(blue.x, 1.2, 1e-9)
  red:act(blow("given", { destabilization = 4, stun = 1.5, knockback = 2 }), blue)
  world:step()
  expect.equal(blue.time_left, 1.5)
  world:wait(1)
  expect.near(blue.x, 3.2, 1e-9)
end)

kit.test("of two stuns, the later end stands", function(world)
  local red, blue = kit.pair(world)
  for _, case in ipairs { { 2, 2 }, { 0.1, 1.5 }, { 3, 3 } } do
    red:act(blow(("stun %d"):format(case[1] * 60), { destabilization = 1, stun = case[1], knockback = 0 }), blue)
    world:step()
    expect.equal(blue.time_left, case[2])
    world:step(29)
  end
end)

local heavy =
  spar.action { name = "heavy", startup = 0.6, climax = 0.1, hit = { damage = 30, destabilization = 5, reach = 1.5 } }

kit.test("a danger box is noticed (1 - reactivity) x 0.4 s after it first covers", function(world)
  for reactivity, ticks in pairs { [0] = 24, [0.5] = 12, [0.75] = 6, [1] = 1 } do
    local red, blue = kit.pair(world)
    local ally = world:spawn(kit.dummy, { x = 1, y = 0.9, team = "red", personality = { reactivity = 1 } })
    blue.personality.reactivity = reactivity
    red:act(heavy, blue)
    world:step(ticks - 1)
    expect.equal(blue.danger, nil)
    world:step()
    expect.equal(
      blue.danger,
      { source = red, action = heavy, time_left = (36 - ticks) / 60, destabilization = 5, x = 0, y = 0 }
    )
    expect.equal(ally.danger, nil)
    red:cancel()
    expect.equal(blue.danger, nil)
    for _, agent in ipairs(world:agents()) do
      agent:remove()
    end
  end
end)

kit.test("of several dangers the soonest counts", function(world)
  local red, blue = kit.pair(world)
  local other = world:spawn(kit.dummy, { x = 2, team = "red" })
  blue.personality.reactivity = 1
  red:act(heavy, blue)
  other:act(jab, blue)
  world:step(5)
  expect.equal(blue.danger.source, other)
  world:step(10)
  expect.equal(blue.danger.source, red)
end)

spar.test {
  name = "an attack does not turn, so stepping aside is a dodge; a cancelled one is none",
  script = function(world)
    local red, blue = kit.pair(world)
    local dodges = world:collect { kind = "dodge" }
    red:act(heavy, blue)
    world:step(5)
    red:cancel()
    red:act(heavy, blue)
    blue:move_to(1, 3)
    expect.equal({ red:face(blue) }, { false, "busy" })
    world:wait(1)
    expect.equal({ blue.health, red.facing }, { 100, 0 })
    expect.equal(dodges, { { kind = "dodge", tick = 46, agent = blue, source = red, action = "heavy" } })
    blue:teleport(1, 0)
    red:act(heavy, blue)
    world:wait(2)
  end,
  check = function(runs)
    expect.equal(runs[1].metrics, {
      ["red.damage"] = 30,
      ["red.hits"] = 1,
      ["red.dodges"] = 0,
      ["red.stunned"] = 0,
      ["blue.damage"] = 0,
      ["blue.hits"] = 0,
      ["blue.dodges"] = 1,
      ["blue.stunned"] = 0.5,
    })
  end,
}
