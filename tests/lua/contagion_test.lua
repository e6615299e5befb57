local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local reactions = require "spar.reactions"

local flu = spar.pathogen { name = "flu" }

local function person(world, x, y, robot)
  return world:spawn(robot or kit.dummy, { x = x, y = y or 0 })
end

local function carrier(world, x, y, level)
  local agent = person(world, x, y)
  agent.traits.flu.susceptibility = 0
  agent:expose(flu, level or 1)
  return agent
end

kit.test("a pathogen's defaults", function(world)
  expect.equal({ flu.threshold, flu.fraction, flu.range, flu.memory, flu.decay }, { 0.5, 0.2, 4, 2, 0 })
  local traits = person(world, 0).traits.flu
  expect.equal({ traits.virulence, traits.susceptibility }, { 1, 1 })
end)

kit.test("one emitter gives 0.2 at once, 0.4 after 2 s and 0.6 after 4 s", function(world)
  local bystander, infections = person(world, 3), world:collect { kind = "infection" }
  world:emitter(flu, { x = 0, y = 0 })
  for _, level in ipairs { 0.2, 0.4, 0.6 } do
    expect.near(bystander:level(flu), level - 0.2)
    world:step()
    expect.near(bystander:level(flu), level)
    world:step(119)
  end
  local event = infections[1]
  expect.equal(
    { #infections, event.tick, event.agent, event.target, event.pathogen },
    { 1, 240, bystander, bystander, "flu" }
  )
  expect.equal({ event.source, event.x, bystander:payload(flu) }, { nil, 3, { x = 1, y = 0 } })
end)

kit.test("three emitters give 0.6 at once", function(world)
  local bystander = person(world, 0)
  for index = 1, 3 do
    world:emitter(flu, { x = index, y = 1 })
  end
  world:step()
  expect.near(bystander:level(flu), 0.6)
  assert(bystander:is_infected(flu))
end)

kit.test("a dose is the fraction times the source's level times the susceptibility", function(world)
  local frail = spar.robot { name = "frail", traits = { flu = { susceptibility = 1.5 } } }
  local a, b = person(world, 2, 0, frail), person(world, -2, 0, frail)
  b.traits.flu.susceptibility = 0.5
  local source = carrier(world, 0, 0, 0.8)
  world:step()
  expect.near(a:level(flu), 0.2 * 0.8 * 1.5)
  expect.near(b:level(flu), 0.2 * 0.8 * 0.5)
  expect.equal({ source:level(flu), frail.traits.flu.virulence }, { 0.8, 1 })
  b.traits.flu.susceptibility = nil
  expect.equal(b.traits.flu.susceptibility, 1.5)
end)

kit.test("range is times virulence, centre to centre, and nobody below the threshold transmits", function(world)
  carrier(world, 0).traits.flu.virulence = 1.5
  carrier(world, 100, 0, 0.49)
  local inside, outside, beside_the_mild = person(world, 6), person(world, -6.01), person(world, 101)
  world:wait(1)
  expect.equal({ inside:level(flu), outside:level(flu), beside_the_mild:level(flu) }, { 0.2, 0, 0 })
end)

kit.test("doses come from the levels before the tick, whatever the order of spawning", function(world)
  local strong = spar.pathogen { name = "strong", fraction = 1 }
  local chain = { person(world, 0), person(world, 3), person(world, 6), person(world, 9) }
  chain[1]:expose(strong, 1)
  for reached = 2, 4 do
    world:step()
    for index, agent in ipairs(chain) do
      expect.equal(agent:level(strong), index <= reached and 1 or 0)
    end
  end
end)

for wait = 0, 6 do
  kit.test(("a new contact is dosed within 0.1 s, after %d ticks"):format(wait), function(world)
    local walker = person(world, 50)
    carrier(world, 0)
    world:step(wait)
    walker:teleport(1, 0)
    world:wait(0.1)
    expect.equal(walker:level(flu), 0.2)
  end)
end

kit.test("a delay keeps each newly infected one from passing it on for that long", function(world)
  local slow = spar.pathogen { name = "slow", fraction = 1, range = 1.5, delay = 0.5 }
  local infections = world:collect { kind = "infection" }
  for index = 0, 4 do
    person(world, index):expose(slow, index == 0 and 1 or 0)
  end
  for count = 1, 4 do
    world:step(count == 1 and 29 or 27)
    expect.equal(#infections, count)
    world:step(4)
    expect.equal(#infections, count + 1)
  end
end)

kit.test("at most 32 sources are remembered, and a full memory takes nothing new", function(world)
  local faint, bystander = spar.pathogen { name = "faint", fraction = 0.001 }, person(world, 0)
  for _ = 1, 40 do
    world:emitter(faint, { x = 1, y = 0 })
  end
  world:wait(1.9)
  expect.near(bystander:level(faint), 0.032)
  world:wait(0.2)
  expect.near(bystander:level(faint), 0.064)
end)

kit.test("levels stay within 0 and 1, and compare with a tolerance", function(world)
  local agent = person(world, 0)
  agent:expose(flu, 0.5 - 5e-7)
  assert(agent:is_infected(flu))
  agent:expose(flu, 7)
  expect.equal(agent:level(flu), 1)
  agent:expose(flu, -7)
  expect.equal({ agent:level(flu), agent:is_infected(flu) }, { 0, false })
end)

kit.test("infection wakes the brain, and ends below half the threshold", function(world)
  local fading, wakes = spar.pathogen { name = "fading", decay = 0.1 }, {}
  local brain = spar.brain {
    name = "listener",
    interval = 1e6,
    think = function(_, _, reason)
      wakes[#wakes + 1] = { reason, world.tick }
    end,
  }
  local agent = person(world, 0, 0, spar.robot { name = "listener", brain = brain })
  world:step(10)
  agent:expose(fading, 0.6)
  world:wait(5)
  -- 0.35 at 0.1 a second is 210 ticks to the very edge, and one more to pass it.
  expect.equal(wakes, { { "spawn", 0 }, { "infection", 10 }, { "cure", 221 } })
  expect.near(agent:level(fading), 0.1)
end)

kit.test("a group calms only by dispersing", function(world)
  local fading = spar.pathogen { name = "fading", decay = 0.05 }
  local a, b = person(world, 0), person(world, 1)
  a:expose(fading, 1)
  b:expose(fading, 1)
  world:wait(30)
  assert(a:is_infected(fading) and b:is_infected(fading))
  b:teleport(20, 0)
  world:wait(16)
  assert(not a:is_infected(fading) and not b:is_infected(fading))
end)

spar.test {
  name = "walls block it, and the void does not",
  map = "arena",
  script = function(world)
    world:emitter(flu, { x = 6.5, y = 4.5 })
    local hidden, seen = person(world, 8.5, 4.5), person(world, 6.5, 6.5)
    world:emitter(flu, { x = 1.5, y = 1.5 })
    local across = person(world, 3.5, 1.5)
    world:wait(1)
    expect.equal({ hidden:level(flu), seen:level(flu), across:level(flu) }, { 0, 0.2, 0.2 })
  end,
}

kit.test("the latest dose's payload wins, and the largest of one tick", function(world)
  local receiver, payloads = person(world, 0), { {}, {}, {} }
  receiver.traits.flu.virulence = 0
  carrier(world, 2, 0, 0.6):set_payload(flu, payloads[1])
  carrier(world, -2, 0, 0.9):set_payload(flu, payloads[2])
  carrier(world, 0, 2, 0.7):set_payload(flu, payloads[1])
  world:step()
  assert(receiver:payload(flu) == payloads[2])
  carrier(world, 0, -2, 0.5):set_payload(flu, payloads[3])
  local infections = world:collect { kind = "infection" }
  world:step()
  assert(receiver:payload(flu) == payloads[3])
  expect.equal({ infections[2].agent, infections[2].source.y }, { receiver, -2 })
end)

kit.test("a payload lasts as long as anyone has it, however many others come and go", function(world)
  local keeper, busy, kept = person(world, 0), person(world, 50), {}
  keeper:set_payload(flu, kept)
  world:emitter(flu, { x = 100, y = 0, payload = "look here" })
  for index = 1, 5000 do
    busy:set_payload(flu, { index })
  end
  local latecomer = person(world, 101)
  world:step()
  assert(keeper:payload(flu) == kept)
  expect.equal({ busy:payload(flu), latecomer:payload(flu) }, { { 5000 }, "look here" })
end)

kit.test("an emitter has its own level, virulence, fraction and length, and can be removed", function(world)
  local far, near, third = person(world, 7), person(world, 101), person(world, 201)
  world:emitter(flu, { x = 0, y = 0, level = 0.3, virulence = 2, fraction = 1, seconds = 1 })
  local lasting = world:emitter(flu, { x = 100, y = 0 })
  world:emitter(flu, { x = 200, y = 0, seconds = 0 })
  world:wait(1)
  expect.equal({ lasting:remove(), lasting:remove() }, { true, false })
  world:wait(5)
  expect.equal({ far:level(flu), near:level(flu), third:level(flu) }, { 0.3, 0.2, 0.2 })
end)

kit.test("the dead neither give nor take, and keep their last level; a reused slot starts clean", function(world)
  local source, other = carrier(world, 0, 0, 0.7), person(world, 50)
  source:kill()
  other:teleport(1, 0)
  world:wait(1)
  local heir = person(world, 2)
  expect.equal(
    { source:level(flu), other:level(flu), heir:level(flu), heir.traits.flu.susceptibility },
    { 0.7, 0, 0, 1 }
  )
  expect.equal({ source:expose(flu, 1) }, { false, "dead" })
end)

kit.test("a dose rule has the last word", function(world)
  local seen
  local fading = spar.pathogen {
    name = "ruled",
    dose = function(amount, receiver, source, distance)
      seen = { amount, receiver, source, distance }
      return amount * (1 - distance / 4)
    end,
  }
  local source, receiver, infections = person(world, 0), person(world, 3), world:collect { kind = "infection" }
  source:expose(fading, 1)
  world:step()
  expect.equal(seen, { 0.2, receiver, source, 3 })
  expect.near(receiver:level(fading), 0.05)
  expect.equal(#infections, 1)
end)

kit.test("traits follow the robot through become, and a pathogen made later", function(world)
  local loud = spar.robot { name = "loud", traits = { late = { virulence = 3 } } }
  local source, listener, deaf = person(world, 0), person(world, 10), person(world, -10, 0, loud)
  deaf.traits.late.susceptibility = 0
  source:become(loud)
  local late = spar.pathogen { name = "late" }
  source:expose(late, 1)
  world:step()
  expect.equal({ listener:level(late), deaf:level(late) }, { 0.2, 0 })
end)

kit.test("mistakes are named", function(world)
  local agent = person(world, 0)
  for text, mistake in pairs {
    ["did you mean 'flu'"] = function()
      return agent.traits.flue
    end,
    ["did you mean 'virulence'"] = function()
      agent.traits.flu.virulense = 1
    end,
    ["traits.flu.virulence must be a number from 0"] = function()
      agent.traits.flu.virulence = -1
    end,
    ["a pathogen made by spar.pathogen"] = function()
      agent:level "flu"
    end,
    ["did you mean 'seconds'"] = function()
      world:emitter(flu, { second = 1 })
    end,
    ["threshold must be a number from 0 to 1"] = function()
      spar.pathogen { name = "odd", threshold = 2 }
    end,
    ["traits.flu must be a table"] = function()
      spar.robot { name = "odd", traits = { flu = 2 } }
    end,
    ["not NaN"] = function()
      agent:expose(flu, 0 / 0)
    end,
  } do
    expect.error(mistake, text)
  end
end)

for _, name in ipairs { "brute", "brawler", "thug" } do
  kit.test(("a frightened %s runs, and comes back when it has calmed"):format(name), function(world)
    local robot, fear = require("robots." .. name), spar.pathogen { name = "fear", decay = 0.15 }
    local timid = spar.robot { base = robot, name = "timid", brain = reactions.add(robot.brain, fear, reactions.flee) }
    local agent, enemy = kit.pair(world, timid, kit.post)
    world:wait(2)
    agent:expose(fear, 1)
    world:wait(4.9)
    expect.equal(agent.state, "fleeing")
    expect.between(agent:distance_to(enemy), 8, 20)
    local health = enemy.health
    world:wait(12)
    assert(enemy.health < health)
  end)
end

kit.test("a machine serves as a reaction, and starts afresh at each infection", function(world)
  local illness = require("spar.machine").brain {
    name = "illness",
    initial = "sneezing",
    states = { sneezing = { transitions = { { to = "in bed", after = 2 } } }, ["in bed"] = {} },
  }
  local well = spar.brain { name = "well", think = function() end }
  local agent = person(world, 0, 0, spar.robot { name = "patient", brain = reactions.add(well, flu, illness) })
  for _ = 1, 2 do
    agent:expose(flu, 1)
    world:wait(1.9)
    expect.equal(agent.state, "sneezing")
    world:wait(0.2)
    expect.equal(agent.state, "in bed")
    agent:expose(flu, -1)
    world:wait(0.1)
    expect.equal(agent.state, nil)
  end
end)
