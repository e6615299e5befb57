-- The model player works each kind of button, and knows when to.
local spar = require "spar"
local expect = require "spar.expect"

local post = spar.robot { name = "post", body = { health = 1e4, mass = 1e6, speed = 1, resilience = 99 } }

local function test(name, robot, x, script)
  spar.test {
    name = name,
    seeds = 3,
    script = function(world)
      local hero = world:spawn(require("robots." .. robot), { team = "blue" })
      hero.memory.player = "expert"
      script(world, hero, world:spawn(post, { x = x, team = "red" }))
    end,
  }
end

test("the gunner keeps its distance, empties each clip and reloads", "gunner", 2, function(world, hero, enemy)
  local shots = world:collect { kind = "hit", action = "round" }
  world:wait(32)
  -- Ten shots of 0.2 s and a reload of 1.1 s, for all but the time of two grenades.
  expect.between(#shots, 0.85 * 100, 102)
  expect.between(hero:distance_to(enemy), 5, 8)
end)

test("the paladin charges its hammer on the way in", "paladin", 8, function(world, hero)
  expect.equal(expect.event(world, { kind = "hit", source = hero }, 4).action, "smite")
end)

test("the paladin drinks when it is hurt, and not before", "paladin", 30, function(world, hero)
  expect.no_event(world, { kind = "action", action = "drink" }, 1)
  hero:damage(30)
  world:wait(3)
  expect.equal({ hero.health, hero:meter "potions" }, { 155, 1 })
end)

test("the paladin keeps stamina back for a block", "paladin", 1.5, function(world, hero, enemy)
  enemy:stagger(20)
  hero:set_meter("stamina", 26)
  expect.event(world, { kind = "action", agent = hero }, 3)
  -- The swing takes 25, and a block 15.
  expect.between(hero:meter "stamina", 15, 100)
end)

test("the duellist parries, and ripostes", "duellist", 1.5, function(world, hero, enemy)
  local swing =
    spar.action { name = "swing", startup = 0.7, recovery = 0.3, hit = { damage = 9, reach = 9, arc = 360 } }
  for _ = 1, 10 do
    enemy:act(swing, hero)
    world:wait(3)
  end
  expect.between(hero.health, 120 - 9, 120)
  expect.between(1e4 - enemy.health, 9 * 30, 20 * 30)
end)

spar.test {
  name = "with no goal, a player looks round the map's markers",
  map = "pit",
  script = function(world)
    local hero = world:spawn(require "robots.gunner", { x = 10, y = 5, team = "blue" })
    hero.memory.player = "novice"
    for _, marker in ipairs(world:markers()) do
      assert(world:wait_until(function()
        return math.abs(hero.x - marker.x) + math.abs(hero.y - marker.y) < 1
      end, 18))
    end
  end,
}

test("the lancer charges from afar, and rests", "lancer", 9, function(world, hero, enemy)
  local rests = world:collect { kind = "action", action = "rest" }
  expect.event(world, { kind = "action", action = "charge" }, 3)
  -- The charge runs 5.6 m.
  expect.between(hero:distance_to(enemy), 5, 7)
  world:wait(20)
  -- Its stamina would not pay for five charges without them.
  expect.between(1e4 - enemy.health, 7 * 28, 21 * 28)
  assert(#rests > 0)
end)

test("the lancer turns before it steps back out of a shot's way", "lancer", 30, function(world, hero)
  local bolt = spar.action {
    name = "bolt",
    startup = 0.5,
    hit = { damage = 9, reach = 20, projectile = { speed = 30, radius = 1 } },
  }
  hero.memory.goal, hero.memory.without = { x = 0, y = 0 }, "charge"
  world:hazard(bolt, { x = 0, y = 8, facing = -90 })
  expect.event(world, { kind = "action", action = "backstep" }, 1)
  local x = hero.x
  world:wait(0.25)
  -- The step is 3 m long.
  expect.between(math.abs(hero.x - x), 2.5, 3.1)
end)

test("the torchbearer looses each arrow as soon as it is drawn", "torchbearer", 10, function(world, hero)
  local arrows = world:collect { kind = "hit", action = "arrow" }
  hero.memory.without = "flame"
  world:wait(12)
  -- A draw of 0.9 s and a recovery of 0.2 s.
  expect.between(#arrows, 8, 11)
end)

test("the conjurer chants when it can, and keeps its elixir until it is low", "conjurer", 3, function(world, hero)
  local chants = world:collect { kind = "action", action = "chant" }
  hero:damage(60)
  world:wait(40)
  -- Its cooldown is 8 s, and so near to an enemy it waits 2 s more on average.
  expect.between(#chants, 3, 5)
  expect.equal(hero.health, 60)
  hero:damage(40)
  world:wait(2)
  expect.equal(hero.health, 80)
end)

test("the conjurer lashes one reaction after that is wanted", "conjurer", 1.5, function(world, hero, enemy)
  hero.memory.without = "chant"
  expect.no_event(world, { kind = "action", action = "lash" }, 2)
  enemy:act(spar.action { name = "stumble", recovery = 1 })
  expect.no_event(world, { kind = "action", action = "lash" }, 0.13)
  expect.event(world, { kind = "action", action = "lash" }, 0.3)
end)

-- The expert must not buy its health by never attacking.
for _, bout in ipairs {
  { "lancer", "brute" },
  { "lancer", "archer" },
  { "witch", "fighter" },
  { "torchbearer", "tank" },
  { "conjurer", "brute" },
  { "paladin", "dancer" },
  { "paladin", "archer" },
} do
  spar.test {
    name = ("as the %s, the expert beats the %s, and is hurt less than the novice"):format(bout[1], bout[2]),
    map = "pit",
    seconds = 250,
    seeds = 20,
    script = function(world)
      for _, player in ipairs { "novice", "expert" } do
        local hero = world:spawn(require("robots." .. bout[1]), { x = 5.5, y = 5.5, team = "blue" })
        local enemy = world:spawn(require("robots." .. bout[2]), { x = 17.5, y = 5.5, facing = 180, team = "red" })
        local blows = world:collect { kind = "hit", target = hero }
        hero.memory.player = player
        world:metric(player .. " wins", world:wait_for_winner(120) == "blue" and 1 or 0)
        world:metric(player, #blows)
        hero:remove()
        enemy:remove()
      end
    end,
    check = function(runs)
      local function mean(name)
        local sum = 0
        for _, run in ipairs(runs) do
          sum = sum + run.metrics[name]
        end
        return sum / #runs
      end
      expect.between(mean "expert wins", 0.8, 1)
      expect.between(mean "expert", 0, mean "novice" / 1.5)
    end,
  }
end
