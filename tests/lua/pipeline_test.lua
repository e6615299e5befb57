local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local swing = spar.action { name = "swing", startup = 0.2, climax = 0.1, recovery = 0.3, cooldown = 0.5 }
local stroll = spar.action { name = "stroll", climax = 1, interruptible = true }

kit.test("each phase lasts its ticks, and the agent can act again on the tick it is free", function(world)
  local agent = world:spawn(kit.dummy)
  expect.equal({ agent:act(swing) }, { true })
  local ticks = { startup = 0, climax = 0, recovery = 0 }
  for left = 36, 1, -1 do
    expect.equal({ agent.action, agent.time_left }, { swing, left / 60 })
    expect.equal({ agent:act(stroll) }, { false, "busy" })
    ticks[agent.phase] = ticks[agent.phase] + 1
    world:step()
  end
  expect.equal(ticks, { startup = 12, climax = 6, recovery = 18 })
  expect.equal({ agent.phase, agent.time_left, agent.action }, { "idle", 0, nil })
  expect.equal(agent:act(stroll), true)
end)

kit.test("durations round to the nearest tick, and an action lasts at least one", function(world)
  local agent = world:spawn(kit.dummy)
  for _, case in ipairs {
    { 1, { name = "nothing" } },
    { 1, { name = "down", climax = 0.024 } },
    { 2, { name = "up", climax = 0.026 } },
    { 7, { name = "attack", startup = 0.1, hit = { reach = 1 } } },
    { 6, { name = "gesture", startup = 0.1 } },
  } do
    agent:act(spar.action(case[2]))
    expect.equal(agent.time_left, case[1] / 60, case[2].name)
    agent:cancel()
  end
end)

kit.test("a cooldown counts from the end, however it ended", function(world)
  local agent = world:spawn(kit.dummy)
  for _, ticks in ipairs { 36, 5 } do
    assert(agent:act(swing))
    world:step(ticks)
    agent:cancel()
    expect.equal(agent:cooldown(swing), 0.5)
    world:step(29)
    expect.equal({ agent:act(swing) }, { false, "cooldown" })
    world:step()
    expect.equal(agent:cooldown(swing), 0)
  end
end)

