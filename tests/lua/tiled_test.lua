-- The figures are worked out from tests/maps/tiled/yard.tmx, whose tiles are 16 pixels square.
local spar = require "spar"
local expect = require "spar.expect"

local function in_yard(name, script, walls)
  spar.test { name = name, map = "tiled/yard", walls = walls, script = script }
end

local function is_wall(world, x, y)
  return world:raycast(x, y, x + 1e-3, y) ~= nil
end

local function expect_walls(world, wanted, points)
  for _, point in ipairs(points) do
    expect.equal(is_wall(world, point[1], point[2]), wanted, ("wall at (%g, %g)"):format(point[1], point[2]))
  end
end

in_yard("on any layer, a tile or one of its shapes is wall by its property", function(world)
  expect_walls(world, true, { { 1.5, 0.5 }, { 3.5, 0.75 }, { 4.5, 0.5 } })
  expect_walls(world, false, { { 0.5, 0.5 }, { 2.2, 0.1 }, { 3.5, 0.25 }, { 5.5, 0.5 } })
end)

in_yard("on a hidden layer of walls, a tile is its collision shape, flipped with it", function(world)
  expect_walls(world, true, { { 0.9, 2.9 }, { 2.4, 2.1 }, { 4.6, 2.1 }, { 6.4, 2.9 }, { 8.1, 2.4 }, { 10.9, 2.4 } })
  expect_walls(world, false, { { 2.6, 2.1 }, { 2.1, 2.4 }, { 4.4, 2.1 }, { 6.4, 2.1 }, { 8.4, 2.1 }, { 10.1, 2.4 } })
end)

in_yard("shapes take their groups' offsets, and turn clockwise about their position", function(world)
  expect_walls(world, true, { { 1.5, 4.1 }, { 1.5, 6.9 }, { 4.3, 5 }, { 6, 5.8 }, { 10.2, 6.4 }, { 12.4, 4.2 } })
  expect_walls(world, false, { { 2.5, 4.5 }, { 4.2, 4.2 }, { 12, 6 }, { 3, 8.5 }, { 18, 4.5 } })
  expect.near(world:raycast(18, 8, 18, 3).y, 6, 0.25, "a polyline is a fence")
end)

in_yard("a tile object hangs from its tileset's alignment, and can overrule what it inherits", function(world)
  expect_walls(world, true, { { 2.1, 10.1 }, { 3.9, 10.9 }, { 9.1, 9.1 }, { 10.9, 10.9 } })
  expect_walls(world, false, { { 3, 11.1 }, { 7, 10.5 }, { 11.1, 9.5 }, { 21, 14.5 } })
end)

for _, name in ipairs { "fences", "town/fences", "Town" } do
  in_yard(("walls = { %s } adds that layer"):format(name), function(world)
    expect_walls(world, true, { { 21, 14.5 }, { 0.5, 2.5 } })
  end, { name })
end

in_yard("a point is a marker with typed properties, and a place to spawn", function(world)
  local start = world:markers("start")[1]
  expect.equal(start.properties, {
    armed = true,
    count = 3,
    friend = 13,
    kit = { arrows = 12 },
    pace = 1.5,
    tint = "#ff102030",
    words = 'say "é"\ntwice',
  })
  expect.equal(math.type(start.properties.count), "integer")
  local agent = world:spawn(spar.robot { name = "guest" }, start)
  expect.equal({ agent.x, agent.y }, { 12.5, 14.5 })
  expect.error(function()
    world:zone "start"
  end, "not an area")
end)

in_yard("markers come in reading order, with what their templates and tiles give", function(world)
  expect.equal(world:markers "bench", {
    { name = "bench", id = 11, x = 2.5, y = 13.5, properties = { seats = 2, wood = "oak" } },
    { name = "bench", id = 10, x = 7, y = 13.5, properties = { seats = 3, wood = "oak" } },
  })
  expect.equal(world:markers("crate")[1].properties, { loot = "nails", solid = true, weight = 7 })
end)

in_yard("a property that refers to an object leads to its marker", function(world)
  local pub = world:marker(world:markers("start")[1].properties.friend)
  expect.equal({ pub.name, pub.id, math.type(pub.id) }, { "pub", 13, "integer" })
  expect.equal(world:marker(13.0), pub)
  expect.equal({ world:marker(0), world:marker(99), world:marker(nil), world:marker(false) }, {})
  expect.error(function()
    world:marker(pub)
  end, "must be an id, or a property that refers to an object")
  expect.error(function()
    world:zone(world:marker(12))
  end, "'start' is a point or a line")
end)

in_yard("one marker of a name is a zone and a door of its own", function(world)
  local bench = world:zone(world:marker(10))
  expect.equal({ bench:contains(7, 13.5), bench:contains(2.5, 13.5), bench.properties.seats }, { true, false, 3 })
  world:set_solid(world:marker(11), true)
  expect.equal({ is_wall(world, 2.5, 13.5), is_wall(world, 7, 13.5) }, { true, false })
  world:set_solid("bench", false)
  world:set_solid(bench, true)
  expect.equal({ is_wall(world, 2.5, 13.5), is_wall(world, 7, 13.5) }, { false, true })
end)

local function share_of_draws(zone, counts)
  local draws, counted = 3000, 0
  for _ = 1, draws do
    local point = zone:random_point()
    assert(zone:contains(point.x, point.y))
    counted = counted + (counts(point) and 1 or 0)
  end
  return counted / draws
end

-- 0.03 is a 99.9% interval for 3,000 draws.
in_yard("a zone is all the areas of its name, and its random points are spread evenly", function(world)
  local pub, benches = world:zone "pub", world:zone "bench"
  expect.equal(pub.properties, { open = false })
  expect.equal({ pub:contains(19.9, 10.9), pub:contains(17, 12.9), pub:contains(19, 12) }, { true, true, false })
  expect.equal({ benches:contains(7.9, 13.5), benches:contains(6.1, 13.1) }, { true, false })
  expect.near(
    share_of_draws(pub, function(point)
      return point.y > 11
    end),
    1 / 3,
    0.03
  )
  expect.near(
    share_of_draws(benches, function(point)
      return point.x < 4
    end),
    1 / 3,
    0.03
  )
end)

in_yard("bodies of any size walk round slanted and curved walls to the very spot", function(world)
  for name, radius in pairs { small = 0.1, middling = 0.4, large = 0.7 } do
    local robot = spar.robot { name = name, body = { radius = radius, speed = 8 } }
    for _, trip in ipairs { { 6, 7.5, 6, 3.2 }, { 18, 7, 18, 4.5 }, { 9.2, 5, 13.5, 5.5 }, { 23, 1, 1, 15 } } do
      local agent = world:spawn(robot, { x = trip[1], y = trip[2] })
      local path = world:path(trip[1], trip[2], trip[3], trip[4], radius)
      assert(#path > 2 and agent:move_to(trip[3], trip[4]))
      assert(world:wait_until(function()
        return math.abs(agent.x - path[#path].x) + math.abs(agent.y - path[#path].y) < 1e-6
      end, 5))
      agent:remove()
    end
  end
end)
