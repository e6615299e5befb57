local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local weighted = require "spar.brains.weighted"

local slam = spar.action {
  name = "slam",
  startup = 0.4,
  climax = 0.1,
  recovery = 0.8,
  cooldown = 2,
  resilience = 2,
  weight = 1,
  aggressiveness = 2,
  defensiveness = 0,
  cunning = 0.4,
  layers = { 0 },
  hit = { damage = 25, destabilization = 4, reach = 1.8, arc = 90 },
}
local advance = spar.action {
  name = "advance",
  climax = 0.5,
  interruptible = true,
  aggressiveness = 1,
  move = { direction = "toward", speed = 3 },
}
local brute = spar.robot {
  name = "brute",
  body = { radius = 0.5, mass = 120, speed = 2.5, health = 200, resilience = 1 },
  personality = { aggressiveness = 0.8, defensiveness = 0.3, cunning = 0.5, lucidity = 0.6, reactivity = 0.4 },
  brain = weighted,
  layers = { 0 },
  actions = { approach = { advance }, combat = { slam } },
}

local rest = spar.action { name = "rest", climax = 0.2, interruptible = true }

local function variant(name, combat, layers)
  return spar.robot { name = name, base = brute, layers = layers, actions = { combat = combat } }
end

local function poker(layer, reach)
  local name = ("poker %d %d"):format(layer, reach * 100)
  local poke =
    spar.action { name = name, startup = 0.2, recovery = 0.5, hit = { damage = 5, reach = reach }, layers = { layer } }
  return variant(name, { poke }, { layer })
end

spar.test {
  name = "the brute kills a dummy, from any side",
  seeds = 72,
  script = function(world)
    local angle, distance = math.rad(world.seed * 5), ({ 0.95, 2, 9 })[world.seed % 3 + 1]
    world:spawn(brute, { x = distance * math.cos(angle), y = distance * math.sin(angle), team = "red" })
    world:spawn(kit.dummy, { team = "blue" })
    -- Three seconds to get there, and four slams, 3.3 s apart, of which none may miss.
    expect.equal(world:wait_for_winner(3 + 3 * 3.5 + 0.5), "red")
  end,
}

for _, map in ipairs { "rooms", "doors", "shaft" } do
  spar.test {
    name = "the brute finds and kills a dummy in " .. map,
    map = map,
    script = function(world)
      local a, b = world:markers("A")[1], world:markers("B")[1]
      world:spawn(brute, { x = a.x, y = a.y, team = "red" })
      world:spawn(kit.dummy, { x = b.x, y = b.y, team = "blue" })
      expect.equal(world:wait_for_winner(25), "red")
    end,
  }
end

local REACHES = { [0] = 1.5, 3, 6 }
for red_layer = 0, 2 do
  for blue_layer = red_layer, 2 do
    spar.test {
      name = ("robots on layers %d and %d trade blows, and do not run off together"):format(red_layer, blue_layer),
      seeds = 10,
      script = function(world)
        local red = world:spawn(poker(red_layer, REACHES[red_layer]), { x = -5, y = math.random(), team = "red" })
        local blue = world:spawn(poker(blue_layer, REACHES[blue_layer]), { x = 5, team = "blue" })
        world:wait(20)
        expect.between(red.health, 0, 150)
        expect.between(blue.health, 0, 150)
        expect.between(math.abs(red.x) + math.abs(red.y), 0, 8)
      end,
    }
  end
end

kit.test("arms too short for the first ring still get there", function(world)
  world:spawn(poker(0, 0.6), { x = 5, y = 1, team = "red" })
  local blue = world:spawn(kit.dummy, { team = "blue" })
  world:wait(6)
  expect.between(blue.health, 0, 80)
end)

kit.test("a robot with several layers goes to one that it can attack from", function(world)
  world:spawn(variant("flexible", { slam }, { 0, 1, 2 }), { x = 12, team = "red" })
  world:spawn(kit.dummy, { team = "blue" })
  expect.equal(world:wait_for_winner(20), "red")
end)