kit.test("a new order replaces an interruptible action", function(world)
  local agent = world:spawn(kit.dummy)
  local cancels = world:collect { kind = "cancel" }
  agent:act(stroll)
  expect.equal(agent:move_to(5, 0), true)
  expect.equal(agent.action, nil)
  agent:act(stroll)
  expect.equal(agent:act(swing), true)
  expect.equal({ agent:move_to(5, 0) }, { false, "busy" })
  world:wait(1)
  expect.equal({ #cancels, cancels[1].reason, agent.x }, { 2, "replaced", 0 })
end)

kit.test("hooks get the agent and the target, in order", function(world)
  local red, blue = kit.pair(world)
  local calls = {}
  local function note(name)
    return function(agent, target, reason)
      expect.equal({ agent, target }, { red, blue })
      calls[#calls + 1] = { name, world.tick, reason }
    end
  end
  local noted = spar.action {
    name = "noted",
    base = swing,
    on_start = note "start",
    on_climax = note "climax",
    on_end = note "end",
  }
  red:act(noted, blue)
  world:step(3)
  blue:remove()
  world:wait(1)
  expect.equal(calls, { { "start", 0 }, { "climax", 11 }, { "end", 35, "finished" } })
end)

local shove = spar.action { name = "shove", hit = { reach = 2, destabilization = 1 } }
local CUTS = {
  cancelled = function(agent)
    agent:cancel()
    agent:cancel()
  end,
  died = function(agent)
    agent:kill()
    agent:remove()
  end,
  removed = function(agent)
    agent:remove()
  end,
  staggered = function(agent, enemy)
    enemy:act(shove, agent)
  end,
}

kit.test("on_end comes once, in whichever phase and way an action is cut short", function(world)
  local reasons = {}
  local noted = spar.action {
    name = "noted",
    base = swing,
    on_end = function(_, _, reason)
      reasons[#reasons + 1] = reason
    end,
  }
  for reason, cut in pairs(CUTS) do
    for _, ticks in ipairs { 0, 5, 14, 25, 35 } do
      local red, blue = kit.pair(world)
      reasons = {}
      red:act(noted, blue)
      world:step(ticks)
      cut(red, blue)
      world:wait(1)
      expect.equal(reasons, { reason }, "after " .. ticks .. " ticks")
      red:remove()
      blue:remove()
    end
  end
end)

kit.test("an action that is not available is refused", function(world)
  local red, blue = kit.pair(world)
  local finisher = spar.action {
    name = "finisher",
    available = function(_, target)
      return target.health < 50
    end,
  }
  expect.equal({ red:act(finisher, blue) }, { false, "unavailable" })
  blue:damage(60)
  expect.equal(red:act(finisher, blue), true)
end)

kit.test("a move goes its way, at its speed, in its phase", function(world)
  local far = world:spawn(kit.dummy, { x = 1e5, y = 0 })
  for index, case in ipairs {
    { { direction = "toward" }, 1.5, 0 },
    { { direction = "away", speed = 2 }, -1, 0 },
    { { direction = "left", phase = "startup" }, 0, -0.75 },
    { { direction = "right", phase = "recovery" }, 0, 3 },
    { { direction = 60 }, 0.75, 1.5 * math.sqrt(3) / 2 },
  } do
    local agent = world:spawn(kit.dummy, { facing = 123 })
    agent:act(spar.action { name = "move " .. index, startup = 0.25, climax = 0.5, recovery = 1, move = case[1] }, far)
    world:wait(2)
    expect.near(agent.x, case[2], 1e-3)
    expect.near(agent.y, case[3], 1e-3)
    agent:remove()
  end
end)

kit.test("a brain is called at spawn, each interval while idle, and when something wakes it", function(world)
  local calls = {}
  local brain = spar.brain {
    name = "noting",
    interval = 0.5,
    think = function(_, _, reason)
      calls[#calls + 1] = { reason, world.tick }
    end,
  }
  local red, blue = kit.pair(world, spar.robot { name = "thinker", brain = brain, personality = { reactivity = 1 } })
  world:step(100)
  expect.equal(calls[1], { "spawn", 0 })
  expect.between(calls[2][2], 1, 30)
  expect.equal({ calls[3], calls[4] }, { { "interval", calls[2][2] + 30 }, { "interval", calls[2][2] + 60 } })
  calls = {}
  red:act(swing)
  world:step(37)
  blue:act(spar.action { name = "slow shove", base = shove, startup = 0.1, hit = { knockback = 0 } }, red)
  world:step(14)
  red:move_to(-0.5, 0)
  world:step(11)
  expect.equal(
    calls,
    { { "action_end", 136 }, { "danger", 138 }, { "hit", 144 }, { "stun_end", 150 }, { "arrival", 161 } }
  )
end)

kit.test("the first intervals of a crowd are spread out, and nobody always thinks first", function(world)
  local firsts, per_tick = { 0, 0 }, {}
  local function think(agent)
    per_tick[world.tick] = (per_tick[world.tick] or 0) + 1
    if agent.id <= 2 and per_tick[world.tick] == 1 then
      firsts[agent.id] = firsts[agent.id] + 1
    end
  end
  local eager = spar.robot { name = "eager", brain = spar.brain { name = "eager", think = think, interval = 0 } }
  local red, blue = kit.pair(world, eager, eager)
  world:step(2000)
  expect.near(firsts[1] / 2000, 0.5, kit.margin(0.5, 2000))
  red:remove()
  blue:remove()
  local calm = spar.robot { name = "calm", brain = spar.brain { name = "calm", think = think } }
  for index = 1, 600 do
    world:spawn(calm, { x = index })
  end
  world:step(7)
  for tick = 2001, 2006 do
    expect.near(per_tick[tick] / 600, 1 / 6, kit.margin(1 / 6, 600))
  end
end)
