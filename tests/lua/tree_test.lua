local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local machine = require "spar.machine"
local tree = require "spar.tree"

local swing =
  spar.action { name = "swing", startup = 0.5, climax = 0.1, recovery = 0.4, hit = { damage = 1, reach = 2 } }
local taunt = spar.action { name = "taunt", climax = 1, cooldown = 5 }

local function heard(agent)
  local log = table.concat(agent.memory.log or {}, " ")
  agent.memory.log = nil
  return log
end

local function say(agent, words)
  agent.memory.log = agent.memory.log or {}
  table.insert(agent.memory.log, words)
end

-- It ends at once with `result`, or else as its agent's memory says.
local function task(name, result)
  return tree.task {
    name = name,
    enter = function(agent, world)
      say(agent, ("+%s@%d"):format(name, world.tick))
    end,
    think = function(agent)
      return result or agent.memory[name]
    end,
    exit = function(agent, _, reason)
      say(agent, ("-%s:%s"):format(name, reason))
    end,
  }
end

local function flag(name)
  return function(agent)
    return agent.memory[name]
  end
end

local function spawn(world, root, interval, at)
  local brain = tree.brain { name = "t", root = root, interval = interval or 0, while_busy = not interval }
  return world:spawn(spar.robot { name = "t", brain = brain, actions = { combat = { swing } } }, at or { team = "red" })
end

kit.test("an earlier guard aborts a later branch, which has left before the new one enters", function(world)
  local agent =
    spawn(world, tree.selector { tree.guard(flag "hurt", task "hide"), tree.sequence { name = "round", task "walk" } })
  world:step(2)
  expect.equal({ tree.path(agent), agent.state, machine.path(agent) }, { "round/walk", "walk" })
  agent.memory.hurt = true
  world:step(2)
  agent.memory.hurt = false
  world:step(2)
  expect.equal(heard(agent), "+walk@0 -walk:aborted +hide@2 -hide:aborted +walk@4")
end)

kit.test("a sequence goes on from where it was, and a task that failed is not tried again meanwhile", function(world)
  local agent =
    spawn(world, tree.selector { task("no", "failure"), tree.sequence { task("a", "success"), task "b", task "c" } })
  world:step(5)
  agent.memory.b = "success"
  world:step(5)
  expect.equal(heard(agent), "+no@0 -no:failure +a@0 -a:success +b@0 -b:success +c@5")
end)

kit.test("a branch that fails on the spot lets the later one finish, until its guard comes true anew", function(world)
  local later = tree.sequence { tree.wait(0.5), task "done" }
  local agent = spawn(world, tree.selector { tree.guard(flag "keen", task("no", "failure")), later })
  agent.memory.keen = true
  world:step(40)
  agent.memory.keen = false
  world:step()
  agent.memory.keen = true
  world:step(5)
  expect.equal(heard(agent), "+no@0 -no:failure +done@30 -done:aborted +no@41 -no:failure")
end)

kit.test("an attack takes over only once there is an enemy", function(world)
  local agent = spawn(world, tree.selector { tree.guard(type, tree.attack()), task "idle" })
  world:step(20)
  world:spawn(kit.post, { x = 9, team = "blue" })
  world:step(20)
  expect.equal({ heard(agent), agent.state }, { "+idle@0 -idle:aborted", "attack" })
end)

kit.test("a guard's test is asked once in a thought", function(world)
  local asked = 0
  local function from_the_third_tick()
    asked = asked + 1
    return world.tick >= 3
  end
  spawn(world, tree.selector { tree.guard(from_the_third_tick, task "a"), task "b" })
  world:step(10)
  expect.equal(asked, 10)
end)

local function dynamic()
  return 0.5
end

for name, case in pairs {
  ["a wait"] = { tree.sequence { tree.wait(0.5), task "a" }, "+a@30" },
  ["a wait for as long as a function says"] = { tree.sequence { tree.wait(dynamic), task "a" }, "+a@30" },
  ["a timeout"] = { tree.selector { tree.timeout(0.5, task "a"), task "b" }, "+a@0 -a:aborted +b@30" },
  ["a cooldown, while another branch runs"] = {
    tree.loop(tree.selector { tree.sequence { tree.cooldown(1.5, task("a", "success")), tree.wait(0.25) }, task "b" }),
    "+a@0 -a:success +b@15 -b:aborted +a@90 -a:success",
  },
  ["a loop"] = { tree.sequence { tree.loop(3, tree.wait(0.25)), task "a" }, "+a@45" },
  ["an action"] = { tree.sequence { tree.act(taunt), task "a" }, "+a@60" },
  ["an inverted failure"] = { tree.sequence { tree.invert(task("a", "failure")), task "b" }, "+a@0 -a:failure +b@0" },
  ["a parallel that needs all"] = {
    tree.sequence { tree.parallel { tree.wait(1), tree.wait(0.5) }, task "a" },
    "+a@60",
  },
  ["a parallel that needs any"] = {
    tree.sequence { tree.parallel { need = "any", task "a", tree.wait(0.5) }, task "b" },
    "+a@0 -a:aborted +b@30",
  },
  ["a parallel in which one fails"] = {
    tree.selector { tree.parallel { task "a", tree.invert(tree.wait(0.5)) }, task "b" },
    "+a@0 -a:aborted +b@30",
  },
  ["a tree that another runs"] = {
    tree.sequence { tree.run(tree.brain { name = "inner", interval = 5, root = tree.wait(0.5) }), task "a" },
    "+a@30",
  },
} do
  kit.test(name .. " ends on its tick, though the interval is 100 s", function(world)
    local agent = spawn(world, case[1], 100)
    world:step(100)
    expect.equal(heard(agent), case[2])
  end)
