-- A hazard is part of the map, for whoever knows of it.
local spar = require "spar"
local circle = require "spar.circle"
local expect = require "spar.expect"
local kit = require "support.kit"
local places = require "spar.places"
local tree = require "spar.tree"

local ROOMS = "../maps/three_doors.txt"

local function burning(name, seconds, hit)
  hit.damage, hit.every = 1, 0.25
  return spar.action { name = name, climax = seconds, hit = hit }
end

local fire = burning("fire", 1000, { reach = 1.5, arc = 360 })
local SHAPES = {
  fire,
  burning("ember", 1000, { reach = 0.5, arc = 360 }),
  burning("blaze", 1000, { reach = 3.2, arc = 360 }),
  burning("wall of fire", 1000, { reach = 9, width = 0.6 }),
  burning("jet", 1000, { reach = 5, arc = 50 }),
  burning("crescent", 1000, { reach = 2.5, arc = 250 }),
}

local careful = spar.robot {
  name = "careful",
  brain = spar.brain {
    name = "careful",
    avoids_hazards = true,
    think = function(agent, _, reason)
      agent.memory[reason] = true
    end,
  },
}

local function light(world, action, x, y, facing)
  return world:hazard(action, { x = x, y = y, facing = facing, age = 0.5 })
end

local function length_of(path)
  local length = 0
  for index = 2, #path do
    length = length + math.sqrt((path[index].x - path[index - 1].x) ^ 2 + (path[index].y - path[index - 1].y) ^ 2)
  end
  return length
end

local function arrives(world, agent, seconds)
  return world:wait_until(function()
    return agent.progress == "arrived"
  end, seconds)
end

