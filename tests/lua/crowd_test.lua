-- Crowds against published figures, and against the ways in which crowds in games lock up or shake.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local pedestrian = require "robots.pedestrian"
local walking = require "support.walking"

local function mean(runs, metric)
  local sum = 0
  for _, run in ipairs(runs) do
    sum = sum + run.metrics[metric]
  end
  print(("%s: %.2f"):format(metric, sum / #runs))
  return sum / #runs
end

local function printing(...)
  local metrics = { ... }
  return function(runs)
    for _, metric in ipairs(metrics) do
      mean(runs, metric)
    end
  end
end

spar.test {
  name = "RiMEA 1: one person walks 40 m of corridor in 26 to 34 s",
  map = "corridor",
  script = function(world)
    local person = world:spawn(pedestrian, { x = 2, y = 2 })
    person:move_to(44, 2, { speed = 1.33 })
    world:wait_until(function()
      return person.x >= 42
    end)
    world:metric("seconds", world.time)
    expect.between(world.time, 26, 34)
  end,
  check = printing "seconds",
}

spar.test {
  name = "RiMEA 6: twenty people go round a corner, and none through the wall",
  map = "corner",
  seeds = 10,
  script = function(world)
    local people = walking.fill(world, 20, 1, 11, 6, 2)
    for _, person in ipairs(people) do
      person:move_to(12, 1.5)
    end
    while world:agents()[1] do
      world:step(3)
      for _, person in ipairs(world:agents()) do
        assert(world:is_clear(person.x, person.y, person.x, person.y, person.radius - 1e-6), "in a wall")
        if person.y < 3 then
          person:remove()
        end
      end
    end
    world:metric("seconds", world.time)
    expect.between(world.time, 0, 30)
  end,
  check = printing "seconds",
}

for width = 1, 2 do
  spar.test {
    name = ("people pass a door of %d m at 1.2 to 1.9 a second for each metre"):format(width),
    map = "exit" .. width,
    seeds = 4,
    seconds = 150,
    script = function(world)
      local flow = walking.door(world, 50 + 50 * width, width)
      world:metric("flow", flow)
      expect.between(flow, 1.2, 1.9)
    end,
    check = printing "flow",
  }
end

for _, density in ipairs { 0.5, 1, 2, 3, 4, 5 } do
  spar.test {
    name = ("at %g people to the square metre, speed is within 0.25 m/s of Weidmann's curve"):format(density),
    map = "avenue",
    script = function(world)
      local seen, speed = walking.stream(world, density)
      print(("%.2f to the square metre: %.2f m/s, and Weidmann's %.2f"):format(seen, speed, walking.weidmann(seen)))
      expect.near(seen, density, 0.25 * density)
      expect.near(speed, walking.weidmann(seen), 0.25)
    end,
  }
end

spar.test {
  name = "two streams form lanes, carry what is offered, and clear",
  map = "street",
  seeds = 4,
  seconds = 200,
  script = function(world)
    local figures = walking.counterflow(world, 0.6)
    for name, figure in pairs(figures) do
      world:metric(name, figure)
    end
    expect.between(figures.flow, 0.85 * 1.2, 1.3, "people a second for each metre")
    expect.between(figures.order, 0.7, 1, "the lane order")
    expect.between(figures.backwards, 0, 0.01, "the share who go backwards")
    expect.equal(figures.left, 0)
  end,
  check = printing("flow", "order", "backwards"),
}

local function sized(radius)
  return spar.robot {
    name = ("body of %d cm"):format(math.floor(radius * 100)),
    body = { radius = radius, mass = 500 * radius * radius },
  }
end

local wide = spar.robot { base = pedestrian, name = "wide", body = { radius = 0.45, mass = 200 } }

spar.test {
  name = "two wide pedestrians who reach a passage together do not wait for each other",
  map = "tunnel",
  script = function(world)
    local one, other = world:spawn(wide, { x = 12.5, y = 5.5 }), world:spawn(wide, { x = 12.5, y = 7.5 })
    one:move_to(30, 6.5)
    other:move_to(30, 6.5)
    world:wait(10)
    expect.between(math.min(one.x, other.x), 15, 30)
  end,
}

local CROWDS = {
  { "default robots", kit.dummy },
  { "robots that only just fit", sized(0.5) },
  { "mixed sizes", sized(0.2), sized(0.3), sized(0.4), sized(0.5) },
  { "pedestrians", pedestrian },
  { "pedestrians of mixed sizes", pedestrian, pedestrian, pedestrian, wide },
}
for _, crowd in ipairs(CROWDS) do
  for _, going_back in ipairs { 0, 50 } do
    spar.test {
      name = ("100 %s get through a passage of 1 m, %d of them the other way"):format(crowd[1], going_back),
      map = "tunnel",
      seeds = 2,
      seconds = 300,
      script = function(world)
        for index = 1, 100 do
          local way = index <= going_back and -1 or 1
          local at = { x = 16 - way * (3.5 + math.random() * 11), y = 1.5 + math.random() * 10 }
          local agent = world:spawn(crowd[2 + index % (#crowd - 1)], at)
          agent.memory.way = way
          agent:move_to(16 + way * 14, 6.5)
        end
        while world:agents()[1] do
          world:wait(0.25)
          for _, agent in ipairs(world:agents()) do
            if (agent.x - 16) * agent.memory.way > 11 then
              agent:remove()
            end
          end
        end
      end,
    }
  end
end

-- It gives its order again with every thought, as many brains do.
local insistent = spar.brain {
  name = "insistent",
  think = function(agent, _, reason)
    agent.memory.arrivals = (agent.memory.arrivals or 0) + (reason == "arrival" and 1 or 0)
    agent:move_to(30, 10)
  end,
}

for _, group in ipairs { { 5, kit.dummy }, { 150, kit.dummy }, { 40, pedestrian } } do
  local count, robot = group[1], spar.robot { base = group[2], name = "member of " .. group[1], brain = insistent }
  spar.test {
    name = ("%d sent to one point arrive round it, and rest"):format(count),
    seeds = 3,
    seconds = 70,
    script = function(world)
      local all = walking.fill(world, count, 0, 0, 20, 20, robot)
      world:wait(55)
      for _ = 1, 300 do
        world:step()
        for _, agent in ipairs(all) do
          expect.between(math.abs(agent.vx) + math.abs(agent.vy), 0, 0.01, "its speed")
        end
      end
      for _, agent in ipairs(all) do
        assert(agent.memory.arrivals > 0, "it was never told that it had arrived")
        -- Packed as tightly as discs can be, they would fill a circle of 1.05 times this.
        local packed = agent.radius * math.sqrt(count)
        expect.between(math.sqrt((agent.x - 30) ^ 2 + (agent.y - 10) ^ 2), 0, 2 * packed + 0.5)
      end
    end,
  }
end

spar.test {
  name = "approaching fighters reverse under 0.3 times a second",
  params = { count = 200, gap = 5 },
  seeds = 2,
  script = function(world)
    require("scenarios.battle").script(world)
    local seconds, reversals, last = 0, 0, {}
    while world.time < 20 do
      world:step()
      for _, agent in ipairs(world:agents()) do
        local before = last[agent]
        last[agent] = agent.state == "approach" and agent.phase ~= "stunned" and { agent.vx, agent.vy } or nil
        if before and last[agent] then
          seconds = seconds + 1 / 60
          reversals = reversals + (before[1] * agent.vx + before[2] * agent.vy < 0 and 1 or 0)
        end
      end
    end
    world:metric("reversals", reversals / seconds)
    expect.between(reversals / seconds, 0, 0.3)
  end,
  check = printing "reversals",
}
