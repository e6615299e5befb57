-- A fight for each feature of the simulation, at any size and always at the same density. growth.py times them.
local spar = require "spar"

local FEATURES = {}

---The number is the smaller of the sizes at which it is timed.
local function feature(name, _, play)
  FEATURES[name] = play
end

local function robot(name)
  return (require("robots." .. name))
end

---Calls `visit` with each point of a square lattice, and a team that alternates as on a chessboard.
local function lattice(count, spacing, visit)
  local side = math.ceil(math.sqrt(count))
  for index = 0, count - 1 do
    local row, column = math.floor(index / side), index % side
    visit(column * spacing + math.random(), row * spacing + math.random(), (row + column) % 2 == 0 and "red" or "blue")
  end
end

local function melee(red, blue, spacing)
  return function(world, count)
    lattice(count, spacing or 3, function(x, y, team)
      world:spawn(team == "red" and robot(red) or robot(blue or red), { x = x, y = y, team = team })
    end)
  end
end

local stroller = spar.robot {
  name = "stroller",
  brain = spar.brain {
    name = "strolling",
    interval = 1,
    avoids_hazards = true,
    think = function(agent)
      agent:move_to(agent.x + math.random(-6, 6), agent.y + math.random(-6, 6))
    end,
  },
}

local function strollers(world, count, each)
  lattice(count, 3, function(x, y, team)
    each(world:spawn(stroller, { x = x, y = y, team = team }), x, y)
  end)
end

---Those in one square of the ground make a squad.
local function squads(metres)
  local member = spar.robot { base = robot "brute", name = "member", brain = require "spar.brains.squad" }
  return function(world, count)
    lattice(count, 3, function(x, y, team)
      local agent = world:spawn(team == "red" and member or robot "fighter", { x = x, y = y, team = team })
      agent.memory.squad = ("%d %d"):format(math.floor(x / metres), math.floor(y / metres))
    end)
  end
end

feature("weighted fighters", 400, melee("brute", "trickster"))
feature("brawlers", 200, melee "brawler")
feature("archers and their places", 300, melee("archer", "fighter", 6))
feature("kiters", 100, melee("kiter", "fighter", 6))
feature("mortars", 100, melee("mortar", nil, 4))
feature("troopers and their volleys", 200, melee("trooper", nil, 5))
feature("sentries", 100, melee("sentry", "fighter", 8))
feature("summoners", 100, melee("summoner", "fighter", 5))
feature("grapplers", 300, melee("grappler", "fighter"))
feature("knights with meters and limbs", 300, melee("knight", "boxer"))
feature("bosses with machines", 200, melee("boss", "warden", 6))

feature("healers among allies", 150, function(world, count)
  lattice(count, 3, function(x, y, team)
    world:spawn(robot(team == "red" and "healer" or "fighter"), { x = x, y = y, team = "red" }):damage(30)
  end)
end)

feature("one squad", 200, squads(math.huge))
feature("many squads", 200, squads(9))

feature("one circle", 100, function(world, count)
  world:spawn(spar.robot { base = robot "monk", name = "sturdy", body = { immortal = true } }, { team = "blue" })
  lattice(count, 1.5, function(x, y)
    world:spawn(robot "thug", { x = x + 3, y = y, team = "red" })
  end)
end)

feature("many circles", 15, function(world, count)
  lattice(count, 20, function(x, y)
    world:spawn(robot "monk", { x = x, y = y, team = "blue" })
    for index = 1, 8 do
      world:spawn(robot "thug", { x = x + 4, y = y + index - 4, team = "red" })
    end
  end)
end)

feature("model players", 50, function(world, count)
  lattice(count, 6, function(x, y, team)
    world:spawn(robot(team == "red" and "brute" or "hero"), { x = x, y = y, team = team }).memory.player = "average"
  end)
end)

feature("model players under fire", 50, function(world, count)
  lattice(count, 12, function(x, y, team)
    world:spawn(robot(team == "red" and "trooper" or "ranger"), { x = x, y = y, team = team }).memory.player = "average"
  end)
end)

feature("hazards among walkers", 300, function(world, count)
  local fire = spar.action { name = "fire", startup = 0.5, climax = 9, hit = { reach = 0.8, arc = 360, every = 1 } }
  strollers(world, count, function(_, x, y)
    world:hazard(fire, { x = x + 1.5, y = y + 1.5 })
  end)
end)

feature("contagion", 3000, function(world, count)
  local fear = require("pathogens").fear
  strollers(world, count, function(agent, x, y)
    agent:expose(fear, math.random())
    if math.random() < 0.1 then
      world:emitter(fear, { x = x, y = y })
    end
  end)
end)

feature("noises", 1500, function(world, count)
  strollers(world, count, function() end)
  for _ = 1, 5 do
    for _, agent in ipairs(world:agents()) do
      world:noise(agent.x, agent.y, { radius = 6, source = agent })
    end
    world:wait(1)
  end
end)

feature("overlays", 1000, function(world, count)
  local overlays = require "overlays"
  strollers(world, count, function(agent)
    agent:add_overlay(overlays.giant, 5 * math.random())
    agent:add_overlay(overlays.enraged, 5 * math.random())
  end)
end)

feature("teams", 300, function(world, count)
  lattice(count, 3, function(x, y)
    local team = ("%d %d"):format(math.floor(x / 6), math.floor(y / 3))
    world:spawn(robot "fighter", { x = x, y = y, team = team })
    world:set_relation(team, "watch", "neutral")
  end)
end)

feature("changing sides", 400, function(world, count)
  melee "fighter"(world, count)
  for _ = 1, 5 do
    world:wait(1)
    for _, agent in ipairs(world:agents()) do
      agent:set_team(math.random() < 0.5 and "red" or "blue")
    end
  end
end)

feature("handlers and patterns", 400, function(world, count)
  melee "fighter"(world, count)
  world:collect { kind = "hit" }
  world:on("action", function(event)
    world:count(event.action)
  end)
end)

feature("spawning and removing", 100, function(world, count)
  for _ = 1, 50 do
    strollers(world, count, function() end)
    world:wait(0.1)
    for _, agent in ipairs(world:agents()) do
      agent:remove()
    end
  end
end)

feature("drawings", 100, function(world, count)
  for _ = 1, 300 do
    lattice(count, 1, function(x, y)
      world:draw_circle({ x = x, y = y }, 0.3, { seconds = 0.1 })
    end)
    world:step()
  end
end)

return spar.scenario {
  name = "features",
  seconds = 5,
  params = { feature = "brawlers", count = 100 },
  script = function(world)
    FEATURES[world.params.feature](world, world.params.count + 1)
    world:wait(5)
  end,
}
