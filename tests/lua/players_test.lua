-- The players that are like people.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local hero = require "robots.hero"

local PLAYERS = { "novice", "average", "expert" }
local ARCHETYPES = { "dancer", "tank", "archer", "sweeper", "guardian", "kiter", "boss" }

spar.test {
  name = "wins rise from novice to average to expert, who does not always win",
  map = "pit",
  seconds = 200,
  seeds = 10 * #ARCHETYPES,
  script = function(world)
    local robot = require("robots." .. ARCHETYPES[world.seed % #ARCHETYPES + 1])
    for _, player in ipairs(PLAYERS) do
      local agent = world:spawn(hero, { x = 5.5, y = 5.5, team = "blue" })
      agent.memory.player = player
      world:wait(2)
      local enemy = world:spawn(robot, { x = 17.5, y = 5.5, facing = 180, team = "red" })
      world:metric(player, world:wait_for_winner(60) == "blue" and 1 or 0)
      agent:remove()
      enemy:remove()
    end
  end,
  check = function(runs)
    expect.between(kit.mean(runs, "average") - kit.mean(runs, "novice"), 0.05, 1)
    expect.between(kit.mean(runs, "expert") - kit.mean(runs, "average"), 0.15, 1)
    expect.between(kit.mean(runs, "expert"), 0.5, 0.95)
  end,
}

for startup, bounds in pairs { [0.15] = { 0.9, 1 }, [0.6] = { 0, 0.3 } } do
  spar.test {
    name = ("the average player and a start-up of %g s"):format(startup),
    seeds = 30,
    script = function(world)
      local hit = { damage = 10, reach = 9, arc = 360 }
      local blow = spar.action { name = "blow", startup = startup, climax = 0.05, hit = hit }
      local agent = world:spawn(hero, { team = "blue" })
      agent.memory.player = "average"
      world:wait(3)
      local enemy = world:spawn(kit.post, { x = agent.x + 8, y = agent.y, team = "red" })
      world:wait(0.2)
      enemy:act(blow, agent)
      world:wait(1)
      world:metric("hit", agent.health < 150 and 1 or 0)
    end,
    check = function(runs)
      expect.between(kit.mean(runs, "hit"), bounds[1], bounds[2])
    end,
  }
end

spar.test {
  name = "the expert does not press an enemy whose poise comes from an overlay",
  seeds = 5,
  script = function(world)
    local steady = spar.overlay { name = "steady", add = { resilience = 50 } }
    local post = spar.robot { name = "steady post", body = { health = 1e4 }, overlays = { steady } }
    local agent = world:spawn(hero, { team = "blue" })
    agent.memory.player = "expert"
    world:wait(3)
    local hits = world:collect { kind = "hit" }
    world:spawn(post, { x = agent.x + 1.2, y = agent.y, team = "red" })
    world:wait(20)
    world:metric("hits", #hits)
  end,
  check = function(runs)
    -- Its greed alone is good for a blow every two seconds.
    expect.between(kit.mean(runs, "hits"), 1, 15)
  end,
}
