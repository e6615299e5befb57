-- Every order at random, to the living and the dead, from the script and from handlers, among every shipped robot.
local spar = require "spar"
local expect = require "spar.expect"
local overlays = require "overlays"

local ROBOTS, ACTIONS, MOST_HEALTH = {}, {}, 0
for name in ("brute coward trickster boxer dancer tank archer sweeper guardian kiter boss hero"):gmatch "%a+" do
  local robot = require("robots." .. name)
  ROBOTS[#ROBOTS + 1] = robot
  -- An agent keeps its health when it becomes another robot.
  MOST_HEALTH = math.max(MOST_HEALTH, robot.body.health * overlays.giant.scale.health)
  table.move(robot.actions.combat, 1, #robot.actions.combat, #ACTIONS + 1, ACTIONS)
end
for name in ("mortar grappler fencer sentry warden"):gmatch "%a+" do
  ROBOTS[#ROBOTS + 1] = require("robots." .. name)
  MOST_HEALTH = math.max(MOST_HEALTH, ROBOTS[#ROBOTS].body.health * overlays.giant.scale.health)
  ACTIONS[#ACTIONS + 1] = ROBOTS[#ROBOTS].actions.combat[1]
end
-- These have meters, which their actions cannot do without.
for name in ("knight summoner healer"):gmatch "%a+" do
  ROBOTS[#ROBOTS + 1] = require("robots." .. name)
end
local OVERLAYS = { overlays.giant, overlays.electric, overlays.slowed, overlays.enraged }

local function any(list)
  return list[math.random(#list)]
end

local function meddle(world, everyone)
  local x, y, agent, other = 28 * math.random() - 2, 17 * math.random() - 2, any(everyone), any(everyone)
  local order = any {
    { "act", any(ACTIONS), other },
    { "act", any(ACTIONS), x * 30 },
    { "approach", other, { action = any(ACTIONS), anchor_within = 0.2 } },
    { "claim_anchor", other, { 0, 2 } },
    { "move_to", x, y, { speed = 40, face = other } },
    { "walk", x - 12, y - 6 },
    { "jump", 12 * math.random() },
    { "teleport", x, y },
    { "become", any(ROBOTS) },
    { "add_overlay", any(OVERLAYS), math.random() },
    { "jolt", x * 100, y * 100 },
    { "face", other },
    { "cancel" },
    { any { "stagger", "feint" }, math.random() },
    { "damage", x + 2, { source = other } },
    { any { "stop", "stop", "kill", "remove" } },
  }
  if agent[order[1]](agent, table.unpack(order, 2)) then
    world:count(order[1])
  end
  local action = any(ACTIONS)
  if math.random() < 0.05 and action.hit and not action.hit.target_only then
    world:hazard(action, { x = x, y = y, facing = x * 30, source = any { other, false } or nil })
    world:set_solid(any { "R", "B" }, math.random() < 0.5)
    world:noise(x, y, { source = agent })
  end
  if #world:agents() < 12 then
    everyone[math.random(20)] = world:spawn(any(ROBOTS), { x = x, y = y, team = any { "red", "blue" } })
  end
end

-- How far a disc reaches into the walls, along the deepest of sixteen spokes.
local function depth_in_walls(world, x, y, radius)
  local depth = 0
  for spoke = 1, 16 do
    local dx, dy = radius * math.cos(spoke * math.pi / 8), radius * math.sin(spoke * math.pi / 8)
    local wall = world:raycast(x, y, x + dx, y + dy, { team = "none" })
    depth = math.max(depth, wall and radius - wall.distance or 0)
  end
  return depth
end

spar.test {
  name = "a body in a wall is seen, on whichever side the wall is",
  map = "arena",
  script = function(world)
    for _, case in ipairs { { 1.3, 6, 0.2 }, { 22.6, 6, 0.1 }, { 12, 1.2, 0.3 }, { 12, 11.9, 0.4 }, { 7.5, 4, 0.5 } } do
      expect.near(depth_in_walls(world, case[1], case[2], 0.5), case[3], 1e-6)
    end
    expect.equal(depth_in_walls(world, 12, 6, 0.5), 0)
  end,
}

local function expect_sound(world, agent)
  expect.near(depth_in_walls(world, agent.x, agent.y, agent.radius), 0, 0.01 * agent.radius)
  local body = agent.robot.body
  expect.between(agent.health, 1e-9, MOST_HEALTH)
  expect.between(agent.height, 0, 100)
  -- An angle that `act` was given stays as it is until the agent turns.
  expect.between(agent.facing, -180, 26 * 30)
  local limit = body.neck and body.neck.limit or 0
  expect.between(math.max(math.abs(agent.head_yaw), math.abs(agent.head_pitch)), 0, limit + 1e-9)
end

spar.test {
  name = "random orders never leave an agent in a wall, or with a value out of range",
  map = "arena",
  seeds = 40,
  script = function(world)
    local everyone = {}
    for index = 1, 20 do
      everyone[index] = world:spawn(any(ROBOTS), { x = index + 1.5, y = 6, team = any { "red", "blue" } })
    end
    world:on("hit", function()
      meddle(world, everyone)
    end)
    for _ = 1, 900 do
      meddle(world, everyone)
      world:step()
      for _, agent in ipairs(world:agents()) do
        expect_sound(world, agent)
      end
    end
  end,
  check = function(runs)
    for order in ("act approach move_to walk jump teleport become add_overlay jolt face"):gmatch "%S+" do
      local obeyed = 0
      for _, run in ipairs(runs) do
        obeyed = obeyed + (run.metrics[order] or 0)
      end
      assert(obeyed >= #runs, ("%s was obeyed only %d times"):format(order, obeyed))
    end
  end,
}
