local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local poses = require "actions.poses"

local function necked(stiffness, damping, limit)
  local name = ("neck %g %g %g"):format(stiffness, damping, limit):gsub("%.", ",")
  return spar.robot { name = name, body = { neck = { stiffness = stiffness, damping = damping, limit = limit } } }
end

-- The angle after a jolt of `rate` from rest, for x'' = -q x - p x'.
local function closed_form(q, p, rate, t)
  local gap, decay = p * p / 4 - q, math.exp(-p / 2 * t)
  local root = math.sqrt(math.abs(gap))
  if gap < 0 then
    return rate * decay * math.sin(root * t) / root
  elseif gap > 0 then
    return rate * decay * (math.exp(root * t) - math.exp(-root * t)) / (2 * root)
  end
  return rate * decay * t
end

for kind, damping in pairs { ["under"] = 6, ["critically "] = 20, ["over"] = 50 } do
  kit.test(("a spring that is %sdamped follows the closed form"):format(kind), function(world)
    local agent = world:spawn(necked(100, damping, 90))
    agent:jolt(300, -150)
    for tick = 1, 300 do
      world:step()
      local angle = closed_form(100, damping, 300, tick / 60)
      expect.near(agent.head_yaw, angle, 1e-3)
      expect.near(agent.head_pitch, -angle / 2, 1e-3)
    end
  end)
end

kit.test("a stiff neck follows every one of 61 keys", function(world)
  local keys = {}
  for tick = 0, 60 do
    keys[tick + 1] = { at = tick / 20, yaw = tick % 7 * 10 }
  end
  local agent = world:spawn(necked(1e9, 6e4, 90))
  agent:act(spar.action { name = "shake", startup = 1 / 3, climax = 1 / 3, recovery = 1 / 3, head = keys })
  for tick = 1, 59 do
    world:step()
    expect.near(agent.head_yaw, tick % 7 * 10, 0.01)
  end
end)

kit.test("the worked angles", function(world)
  local agent = world:spawn(necked(100, 6, 90))
  agent:jolt(300, 0)
  for tick, angle in pairs { [6] = 19.00, [12] = 16.29, [18] = 3.53, [30] = -7.01 } do
    world:step(tick - world.tick)
    expect.near(agent.head_yaw, angle, 0.005)
  end
end)

for _, stiffness in ipairs { 0, 1, 1e3, 14400, 1e6, 1e15 } do
  for _, damping in ipairs { 0, 6, 1e15 } do
    kit.test(
      ("a head of stiffness %g and damping %g stays within its limit"):format(stiffness, damping),
      function(world)
        local agent = world:spawn(necked(stiffness, damping, 40))
        for tick = 1, 1200 do
          if tick < 60 then
            agent:jolt(1e12 * (math.random() - 0.5), 5000)
          end
          world:step()
          expect.between(agent.head_yaw, -40, 40)
          expect.between(agent.head_pitch, -40, 40)
        end
        if stiffness >= 1e3 and damping == 6 then
          expect.equal({ agent.head_yaw, agent.head_pitch }, { 0, 0 }, "at rest")
        end
      end
    )
  end
end

kit.test("the rest pose follows an action's keyframes", function(world)
  local agent = world:spawn(necked(1e5, 600, 90))
  agent:act(
    spar.action { name = "look", startup = 1, climax = 1, head = { { at = 0 }, { at = 1, yaw = 40, pitch = -20 } } }
  )
  for _, angles in ipairs { { 20, -10 }, { 40, -20 }, { 40, -20 }, { 40, -20 }, { 0, 0 } } do
    world:wait(0.5)
    expect.near(agent.head_yaw, angles[1], 0.5)
    expect.near(agent.head_pitch, angles[2], 0.5)
  end
end)

local function blow(name, limb, force, startup)
  return spar.action {
    name = name,
    startup = startup or 0.4,
    climax = 0.1,
    hit = { reach = 1, force = force },
    limb = limb,
  }
end

-- Strikes a head at the origin that faces +x, from `degrees` round it. Returns the force, and yaw and pitch soon after.
local function strike(world, action, degrees)
  local x, y = math.cos(math.rad(degrees or 0)), math.sin(math.rad(degrees or 0))
  local victim, attacker = world:spawn(necked(100, 6, 90)), world:spawn(kit.dummy, { x = x, y = y })
  local hits = world:collect { kind = "hit" }
  attacker:act(action, victim)
  world:wait(action.startup + 0.1)
  victim:remove()
  attacker:remove()
  return hits[1].force, victim.head_yaw, victim.head_pitch
end

kit.test("a blow from the left and one from the right turn the head opposite ways", function(world)
  local shove = blow("shove", nil, 1000)
  local _, from_left = strike(world, shove, -90)
  local _, from_right = strike(world, shove, 90)
  expect.between(from_left, 5, 90, "pushed to its right")
  expect.near(from_right, -from_left)
  local _, by_right_hook = strike(world, blow("right hook", { keys = poses.hook }))
  local _, by_left_hook = strike(world, blow("left hook", { name = "left_fist", keys = poses.hook }))
  expect.between(by_right_hook, 5, 90)
  expect.between(by_left_hook, -90, -5)
end)

kit.test("an uppercut lifts the chin, and a kick to the body drops it", function(world)
  expect.between(select(3, strike(world, blow("uppercut", { keys = poses.uppercut }))), 10, 90)
  local kick = blow("kick", { name = "right_foot", zone = "body", keys = poses.front_kick })
  expect.between(select(3, strike(world, kick)), -90, -5)
end)

kit.test("force is given, or grows with area and speed, and no two blows are alike", function(world)
  local straight = { keys = poses.straight }
  expect.equal((strike(world, blow("given", straight, 123))), 123)
  local forces, least, most = {}, math.huge, 0
  for _ = 1, 20 do
    local force = strike(world, blow("plain", straight))
    assert(not forces[force])
    forces[force], least, most = true, math.min(least, force), math.max(most, force)
  end
  expect.between(strike(world, blow("broad", { keys = poses.straight, area = 50 })), 1.8 * least, 2.2 * most)
  expect.between(strike(world, blow("fast", straight, nil, 0.2)), 1.8 * least, 2.4 * most)
end)

-- Each way of ordering a blow: it gets a function that throws one, and returns fields for the robot.
local ORDERERS = {
  ["a brain"] = function(throw)
    return { brain = spar.brain { name = "thrower", think = throw } }
  end,
  ["a brain that also draws numbers"] = function(throw)
    local function think(agent)
      math.randomseed(1)
      throw(agent, math.random())
    end
    return { brain = spar.brain { name = "gambler", think = think } }
  end,
  ["a hook"] = function(throw)
    return { on_hit = throw }
  end,
}

for orderer, fields_for in pairs(ORDERERS) do
  kit.test(("no two blows that %s orders are alike"):format(orderer), function(world)
    local jab, prod = blow("jab", { keys = poses.straight }), blow("prod")
    local victim, hits = world:spawn(kit.post, { x = 1 }), world:collect { kind = "hit" }
    local spec = fields_for(function(agent)
      agent:act(jab, victim)
    end)
    spec.name = "attacker"
    local attacker = world:spawn(spar.robot(spec))
    for _ = 1, 30 do
      victim:act(prod, attacker)
      world:wait(1)
    end
    local forces, distinct, thrown = {}, 0, 0
    for _, hit in ipairs(hits) do
      if hit.agent == attacker then
        thrown, distinct, forces[hit.force] = thrown + 1, distinct + (forces[hit.force] and 0 or 1), true
      end
    end
    expect.between(thrown, 30, 60)
    expect.equal(distinct, thrown)
  end)
end
