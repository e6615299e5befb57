local spar = require "spar"
local expect = require "spar.expect"
local hero_robot = require "robots.hero"
local kit = require "support.kit"

local function scripted(world, inputs, x, y)
  local hero = world:spawn(hero_robot, { x = x, y = y, team = "blue" })
  hero.memory.player, hero.memory.inputs = "scripted", inputs
  return hero
end

local function presses(button, ...)
  local inputs = {}
  for index, at in ipairs { ... } do
    inputs[index] = { at = at, press = button }
  end
  return inputs
end

local function moves_made(world, inputs)
  local events, made = world:collect { kind = "action" }, {}
  scripted(world, inputs)
  world:wait(4)
  for index, event in ipairs(events) do
    made[index] = event.action .. " " .. event.tick
  end
  return made
end

kit.test("early presses are buffered, and start the next blow of the combo as its window opens", function(world)
  -- The window opens 16 ticks into a light.
  expect.equal(moves_made(world, presses("light", 0, 0.1, 0.4)), { "light 0", "light 2 16", "light 3 32" })
end)

kit.test("a press that comes too late starts the combo afresh", function(world)
  expect.equal(moves_made(world, presses("light", 0, 1.5)), { "light 0", "light 90" })
end)

kit.test("a press expires while a heavy runs", function(world)
  expect.equal(moves_made(world, { { at = 0, press = "heavy" }, { at = 0.2, press = "light" } }), { "heavy 0" })
end)

kit.test("two lights and a heavy are the finisher", function(world)
  local inputs = presses("light", 0, 0.3)
  inputs[3] = { at = 0.6, press = "heavy" }
  expect.equal(moves_made(world, inputs), { "light 0", "light 2 18", "finisher 36" })
end)

kit.test("the roll goes where the stick points, and is invulnerable for 20 ticks", function(world)
  local hero = scripted(world, { { at = 0, move = { 0, 1 }, press = "roll" }, { at = 0.1, move = { 0, 0 } } })
  local hits = world:collect { kind = "hit" }
  world
    :spawn(kit.post, { x = 3, team = "red" })
    :act(spar.action { name = "blast", climax = 1, hit = { reach = 9, arc = 360 } })
  world:wait(1)
  expect.equal({ #hits, hits[1].tick }, { 1, 20 })
  expect.near(hero.y, 7 * 20 / 60 + 2 * 10 / 60)
end)

kit.test("it jumps twice and no more, until it has landed", function(world)
  local hero, peaks = scripted(world, presses("jump", 0, 0.3, 0.45, 2)), { 0, 0 }
  for tick = 1, 180 do
    world:step()
    local flight = tick <= 120 and 1 or 2
    peaks[flight] = math.max(peaks[flight], hero.height)
  end
  expect.near(peaks[1], 1.8)
  expect.near(peaks[2], 0.9)
end)

spar.test {
  name = "it jumps a gap",
  map = "chasm",
  script = function(world)
    local hero = scripted(world, { { at = 0, move = { 1, 0 } }, { at = 1, press = "jump" } }, 2, 2.5)
    world:wait(1)
    expect.near(hero.x, 4.6)
    world:wait(1)
    expect.near(hero.x, 8.8)
  end,
}

spar.test {
  name = "with the hero running into corners, no anchor is shared, in a wall or over the void",
  map = "arena",
  seeds = 5,
  script = function(world)
    local inputs, held = {}, 0
    for index, way in ipairs { { -1, -1 }, { 1, -0.3 }, { 1, 1 }, { -1, 0.3 }, { 1, -1 }, { -1, -0.2 } } do
      inputs[index] = { at = (index - 1) * 5, move = way }
    end
    local hero = scripted(world, inputs, 12, 6.5)
    for index = 1, 15 do
      local base = require("robots." .. ({ "tank", "coward", "archer" })[index % 3 + 1])
      local robot = spar.robot { name = base.name, base = base, actions = { combat = {} } }
      world:spawn(robot, { x = 3 + 18 * math.random(), y = 5 + 3 * math.random(), team = "red" })
    end
    for _ = 1, 1800 do
      world:step()
      local taken = {}
      for _, agent in ipairs(world:agents { enemies_of = hero }) do
        local anchor = agent.anchor
        if anchor then
          local key = anchor.layer .. " " .. anchor.index
          assert(not taken[key], "shared")
          taken[key], held = true, held + 1
          -- A path's ends are moved to floor with room, so one that stays put has it.
          local path = world:path(anchor.x, anchor.y, anchor.x, anchor.y, agent.radius)
          expect.equal(path[1], { x = anchor.x, y = anchor.y })
        end
      end
    end
    expect.between(held, 1800 * 5, 1800 * 15)
  end,
}

kit.test("the boss changes at half health, once its own attack is over and before it starts another", function(world)
  local boss = world:spawn(require "robots.boss", { x = 1.5, team = "red" })
  world:spawn(kit.post, { team = "blue" })
  boss:damage(149)
  world:wait(5)
  expect.equal({ boss.health, boss.robot.name }, { 151, "boss" })
  while boss.phase ~= "startup" do
    world:step()
  end
  boss:damage(1)
  world:wait(boss.time_left)
  expect.equal(boss.robot.name, "boss")
  world:step()
  expect.equal({ boss.health, boss.robot.name }, { 150, "awakened boss" })
  assert(boss:has_overlay(require("overlays").enraged))
end)

for button, health in pairs { light = 150 - 36, heavy = 150 } do
  kit.test(("after a %s against the tank's swing, the hero has %d health"):format(button, health), function(world)
    local tank_robot = require "robots.tank"
    local hero = scripted(world, presses(button, 0.1))
    local tank = world:spawn(spar.robot { name = "tank", base = tank_robot, brain = false }, { x = 1.4, team = "red" })
    tank:act(tank_robot.actions.combat[1], hero)
    world:wait(1.2)
    expect.equal({ hero.health, tank.health < tank_robot.body.health }, { health, true })
  end)
end

kit.test("a player may be a function that returns nothing, and its mistakes are named", function(world)
  local hands, hero = require "players.hands", world:spawn(hero_robot)
  expect.equal(hands.ask(function() end, hero, world), {})
  expect.error(function()
    hands.ask(function()
      return { pressed = { "light" } }
    end, hero, world)
  end, "hero_test.lua")
  for mistake, step in pairs {
    ["needs `at`"] = {},
    ["'lihgt'"] = { at = 0, press = "lihgt" },
    ["two numbers"] = { at = 0, move = { x = 1 } },
  } do
    hero.memory.inputs = { step }
    expect.error(function()
      hands.ask("scripted", hero, world)
    end, mistake)
  end
end)
