local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local wave = spar.action { name = "wave", climax = 0.5, cooldown = 3 }

kit.test("what a script gave reads back equal", function(world)
  local agent = world:spawn(kit.dummy, { x = 0.1, y = -4000.7, facing = 271.3, team = "red" })
  world:step(5)
  expect.equal({ agent.x, agent.y, agent.facing, agent.radius, agent.team }, { 0.1, -4000.7, 271.3, 0.4, "red" })
  expect.equal({ agent.robot, agent.alive, agent.vx, tostring(agent.health) }, { kit.dummy, true, 0, "100" })
  expect.equal({ world.tick, world.time }, { 5, 5 / 60 })
end)

kit.test("an agent is one value for good, and outlives its death", function(world)
  local red, blue = kit.pair(world)
  local notes = { [blue] = "blue" }
  expect.equal(notes[world:nearest(1, 0)], "blue")
  blue.memory.mood, blue.state = "grim", "dying"
  blue:damage(250)
  for _ = 1, 2 do
    expect.equal({ blue.alive, blue.health, blue.x, blue.team, blue.robot }, { false, 0, 1, "blue", kit.dummy })
    expect.equal(
      { blue.memory.mood, blue.state, blue.personality.cunning, red:distance_to(blue) },
      { "grim", "dying", 0.5, 1 }
    )
    expect.equal(world:near(1, 0, 0.1), {})
    for _, order in ipairs {
      { blue.act, blue, wave },
      { red.act, red, wave, blue },
      { blue.move_to, blue, 1, 1 },
      { blue.heal, blue, 5 },
      { blue.kill, blue },
      { red.face, red, blue },
    } do
      expect.equal({ order[1](table.unpack(order, 2)) }, { false, "dead" })
    end
    world:step()
    local newcomer = world:spawn(kit.dummy, { x = 9 })
    assert(newcomer.id > blue.id and newcomer ~= blue)
  end
  red:move_to(2, 0)
  world:wait(1)
  expect.equal({ red.x, red.y }, { 2, 0 }, "the dead are not in the way")
end)