end

kit.test("a random node draws by weight, once each time that it starts", function(world)
  local function pause(name)
    return tree.sequence { task(name, "success"), tree.wait(2 / 60) }
  end
  local agent = spawn(world, tree.loop(tree.random { weights = { 3, 1, 0 }, pause "a", pause "b", pause "c" }))
  world:step(3000)
  local log = heard(agent)
  local a, b = select(2, log:gsub("%+a", "")), select(2, log:gsub("%+b", ""))
  expect.equal(a + b, 1500)
  expect.near(a / 1500, 0.75, kit.margin(0.75, 1500))
end)

kit.test("an abort breaks off a taunt, but waits for an attack", function(world)
  local victim = world:spawn(kit.post, { x = 1, team = "blue" })
  local root = tree.selector {
    tree.guard(flag "alarm", task "flee"),
    tree.sequence { tree.act(taunt), tree.wait(9) },
    tree.attack(),
  }
  local agent = spawn(world, root)
  for _, ticks in ipairs { 10, 10 } do
    world:step(ticks)
    agent.memory.alarm = true
    world:step(70)
    agent.memory.alarm = false
  end
  -- The taunt is on cooldown the second time, so it attacks from tick 80 to 140.
  expect.equal({ heard(agent), victim.health }, { "+flee@10 -flee:aborted +flee@140", 1e9 - 1 })
end)

kit.test("a branch whose action cannot start does not take over", function(world)
  local agent = spawn(world, tree.selector { tree.guard(flag "keen", tree.act(taunt)), task "idle" })
  agent.memory.keen = true
  world:step(362)
  expect.equal(heard(agent), "+idle@61 -idle:aborted")
end)

spar.test {
  name = "the ready leaves walk round walls, face, and attack",
  map = "maze",
  script = function(world)
    local start, goal = { x = 13.5, y = 6.5 }, { x = 18.5, y = 6.5 }
    local victim = world:spawn(kit.post, { x = start.x, y = start.y, team = "blue" })
    local function stood(name)
      return tree.task {
        think = function(agent)
          agent.memory[name] = { agent.x, agent.y, agent.facing }
          return "success"
        end,
      }
    end
    local root = tree.sequence { tree.walk_to(goal), tree.face(30), stood "there", tree.attack(swing), task "done" }
    local agent = spawn(world, root, 0.1, { x = start.x + 1, y = start.y, team = "red" })
    assert(world:wait_until(function()
      return agent.state == "done"
    end, 55))
    expect.equal({ agent.memory.there, victim.health }, { { goal.x, goal.y, 30 }, 1e9 - 1 })
  end,
}

kit.test("a walk is taken up again after a stagger, and ends when it is aborted", function(world)
  local shove =
    spar.action { name = "shove", hit = { reach = 9, arc = 360, destabilization = 5, stun = 0.5, knockback = 0 } }
  local agent =
    spawn(world, tree.selector { tree.guard(flag "halt", task "halted"), tree.walk_to({ x = 50, y = 0 }, 2) }, 0.1)
  world:wait(1)
  world:spawn(kit.post, { y = 3, team = "blue" }):act(shove)
  world:wait(1.5)
  expect.near(agent.x, 4, 0.1)
  agent.memory.halt = true
  world:wait(1)
  expect.near(agent.x, 4.1, 0.2)
end)

kit.test("leaves with nobody to attack, nowhere to go or nothing to face fail", function(world)
  local agent = spawn(world, tree.selector { tree.attack(), tree.walk_to(flag "nowhere"), tree.face(), task "last" })
  world:step()
  expect.equal(heard(agent), "+last@0")
end)

kit.test("a branch spreads as a payload, and each who has it keeps a cooldown of its own", function(world)
  local fad = spar.pathogen { name = "fad", fraction = 1 }
  local first = spawn(world, tree.selector { tree.graft(fad), task "plain" })
  local second = world:spawn(first.robot, { x = 30 })
  first:expose(fad, 1)
  first:set_payload(fad, tree.cooldown(10, task("trick", "success")))
  world:step(30)
  second:teleport(2, 0)
  world:step(30)
  expect.equal(heard(first), "+trick@0 -trick:success +plain@1")
  assert(heard(second):find "^%+plain@0 %-plain:aborted %+trick@3%d %-trick:success %+plain@%d+$")
end)

local mimic = require "scenarios.mimic"

spar.test {
  name = "in mimic, each trick spreads from two pupils to most, and those with both chain them",
  params = mimic.params,
  seeds = 3,
  seconds = 100,
  script = function(world)
    local users = { hop = {}, shove = {} }
    world:on("action", function(event)
      if users[event.action] and not users[event.action][event.agent] then
        users[event.action][event.agent] = true
        world:count("users of " .. event.action)
      end
    end)
    world:on("hit", function()
      return world.time > 90 and world:finish()
    end)
    mimic.script(world)
  end,
  check = function(runs)
    for _, run in ipairs(runs) do
      expect.between(math.min(run.metrics["users of hop"], run.metrics["users of shove"]), 19, 36)
      expect.between(run.metrics.chains, 20, math.huge)
    end
  end,
}
