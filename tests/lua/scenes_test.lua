-- The shipped scenes of groups and crowds show what they are meant to.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local park, pathogens = require "scenarios.park", require "pathogens"
local reactions = require "spar.reactions"

local function total(runs, metric)
  local sum = 0
  for _, run in ipairs(runs) do
    sum = sum + assert(run.metrics[metric], "a run has no metric " .. metric)
  end
  return sum
end

local function scene(name, scenario, fields)
  fields.name, fields.map, fields.params = name, scenario.map, fields.params or scenario.params
  spar.test(fields)
end

-- For scenarios whose script never returns.
local function watch(world, seconds, look)
  local brain = spar.brain { name = "watching", interval = seconds, think = look }
  local unmoved = { susceptibility = 0 }
  local robot = spar.robot { name = "watcher", brain = brain, traits = { fear = unmoved, curiosity = unmoved } }
  return world:spawn(robot, { x = 1.5, y = 1.5 })
end

local gangs = require "scenarios.gangs"
scene("two gangs who all carry circles stay within 30 m, and keep fighting", gangs, {
  seeds = 4,
  seconds = 300,
  script = function(world)
    local hits = world:collect { kind = "hit" }
    gangs.script(world)
    while world:agents({ team = "red" })[1] and world:agents({ team = "blue" })[1] do
      local before = #hits
      world:wait(5)
      assert(#hits > before, "no blow for 5 s")
      expect.equal(#world:near(0, 0, 30), #world:agents())
    end
  end,
})

kit.test("brawlers obey a circle", function(world)
  local rules = { slots = 3, grid_capacity = 3, attack_capacity = 1 }
  world:spawn(spar.robot { base = kit.post, name = "ringed", circle = rules }, { team = "blue" })
  local hits, most = world:collect { kind = "hit" }, 0
  for index = 1, 8 do
    world:spawn(require "robots.brawler", { x = 7 * math.cos(index), y = 7 * math.sin(index), team = "red" })
  end
  while world.time < 30 do
    world:step()
    local attacking = 0
    for _, agent in ipairs(world:agents()) do
      attacking = attacking + (agent.action and 1 or 0)
    end
    most = math.max(most, attacking)
  end
  expect.equal(most, 1)
  expect.between(#hits, 12, 38, "blows, of which one in 0.8 s is the most")
end)

local swarm = require "scenarios.swarm"
scene("a swarm wheels round its prey, and most get to dart in", swarm, {
  params = { attackers = 100, targets = 1 },
  script = function(world)
    local hits, biters = world:collect { kind = "hit" }, {}
    swarm.script(world)
    world:wait(8)
    for _ = 1, 25 do
      world:wait(1)
      local still = 0
      for _, biter in ipairs(world:agents { team = "red" }) do
        still = still + (biter.vx ^ 2 + biter.vy ^ 2 < 0.25 and 1 or 0)
      end
      expect.between(still, 0, 20, "of 100, those who stand still")
    end
    for _, hit in ipairs(hits) do
      biters[#biters + 1], biters[hit.agent] = not biters[hit.agent] and hit.agent or nil, true
    end
    expect.between(#biters, 60, 100)
  end,
})

local brawl = require "scenarios.brawl"
scene("in a brawl, under a tenth strike only one opponent before the first death", brawl, {
  seeds = 20,
  script = function(world)
    local hits, deaths, first, varied = world:collect { kind = "hit" }, world:collect { kind = "death" }, {}, {}
    brawl.script(world)
    world:wait_until(function()
      return #deaths > 0
    end)
    world:metric("paired", 20)
    for _, hit in ipairs(hits) do
      first[hit.agent] = first[hit.agent] or hit.target
      if first[hit.agent] ~= hit.target and not varied[hit.agent] then
        varied[hit.agent] = true
        world:count("paired", -1)
      end
    end
  end,
  check = function(runs)
    print(("paired off: %.3f"):format(total(runs, "paired") / #runs / 20))
    expect.between(total(runs, "paired") / #runs / 20, 0, 0.1)
  end,
})

-- The size of the knot that holds this agent: all who are joined to it by gaps of under a metre.
local function knot(world, agent, seen)
  local size = 1
  seen[agent] = true
  for _, other in ipairs(world:near(agent.x, agent.y, agent.radius + 1)) do
    size = size + (seen[other] and 0 or knot(world, other, seen))
  end
  return size
end

for _, size in ipairs { 10, 25 } do
  scene(("%d a side fight in clusters, at striking distance"):format(size), brawl, {
    params = { red = size, blue = size, red_robot = "brawler", blue_robot = "brawler" },
    seeds = 6,
    script = function(world)
      brawl.script(world)
      world:wait(8)
      for _ = 1, 16 do
        local all, seen, biggest = world:agents(), {}, 0
        for _, agent in ipairs(all) do
          world:count("touching", #world:near(agent.x, agent.y, agent.radius + 0.05) > 1 and 1 / #all / 16 or 0)
          biggest = math.max(biggest, seen[agent] and 0 or knot(world, agent, seen))
        end
        world:count("knot", biggest / #all / 16)
        world:wait(1)
      end
    end,
    check = function(runs)
      print(("touching: %.2f, in the biggest knot: %.2f"):format(kit.mean(runs, "touching"), kit.mean(runs, "knot")))
      expect.between(kit.mean(runs, "touching"), 0, 0.25)
      expect.between(kit.mean(runs, "knot"), 0, 0.6)
    end,
  })
end

local steady = spar.robot { base = require "robots.brawler", name = "steady", data = { restlessness = 0 } }

scene("100 against 100 is a melee, and with no restlessness it is a line", brawl, {
  params = { red = 100, blue = 100, red_robot = "brawler", blue_robot = "brawler" },
  seeds = 4,
  script = function(world)
    local arm, across, along = world.seed % 2 == 0 and "restless" or "steady", 0, 0
    brawl.script(world)
    for _, fighter in ipairs(arm == "steady" and world:agents() or {}) do
      fighter:become(steady)
    end
    world:wait(30)
    for _, fighter in ipairs(world:agents()) do
      across, along = across + fighter.x ^ 2, along + fighter.y ^ 2
    end
    world:metric("restless", 0)
    world:metric("steady", 0)
    world:metric(arm, math.sqrt(across / along))
  end,
  check = function(runs)
    print(("depth against width: %.2f and %.2f"):format(total(runs, "restless") / 2, total(runs, "steady") / 2))
    expect.between(total(runs, "restless") / total(runs, "steady"), 2.5, 100)
  end,
})

scene("in the calm park under 3% touch, and nobody stares on after the juggler", park, {
  seeds = 4,
  script = function(world)
    local seen, touching, most_staring = 0, 0, 0
    watch(world, 0.5, function()
      local staring = 0
      for _, person in ipairs(world.time > 3 and world:agents() or {}) do
        seen, staring = seen + 1, staring + (person.state == "staring" and 1 or 0)
        touching = touching + (#world:near(person.x, person.y, person.radius + 0.01) > 1 and 1 or 0)
      end
      most_staring = math.max(most_staring, staring)
      if world.time > 17 then
        expect.between(touching / seen, 0, 0.03)
        expect.equal(staring, 0)
        world:metric("stared", most_staring)
        world:finish()
      end
    end)
    park.script(world)
  end,
  check = function(runs)
    expect.between(total(runs, "stared") / #runs, 3, 100, "those who watched the show")
  end,
})

scene("fear travels as a front, and drives out curiosity", park, {
  seeds = 3,
  script = function(world)
    local deaths, furthest, screams = world:collect { kind = "death" }, 0, 0
    world:on("infection", function(event)
      if event.pathogen == "fear" then
        local corpse, since = deaths[1] and deaths[1].agent or event.agent, world.time - world.params.shot_at
        furthest = math.max(furthest, event.agent:distance_to(corpse))
        -- The shot carries 4.4 m. From there on nobody runs faster than 4 m/s, or is heard 4 m off in under a second,
        -- except that a witness's scream carries 3 m more.
        expect.between(furthest, 0, 4.5 + 3 + 8 * since)
      end
    end)
    watch(world, 1, function()
      for _, person in ipairs(world:agents()) do
        if person.state == "screaming" then
          screams = screams + 1
          assert(not person:is_infected(pathogens.curiosity))
        end
      end
      if world.time > 32 then
        expect.between(furthest, 20, 100)
        assert(screams > 0, "nobody screamed")
        world:finish()
      end
    end)
    park.script(world)
  end,
})

scene("shots at different places give panics of many sizes", park, {
  params = { people = 350, spread = true, shot_at = false },
  seeds = 12,
  script = function(world)
    local has_shot = false
    watch(world, 1, function()
      if world.time > 10 and not has_shot then
        local victim = world:agents()[math.random(2, 300)]
        has_shot = world:emitter(pathogens.fear, { x = victim.x, y = victim.y, fraction = 1, seconds = 0.3 })
        world:emitter(pathogens.fear, { x = victim.x, y = victim.y, fraction = 0.6 })
      elseif world.time > 35 then
        world:finish()
      end
    end)
    park.script(world)
  end,
  check = function(runs)
    local sizes = {}
    for index, run in ipairs(runs) do
      sizes[index] = run.metrics.fear
    end
    table.sort(sizes)
    print(table.concat(sizes, " "))
    expect.between(sizes[10] / sizes[3], 2, 350, "the upper quartile against the lower")
    expect.between(sizes[6], 10, 200, "the median, which is neither none nor all")
  end,
})

scene("wherever the sniper picks somebody off, the fear goes beyond the witnesses", park, {
  params = { people = 350, spread = true, shot_at = false },
  seeds = 20,
  passes = 0.9, -- a lone victim in a corner may go almost unseen
  script = function(world)
    local infections = world:collect { kind = "infection", pathogen = "fear" }
    local has_shot = false
    watch(world, 0.5, function()
      if world.time > 5 and not has_shot then
        local victim = world:agents()[math.random(2, 300)]
        has_shot = true
        require("crowds.sniper").shoot(world, { x = victim.x, y = victim.y }, 30)
      elseif #infections >= 20 then
        world:finish()
      end
      expect.between(world.time, 0, 45, "seconds until twenty are afraid")
    end)
    park.script(world)
  end,
})

local demo = require "scenarios.demo"
scene("the demo's robots mostly fight other kinds than their own", demo, {
  seeds = 10,
  script = function(world)
    world:on("action", function(event)
      world:count(event.target and event.target.robot == event.agent.robot and "mirrored" or "mixed")
      if world.time > 30 then
        world:finish()
      end
    end)
    demo.script(world)
  end,
  check = function(runs)
    local share = kit.mean(runs, "mirrored") / (kit.mean(runs, "mirrored") + kit.mean(runs, "mixed"))
    print(("against their own kind: %.2f"):format(share))
    expect.between(share, 0, 1 / 3, "the share against their own kind, which by chance is a third")
  end,
})

local squad = require "scenarios.squad"
scene("as a pincer begins, the squad stands all round a hero who fights back", squad, {
  params = { together = true, player = "masher" },
  seeds = 20,
  script = function(world)
    local pincer, was_on = spar.find("spar.squad", "overlay", "pincer"), false
    squad.script(world)
    local hero = world:agents()[1]
    while hero.alive and world.time < 30 do
      local bearings = {}
      for _, member in ipairs(world:agents()) do
        bearings[#bearings + 1] = member:has_overlay(pincer) and hero:bearing_to(member) or nil
      end
      if #bearings == 3 and not was_on then
        table.sort(bearings)
        local a, b, c = table.unpack(bearings)
        world:count("pincers")
        world:count("closed", math.max(b - a, c - b, a + 360 - c) < 180 and 1 or 0)
      end
      was_on = #bearings > 0
      world:step()
    end
  end,
  check = function(runs)
    expect.between(kit.mean(runs, "pincers"), 1.5, 10)
    expect.between(kit.mean(runs, "closed") / kit.mean(runs, "pincers"), 0.85, 1)
  end,
})

scene("one who takes fright on a bench gives up the seat, hides for 12 s, and leaves", park, {
  seeds = 4,
  seconds = 200,
  script = function(world)
    local start, hider = world:markers("P")[1], nil
    repeat
      if hider then
        hider:remove()
      end
      hider = world:spawn(require("crowds.visitors").hider, { x = start.x, y = start.y })
      world:step()
    until hider.state == "to a bench"
    local function time_of(state)
      expect.eventually(world, function()
        return hider.state == state
      end, 90, state)
      return world.time
    end
    time_of "sitting"
    assert(next(world.memory.taken_seats))
    hider:expose(pathogens.fear, 1)
    local hid_at = time_of "hiding"
    expect.equal(world.memory.taken_seats, {})
    expect.near(time_of "hurrying" - hid_at, 12, 0.02)
    expect.eventually(world, function()
      return not hider.alive
    end, 60)
  end,
})

local rumor = require "scenarios.rumor"
scene("a rumour is passed on in its first 20 s, by those who believe it most", rumor, {
  seeds = 20,
  script = function(world)
    local infections = world:collect { kind = "infection" }
    rumor.script(world)
    world:wait(20)
    world:metric("passed on", #infections > 1 and 1 or 0)
    local gossip = world:agents()[1]
    local voice = gossip.traits.rumor.virulence / gossip:level(pathogens.rumor)
    gossip:expose(pathogens.rumor, -0.4)
    world:wait(0.6)
    expect.near(gossip.traits.rumor.virulence, voice * gossip:level(pathogens.rumor), 0.03)
  end,
  check = function(runs)
    expect.between(total(runs, "passed on"), 17, 20)
  end,
})

local dread = spar.pathogen { name = "dread" }
local brute = require "robots.brute"
local timid = spar.robot { base = brute, name = "timid", brain = reactions.add(brute.brain, dread, reactions.flee) }

spar.test {
  name = "those who flee end far from the danger, and stand there",
  map = "cell",
  seeds = 5,
  script = function(world)
    local runners = {}
    for index = 1, 6 do
      runners[index] = world:spawn(timid, { x = 1.5 + 2 * math.random(), y = 1.5 + 2 * math.random() })
    end
    world:emitter(dread, { x = 5, y = 5, fraction = 1, virulence = 2 })
    world:wait(25)
    for _, runner in ipairs(runners) do
      expect.between(math.sqrt((runner.x - 5) ^ 2 + (runner.y - 5) ^ 2), 12, 30, "metres from it")
      expect.between(math.abs(runner.vx) + math.abs(runner.vy), 0, 1, "its speed")
    end
  end,
}

spar.test {
  name = "one who flees gets out of a corner, along a wall",
  map = "cell",
  seeds = 20,
  script = function(world)
    local runner = world:spawn(timid, { x = 1.5 + 2 * math.random(), y = 1.5 + 2 * math.random(), team = "red" })
    local enemy = world:spawn(kit.post, { x = 5.5, y = 5.5, team = "blue" })
    runner:expose(dread, 1)
    assert(world:wait_until(function()
      return runner:distance_to(enemy) > 8
    end, 8))
  end,
}