kit.test("health stays between 0 and the body's; only a death is an event", function(world)
  local seen = {}
  local robot = spar.robot {
    name = "mortal",
    body = { health = 1 },
    on_death = function(agent, event)
      seen[#seen + 1] = { agent, event.kind }
    end,
  }
  local red, blue = kit.pair(world, robot, robot)
  red:damage(0.5)
  red:heal(9)
  expect.equal(red.health, 1)
  for _ = 1, 10 do
    red:damage(0.1)
  end
  blue:remove()
  world:step()
  expect.equal({ seen, blue.alive, blue.health }, { { { red, "death" } }, false, 1 })
end)

kit.test("a written personality field overrides, and the others follow the robot", function(world)
  local sly =
    spar.robot { name = "sly", personality = { cunning = 0.9, lucidity = 0.1 }, body = { radius = 1, health = 10 } }
  local agent = world:spawn(kit.dummy, { personality = { defensiveness = 0.2 } })
  local other = world:spawn(kit.dummy, { x = 9 })
  agent.personality.lucidity = 1
  agent.memory.kept = true
  agent:act(wave)
  agent:cancel()
  local id = agent.id
  agent:become(sly)
  expect.equal(
    agent.personality,
    { aggressiveness = 0.5, defensiveness = 0.2, cunning = 0.9, lucidity = 1, reactivity = 0.5 }
  )
  expect.equal(
    { agent.id, agent.health, agent:cooldown(wave), agent.memory.kept, agent.radius },
    { id, 100, 3, true, 1 }
  )
  expect.equal(other.personality.lucidity, 0.5)
  agent.personality.lucidity = nil
  expect.equal(agent.personality.lucidity, 0.1)
end)

kit.test("misuse is an error that says what was meant", function(world)
  local agent = world:spawn(kit.dummy)
  local function set(object, field, value)
    object[field] = value
  end
  local function get(object, field)
    return object[field]
  end
  for _, case in ipairs {
    { "did you mean 'health'?", get, agent, "helth" },
    { "did you mean 'spawn'?", get, world, "spwan" },
    { "did you mean 'cunning'?", get, agent.personality, "cuning" },
    { "agent.health is read-only", set, agent, "health", 1 },
    { "world.tick is read-only", set, world, "tick", 1 },
    { "keep your own values in agent.memory", set, agent, "grudge", 1 },
    { "agent.target must be an agent", set, agent, "target", 3 },
    { "from 0 to 1, not 2", set, agent.personality, "lucidity", 2 },
    { "did you mean 'cunning'?", set, agent.personality, "cuning", 1 },
    { "use a colon", agent.move_to, 1, 2 },
    { "not NaN", agent.move_to, agent, 0 / 0, 2 },
    { "not inf", agent.teleport, agent, 1, math.huge },
    { "0 or more, not -1", agent.damage, agent, -1 },
    { 'expected an action made by spar.action, not robot "dummy"', agent.act, agent, kit.dummy },
    { "expected a robot made by spar.robot, not nil", world.spawn, world },
    { "did you mean 'team'?", world.spawn, world, kit.dummy, { taem = "red" } },
    { 'x must be a number, not the string "1"', world.spawn, world, kit.dummy, { x = "1" } },
    { "needs a name", world.spawn, world, kit.dummy, { 1, 2 } },
    { "did you mean 'enemies_of'?", world.agents, world, { enemy_of = agent } },
    { "did you mean 'hit'?", world.on, world, "hits", print },
    { "not NaN", world.metric, world, "score", 0 / 0 },
  } do
    expect.error(function()
      case[2](table.unpack(case, 3))
    end, case[1])
  end
  expect.equal(world:agents(), { agent })
end)

kit.test("filters pick by team, robot and side; nobody is the enemy of the teamless", function(world)
  local red, blue = kit.pair(world)
  local ally = world:spawn(kit.post, { x = 5, team = "red" })
  local loner = world:spawn(kit.dummy, { x = -1 })
  expect.equal(world:agents(), { red, blue, ally, loner })
  expect.equal(world:agents { team = "red" }, { red, ally })
  expect.equal(world:agents { team = "red", robot = kit.post }, { ally })
  expect.equal(world:agents { enemies_of = red }, { blue })
  expect.equal(world:agents { allies_of = red }, { ally })
  for _, filter in ipairs {
    { team = "green" },
    { enemies_of = loner },
    { allies_of = loner },
    { team = "blue", allies_of = red },
  } do
    expect.equal(world:agents(filter), {})
  end
  expect.equal(world:near(3, 0, 1.6), { blue, ally })
  expect.equal(world:near(3, 0, 1.59), {})
  expect.equal(world:nearest(9, 0, { enemies_of = red }), blue)
end)

kit.test("waiting", function(world)
  expect.equal(
    world:wait_until(function()
      return world.tick == 7
    end),
    true
  )
  expect.equal({ world:wait_until(function() end, 0.5), world.tick }, { false, 37 })
  world:wait(0)
  local _, blue = kit.pair(world)
  expect.equal({ world.tick, world:wait_for_winner(1) }, { 37, nil })
  blue:kill()
  expect.equal({ world:wait_for_winner(), world.tick }, { "red", 97 })
  expect.error(
    coroutine.wrap(function()
      world:step()
    end),
    "only the scenario's script can wait"
  )
end)

spar.test {
  name = "each seed is a fresh world, and check gets them all",
  seeds = 3,
  params = { bonus = 2 },
  script = function(world)
    expect.equal(world.memory.visited, nil)
    world.memory.visited = true
    world:metric("seed", world.seed)
    world:count "laps"
    world:count("laps", world.params.bonus)
    world:step(world.seed)
    world:finish "green"
    world:wait(99)
  end,
  check = function(runs)
    expect.equal(#runs, 3)
    for _, run in ipairs(runs) do
      expect.equal({ run.winner, run.ticks, run.metrics }, { "green", run.seed, { seed = run.seed, laps = 3 } })
    end
    expect.equal(runs[3].seed, runs[1].seed + 2)
  end,
}

spar.test {
  name = "the nearest enemy, and those within a radius, are what a search of all agents finds",
  seeds = 20,
  script = function(world)
    for index = 1, 60 do
      local team = ({ "red", "blue", "green" })[index % 4]
      world:spawn(kit.dummy, { x = math.random() * 30, y = math.random() * 30, team = team })
    end
    world:step(1)
    for _, agent in ipairs(world:agents { team = "red" }) do
      local nearest, within = nil, {}
      for _, other in ipairs(world:agents()) do
        if other.team and other.team ~= "red" then
          nearest = (not nearest or agent:distance_to(other) < agent:distance_to(nearest)) and other or nearest
          within[#within + 1] = agent:distance_to(other) < 5 + other.radius and other or nil
        end
      end
      expect.equal({ agent:nearest_enemy(), agent:enemies_within(5) }, { nearest, within })
    end
    expect.equal(world:spawn(kit.dummy):nearest_enemy(), nil, "of one who has no team")
  end,
}
