-- What sets one agent apart from another of the same robot, and how long blows can keep it stunned.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local varied = spar.robot {
  name = "varied",
  personality = { aggressiveness = 0.6, lucidity = 0.9 },
  quirks = { greed = 1 },
  variety = { aggressiveness = 0.2, greed = 0.5, lucidity = 0.5 },
}
local elite = spar.overlay { name = "elite", scale = { health = 1.8 }, add = { aggressiveness = 0.25 } }

kit.test("offsets are even over their span, and each trait's is its own", function(world)
  local count, quarters, agreeing = 4000, { 0, 0, 0, 0 }, 0
  for index = 1, count do
    local agent = world:spawn(varied, { x = index })
    local offset, greed = agent.personality.aggressiveness - 0.6, agent.quirks.greed - 1
    local quarter = math.floor(offset / 0.1) + 3
    quarters[quarter], agreeing = quarters[quarter] + 1, agreeing + (offset * greed > 0 and 1 or 0)
    expect.between(greed, -0.5, 0.5)
    expect.between(agent.personality.lucidity, 0.4, 1)
    expect.equal(agent.personality.cunning, 0.5)
  end
  for _, seen in ipairs(quarters) do
    expect.near(seen / count, 0.25, kit.margin(0.25, count))
  end
  expect.near(agreeing / count, 0.5, kit.margin(0.5, count))
end)

spar.test {
  name = "the same agent differs from seed to seed",
  seeds = 1000,
  script = function(world)
    local offset = world:spawn(varied).personality.aggressiveness - 0.6
    world:metric("is near", math.abs(offset) < 0.1 and 1 or 0)
  end,
  check = function(runs)
    expect.near(kit.mean(runs, "is near"), 0.5, kit.margin(0.5, #runs))
  end,
}

kit.test("an offset stays through overlays and a change of robot, and a written value stands", function(world)
  local agent = world:spawn(varied)
  local own = agent.personality.aggressiveness
  agent:add_overlay(elite)
  expect.near(agent.personality.aggressiveness, own + 0.25)
  agent:become(spar.robot { name = "calmer", base = varied, personality = { aggressiveness = 0.1 } })
  expect.near(agent.personality.aggressiveness, own + 0.25 - 0.5)
  agent.quirks.greed = 7
  expect.equal({ agent.quirks.greed, varied.quirks.greed }, { 7, 1 })
  expect.error(function()
    spar.robot { name = "slip", variety = { agressiveness = 0.2 } }
  end, "did you mean 'aggressiveness'?")
end)

kit.test("one that is spawned with an overlay starts at its full health", function(world)
  local agent, plain = world:spawn(kit.dummy, { overlays = { elite } }), world:spawn(kit.dummy, { x = 5 })
  expect.equal({ agent.health, agent.full_health, agent:has_overlay(elite) }, { 180, 180, true })
  plain:add_overlay(elite)
  expect.equal({ plain.health, plain.full_health }, { 100, 180 })
  agent:remove_overlay(elite)
  expect.equal({ agent.health, agent.full_health }, { 100, 100 })
end)

kit.test("a bearing is in degrees, to an agent or a point", function(world)
  local agent, other = world:spawn(kit.dummy, { x = 1, y = 1, facing = 30 }), world:spawn(kit.dummy, { x = 4, y = 4 })
  expect.near(agent:bearing_to(other), 45)
  expect.near(other:bearing_to(agent), -135)
  expect.near(agent:bearing_to { x = -3, y = 1 }, 180)
end)

local slap =
  spar.action { name = "slap", hit = { damage = 1, destabilization = 5, stun = 0.2, knockback = 0, reach = 9 } }

-- Slaps it every so many ticks. Returns the ticks at which it is not stunned although it has just been slapped.
local function unshaken_at(world, body, every)
  local bully, victim = kit.pair(world, kit.post, spar.robot { name = "victim", body = body })
  local ticks = {}
  for tick = 0, 179, every do
    bully:act(slap, victim)
    world:step()
    ticks[#ticks + 1] = victim.phase ~= "stunned" and tick or nil
    world:step(every - 1)
  end
  expect.equal(victim.health, 100 - math.ceil(180 / every), "every slap hurts")
  return ticks, victim
end

kit.test("a run of stuns ends at the limit, and a second follows in which blows only hurt", function(world)
  -- The run takes ticks 1 to 45, and the next begins with the slap of tick 110.
  expect.equal(unshaken_at(world, { stun_limit = 0.75 }, 10), { 50, 60, 70, 80, 90, 100, 160, 170 })
end)

kit.test("without a limit, the same blows keep it stunned", function(world)
  expect.equal(unshaken_at(world, {}, 10), {})
end)

kit.test("stuns with gaps of under 0.3 s are one run", function(world)
  expect.equal(unshaken_at(world, { stun_limit = 0.75 }, 28), { 56, 84, 168 })
end)

kit.test("stuns that are further apart are not", function(world)
  expect.equal(unshaken_at(world, { stun_limit = 0.75 }, 32), {})
end)

kit.test("a script's stagger ignores the limit, and the second after it", function(world)
  local _, victim = unshaken_at(world, { stun_limit = 0.75 }, 10)
  victim:stagger(3)
  expect.near(victim.time_left, 3)
end)
