local spar = require "spar"
local avoidance = require "spar.avoidance"
local brawler = require "robots.brawler"
local expect = require "spar.expect"
local kit = require "support.kit"

local function red(world, x, y, robot)
  return world:spawn(robot or brawler, { x = x, y = y, team = "red" })
end

local function blue(world, x, y, robot)
  return world:spawn(robot or brawler, { x = x, y = y, team = "blue" })
end

local function block(world, red_count, blue_count, red_robot)
  local script = require("scenarios.brawl").script
  world.params.red, world.params.blue = red_count, blue_count
  world.params.red_robot, world.params.blue_robot = red_robot or "brawler", "brawler"
  script(world)
end

-- Counts the blows at a new opponent while the last is still standing.
local function watch_changes(world)
  local last, changes = {}, {}
  world:on("action", function(event)
    local before = last[event.agent]
    if before and before ~= event.target and before.alive then
      changes[#changes + 1] = { agent = event.agent, from = before, to = event.target }
    end
    last[event.agent] = event.target
  end)
  return changes
end

kit.test("8 s of blows cost 300, and the 34th kills", function(world)
  local sandbag = blue(world, 1.5, 0, spar.robot { name = "sandbag", body = { health = 1000 } })
  local fighter, hits, staggers = red(world, 0, 0), world:collect { kind = "hit" }, world:collect { kind = "stagger" }
  world:wait(8)
  expect.equal(sandbag.health, 700)
  world:wait_until(function()
    return not sandbag.alive
  end, 30)
  expect.equal({ #hits, #staggers, hits[2].tick - hits[1].tick }, { 34, 0, 48 })
  expect.equal(fighter.state, "defeat")
  world:wait(1)
  expect.equal(fighter.state, "win")
end)

spar.test {
  name = "one against one is a double kill, from any distance",
  seeds = 10,
  script = function(world)
    local a, b = red(world, 0, 0), blue(world, 1 + math.random() * 12, math.random() * 5)
    expect.equal(world:wait_for_winner(50), nil)
    expect.equal({ a.alive, b.alive, a.state, b.state }, { false, false, "defeated", "defeated" })
  end,
}

spar.test {
  name = "a blow strikes only the chosen opponent, and is a punch or a kick at random",
  seconds = 400,
  script = function(world)
    local rooted = spar.robot { base = brawler, name = "rooted", body = { speed = 0 } }
    local fighter, hits = red(world, 0, 0, rooted), world:collect { kind = "hit" }
    local near, far = blue(world, 1, 0, kit.post), blue(world, 1.9, 0, kit.post)
    world:wait(48 * 400 / 60)
    local punches, at_near = 0, 0
    for _, hit in ipairs(hits) do
      punches, at_near = punches + (hit.action == "punch" and 1 or 0), at_near + (hit.target == near and 1 or 0)
    end
    expect.equal({ #hits, fighter.state, 2e9 - near.health - far.health }, { 400, "fight", 400 * 30 })
    expect.near(punches / 400, 0.5, kit.margin(0.5, 400))
    expect.near(at_near / 400, 0.5, kit.margin(0.5, 400))
  end,
}

kit.test("an opponent's disc touches a circle of radius 2, with no ally between", function(world)
  local fighter, decisions = red(world, 0, 0), world:collect { kind = "decision" }
  local touching = blue(world, 2.39, 0, kit.post)
  blue(world, -2.41, 0, kit.post)
  red(world, 0, 1, kit.post)
  blue(world, 0, 2, kit.post)
  world:step()
  expect.equal(decisions[1].opponents, { touching })
  expect.equal(fighter.target, touching)
end)

kit.test("it passes through all eleven states", function(world)
  local seen = {}
  world:on("decision", function(event)
    for _, state in ipairs(event.states) do
      seen[state] = true
    end
  end)
  world:on("death", function(event)
    seen[event.agent.state] = true
  end)
  red(world, 0, 0)
  red(world, 1.2, 0)
  blue(world, 9, 0)
  world:wait_for_winner(50)
  world:wait(1)
  local names = {}
  for state in pairs(seen) do
    names[#names + 1] = state
  end
  expect.equal(
    table.concat(names, " "),
    "approach avoid_obstacle choose_candidate choose_opponent defeat defeated fight idle "
      .. "search_enemy search_opponent win"
  )
end)

-- From the model: the order of the four ways for each side, written out.
local ORDERS = {
  [true] = { "right", "rear_right", "left", "rear_left" },
  [false] = { "left", "rear_left", "right", "rear_right" },
}
-- For a fighter that faces +x, with y down.
local WAYS = { right = { 0, 1 }, rear_right = { -0.7071, 0.7071 }, left = { 0, -1 }, rear_left = { -0.7071, -0.7071 } }
local pebble = spar.robot { name = "pebble", body = { radius = 0.1, mass = 1e9 } }

for case = 0, 31 do
  local is_right, blocked, expected = case >= 16, {}, nil
  for bit, way in ipairs(ORDERS[true]) do
    blocked[way] = math.floor(case / 2 ^ (bit - 1)) % 2 == 1
  end
  for index = 4, 1, -1 do
    expected = not blocked[ORDERS[is_right][index]] and ORDERS[is_right][index] or expected
  end
  local ends_right = expected and expected:find "right" ~= nil or (not expected and is_right)

  kit.test(("avoidance case %d goes %s"):format(case, expected or "nowhere"), function(world)
    local chosen = {
      avoidance.choose(is_right, function(way)
        return not blocked[way]
      end),
    }
    expect.equal(chosen, { expected, ends_right })

    local fighter = red(world, 0, 0)
    fighter.memory.is_right = is_right
    red(world, 1, 0, kit.post)
    blue(world, 20, 0, kit.post)
    for way, is_blocked in pairs(blocked) do
      if is_blocked then
        red(world, WAYS[way][1] * 0.85, WAYS[way][2] * 0.85, pebble)
      end
    end
    world:wait(0.3)
    local way = WAYS[expected] or { 0, 0 }
    expect.near(fighter.x, way[1] * 0.9, 0.01, "x")
    expect.near(fighter.y, way[2] * 0.9, 0.01, "y")
    expect.equal({ fighter.state, fighter.memory.is_right }, { "avoid_obstacle", ends_right })
  end)
end

spar.test {
  name = "fig. 6: one against two takes the nearer first, and changes target while both stand",
  seeds = 20,
  script = function(world)
    local near, far, alone = red(world, -4, 0), red(world, -7, 4), blue(world, 3, 0)
    local changes = watch_changes(world)
    world:step()
    expect.equal({ alone.target, near.target, far.target }, { near, alone, alone })
    world:wait_until(function()
      return alone.state == "fight"
    end)
    expect.equal({ near.state, far.state }, { "fight", "approach" })
    expect.equal(world:wait_for_winner(40), "red")
    expect.equal({ changes[1].agent, changes[1].from, changes[1].to }, { alone, near, far })
  end,
}

spar.test {
  name = "fig. 7: of four in file the first goes straight, the others step aside, and all get to fight",
  seeds = 20,
  script = function(world)
    local file, states = {}, {}
    for index = 1, 4 do
      file[index], states[index] = red(world, -index * 1.5, 0), {}
    end
    local alone = blue(world, 8, 0)
    while alone.alive do
      world:step()
      for index, fighter in ipairs(file) do
        states[index][fighter.state] = true
      end
    end
    for index = 1, 4 do
      expect.equal({ states[index].avoid_obstacle, states[index].fight }, { index > 1 or nil, true })
    end
  end,
}

spar.test {
  name = "fig. 8: of five against ten some have several opponents, and some move between clusters",
  seeds = 20,
  script = function(world)
    local changes, decisions = watch_changes(world), world:collect { kind = "decision" }
    block(world, 5, 10)
    expect.equal(world:wait_for_winner(55), "blue")
    local most, moved = 0, 0
    for _, decision in ipairs(decisions) do
      most = math.max(most, #(decision.opponents or {}))
    end
    -- A cluster is a red and those who fight it, so a blue that turns to another red has changed cluster.
    for _, change in ipairs(changes) do
      moved = moved + (change.agent.team == "blue" and 1 or 0)
    end
    expect.between(most, 2, 10, "the most opponents at once")
    expect.between(moved, 1, math.huge, "moves between clusters")
  end,
}

spar.test {
  name = "fig. 10: ten against ten all fight at once, to the end",
  seeds = 10,
  seconds = 120,
  script = function(world)
    local changes = watch_changes(world)
    block(world, 10, 10)
    local all_fight = world:wait_until(function()
      for _, fighter in ipairs(world:agents()) do
        if fighter.state ~= "fight" then
          return false
        end
      end
      return true
    end, 15)
    expect.equal({ all_fight, #world:agents() }, { true, 20 })
    world:wait_for_winner()
    expect.between(#changes, 20, math.huge)
  end,
}

spar.test {
  name = "fig. 9: 100 against 100 ends with a winner, and nobody stands idle beside an enemy",
  seeds = 8,
  seconds = 200,
  script = function(world)
    local idle_for = {}
    block(world, 100, 100)
    while world:agents({ team = "red" })[1] and world:agents({ team = "blue" })[1] do
      world:step(6)
      for _, fighter in ipairs(world:agents()) do
        local enemy = not fighter.action and world:nearest(fighter.x, fighter.y, { enemies_of = fighter })
        local is_beside = enemy and fighter:distance_to(enemy) < 1.5
        idle_for[fighter] = is_beside and (idle_for[fighter] or 0) + 0.1 or 0
        expect.between(idle_for[fighter], 0, 0.55, "seconds beside an enemy without a blow")
      end
    end
    world:metric("length", world.time)
    world:wait(1)
    for _, survivor in ipairs(world:agents()) do
      expect.equal(survivor.state, "win")
    end
  end,
  check = function(runs)
    for _, run in ipairs(runs) do
      assert(run.winner, "no winner")
    end
    expect.between(kit.mean(runs, "length"), 60, 120, "seconds, on average")
  end,
}

spar.test {
  name = "with a wall between them they follow a path, and strike no blow through it",
  map = "rooms",
  seeds = 5,
  script = function(world)
    local first, last = world:markers("A")[1], world:markers("B")[1]
    local a, b = red(world, first.x, first.y), blue(world, last.x, last.y)
    world:step()
    assert(not a:has_line_to(b))
    world:wait_until(function()
      return a.action
    end, 20)
    assert(a.action and a:has_line_to(b))
  end,
}

kit.test("short arms step in before they swing", function(world)
  local poke = spar.action { name = "poke", startup = 0.2, recovery = 0.2, hit = { damage = 1, reach = 0.7 } }
  red(world, 0, 0, spar.robot { base = brawler, name = "stubby", actions = { combat = { poke } } })
  blue(world, 6, 0, kit.post)
  local hits, swings = world:collect { kind = "hit" }, world:collect { kind = "action" }
  world:wait(5)
  expect.between(#hits, math.max(5, #swings - 1), #swings)
end)

for _, name in ipairs { "ox", "slugger", "veteran" } do
  spar.test {
    name = ("the %s beats the plain brawler"):format(name),
    seeds = 30,
    seconds = 200,
    script = function(world)
      block(world, 6, 6, name)
      world:wait_for_winner()
    end,
    check = function(runs)
      local wins = 0
      for _, run in ipairs(runs) do
        wins = wins + (run.winner == "red" and 1 or 0)
      end
      expect.between(wins / #runs, 0.5 + kit.margin(0.5, #runs), 1)
    end,
  }
end
