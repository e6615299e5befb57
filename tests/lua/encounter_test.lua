-- The example robots each show their idea, and the keep can be played.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local keep = require "scenarios.keep"

local turtle = spar.robot {
  base = kit.post,
  name = "turtle",
  brain = spar.brain {
    name = "turtling",
    think = function(agent)
      agent:act(spar.action { name = "shell", climax = 2, guard = { arc = 360 } })
    end,
  },
}

spar.test {
  name = "a guard stops the knight's sword, but not the grappler's throw",
  seeds = 5,
  script = function(world)
    for index, name in ipairs { "knight", "grappler" } do
      world:spawn(require("robots." .. name), { y = 100 * index, team = name })
      world:spawn(turtle, { x = 2, y = 100 * index, team = "blue" })
    end
    world:wait(30)
  end,
  check = function(runs)
    expect.between(kit.mean(runs, "knight.damage"), 0, 20)
    expect.between(kit.mean(runs, "grappler.damage"), 120, 400)
  end,
}

kit.test("the summoner keeps up to three imps, who die with it", function(world)
  local summoner, most = world:spawn(require "robots.summoner", { team = "red" }), 0
  world:spawn(kit.post, { x = 6, team = "blue" })
  for _ = 1, 40 do
    world:wait(1)
    most = math.max(most, #world:agents { allies_of = summoner })
  end
  summoner:kill()
  world:step()
  expect.equal({ most, #world:agents { team = "red" } }, { 3, 0 })
end)

spar.test {
  name = "a healer keeps its friend alive for longer than a bystander does",
  seeds = 10,
  seconds = 200,
  script = function(world)
    for _, friend in ipairs { kit.dummy, require "robots.healer" } do
      local began, patient = world.time, world:spawn(require "robots.fighter", { team = "red" })
      world:spawn(friend, { x = -4, team = "red" })
      world:spawn(kit.post, { x = 2, team = "blue" })
      while patient.alive do
        patient:damage(4)
        world:wait(0.5)
      end
      world:metric(friend.name, world.time - began)
      for _, agent in ipairs(world:agents()) do
        agent:remove()
      end
    end
  end,
  check = function(runs)
    expect.between(kit.mean(runs, "healer") / kit.mean(runs, "dummy"), 2, 5)
  end,
}

spar.test {
  name = "the explorer finishes the keep on most seeds, in a few minutes, and meets all of it",
  map = keep.map,
  params = { player = "explorer", start = "gate", roll_noise = 5, blow_noise = 8, heal_after_wave = 50 },
  seeds = 30,
  seconds = 400,
  script = function(world)
    world:on("danger", function(event)
      world:metric(event.action, 1)
    end)
    keep.script(world)
  end,
  check = function(runs)
    local wins = 0
    for _, run in ipairs(runs) do
      if run.winner == "blue" then
        wins = wins + 1
        expect.between(run.ticks / 3600, 1.5, 5)
        expect.equal({ run.metrics.waves, run.metrics.meteor, run.metrics.fissure }, { 3, 1, 1 })
      end
    end
    expect.between(wins / #runs, 2 / 3, 1)
  end,
}
