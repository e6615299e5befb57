local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local places = require "spar.places"
local positions = require "spar.positions"

local function test(name, script)
  spar.test { name = name, map = "../maps/barred.txt", script = script }
end

local function asker(world, query, x, y)
  world.memory.count = (world.memory.count or 0) + 1
  local robot = spar.robot { name = "asker " .. world.memory.count, places = { spot = query } }
  return world:spawn(robot, { x = x, y = y })
end

local NEAREST = { { input = "distance", to = 20, invert = true } }

test("cover is the nearest cell that hides the whole body, and a firing place has a clear shot", function(world)
  local enemy = { x = 14, y = 6 }
  expect.equal(places.choose(asker(world, positions.cover, 12.5, 4.5), "spot", enemy), { x = 9.5, y = 4.5 })
  local spot = places.choose(asker(world, positions.firing, 9, 6), "spot", enemy)
  assert(world:has_line(enemy.x, enemy.y, spot.x, spot.y))
  expect.between(math.sqrt((spot.x - 14) ^ 2 + (spot.y - 6) ^ 2), 5.6, 10.4, "the range that scores 1")
  expect.near(math.sqrt((spot.x - 9) ^ 2 + (spot.y - 6) ^ 2), 2.5 * math.sqrt(2))
end)

test("places are ruled out by claims, hazards and walls, and the decision says so", function(world)
  local query = { markers = "D", apart = 0.5, considerations = NEAREST }
  local first, second, third = asker(world, query, 3, 2), asker(world, query, 4, 2), asker(world, query, 5, 2)
  local decisions = world:collect { kind = "decision" }
  expect.equal(
    { places.choose(first, "spot").y, places.choose(second, "spot").y, places.choose(third, "spot") },
    { 2.5, 3.5 }
  )
  places.release(first)
  world:hazard(spar.action { name = "fire", climax = 9, hit = { reach = 0.2, arc = 360 } }, { x = 7.5, y = 2.5 })
  world:wait(1)
  places.choose(third, "spot")
  world:set_solid("D", true)
  world:set_solid("E", true)
  places.choose(asker(world, { markers = "B" }, 2, 6), "spot")
  world:step()
  expect.equal(decisions[3].ruled_out, { claimed = 2 })
  expect.equal(decisions[4].ruled_out, { claimed = 1, ["in a hazard"] = 1 })
  expect.equal(decisions[5].ruled_out, { ["no way there"] = 1 })
end)

