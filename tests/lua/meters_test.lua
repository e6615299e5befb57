local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local weighted = require "spar.brains.weighted"

local runner = spar.robot { name = "runner", meters = { stamina = { max = 100, regen = 20, delay = 0.5 } } }
local swing = spar.action { name = "swing", startup = 0.1, cost = { stamina = 30 }, hit = { damage = 1, reach = 2 } }

kit.test("a cost is paid as the action starts, and regained from the delay on", function(world)
  local agent = world:spawn(runner)
  expect.equal(agent:meter "stamina", 100)
  agent:act(swing)
  expect.equal(agent:meter "stamina", 70)
  world:wait(0.5)
  expect.equal(agent:meter "stamina", 70)
  world:wait(1)
  expect.near(agent:meter "stamina", 90)
  agent:set_meter("stamina", 50)
  world:wait(0.75)
  expect.near(agent:meter "stamina", 55)
  agent:set_meter("stamina", 60)
  world:wait(0.5)
  expect.near(agent:meter "stamina", 70, nil, "a rise does not start the delay again")
  world:wait(5)
  expect.equal(agent:meter "stamina", 100)
end)

kit.test("with too little, the order is refused and nothing is paid", function(world)
  local agent, other = kit.pair(world, runner)
  agent:set_meter("stamina", 29)
  expect.equal({ agent:act(swing) }, { false, "cost" })
  expect.equal({ agent:approach(other, { action = swing }) }, { false, "cost" })
  expect.equal(agent:meter "stamina", 29)
  agent:set_meter("stamina", 1e9)
  expect.equal(agent:meter "stamina", 100)
  agent:set_meter("stamina", -5)
  expect.equal(agent:meter "stamina", 0)
end)

kit.test("ten tenths pay for ten actions", function(world)
  local agent = world:spawn(spar.robot { name = "miser", meters = { coin = { max = 1 } } })
  local spend = spar.action { name = "spend", cost = { coin = 0.1 }, interruptible = true }
  for _ = 1, 10 do
    assert(agent:act(spend))
  end
  expect.equal({ agent:meter "coin", agent:act(spend) }, { 0, false, "cost" })
end)

kit.test("what was regained stands when the agent becomes a robot with other rules", function(world)
  local agent = world:spawn(runner)
  agent:set_meter("stamina", 0)
  world:wait(1.5)
  agent:become(spar.robot { base = runner, name = "sprinter", meters = { stamina = { regen = 60 } } })
  world:wait(0.5)
  expect.near(agent:meter "stamina", 20 + 30)
end)

for _, brain in ipairs { "weighted", "brawler", "circle" } do
  spar.test {
    name = ("stamina sets how often the %s brain strikes, and the lab is told"):format(brain),
    script = function(world)
      local fields = { name = "tiring", brain = require("spar.brains." .. brain), actions = { combat = { swing } } }
      fields.meters = { stamina = { max = 90, regen = 10 } }
      kit.pair(world, spar.robot(fields), kit.post)
      world:wait(30)
    end,
    check = function(runs)
      -- It has 90, and regains 300 less what it regains while it is full.
      expect.between(runs[1].metrics["red.hits"], 11, 13)
      expect.between(runs[1].metrics["red.stamina.spent"] / 30 - runs[1].metrics["red.hits"], -1e-6, 1.001)
    end,
  }
end

kit.test("the weighted brain gives cost as a veto, and reads a meter as a share", function(world)
  local rest = spar.action { name = "rest", climax = 1, considerations = { { input = "stamina", invert = true } } }
  local robot = spar.robot { base = runner, name = "resting", brain = weighted, actions = { combat = { swing, rest } } }
  local decisions, agent = world:collect { kind = "decision" }, kit.pair(world, robot)
  agent:set_meter("stamina", 25)
  world:step()
  expect.equal(decisions[1].candidates[1].veto, "cost")
  expect.equal(decisions[1].candidates[2].factors, { { name = "stamina", input = 0.25, factor = 0.75 } })
end)

kit.test("hits wear poise down until it breaks, and a robot without poise is none the worse", function(world)
  local chip = spar.action { name = "chip", hit = { damage = 1, reach = 2, drain = { poise = 25 } } }
  local red, blue =
    kit.pair(world, kit.dummy, spar.robot { base = require "robots.knight", name = "statue", brain = false })
  local plain, phases = world:spawn(kit.dummy, { x = 1, y = 0.85, team = "blue" }), {}
  for blow = 1, 3 do
    red:act(chip, blue)
    world:step(2)
    phases[blow] = blue.phase
  end
  expect.equal(phases, { "idle", "idle", "stunned" })
  expect.equal({ blue:meter "poise", plain.health, plain.phase }, { 60, 97, "idle" })
end)

kit.test("a guard that runs dry is broken, and its hook learns by whom", function(world)
  local knight = spar.robot { base = require "robots.knight", name = "wall", brain = false }
  local shield = spar.action { base = spar.find("robots.knight", "action", "kite shield"), name = "up", climax = 9 }
  local poke = spar.action { name = "poke", hit = { damage = 5, reach = 2 } }
  local red, blue = kit.pair(world, kit.dummy, knight)
  local blocks = world:collect { kind = "block" }
  blue:act(shield, red)
  for _ = 1, 5 do
    red:act(poke, blue)
    world:step(2)
  end
  expect.equal({ #blocks, blue.phase, blue.health }, { 4, "stunned", 115 })
end)

kit.test("mistakes with meters are named", function(world)
  local agent, plain = kit.pair(world, runner)
  local function robot_with(fields)
    return function()
      fields.name = "odd " .. tostring(fields):match "%d+"
      spar.robot { base = runner, name = "odd one", actions = { combat = { spar.action(fields) } } }
    end
  end
  expect.error(robot_with { cost = { stamnia = 1 } }, "has no such meter; did you mean 'stamina'?")
  expect.error(function()
    local block = spar.action { name = "odd block", climax = 1, guard = { cost = { stamna = 1 } } }
    spar.robot { base = runner, name = "odd one", actions = { combat = { block } } }
  end, "guard.cost.stamna names 'stamna'")
  for text, mistake in pairs {
    ["did you mean 'stamina'?"] = function()
      agent:meter "stamna"
    end,
    ['the robot "dummy" has no meters'] = function()
      plain:set_meter("stamina", 1)
    end,
    ['the robot "dummy" has no such meter'] = function()
      plain:act(swing)
    end,
    ["cost.stamina must be a number from 0"] = robot_with { cost = { stamina = -1 } },
    ["did you mean 'health'?"] = robot_with { considerations = { { input = "helth" } } },
    ["stamina is a share from 0 to 1"] = robot_with { considerations = { { input = "stamina", from = 20, to = 60 } } },
    ["too like the input 'health'"] = function()
      spar.robot { name = "odd", meters = { health = {} } }
    end,
    ["meters.mana.max must be a number from 0.001"] = function()
      spar.robot { name = "odd", meters = { mana = { max = 0 } } }
    end,
  } do
    expect.error(mistake, text)
  end
  local fume = spar.action { name = "fume", considerations = { { input = "anger" }, { input = "heat" } } }
  spar.robot { name = "hothead", meters = { anger = {}, heat = {} }, actions = { combat = { fume } } }
end)
