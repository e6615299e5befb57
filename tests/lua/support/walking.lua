-- Experiments on pedestrians, each of which returns its figures.
local pedestrian = require "robots.pedestrian"

local walking = {}

-- Weidmann's people: a mean of 1.34 m/s, and a standard deviation of 0.26.
local function any_speed()
  local normal = math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random())
  return { speed = math.max(0.7, math.min(1.34 + 0.26 * normal, 2)) }
end

function walking.weidmann(density)
  return 1.34 * (1 - math.exp(-1.913 * (1 / density - 1 / 5.4)))
end

-- On a jittered lattice.
function walking.fill(world, count, left, top, width, height, robot)
  local rows = math.max(1, math.floor(math.sqrt(count * height / width) + 0.5))
  local across, down, all = width / math.ceil(count / rows), height / rows, {}
  local function jitter(room)
    return (math.random() - 0.5) * math.max(0, room - 0.4)
  end
  for index = 0, count - 1 do
    local x, y = left + (math.floor(index / rows) + 0.5) * across, top + (index % rows + 0.5) * down
    all[index + 1] = world:spawn(robot or pedestrian, { x = x + jitter(across), y = y + jitter(down) })
  end
  return all
end

-- On the map "avenue". Returns the density and the speed in a stretch that stays inside the crowd.
function walking.stream(world, density)
  local length = density < 1.5 and 70 or 36
  local all, seen, travelled = walking.fill(world, math.floor(density * 4 * length), 1, 1, length, 4), 0, 0
  for _, agent in ipairs(all) do
    agent:move_to(120, agent.y, any_speed())
  end
  world:wait(6)
  for _ = 1, 8 do
    local starts = {}
    for _, agent in ipairs(all) do
      starts[agent] = math.abs(agent.x - length * 0.55) < 5 and agent.x or nil
    end
    world:wait(1)
    for agent, x in pairs(starts) do
      seen, travelled = seen + 1, travelled + agent.x - x
    end
  end
  for _, agent in ipairs(all) do
    agent:remove()
  end
  return seen / 8 / 40, travelled / seen
end

-- On the maps "exit1" and "exit2". Returns the people a second for each metre, from the tenth part to the last tenth.
function walking.door(world, count, width)
  local times = {}
  for _, agent in ipairs(walking.fill(world, count, 1, 1, 12, 11)) do
    agent:move_to(20.5, 6 + width / 2, any_speed())
  end
  while #times < count do
    world:wait(0.25)
    for _, agent in ipairs(world:near(20, 6.5, 4)) do
      times[#times + 1] = world.time
      agent:remove()
    end
  end
  local first, last = math.floor(count * 0.1), math.floor(count * 0.9)
  return (last - first) / (times[last] - times[first]) / width
end

-- Rex and Löwen's order parameter, which is near 0 for a mixed crowd and 1 for lanes.
local function lane_order(agent, others)
  local sum, count = 0, 0
  for _, other in ipairs(others) do
    if math.abs(agent.y - other.y) < 1.5 * agent.radius then
      sum, count = sum + other.memory.way, count + 1
    end
  end
  return (sum / count) ^ 2
end

local function let_in(world)
  for _, way in ipairs { 1, -1 } do
    local agent = world:spawn(pedestrian, { x = 21 - way * 19, y = 1.3 + math.random() * 3.4 })
    agent.memory.way = way
    agent:move_to(21 + way * 19.5, agent.y, any_speed())
  end
end

-- On the map "street", which is 4 m wide. Each end lets in `inflow` people a second for each metre, for 90 s.
function walking.counterflow(world, inflow)
  local samples, order, backwards, onwards, due = 0, 0, 0, 0, 0
  while world.time < 90 or #world:agents() > 0 and world.time < 150 do
    due = due + (world.time < 90 and inflow * 4 / 6 or 0)
    if due >= 1 then
      due = due - 1
      let_in(world)
    end
    world:step(10)
    for _, x in ipairs { -13, 55 } do
      for _, agent in ipairs(world:near(x, 3, 18)) do
        if (x - 21) * agent.memory.way > 0 then
          agent:remove()
        end
      end
    end
    local middle = world.time > 30 and world.time <= 90 and world.tick % 60 == 0 and world:near(21, 3, 5) or {}
    for _, agent in ipairs(middle) do
      local speed = agent.vx * agent.memory.way
      samples, order, onwards = samples + 1, order + lane_order(agent, middle), onwards + speed
      backwards = backwards + (speed < -0.2 and 1 or 0)
    end
  end
  return { flow = onwards / 60 / 41, order = order / samples, backwards = backwards / samples, left = #world:agents() }
end

return walking
