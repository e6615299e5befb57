-- Every shipped brain among doors, pillars, islands and dead ends. A fight that can end does end, and nobody is stuck.
local spar = require "spar"
local situations = require "spar.situations"

local SECONDS = 150
local ROBOTS = "brute coward trickster archer kiter tank sweeper guardian boss brawler thug soldier troll member"

-- Maps that have held a fight up, and how many there are of each kind. The fighters start at A. B and S are enemies,
-- of which S cannot be reached, and I is an idle ally.
local TRAPS = {
  dead_end = 2, -- one who must give way stands in a dead end
  firing_place = 3, -- a firing place from which the brain does not fire
  corner = 1, -- a line of sight through the very corner of a wall
  crossed_ways = 2, -- the way to each enemy leads past the other
  jutting_ally = 5, -- an idle ally juts into a door
  cork = 3, -- an idle ally is pushed along a passage, up against the enemy
}

local post = spar.robot { name = "post", body = { health = 4, mass = 1e4, resilience = 99 } }
local PARTS = { { "A", "robot", "red" }, { "I", "idler", "red" }, { "S", post, "blue" }, { "B", post, "blue" } }

---It fits every door, and needs no eyes.
local function small(name)
  local robot = require("robots." .. (name == "member" and "brute" or name))
  local brain, body =
    name == "member" and require "spar.brains.squad" or nil, { radius = math.min(robot.body.radius, 0.48) }
  return spar.robot { base = robot, name = "small " .. name, brain = brain, senses = false, overlays = {}, body = body }
end

local function expect_an_end(world, robot, situation)
  local within_reach, beyond, first = {}, {}, situation.agents[1]
  world:on("spawn", function(event)
    local agent = event.agent
    if agent.robot == post then
      table.insert(world:path(first.x, first.y, agent.x, agent.y, 0.48) and within_reach or beyond, agent)
    end
  end)
  local function has_ended()
    for _, agent in ipairs(within_reach) do
      if agent.alive then
        return false
      end
    end
    return true
  end
  -- With no enemy left, the situation is soon over.
  world:on("death", function()
    for _, agent in ipairs(has_ended() and beyond or {}) do
      agent:remove()
    end
  end)
  situation.seconds, situation.mishaps = SECONDS, {}
  situations.play(world, robot, situation)
  assert(has_ended(), "no end")
end

local function trap(world, fighters)
  local agents = {}
  for _, part in ipairs(PARTS) do
    for index, at in ipairs(world:markers(part[1])) do
      agents[#agents + 1] = (part[1] ~= "A" or index <= fighters)
          and { who = part[2], team = part[3], x = at.x, y = at.y }
        or nil
    end
  end
  return { agents = agents }
end

---The soak's rooms, with posts for enemies, and for allies only idlers and more of the robot.
local function random_rooms(robot)
  local situation = situations.random(robot, "rooms")
  for _, agent in ipairs(situation.agents) do
    local is_ally = agent.team == "red"
    agent.who = is_ally and (agent.who == "robot" and "robot" or "idler") or post
    agent.team, agent.at = is_ally and "red" or "blue", nil
  end
  return situation
end

for name in ROBOTS:gmatch "%a+" do
  local robot = small(name)
  spar.test {
    name = name .. " in random rooms",
    seeds = 24,
    seconds = SECONDS,
    script = function(world)
      expect_an_end(world, robot, random_rooms(robot))
    end,
  }
  for kind, count in pairs(TRAPS) do
    for case = 0, 2 * count - 1 do
      local map, fighters = kind .. math.floor(case / 2) + 1, case % 2 == 0 and 1 or 3
      spar.test {
        name = ("%d %s in %s"):format(fighters, name, map),
        map = "../maps/traps/" .. map,
        seconds = SECONDS,
        script = function(world)
          expect_an_end(world, robot, trap(world, fighters))
        end,
      }
    end
  end
end

local FIGHTERS = {}
for name in (ROBOTS .. " healer grappler summoner mortar trooper knight fencer dancer boxer biter"):gmatch "%a+" do
  local robot = require("robots." .. (name == "member" and "brute" or name))
  FIGHTERS[#FIGHTERS + 1] = spar.robot {
    base = robot,
    name = "slim " .. name,
    brain = name == "member" and require "spar.brains.squad" or nil,
    body = { radius = math.min(robot.body.radius, 0.48) },
  }
end

local fire = spar.action { name = "fire", climax = 1000, hit = { damage = 5, every = 0.5, reach = 1.2, arc = 360 } }

local function any(list)
  return list[math.random(#list)]
end

local function can_walk(from, to)
  local path, wait = from:path(from.x, from.y, to.x, to.y)
  return path and not wait
end

local function can_meet(world)
  for _, red in ipairs(world:agents { team = "red" }) do
    for _, blue in ipairs(world:agents { team = "blue" }) do
      if can_walk(red, blue) and can_walk(blue, red) then
        return true
      end
    end
  end
  return false
end

spar.test {
  name = "mixed line-ups fight it out among walls, pits and fires",
  seeds = 150,
  seconds = 601,
  script = function(world)
    local rows = situations.random(post, any { "yard", "divide", "rooms" }).map
    situations.play(world, post, { map = rows, agents = {}, seconds = 0 })
    local function somewhere(team)
      local x, y
      repeat
        x, y = math.random(#rows[1]) - 0.5, math.random(#rows) - 0.5
      until world:is_clear(x, y, x, y, 0.48)
      return { x = x, y = y, team = team, facing = math.random(360) }
    end
    for _ = 1, math.random(0, 3) do
      world:hazard(fire, somewhere())
    end
    for _, team in ipairs { "red", "blue" } do
      for _ = 1, math.random(3) do
        world:spawn(any(FIGHTERS), somewhere(team))
      end
    end
    repeat
      world:wait(5)
      assert(world.time < 600, "no end")
    until not can_meet(world)
    world:metric("long", world.time > SECONDS and 1 or 0)
  end,
}
