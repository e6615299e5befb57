-- Whoever gets nowhere tries something else, and bodies that cannot get anywhere keep still.
local spar = require "spar"
local expect = require "spar.expect"
local impasse = require "spar.impasse"
local kit = require "support.kit"

local function robot(name, fields)
  fields.base, fields.name = require("robots." .. name), "this " .. name
  return spar.robot(fields)
end

local function longest_lull(world, a, b)
  local last, lull = 0, 0
  world:on("hit", function()
    last = world.time
  end)
  assert(
    world:wait_until(function()
      lull = math.max(lull, world.time - last)
      return not (a.alive and b.alive)
    end, 140),
    "no end"
  )
  return lull
end

for _, pair in ipairs {
  { "kiter", "kiter" },
  { "archer", "kiter" },
  { "guardian", "brawler" },
  { "guardian", "guardian" },
} do
  spar.test {
    name = ("%s and %s fight it out among pillars"):format(pair[1], pair[2]),
    map = "pillars",
    seeds = 12,
    seconds = 150,
    script = function(world)
      local a = world:spawn(require("robots." .. pair[1]), { x = 2, y = 2 + 6 * math.random(), team = "a" })
      local b = world:spawn(require("robots." .. pair[2]), { x = 18, y = 2 + 6 * math.random(), team = "b" })
      world:metric("lull", longest_lull(world, a, b))
    end,
    check = function(runs)
      expect.between(kit.mean(runs, "lull"), 0, 20, "the longest time without a hit")
    end,
  }
end

