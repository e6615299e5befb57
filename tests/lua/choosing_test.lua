-- The one draw, through every brain that uses it, and the questions that go with it.
local spar = require "spar"
local choice = require "spar.choice"
local expect = require "spar.expect"
local kit = require "support.kit"
local tree = require "spar.tree"

local BRAINS = {
  weighted = require "spar.brains.weighted",
  brawler = require "spar.brains.brawler",
  circle = require "spar.brains.circle",
  tree = tree.brain { name = "attacking", root = tree.attack() },
}

local function attack(name, fields)
  fields.name, fields.startup, fields.hit = name, fields.startup or 0.1, { damage = 1, reach = 3 }
  return spar.action(fields)
end

-- The names of the attacks that it starts, in order, and how many of each.
local function attacks_of(world, brain, combat, seconds, personality)
  local robot = spar.robot { name = "subject", brain = brain, personality = personality, actions = { combat = combat } }
  local agent, names, counts = kit.pair(world, robot, kit.post), {}, {}
  world:on("action", function(event)
    if event.agent == agent then
      names[#names + 1], counts[event.action] = event.action, (counts[event.action] or 0) + 1
    end
  end)
  world:wait(seconds)
  expect.between(#names, 100, math.huge, "the number of attacks")
  return names, counts
end

local function test_each_brain(name, script)
  for kind, brain in pairs(BRAINS) do
    spar.test {
      name = ("%s (%s)"):format(name, kind),
      seconds = 2000,
      script = function(world)
        script(world, brain)
      end,
    }
  end
end

test_each_brain("personality sets the share of each attack", function(world, brain)
  local combat = { attack("plain", {}), attack("sly", { weight = 0, cunning = 5 }) }
  local names, counts = attacks_of(world, brain, combat, 1500, { cunning = 0.8 })
  expect.near(counts.sly / #names, 4 / 5, kit.margin(4 / 5, #names))
end)

test_each_brain("a combo follows its first blow", function(world, brain)
  local second, third = attack("second", {}), attack("third", {})
  local names = attacks_of(world, brain, { attack("first", { followed_by = { second, third } }) }, 300)
  for index, name in ipairs(names) do
    expect.equal(name, ({ "third", "first", "second" })[index % 3 + 1])
  end
end)

test_each_brain("a feint is broken off as often as it says", function(world, brain)
  local hits = world:collect { kind = "hit" }
  local names = attacks_of(world, brain, { attack("thrust", { startup = 0.3, feint = 0.25 }) }, 1500)
  expect.near(#hits / #names, 0.75, kit.margin(0.75, #names) + 1 / #names)
end)

test_each_brain("a higher priority is drawn whenever it can be, however light", function(world, brain)
  local urgent = attack("urgent", { weight = 0.001, priority = 1, max_repeats = 1 })
  local names = attacks_of(world, brain, { attack("heavy", { weight = 1000 }), urgent }, 300)
  for index, name in ipairs(names) do
    expect.equal(name, index % 2 == 1 and "urgent" or "heavy")
  end
end)

-- The candidates of one draw, by name.
local function weigh(world, robot, actions, personality)
  local decisions, weighed = world:collect { kind = "decision" }, {}
  local agent = world:spawn(robot, { team = "red", personality = personality })
  choice.draw(agent, world:spawn(kit.post, { x = 1, team = "blue" }), actions, 0)
  world:step()
  for _, candidate in ipairs(decisions[#decisions].candidates) do
    weighed[candidate.action] = candidate.veto or candidate.probability
  end
  return weighed
end

kit.test("only what weighs something sets the priority, and the rest are vetoed for it", function(world)
  local actions = {
    attack("low", { priority = -1 }),
    attack("one", { priority = 1 }),
    attack("unwanted", { priority = 3, weight = 0 }),
    attack("plain", {}),
    attack("three", { priority = 1, weight = 3 }),
    attack("far", { priority = 2, range = { min = 5 } }),
  }
  local expected = { low = "priority", one = 0.25, unwanted = 0, plain = "priority", three = 0.75, far = "range" }
  expect.equal(weigh(world, kit.dummy, actions), expected)
  expect.equal(weigh(world, kit.dummy, { actions[1], actions[3] }), { low = 1, unwanted = 0 })
end)

kit.test("an input is built in, else a meter, else a trait or a quirk", function(world)
  local function share(robot, input, personality)
    local subject = attack("by " .. input, { considerations = { { input = input } } })
    return weigh(world, robot, { subject, attack("other", {}) }, personality)[subject.name]
  end
  local quirky = spar.robot { name = "quirky", quirks = { greed = 0.25, health = 0.25 } }
  local metered = spar.robot { name = "metered", base = quirky, meters = { greed = {} } }
  expect.near(share(quirky, "cunning", { cunning = 0.6 }), 0.6 / 1.6)
  expect.near(share(quirky, "greed"), 0.25 / 1.25)
  expect.near(share(metered, "greed"), 0.5)
  expect.near(share(quirky, "health"), 0.5)
  expect.error(function()
    local misspelt = attack("misspelt", { considerations = { { input = "defensivness" } } })
    spar.robot { name = "slip", actions = { combat = { misspelt } } }
  end, "did you mean 'defensiveness'?")
end)

kit.test("a range and a hook are inherited apart, and read back as they were written", function(world)
  local function yes()
    return true
  end
  local short = attack("short", { range = { max = 0.5 } })
  local hooked = spar.action { base = short, name = "hooked", available = yes }
  local long = spar.action { base = hooked, name = "long", range = false }
  local agent, post = kit.pair(world)
  expect.equal({ short.available == nil, hooked.range.max, long.available == yes }, { true, 0.5, true })
  expect.equal({ agent:can_act(hooked, post) }, { false, "unavailable" })
  expect.equal({ agent:can_act(long, post) }, { true })
end)

spar.test {
  name = "can_act says what act then does, and changes nothing",
  seeds = 20,
  script = function(world)
    local agent, post = kit.pair(world, spar.robot { name = "tiring", meters = { wind = { regen = 20 } } }, kit.post)
    local actions, answers =
      {
        attack("costly", { cost = { wind = 60 } }),
        attack("slow", { cooldown = 2 }),
        attack("near", { range = { max = 2 } }),
        attack("fussy", {
          available = function()
            return world.tick % 2 == 0
          end,
        }),
      }, {}
    for _ = 1, 1000 do
      post:teleport(1 + 3 * math.random(), 0)
      local _ = math.random() < 0.02 and agent:stagger(0.2)
      local action, before = actions[math.random(#actions)], { agent.phase, agent.time_left, agent:meter "wind" }
      local answer = { agent:can_act(action, post) }
      expect.equal({ agent.phase, agent.time_left, agent:meter "wind" }, before)
      expect.equal({ agent:act(action, post) }, answer)
      answers[answer[2] or "started"] = true
      world:step(math.random(3))
    end
    expect.equal(
      answers,
      { started = true, busy = true, stunned = true, cooldown = true, cost = true, unavailable = true }
    )
  end,
}

kit.test("can_hit agrees with whether the blow lands", function(world)
  local shot = spar.action { name = "shot", hit = { damage = 1, reach = 6, projectile = { speed = 30 } } }
  local lob = spar.action { name = "lob", range = { max = 5 }, hit = { damage = 1, reach = 1, at = "target" } }
  local agent, post = kit.pair(world, kit.post, kit.post)
  for _, action in ipairs { attack("swing", {}), shot, lob } do
    local _, reach = agent:can_hit({ action }, post)
    for offset, lands in pairs { [-0.05] = true, [0.3] = false } do
      post:teleport(reach + offset, 0)
      local health, predicted = post.health, agent:can_hit({ action }, post)
      agent:act(action, post)
      world:wait(1)
      expect.equal({ predicted, post.health < health }, { lands, lands }, action.name)
    end
  end
end)

kit.test("vetoes gives the reason for each action of a list", function(world)
  local agent, post = kit.pair(world, spar.robot { name = "spent", meters = { wind = { max = 10 } } })
  local actions = {
    attack("ready", {}),
    attack("used", { cooldown = 5 }),
    attack("costly", { cost = { wind = 20 } }),
    attack("short", { range = { max = 0.1 } }),
    attack("outer", { layers = { 2 } }),
  }
  agent:act(actions[2], post)
  world:wait(1)
  expect.equal(agent:vetoes(actions, post, 0), { false, "cooldown", "cost", "range", "layer" })
  expect.equal(agent:vetoes(actions, post, nil, true), { false, "cooldown", "cost", false, false })
end)
