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