kit.test("the bonus keeps an agent from dithering between places that are about as good", function(world)
  local changes = {}
  for _, bonus in ipairs { 0, 0.25 } do
    local function whim()
      return 0.9 + 0.1 * math.random()
    end
    local agent, last, count =
      asker(world, { ring = { radius = 3 }, bonus = bonus, considerations = { { input = whim } } }, 0, 0), nil, 0
    for _ = 1, 50 do
      local spot = places.choose(agent, "spot")
      count, last = count + (last and (last.x ~= spot.x or last.y ~= spot.y) and 1 or 0), spot
    end
    changes[#changes + 1] = count
    agent:remove()
  end
  expect.between(changes[1], 38, 49)
  expect.equal(changes[2], 0)
end)

kit.test("costly tests run only until enough of the best have passed, and it draws among those", function(world)
  local asked, chosen, kinds = 0, {}, 0
  local function eastward(_, place)
    return place.x
  end
  local function count()
    asked = asked + 1
    return true
  end
  local query =
    { ring = { radius = 1, points = 36 }, among = 3, filter = count, considerations = { { input = eastward } } }
  local agent = asker(world, query, 0, 0)
  for _ = 1, 40 do
    places.release(agent)
    local degrees = math.floor(math.deg(math.asin(places.choose(agent, "spot").y)) + 0.5)
    kinds, chosen[degrees] = kinds + (chosen[degrees] and 0 or 1), true
  end
  expect.equal({ asked, kinds, chosen[-10], chosen[0], chosen[10] }, { 120, 3, true, true, true })
end)

local turret = spar.robot {
  base = kit.post,
  name = "turret",
  brain = spar.brain {
    name = "turret",
    think = function(agent, world)
      local enemy = world:nearest(agent.x, agent.y, { enemies_of = agent })
      if enemy and agent:has_line_to(enemy) then
        agent:act(spar.find("robots.archer", "action", "shoot"), enemy)
      end
    end,
  },
}

for _, name in ipairs { "archer", "kiter" } do
  spar.test {
    name = ("the %s is hit less than half as often when it takes cover, and still shoots"):format(name),
    map = "arena",
    seeds = 12,
    seconds = 90,
    script = function(world)
      local robot, start = require("robots." .. name), world:zone("R"):random_point()
      for _, shooter in ipairs {
        kit.tough(robot, { name = "covered" }),
        kit.tough(robot, { name = "bare", places = false }),
      } do
        local own = world:spawn(shooter, { x = start.x, y = start.y, team = shooter.name })
        local enemy = world:spawn(turret, { x = 12, y = 6.5, team = "against " .. shooter.name })
        world:wait(40)
        own:remove()
        enemy:remove()
      end
    end,
    check = function(runs)
      expect.between(kit.mean(runs, "against covered.hits") / kit.mean(runs, "against bare.hits"), 0, 0.5)
      expect.between(kit.mean(runs, "covered.hits"), 8, math.huge)
    end,
  }
end

kit.test("mistakes in a query are named", function(world)
  for text, query in pairs {
    ["places.spot has no candidates"] = {},
    ["use one of: seen, hidden"] = { markers = "A", sight = "hiden" },
    ["use one of: distance, target_distance"] = { markers = "A", considerations = { { input = "target_distanse" } } },
    ["grid has too many points"] = { grid = { radius = 100 } },
  } do
    expect.error(function()
      asker(world, query, 0, 0)
    end, text)
  end
  expect.error(function()
    places.choose(world:spawn(kit.dummy), "spot")
  end, "has nothing named 'spot' in its places")
end)

-- A wall with a doorway in it, and beyond that the only place.
local function doorway_test(name, width, bodies, is_chosen)
  local wall = "###" .. ("."):rep(width) .. ("#"):rep(6 - width)
  spar.test {
    name = name,
    map = { "...B.....", ".........", ".........", wall, ".........", ".........", "........." },
    script = function(world)
      local walker = spar.robot { name = "walker", places = { spot = { markers = "B" } } }
      local stander = spar.robot { name = "stander", body = { mass = bodies.team == "red" and 80 or 1e6 } }
      local agent = world:spawn(walker, { x = 3.5, y = 6.5, team = "red" })
      for _, x in ipairs(bodies) do
        world:spawn(stander, { x = x, y = 3.5, team = bodies.team or "blue" })
      end
      expect.equal(places.choose(agent, "spot") ~= nil, is_chosen)
      agent:move_to(3.5, 0.5)
      world:wait(10)
      expect.equal(agent.progress == "arrived", is_chosen, "whether it really gets there")
    end,
  }
end

doorway_test("an enemy who plugs a doorway rules out the place beyond", 1, { 3.5 }, false)
doorway_test("so do two who plug it together", 2, { 3.5, 4.5 }, false)
doorway_test("an enemy who leaves room on one side does not", 2, { 3.5 }, true)
doorway_test("nor does a friend, who makes way", 1, { 3.5, team = "red" }, true)

spar.test {
  name = "a settler does not flee into an enemy who stands behind the gap between two walls",
  seeds = 4,
  script = function(world)
    require("spar.situations").play(world, require "robots.settler", {
      seconds = 15,
      map = { ".......", ".......", ".#.....", "...#...", "......." },
      agents = {
        { who = "robot", team = "red", x = 3.5, y = 4.5 },
        { who = "striker", team = "blue", x = 3.5, y = 4.5 },
        { who = "post", team = "blue", x = 2.5, y = 2.5 },
      },
    })
  end,
}