kit.test("the way round a round fire is two tangents and an arc", function(world)
  local agent = world:spawn(careful, { x = -6 })
  light(world, fire, 0, 0)
  local rim = 1.5 + 0.4 + 0.2
  local exact = 2 * math.sqrt(36 - rim ^ 2) + 2 * rim * math.asin(rim / 6)
  expect.between(length_of(agent:path(-6, 0, 6, 0)), exact, exact * 1.01)
  expect.equal(
    { #world:path(-6, 0, 6, 0), agent:is_clear(-6, 0, 6, 0), agent:is_clear(-6, 2, 6, 2) },
    { 2, false, true }
  )
end)

-- The points of a half-metre grid that a slightly fatter body can reach, and the metres to each.
local function flood(agent, start)
  local reached, queue = { [start.x * 1000 + start.y] = 0 }, { start }
  for _, at in ipairs(queue) do
    for _, step in ipairs { { 0.5, 0 }, { -0.5, 0 }, { 0, 0.5 }, { 0, -0.5 } } do
      local x, y = at.x + step[1], at.y + step[2]
      local is_new = not reached[x * 1000 + y] and math.abs(x - 12) < 16 and math.abs(y - 12) < 16
      if is_new and agent:is_clear(at.x, at.y, x, y, 0.5) and agent:is_clear(x, y, x, y, 0.6) then
        reached[x * 1000 + y], queue[#queue + 1] = reached[at.x * 1000 + at.y] + 0.5, { x = x, y = y }
      end
    end
  end
  return queue, reached
end

for _, map in ipairs { ROOMS, false } do
  spar.test {
    name = ("%s, whatever a flood fill reaches among random hazards is walked to unhurt"):format(
      map and "in rooms" or "in the open"
    ),
    map = map or nil,
    seeds = 25,
    seconds = 200,
    script = function(world)
      for _ = 1, map and 7 or 20 do
        light(world, SHAPES[math.random(#SHAPES)], math.random() * 24, math.random() * 22, math.random(360))
      end
      local agent = world:spawn(careful)
      local start
      repeat
        start = { x = math.random(48) / 2, y = math.random(44) / 2 }
      until agent:is_clear(start.x, start.y, start.x, start.y, 0.6)
      agent:teleport(start.x, start.y)
      local cells, metres = flood(agent, start)
      for _ = 1, 12 do
        local goal = cells[math.random(#cells)]
        local path, wait = agent:path(start.x, start.y, goal.x, goal.y)
        assert(not wait, ("it would wait between %g, %g and %g, %g"):format(start.x, start.y, goal.x, goal.y))
        expect.between(length_of(path), 0, 1.15 * metres[goal.x * 1000 + goal.y] + 0.5)
      end
      local goal = cells[#cells]
      agent:move_to(goal.x, goal.y)
      assert(arrives(world, agent, 1 + 1.2 * metres[goal.x * 1000 + goal.y] / agent.robot.body.speed))
      expect.equal({ agent.x, agent.y, agent.health }, { goal.x, goal.y, 100 })
    end,
  }
end

-- The way through the door at B is some 35 m longer, which takes about 11 s.
for seconds, takes_far_door in pairs { [5] = false, [40] = true } do
  spar.test {
    name = ("a fire of %d s in the near door is %s"):format(seconds, takes_far_door and "gone round" or "waited out"),
    map = ROOMS,
    script = function(world)
      local agent, furthest, has_waited = world:spawn(careful, { x = 3, y = 3 }), 0, false
      light(world, burning("brief fire", seconds, { reach = 1.2, arc = 360 }), 8.5, 3)
      agent:move_to(13, 3)
      assert(world:wait_until(function()
        furthest, has_waited = math.max(furthest, agent.y), has_waited or agent.progress == "waiting"
        return agent.progress == "arrived"
      end, 20))
      expect.equal({ furthest > 19, has_waited, agent.health }, { takes_far_door, not takes_far_door, 100 })
    end,
  }
end

spar.test {
  name = "a fire that is lit again and again is not waited out for ever",
  map = ROOMS,
  script = function(world)
    local agent, flare = world:spawn(careful, { x = 3, y = 3 }), burning("flare", 3, { reach = 1.2, arc = 360 })
    agent:move_to(13, 3)
    for _ = 1, 35 do
      light(world, flare, 8.5, 3)
      world:wait(1)
    end
    expect.equal({ agent.progress, agent.health }, { "arrived", 100 })
  end,
}

spar.test {
  name = "a walker turns back for a fire that is lit on its way, and again when that is put out",
  map = ROOMS,
  script = function(world)
    local agent = world:spawn(careful, { x = 2, y = 3 })
    agent:move_to(13, 3)
    world:wait(0.3)
    local pool = light(world, fire, 8.5, 3)
    world:wait(1.5)
    expect.between(agent.y, 5, 9)
    pool:remove()
    assert(arrives(world, agent, 9))
  end,
}

spar.test {
  name = "a robot with senses plans round a fire that it has seen, and not round one behind a wall",
  map = ROOMS,
  script = function(world)
    local agent = world:spawn(spar.robot { base = careful, name = "eyed", senses = { range = 20 } }, { x = 2, y = 3 })
    light(world, fire, 8.5, 3)
    light(world, fire, 12, 11)
    world:wait(0.5)
    expect.equal({ agent:is_safe_at(8.5, 3), agent:is_safe_at(12, 11) }, { false, true })
  end,
}

local function porter(world, goal, x)
  local function note(outcome)
    return tree.task {
      name = outcome,
      enter = function(agent)
        agent.memory.outcome = outcome
      end,
    }
  end
  local root = tree.selector { tree.sequence { tree.walk_to(goal), note "there" }, note "gave up" }
  return world:spawn(
    spar.robot { name = "porter", brain = tree.brain { name = "porter", root = root } },
    { x = x, y = 3 }
  )
end

spar.test {
  name = "a door that shuts in a walker's face is no arrival",
  map = ROOMS,
  script = function(world)
    local agent, other = porter(world, { x = 9.5, y = 3 }, 6), world:spawn(careful, { x = 2, y = 8 })
    other:move_to(12, 3)
    world:wait_until(function()
      return agent.x > 7.5
    end)
    world:set_solid("A", true)
    world:set_solid("B", true)
    world:wait(1)
    expect.equal({ agent.memory.outcome, other.progress }, { "gave up", "no_way" })
    expect.equal({ other.memory.no_way, other.memory.arrival }, { true })
  end,
}

kit.test("nor is waiting at the edge of a fire", function(world)
  local agent, pool = porter(world, { x = 6, y = 3 }, 0), light(world, SHAPES[2], 6, 3)
  world:wait(5)
  expect.equal({ agent.progress, agent.memory.outcome }, { "waiting" })
  pool:remove()
  world:wait(1)
  expect.equal({ agent.x, agent.memory.outcome }, { 6, "there" })
end)

-- Each gives the map, where the fighter and its enemy stand, and the hazards.
local LAYOUTS = {
  ["a fire just in front of its enemy"] = { nil, { -4, 0 }, { 2.1, 0 }, { { fire, 0, 0 } } },
  ["a fire halfway"] = { nil, { -4, 0 }, { 3.7, 0 }, { { fire, 0, 0 } } },
  ["a wall of fire"] = { nil, { -3, 0 }, { 1.5, 0 }, { { SHAPES[4], 0, 0, 90 }, { SHAPES[4], 0, 0, -90 } } },
  ["a fire in the near door"] = { ROOMS, { 3, 3 }, { 12, 3 }, { { fire, 8.5, 3 } } },
}

for layout, parts in pairs(LAYOUTS) do
  spar.test {
    name = "every kind of fighter gets at its enemy past " .. layout,
    map = parts[1],
    seconds = 1000,
    script = function(world)
      for _, hazard in ipairs(parts[4]) do
        light(world, table.unpack(hazard))
      end
      for name in ("soldier thug troll brute knight brawler grappler boxer kiter boss"):gmatch "%S+" do
        local y = parts[2][2] + math.random() - 0.5
        local agent = world:spawn(require("robots." .. name), { x = parts[2][1], y = y, team = "red" })
        local enemy, health = world:spawn(kit.dummy, { x = parts[3][1], y = parts[3][2], team = "blue" }), agent.health
        local has_struck = world:wait_until(function()
          return enemy.attacker == agent
        end, 40)
        expect.equal({ name, has_struck, agent.health }, { name, true, health })
        agent:remove()
        enemy:remove()
      end
    end,
  }
end

kit.test("anchor points, slots and places are not taken in a fire, or across one", function(world)
  local target = world:spawn(spar.robot { name = "target", circle = { radius = 4 } }, { team = "blue" })
  local furthest = { ring = { radius = 9 }, considerations = { { input = "distance", from = -1, to = 9 } } }
  local robot = spar.robot { base = careful, name = "chooser", places = { spot = furthest } }
  local agent = world:spawn(robot, { x = -6, team = "red" })
  agent.target = target
  local function choices()
    circle.quit(agent)
    circle.join(agent)
    agent:claim_anchor(target, { 2 })
    return { circle.place(agent).bearing == 180, math.abs(agent.anchor.y) < 0.01 }
  end
  expect.equal(choices(), { true, true })
  light(world, SHAPES[2], -1.5, 0)
  expect.equal(choices(), { false, false })
  for degrees = 0, 330, 30 do
    light(world, fire, -6 + 4 * math.cos(math.rad(degrees)), 4 * math.sin(math.rad(degrees)))
  end
  expect.equal(places.choose(agent, "spot"), { x = -6, y = 0 })
end)

kit.test("a fighter turns from an enemy inside a ring of fire to one that it can get at", function(world)
  local agent = world:spawn(require "robots.thug", { x = -6, team = "red" })
  world:spawn(kit.dummy, { team = "blue" })
  local free = world:spawn(kit.dummy, { x = -20, team = "blue" })
  for degrees = 0, 330, 30 do
    light(world, fire, 3 * math.cos(math.rad(degrees)), 3 * math.sin(math.rad(degrees)))
  end
  world:wait(1)
  expect.equal(agent.target, free)
end)

spar.test {
  name = "a crowd queues at a burning door, and pushes nobody into the fire",
  map = ROOMS,
  script = function(world)
    world:set_solid("B", true)
    light(world, burning("fire of 15 s", 15, { reach = 1.2, arc = 360 }), 8.5, 3)
    local crowd = {}
    for index = 0, 29 do
      crowd[#crowd + 1] = world:spawn(careful, { x = 1.5 + index % 6, y = 7.5 + math.floor(index / 6) * 0.9 })
      crowd[#crowd]:move_to(20, 3)
    end
    expect.no_event(world, { kind = "hit" }, 45)
    for _, agent in ipairs(crowd) do
      expect.equal({ agent.progress, agent.x > 16 }, { "arrived", true })
    end
  end,
}

spar.test {
  name = "a visitor who is shut in does not go home until the door opens",
  map = ROOMS,
  script = function(world)
    local destinations = require "crowds.destinations"
    local brain = spar.brain { name = "leaving", think = destinations.vanish_on_arrival }
    local agent = world:spawn(spar.robot { name = "visitor", brain = brain }, { x = 3, y = 3 })
    destinations.go(agent, { x = 12, y = 3 }, 1.5)
    world:set_solid("A", true)
    world:set_solid("B", true)
    expect.no_event(world, { kind = "remove" }, 5)
    world:set_solid("A", false)
    expect.event(world, { kind = "remove" }, 5)
    expect.between(agent.x, 10.5, 12)
  end,
}

kit.test("a hazard as long as the world is waited at", function(world)
  local agent, rift = world:spawn(careful, { x = -3 }), burning("rift", 1e9, { reach = 1e6, width = 1 })
  light(world, rift, 0, 0, 90)
  light(world, rift, 0, 0, -90)
  agent:move_to(3, 0)
  world:wait(3)
  expect.equal({ agent.progress, agent.health }, { "waiting", 100 })
end)
