-- A function refuses the arguments that it does not take, unless spar itself passes them to a hook.
local spar = require "spar"
local circle = require "spar.circle"
local conditions = require "actions.conditions"
local expect = require "spar.expect"
local machine = require "spar.machine"
local orbit = require "spar.orbit"
local tree = require "spar.tree"

local dummy, jab = spar.robot { name = "dummy" }, require("actions.strikes").jab

---@param message string
---@param fn function
local function refuses(message, fn, ...)
  local arguments = table.pack(...)
  local _, problem = pcall(function()
    return fn(table.unpack(arguments, 1, arguments.n))
  end)
  expect.equal(tostring(problem):match "arguments_test.lua:17: (.*)", message)
end

spar.test {
  name = "one argument too many is an error at the caller's line",
  script = function(world)
    local agent = world:spawn(dummy)
    refuses("agent:become takes 1 argument, but was also given a table", agent.become, agent, dummy, { team = "b" })
    refuses("agent:act takes 2 arguments, but was also given 30", agent.act, agent, jab, 0, nil, 30)
    refuses("agent:kill takes no arguments, but was given dummy #1", agent.kill, agent, agent)
    refuses("world:wait takes 1 argument, but was also given false", world.wait, world, 1, false)
    refuses("spar.robot takes 1 argument, but was also given a table", spar.robot, { name = "a" }, {})
    refuses("spar.strict takes 1 argument, but was also given 1", spar.strict, {}, 1)
    refuses("tree.wait takes 1 argument, but was also given 2", tree.wait, 1, 2)
    refuses("machine.path takes 1 argument, but was also given 2", machine.path, agent, 2)
    refuses("spar.expect.equal takes 3 arguments, but was also given 4", expect.equal, 1, 1, "one", 4)
    refuses("spar.circle.join takes 1 argument, but was also given dummy #1", circle.join, agent, agent)
    refuses("actions.conditions.within takes 1 argument, but was also given 5", conditions.within, 2, 5)
    refuses("spar.wary takes 1 argument, but was also given 2", require "spar.wary", print, 2)
    local hazard = world:hazard(jab, {})
    refuses("hazard:remove takes no arguments, but was given 1", hazard.remove, hazard, 1)
    refuses("target, time_left and at describe an action, so give the action too", agent.resume, agent, {
      time_left = 1,
    })
    expect.equal(pcall(agent.kill, agent, agent), false)
    expect.equal(agent.alive, true)
  end,
}

spar.test {
  name = "a further nil is no argument",
  script = function(world)
    local agent = world:spawn(dummy)
    local become = agent.become --[[@as function]]
    expect.equal(become(agent, dummy, nil, nil), true)
  end,
}

spar.test {
  name = "a hook may offer more than its function takes",
  script = function(world)
    local agent = world:spawn(dummy)
    expect.equal(
      select(2, agent:act(spar.action { name = "a", available = conditions.in_danger }, agent)),
      "unavailable"
    )
    agent:act(spar.action { name = "last", climax = 0.1, on_start = circle.quit, on_end = agent.kill }, agent)
    world:wait(0.2)
    expect.equal(agent.alive, false)
  end,
}

spar.test {
  name = "a module of the library can still be listed and changed",
  script = function()
    local listed, turn = {}, orbit.turn
    for name, fn in pairs(orbit) do
      listed[name] = fn
    end
    expect.equal(listed.turn, turn)
    orbit.turn = function(from, to)
      return turn(from, to) + 1
    end
    expect.equal(require("spar.orbit").turn(0, 10), 11)
  end,
}
