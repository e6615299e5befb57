local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local machine = require "spar.machine"
local reactions = require "spar.reactions"
local tree = require "spar.tree"

local swing =
  spar.action { name = "swing", startup = 0.5, climax = 0.1, recovery = 0.4, hit = { damage = 1, reach = 2 } }
local poke = spar.action { name = "poke", hit = { damage = 1, reach = 9, arc = 360 } }

local function say(agent, words)
  agent.memory.log = (agent.memory.log or "") .. words .. " "
end

-- What the hooks have said since the last time.
local function heard(agent)
  local log = agent.memory.log or ""
  agent.memory.log = nil
  return (log:gsub(" $", ""))
end

local function logged(name, state)
  state = state or {}
  local enter = state.enter
  function state.enter(agent, world)
    say(agent, ("+%s@%d"):format(name, world.tick))
    return enter and enter(agent, world)
  end
  function state.exit(agent, _, reason)
    say(agent, ("-%s:%s"):format(name, reason))
  end
  return state
end

local function flag(name)
  return function(agent)
    return agent.memory[name]
  end
end

local function spawn(world, brain)
  return world:spawn(spar.robot { name = brain.name, brain = brain }, { team = "red" })
end

local sentry = machine.brain {
  name = "sentry",
  interval = 10,
  initial = "calm",
  states = {
    calm = logged("calm", {
      initial = "walk",
      states = {
        walk = logged("walk", { transitions = { { to = "rest", after = 0.5 } } }),
        rest = logged("rest", { transitions = { { to = "walk", after = 0.25 } } }),
      },
      transitions = { { to = "fight", on = "hit" } },
    }),
    fight = logged("fight", { transitions = { { to = "calm/rest", after = 1 } } }),
  },
}

