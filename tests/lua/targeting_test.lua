-- A choice of target is a filter, a score and a loyalty.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local targeting = require "spar.targeting"

local function enemy_at(world, x, y)
  return world:spawn(kit.dummy, { x = x, y = y, team = "blue" })
end

local function by_wounds(_, other)
  return other.full_health - other.health
end

kit.test("by default, a rival must be nearer than three quarters of the way, less half a metre", function(world)
  local agent, present, rival = world:spawn(kit.dummy, { team = "red" }), enemy_at(world, 10, 0), enemy_at(world, 0, 20)
  agent.target = present
  for metres, chosen in pairs { [7.01] = present, [6.99] = rival } do
    rival:teleport(0, metres)
    expect.equal(targeting.nearest_enemy(agent, world), chosen)
  end
end)

kit.test("the highest score that passes the filter wins, with loyalty as a factor", function(world)
  local agent = world:spawn(kit.dummy, { team = "red" })
  local first, second, far = enemy_at(world, 2, 0), enemy_at(world, 0, 4), enemy_at(world, -30, 0)
  local choose = targeting.rule {
    filter = function(own, other)
      return own:distance_to(other) < 10
    end,
    score = by_wounds,
    loyalty = 2,
  }
  expect.equal(choose(agent, world), nil, "with every score at 0")
  far:damage(90)
  first:damage(20)
  second:damage(39)
  expect.equal(choose(agent, world), second)
  agent.target = first
  expect.equal(choose(agent, world), first)
  second:damage(2)
  expect.equal(choose(agent, world), second)
end)

for name, base in pairs { weighted = "fighter", brawler = "brawler", circle = "thug" } do
  kit.test(("a decision of the %s brain has the scores"):format(name), function(world)
    local choose = targeting.rule {
      score = by_wounds,
      filter = function(_, other)
        return other.health > 50, "it is beaten"
      end,
    }
    local robot = spar.robot { name = "jackal", base = require("robots." .. base), choose_target = choose }
    local decisions, beaten, hurt = world:collect { kind = "decision" }, enemy_at(world, 9, 0), enemy_at(world, 0, 12)
    beaten:damage(60)
    hurt:damage(30)
    world:spawn(robot, { team = "red" })
    world:step(2)
    expect.equal(decisions[1].target, hurt)
    expect.equal(decisions[1].targets, {
      { agent = beaten, score = 0, veto = "it is beaten" },
      { agent = hurt, score = 30 },
    })
  end)
end

kit.test("one whom the filter rules out is never scored", function(world)
  local agent, rich = world:spawn(kit.dummy, { team = "red" }), enemy_at(world, 9, 0)
  enemy_at(world, 2, 0)
  rich.memory.pearls = 3
  local choose = targeting.rule {
    filter = function(_, other)
      return other.memory.pearls
    end,
    score = function(_, other)
      return 2 * other.memory.pearls
    end,
  }
  expect.equal(choose(agent, world), rich)
end)

kit.test("mistakes in a rule are named", function(world)
  local mistakes = { ["not scor = function"] = { scor = by_wounds }, ["1.3 for 30% more"] = { loyalty = 0.3 } }
  for text, rule in pairs(mistakes) do
    expect.error(function()
      targeting.rule(rule)
    end, text)
  end
  local agent = kit.pair(world)
  expect.error(function()
    targeting.rule { score = function() end }(agent, world)
  end, "score must be a number")
end)