for layer, gap in pairs { [0] = 0.5, 2, 5 } do
  kit.test(("on layer %d it approaches, then fights from a gap of %g m"):format(layer, gap), function(world)
    local red = world:spawn(variant("sitter", { rest }, { layer }), { x = 12, y = 3, team = "red" })
    local blue = world:spawn(kit.post, { team = "blue" })
    local actions = world:collect { kind = "action" }
    world:step()
    expect.equal({ red.state, red.target, red.anchor.layer, red.action }, { "approach", blue, layer, advance })
    world:wait(5)
    expect.equal({ red.state, actions[#actions].action }, { "combat", "rest" })
    expect.near(red:distance_to(blue) - 0.9, gap, 0.25)
    blue:teleport(-0.5, 0)
    world:wait(0.5)
    expect.equal(red.state, "combat", "half a metre is not straying")
    blue:teleport(-4, 0)
    world:wait(0.25)
    expect.equal(red.state, "approach")
  end)
end

spar.test {
  name = "six fill the first ring, each on a point of its own; the rest wait outside, and take a freed one",
  seeds = 20,
  script = function(world)
    local target = world:spawn(kit.post, { team = "blue" })
    for index = 1, 9 do
      world:spawn(variant("sitter", { rest }), { x = 9 + 3 * math.random(), y = index - 5, team = "red" })
    end
    local function count_fighters()
      local held, fighters = {}, {}
      for _, sitter in ipairs(world:agents { team = "red" }) do
        local anchor = sitter.anchor
        if anchor then
          assert(not held[anchor.index], "two hold one point")
          held[anchor.index] = true
          expect.equal(sitter.state, "combat")
          -- It fights until it has strayed a metre from its point, or when it has been jostled inside the ring.
          local at_its_point = math.sqrt((anchor.x - sitter.x) ^ 2 + (anchor.y - sitter.y) ^ 2) <= 1
          assert(at_its_point or sitter:distance_to(target) < 1.4)
          fighters[#fighters + 1] = sitter
        else
          expect.between(sitter:distance_to(target), 5.9, 9)
        end
      end
      return fighters
    end
    world:wait(10)
    local fighters = count_fighters()
    expect.equal(#fighters, 6)
    fighters[1]:kill()
    world:wait(10)
    expect.equal(#count_fighters(), 6)
  end,
}

spar.test {
  name = "no point is held in a wall, or behind one",
  map = "rooms",
  script = function(world)
    local target = world:spawn(kit.post, { x = 4, y = 3, team = "blue" })
    for index = 1, 6 do
      world:spawn(variant("sitter", { rest }, { 0, 1 }), { x = 8.5 + index, y = 2, team = "red" })
    end
    local checked = 0
    for _, corner in ipairs { { 1, 1 }, { 6.9, 1 }, { 6.9, 7.9 }, { 14, 4 } } do
      target:move_to(corner[1], corner[2])
      for _ = 1, 240 do
        world:step()
        for _, sitter in ipairs(world:agents { team = "red" }) do
          local anchor = sitter.anchor
          if anchor then
            expect.equal(world:path(anchor.x, anchor.y, anchor.x, anchor.y, 0.5)[1], { x = anchor.x, y = anchor.y })
            expect.equal(world:raycast(target.x, target.y, anchor.x, anchor.y, { team = "nobody" }), nil)
            checked = checked + 1
          end
        end
      end
    end
    expect.between(checked, 2000, 6 * 960)
  end,
}

kit.test("on noticing danger it breaks off its move and fights from where it is", function(world)
  local block = spar.action { name = "block", climax = 0.5 }
  local march = spar.action { name = "march", base = advance, climax = 9 }
  local robot = spar.robot { name = "blocker", base = brute, actions = { approach = { march }, combat = { block } } }
  local red = world:spawn(robot, { x = 20, team = "red", personality = { reactivity = 0.5 } })
  local blue = world:spawn(kit.dummy, { team = "blue" })
  world:wait(1)
  blue:act(spar.action { name = "beam", startup = 1, hit = { reach = 30, arc = 20 } }, red)
  world:step(12)
  expect.equal(red.action, march)
  world:step()
  expect.equal({ red.action, red.state }, { block, "combat" })
end)

kit.test("the formula is told the target's commitment; an interruptible action is none", function(world)
  local seen
  local robot = spar.robot {
    name = "watcher",
    base = variant("sitter", { rest }),
    formula = function(_, _, situation)
      seen = situation
      return 0
    end,
  }
  local red, blue = kit.pair(world, robot)
  blue:act(spar.action { name = "commit", recovery = 2 })
  world:step()
  expect.equal({ seen.vulnerability, seen.agent, seen.target, seen.distance, seen.resilience }, { 2, red, blue, 1, 1 })
  blue:cancel()
  blue:act(spar.action { name = "amble", climax = 9, interruptible = true })
  world:wait(0.2)
  expect.equal({ seen.vulnerability, red.action }, { 0, nil }, "and with every weight 0 it waits")
end)

kit.test("a decision lists each candidate with its weight or its veto", function(world)
  local far = spar.action { name = "far", layers = { 2 } }
  local never = spar.action { name = "never", available = function() end }
  local decisions = world:collect { kind = "decision" }
  kit.pair(world, variant("picky", { slam, far, never }), kit.post)
  world:wait(1.5)
  local first, last = decisions[1], decisions[#decisions]
  expect.equal(first.action, "slam")
  expect.near(first.candidates[1].weight, 2.8)
  expect.equal({ first.candidates[2].veto, first.candidates[3].veto }, { "layer", "unavailable" })
  expect.equal({ last.candidates[1].veto, last.action }, { "cooldown", nil })
end)

kit.test("it stays with its target unless another is much nearer", function(world)
  local red =
    world:spawn(spar.robot { name = "rooted", base = brute, actions = { approach = { rest } } }, { team = "red" })
  local first, second =
    world:spawn(kit.post, { x = 6, team = "blue" }), world:spawn(kit.post, { x = -7, team = "blue" })
  world:wait(0.5)
  second:teleport(-5.5, 0)
  world:wait(0.5)
  expect.equal(red.target, first)
  second:teleport(-3, 0)
  world:wait(0.5)
  expect.equal({ red.target, red.anchor.target }, { second, second })
end)

kit.test("a designer's brain can flee when hurt, and otherwise fight", function(world)
  local brain = spar.brain {
    name = "prudent",
    think = function(agent, ...)
      if agent.health < 50 then
        return agent:move_to(-30, 0)
      end
      weighted.think(agent, ...)
    end,
  }
  local red, blue = kit.pair(world, spar.robot { name = "prudent", base = brute, brain = brain })
  world:wait(2)
  red:damage(160)
  world:wait(5)
  expect.equal({ blue.health, red.anchor }, { 75, nil })
  expect.between(red.x, -13, -11)
end)