kit.test("an impasse needs fruitless blows, an attack to make, and a patience that runs out", function(world)
  local wall = spar.action { name = "wall", climax = 100, guard = { arc = 360 } }
  local function facing_a_post(kind, y, is_guarded)
    local post = world:spawn(kit.post, { x = 2, y = y, team = "blue" })
    assert(not is_guarded or post:act(wall))
    return world:spawn(kind, { y = y, team = "red" })
  end
  local baulked = facing_a_post(require "robots.fighter", 0, true)
  local others = {
    facing_a_post(require "robots.fighter", 100, false),
    facing_a_post(robot("brute", { data = { impasse_after = math.huge } }), 200, true),
    facing_a_post(robot("coward", { actions = { combat = { wall } } }), 300, true),
  }
  local healed = facing_a_post(require "robots.fighter", 400, false)
  others[#others + 1] = healed
  world:on("hit", function(event)
    event.target:heal(event.agent == healed and math.huge or 0)
  end)
  world:wait(5)
  assert(not impasse.is_reached(baulked))
  world:wait(10)
  assert(impasse.is_reached(baulked))
  expect.equal(baulked.personality.defensiveness, baulked.robot.personality.defensiveness - 1)
  for _, other in ipairs(others) do
    assert(not impasse.is_reached(other), other.robot.name)
  end
  baulked.target:cancel()
  world:wait(12)
  assert(not impasse.is_reached(baulked))
  expect.equal(baulked.personality.defensiveness, baulked.robot.personality.defensiveness)
end)

spar.test {
  name = "a long way round is no impasse",
  map = "maze",
  seconds = 200,
  script = function(world)
    local from, to = { x = 27, y = 2 }, { x = 34, y = 2 }
    local walker =
      world:spawn(robot("tank", { body = { radius = 0.3, speed = 1 } }), { x = from.x, y = from.y, team = "red" })
    local post = world:spawn(kit.post, { x = to.x, y = to.y, team = "blue" })
    while post.health == 1e9 do
      assert(not impasse.is_reached(walker))
      world:step(10)
    end
    expect.between(world.time, 20, 200)
  end,
}

kit.test("two guardians who cannot see each other come to blows, though each has a healer behind it", function(world)
  for team, side in pairs { red = -1, blue = 1 } do
    world:spawn(require "robots.guardian", { x = 15 * side, team = team })
    world:spawn(require "robots.healer", { x = 18 * side, team = team })
  end
  expect.event(world, { kind = "hit" }, 50)
end)

kit.test("a guardian keeps its post against a player that it has not seen", function(world)
  local guardian = world:spawn(require "robots.guardian", { team = "red" })
  world:spawn(require "robots.hero", { x = -5, team = "blue" })
  world:wait(40)
  expect.equal({ guardian.x, guardian.y, guardian.target }, { 0, 0 })
end)

spar.test {
  name = "those who wait for an anchor point do not keep its holder out of the door for good",
  map = "nook",
  seeds = 10,
  script = function(world)
    for _, at in ipairs(world:markers "A") do
      world:spawn(robot("tank", { body = { radius = 0.48 } }), { x = at.x, y = at.y + math.random(), team = "red" })
    end
    for _, at in ipairs(world:markers "B") do
      world:spawn(
        spar.robot { base = kit.post, name = "frail", body = { health = 4 } },
        { x = at.x, y = at.y, team = "blue" }
      )
    end
    expect.equal(world:wait_for_winner(58), "red")
  end,
}

spar.test {
  name = "an idle ally who is pressed into a corner goes on ahead",
  map = "nook",
  script = function(world)
    local from, to = world:markers("D")[1], world:markers("C")[1]
    world:spawn(kit.dummy, { x = 7.4, y = 1.4, team = "red" })
    local walker =
      world:spawn(spar.robot { name = "slim", body = { radius = 0.33 } }, { x = from.x, y = from.y, team = "red" })
    walker:move_to(to.x, to.y)
    world:wait(10)
    expect.near(walker.y, to.y, 1)
  end,
}

for _, team in ipairs { "red", "blue" } do
  spar.test {
    name = ("a red walker changes places with an idle %s who corks a passage only if they are allies"):format(team),
    map = { "#########", "#.......#", "#########" },
    seeds = 5,
    script = function(world)
      local idler = world:spawn(kit.dummy, { x = 6.5, y = 1.5, team = team })
      local walker = world:spawn(kit.dummy, { x = 2, y = 1.5, team = "red" })
      walker:approach(world:spawn(kit.post, { x = 7.5, y = 1.5, team = "blue" }), { distance = 1 })
      expect.always(world, function()
        return math.abs(idler.vx) < 2 * idler.robot.body.speed
      end, 15, "it does not jump")
      expect.equal(idler.x < walker.x, team == "red")
      expect.between(walker:distance_to(idler), 0.99 * (walker.radius + idler.radius), 9)
    end,
  }
end

spar.test {
  name = "a body that grows in a passage stays on its own side of the wall",
  map = "nook",
  script = function(world)
    local at = world:markers("G")[1]
    local giant = world:spawn(kit.dummy, at)
    giant:add_overlay(require("overlays").giant)
    assert(world:is_clear(giant.x, giant.y, giant.x, giant.y, giant.radius))
    assert(world:path(giant.x, giant.y, at.x, at.y, 0.4), "it is in the sealed room")
  end,
}

local function fastest(world)
  local most = 0
  for _ = 1, 30 do
    world:step()
    for _, agent in ipairs(world:agents()) do
      most = math.max(most, math.abs(agent.vx), math.abs(agent.vy))
    end
  end
  return most
end

-- The sealed room is 5 by 2 m, and holds about 15.
for _, count in ipairs { 18, 25, 40, 120 } do
  spar.test {
    name = ("%d bodies in an overfull room come to rest, and part when there is room again"):format(count),
    map = "nook",
    seeds = 2,
    script = function(world)
      for index = 1, count do
        local body = { radius = 0.4 + index % 3 * 0.05, mass = 40 + index % 5 * 40 }
        world:spawn(
          spar.robot { name = "body " .. index, body = body },
          { x = 7 + 5 * math.random(), y = 7 + 2 * math.random() }
        )
      end
      world:wait(6)
      expect.between(fastest(world), 0, 0.3, "metres a second")
      for _, agent in ipairs { table.unpack(world:agents(), 7) } do
        agent:remove()
      end
      world:wait(2)
      for _, agent in ipairs(world:agents()) do
        expect.equal(world:near(agent.x, agent.y, agent.radius - 0.01), { agent })
      end
    end,
  }
end

local yard = {}
for row = 1, 36 do
  yard[row] = row == 1 and ("#"):rep(36) or "#" .. ("."):rep(35)
end

-- A body stops pushing at an overlap of 2%.
spar.test {
  name = "a crowd that pushes into a corner is not taken for an overfull room",
  map = yard,
  script = function(world)
    local pusher = spar.robot { name = "pusher", body = { radius = 0.4, speed = 3 } }
    for row = 1, 24 do
      for column = 1, 24 do
        local x, y = 1 + 1.4 * column + 0.3 * math.random(), 1 + 1.4 * row
        local far = math.sqrt(x * x + y * y)
        world:spawn(pusher, { x = x, y = y }):walk(-x / far, -y / far)
      end
    end
    world:wait(20)
    local sum, touches = 0, 0
    for _, agent in ipairs(world:agents()) do
      for _, other in ipairs(world:near(agent.x, agent.y, 0.8)) do
        local overlap = other ~= agent and 1 - agent:distance_to(other) / 0.8 or 0
        sum, touches = sum + math.max(overlap, 0), touches + (overlap > 0 and 1 or 0)
      end
    end
    expect.between(sum / touches, 0.001, 0.02, "the mean overlap")
  end,
}