kit.test("timers fall due on their tick whatever the interval, and states are left innermost first", function(world)
  local agent, changes = spawn(world, sentry), world:collect { kind = "state" }
  expect.equal(machine.path(agent), nil)
  world:step(50)
  expect.equal(heard(agent), "+calm@0 +walk@0 -walk:left +rest@30 -rest:left +walk@45")
  expect.equal({ machine.path(agent), agent.state, tree.path(agent) }, { "calm/walk", "walk" })
  world:spawn(kit.post, { x = 2, team = "blue" }):act(poke)
  world:step(70)
  expect.equal(heard(agent), "-walk:left -calm:left +fight@51 -fight:left +calm@111 +rest@111")
  expect.equal({ #changes, changes[1].from, changes[1].to, changes[5].from }, { 5, nil, "walk", "fight" })
end)

for order, reason in pairs { kill = "died", remove = "removed", become = "left" } do
  kit.test(("after %s, each state is told %s"):format(order, reason), function(world)
    local agent = spawn(world, sentry)
    world:step()
    heard(agent)
    agent[order](agent, order == "become" and kit.dummy or nil)
    world:step(40)
    expect.equal({ heard(agent), machine.path(agent) }, { ("-walk:%s -calm:%s"):format(reason, reason) })
  end)
end

kit.test("another robot with the same brain keeps its place", function(world)
  local agent = spawn(world, sentry)
  world:step(40)
  agent:become(spar.robot { name = "twin", brain = sentry })
  world:step()
  expect.equal({ heard(agent), machine.path(agent) }, { "+calm@0 +walk@0 -walk:left +rest@30", "calm/rest" })
end)

kit.test("the innermost state's transitions come first, in order", function(world)
  local go = flag "go"
  local inner = { a = { transitions = { { to = "b", when = go }, { to = "c", when = go } } }, b = {}, c = {} }
  local function from_a(agent)
    return go(agent) and agent.state == "a"
  end
  local states = { top = { initial = "a", states = inner, transitions = { { to = "out", when = from_a } } }, out = {} }
  local agent = spawn(world, machine.brain { name = "m", initial = "top", states = states })
  world:step()
  agent.memory.go = true
  world:wait(0.2)
  expect.equal(machine.path(agent), "top/b")
end)

kit.test("a least time holds back a state's own transitions, and loses no reason", function(world)
  local agent = spawn(
    world,
    machine.brain {
      name = "m",
      initial = "a",
      states = { a = { at_least = 1, transitions = { { to = "b", on = "hit" } } }, b = logged "b" },
    }
  )
  world:step(5)
  world:spawn(kit.post, { x = 2, team = "blue" }):act(poke)
  world:wait(2)
  expect.equal(heard(agent), "+b@60")
end)

kit.test("a reason that another hides in the same tick is still heard, and only once", function(world)
  local states = {
    go = { transitions = { { to = "there", on = "arrival" } } },
    there = { transitions = { { to = "go", on = "arrival" }, { to = "go", on = "hit" } } },
  }
  local agent = spawn(world, machine.brain { name = "m", initial = "go", states = states })
  world:step()
  agent:move_to(0.01, 0)
  world:spawn(kit.post, { x = 2, team = "blue" }):act(poke)
  world:wait(0.5)
  expect.equal({ agent.health, agent.state }, { 99, "there" })
end)

for history, back in pairs { [true] = "top/second", [false] = "top/first" } do
  kit.test(("with history %s it comes back to %s"):format(history, back), function(world)
    local inner = { first = { transitions = { { to = "second", after = 0.3 } } }, second = {} }
    local states = {
      top = { initial = "first", history = history, states = inner, transitions = { { to = "away", after = 0.5 } } },
      away = { transitions = { { to = "top", after = 0.5 } } },
    }
    local agent = spawn(world, machine.brain { name = "m", initial = "top", states = states })
    world:step(65)
    expect.equal(machine.path(agent), back)
  end)
end

kit.test("an attack is finished before the next state gives its orders", function(world)
  local victim = world:spawn(kit.post, { x = 1, team = "blue" })
  local states = {
    strike = {
      enter = function(agent)
        agent:act(swing, victim)
      end,
      transitions = { { to = "leave", after = 0.1 } },
    },
    leave = logged("leave", {
      enter = function(agent)
        agent:move_to(-3, 0)
      end,
    }),
  }
  local agent = spawn(world, machine.brain { name = "m", initial = "strike", states = states })
  world:wait(2.5)
  expect.equal({ heard(agent), victim.health, agent.x }, { "+leave@60", 1e9 - 1, -3 })
end)

kit.test("a brain that is held keeps its interval and its hooks, and its walk ends with its state", function(world)
  local walker = spar.brain {
    name = "walker",
    interval = 0.5,
    think = function(agent, _, reason)
      say(agent, ("%s@%d"):format(reason, agent.world.tick))
      agent.state = "its own"
      agent:walk(1, 0)
    end,
    on_death = function(agent)
      say(agent, "farewell")
    end,
  }
  local states = {
    idle = { transitions = { { to = "out", after = 0.5 } } },
    out = { brain = walker, transitions = { { to = "idle", after = 1.25 } } },
  }
  local agent = spawn(world, machine.brain { name = "m", initial = "idle", states = states })
  world:step(100)
  expect.equal(
    { heard(agent), agent.state, machine.path(agent) },
    { "spawn@30 interval@60 interval@90", "its own", "out" }
  )
  world:step(30)
  expect.near(agent.x, 3 * 1.25)
  world:step(10)
  agent:kill()
  world:step()
  expect.equal(heard(agent), "spawn@135 farewell")
end)

kit.test("a plain brain that turns from one machine to another leaves the first", function(world)
  local other = machine.brain { name = "other", states = { only = logged "only" } }
  local function think(agent, _, reason)
    (agent.memory.turned and other or sentry).think(agent, world, reason)
  end
  local agent = spawn(world, spar.brain { name = "plain", interval = 0, think = think })
  world:step(3)
  agent.memory.turned = true
  world:step()
  expect.equal(heard(agent), "+calm@0 +walk@0 -walk:left -calm:left +only@3")
end)

local fear = spar.pathogen { name = "fear" }

kit.test("a reaction leaves the machine, which starts afresh after the cure", function(world)
  local agent = spawn(world, reactions.add(sentry, fear, reactions.stare))
  world:step(10)
  agent:expose(fear, 1)
  world:step(10)
  agent:expose(fear, -1)
  world:step()
  expect.equal(heard(agent), "+calm@0 +walk@0 -walk:left -calm:left +calm@20 +walk@20")
end)

kit.test("a state that is a payload is grafted in, passed on, and left at the cure", function(world)
  local function has_it(agent)
    return agent:is_infected(fear)
  end
  local states = {
    well = { transitions = { { to = "ill", when = has_it } } },
    ill = { graft = fear },
  }
  local brain = machine.brain { name = "m", initial = "well", states = states }
  local first, second = spawn(world, brain), spawn(world, brain)
  first:expose(fear, 1)
  first:set_payload(fear, logged("dance", { name = "dance" }))
  world:wait(5)
  expect.equal({ machine.path(first), machine.path(second), second.state }, { "ill/dance", "ill/dance", "dance" })
  heard(second)
  second:expose(fear, -1)
  world:step()
  expect.equal(heard(second), "-dance:left")
end)

kit.test("a machine is derived state by state", function(world)
  local slower = { calm = { states = { walk = { transitions = { { to = "rest", after = 1 } } } } } }
  local agent = spawn(world, machine.brain { base = sentry, name = "slower", states = slower })
  world:step(70)
  expect.equal(heard(agent), "+calm@0 +walk@0 -walk:left +rest@60")
  expect.equal(sentry.states.calm.states.walk.transitions[1].after, 0.5)
end)

kit.test("a script's own events reach their handlers at the end of the tick, with their fields", function(world)
  local agent, alarms, list = world:spawn(kit.dummy), world:collect { kind = "alarm" }, { 1 }
  world:step(3)
  world:emit("alarm", { agent = agent, list = list })
  world:emit "alarm"
  world:emit "unheard"
  expect.equal(#alarms, 0)
  world:step()
  expect.equal(alarms, { { kind = "alarm", tick = 3, agent = agent, list = { 1 } }, { kind = "alarm", tick = 3 } })
  local complaints = { hit = "one of spar's own", hits = "did you mean 'hit'", Heal = "did you mean 'heal'" }
  for kind, complaint in pairs(complaints) do
    expect.error(function()
      world:emit(kind)
    end, complaint)
  end
  expect.error(function()
    world:on("deaht", print)
  end, "did you mean 'death'")
end)

kit.test("healing, plain damage, become, overlays and removal are events", function(world)
  local events, slowed = {}, require("overlays").slowed
  for kind in ("heal damage become overlay remove death state"):gmatch "%a+" do
    world:on(kind, function(event)
      event.agent = nil
      events[#events + 1] = event
    end)
  end
  local agent = world:spawn(kit.dummy)
  agent:damage(30)
  agent:heal(50)
  agent:heal(50)
  agent.state = nil
  agent:become(kit.post)
  agent:add_overlay(slowed, 0.5)
  agent:add_overlay(slowed, 0.5)
  world:wait(1)
  agent:remove()
  world:step()
  expect.equal(events, {
    { kind = "damage", tick = 0, amount = 30 },
    { kind = "heal", tick = 0, amount = 30 },
    { kind = "become", tick = 0, from = "dummy", to = "post" },
    { kind = "overlay", tick = 0, overlay = "slowed", added = true },
    { kind = "overlay", tick = 29, overlay = "slowed", added = false },
    { kind = "remove", tick = 60 },
  })
end)
