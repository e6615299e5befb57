-- Personalities against a player. Each seed fights both variants, far apart on open ground, and a claim holds if the
-- mean difference between them is beyond 3.29 standard errors, which chance gives once in 2,000.
local spar = require "spar"
local expect = require "spar.expect"
local hero_robot = require "robots.hero"
local moves = require "actions.moves"
local strikes = require "actions.strikes"

local function expect_greater(runs, more, less)
  local sum, squares, means = 0, 0, { 0, 0 }
  for _, run in ipairs(runs) do
    local a, b = run.metrics[more], run.metrics[less]
    sum, squares, means = sum + (a - b), squares + (a - b) * (a - b), { means[1] + a / #runs, means[2] + b / #runs }
  end
  local mean = sum / #runs
  local standard_error = math.sqrt((squares / #runs - mean * mean) / (#runs - 1))
  print(("%s %.3f, %s %.3f, standard error %.3f"):format(more, means[1], less, means[2], standard_error))
  expect.between(mean, 3.29 * standard_error + 1e-9, math.huge, more .. " less " .. less)
end

local function bout(world, x, robot, player, personality)
  local hero = world:spawn(hero_robot, { x = x, team = "blue" })
  hero.memory.player = player
  return hero, world:spawn(robot, { x = x + 6, team = "red", facing = 180, personality = personality })
end

local function fight_unharmed(world, seconds)
  for _ = 1, seconds * 10 do
    world:step(6)
    for _, agent in ipairs(world:agents()) do
      agent:heal(math.huge)
    end
  end
end

spar.test {
  name = "a calm robot with high lucidity starts more of its attacks while the player is committed",
  seeds = 200,
  script = function(world)
    local poke = spar.action { name = "poke", base = strikes.jab, weight = 0.2, hit = { destabilization = 0 } }
    local calm = spar.robot {
      name = "calm",
      base = require "robots.fighter",
      body = { resilience = 9 },
      personality = { aggressiveness = 0.1 },
      actions = {
        combat = { poke, moves.step_in, spar.action { name = "watch", climax = 0.15, interruptible = true } },
      },
    }
    local tallies = {}
    for name, lucidity in pairs { lucid = 1, muddled = 0 } do
      local hero, robot = bout(world, lucidity * 1000, calm, "heavy_only", { lucidity = lucidity })
      hero.memory.pause = 1.5
      tallies[robot] = { name = name, all = 0, committed = 0 }
    end
    world:on("action", function(event)
      local tally = event.action == "poke" and tallies[event.agent]
      if tally then
        tally.all, tally.committed = tally.all + 1, tally.committed + (event.target.action and 1 or 0)
      end
    end)
    fight_unharmed(world, 40)
    for _, tally in pairs(tallies) do
      world:metric(tally.name, tally.committed / tally.all)
    end
  end,
  check = function(runs)
    expect_greater(runs, "lucid", "muddled")
  end,
}

spar.test {
  name = "a reactive robot is hit by fewer heavy attacks than a slow one",
  seeds = 200,
  script = function(world)
    local names = {}
    for name, reactivity in pairs { reactive = 1, slow = 0 } do
      local _, dancer =
        bout(world, reactivity * 1000, require "robots.dancer", "heavy_only", { reactivity = reactivity })
      names[dancer] = name
      world:metric(name, 0)
    end
    world:on("hit", function(event)
      if event.action == "heavy" then
        world:count(names[event.target])
      end
    end)
    fight_unharmed(world, 30)
  end,
  check = function(runs)
    expect_greater(runs, "slow", "reactive")
  end,
}

-- The score is the share of its health that the hero keeps, less the share that the enemy does.
local function score(world, player, enemy_name)
  local hero, enemy = bout(world, 4, require("robots." .. enemy_name), player)
  hero:teleport(5.5, 5.5)
  enemy:teleport(14.5, 5.5)
  local full = enemy.health
  world:wait_for_winner(90)
  hero:remove()
  enemy:remove()
  world:wait(2)
  return hero.health / hero_robot.body.health - enemy.health / full
end

for _, case in ipairs {
  { "dancer", "masher", "heavy_only" },
  { "dancer", "dodger", "masher" },
  { "kiter", "dodger", "masher" },
} do
  local enemy, better, worse = table.unpack(case)
  spar.test {
    name = ("against the %s, %s does better than %s"):format(enemy, better, worse),
    map = "pit",
    seeds = 100,
    seconds = 200,
    script = function(world)
      world:metric(better, score(world, better, enemy))
      world:metric(worse, score(world, worse, enemy))
    end,
    check = function(runs)
      expect_greater(runs, better, worse)
    end,
  }
end
