local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local orbit = require "spar.orbit"
local squad = require "spar.squad"

local member = spar.robot { base = require "robots.fighter", name = "member", brain = require "spar.brains.squad" }

local function muster(world, count)
  local members = {}
  for index = 1, count do
    members[index] = world:spawn(member, { x = 7 + index, y = index - count / 2, team = "red" })
  end
  return members, world:spawn(kit.post, { team = "blue" })
end

local function roles(members)
  local names = {}
  for index, agent in ipairs(members) do
    names[index] = squad.orders(agent).role
  end
  return names
end

kit.test("the nearest presses, the next flank, and the rest hold back, each with shifted weights", function(world)
  local members = muster(world, 5)
  world:step(2)
  expect.equal(roles(members), { "press", "flank", "flank", "flank", "hold back" })
  assert(members[2].personality.aggressiveness > member.personality.aggressiveness)
  assert(members[5].personality.aggressiveness < member.personality.aggressiveness)
end)

spar.test {
  name = "a pincer comes from opposite sides at the same moment",
  seeds = 20,
  script = function(world)
    local members, target = muster(world, 2)
    local first = {}
    world:on("hit", function(event)
      first[event.agent] = first[event.agent] or { time = world.time, bearing = orbit.bearing(target, event.agent) }
    end)
    world:wait(12)
    local a, b = first[members[1]], first[members[2]]
    world:metric("apart", math.abs(orbit.turn(a.bearing, b.bearing)))
    world:metric("lag", math.abs(a.time - b.time))
  end,
  check = function(runs)
    for _, run in ipairs(runs) do
      expect.between(run.metrics.apart, 120, 180, "degrees apart")
      expect.between(run.metrics.lag, 0, 1, "seconds between their first blows")
    end
  end,
}

kit.test("a hurt member falls back, and another covers it", function(world)
  local members, target = muster(world, 3)
  world:wait_until(function()
    return members[1].state == "combat"
  end)
  members[1]:damage(70)
  world:wait(0.3)
  local now = table.concat(roles(members), ", ")
  assert(now:find "^hold back" and now:find "cover", now)
  world:wait(4)
  expect.between(members[1]:distance_to(target), 4, 6)
  members[2]:kill()
  members[3]:kill()
  world:wait(0.3)
  expect.equal(roles { members[1] }, { "press" })
end)

kit.test("memory.squad parts a team into squads", function(world)
  local members = muster(world, 2)
  members[2].memory.squad = "reserve"
  world:step(2)
  expect.equal(roles(members), { "press", "press" })
end)

local function mean_and_variance(values)
  local sum, squares = 0, 0
  for _, value in ipairs(values) do
    sum, squares = sum + value, squares + value * value
  end
  return sum / #values, (squares - sum * sum / #values) / (#values - 1) / #values
end

for _, player in ipairs { "masher", "heavy_only", "dodger" } do
  spar.test {
    name = ("a squad does better than the same robots without it, against the %s"):format(player),
    seeds = player == "dodger" and 800 or 80,
    seconds = 200,
    script = function(world)
      world.params.player, world.params.together = player, world.seed % 2 == 0
      require("scenarios.squad").script(world)
      world:wait_for_winner(180)
    end,
    check = function(runs)
      local margins = { [0] = {}, [1] = {} }
      for _, run in ipairs(runs) do
        table.insert(margins[run.seed % 2], run.metrics["red.damage"] - run.metrics["blue.damage"])
      end
      local together, its_variance = mean_and_variance(margins[0])
      local alone, their_variance = mean_and_variance(margins[1])
      local errors = (together - alone) / math.sqrt(its_variance + their_variance)
      expect.between(errors, 3.29, math.huge, "standard errors by which damage dealt less damage taken is higher")
    end,
  }
end

kit.test("one that holds back defends itself, and one that leaves sheds its role", function(world)
  local members = muster(world, 5)
  world:wait(3)
  local last
  for _, agent in ipairs(members) do
    last = squad.orders(agent).role == "hold back" and agent or last
  end
  local rival = world:spawn(kit.post, { x = last.x + 1, y = last.y, team = "blue" })
  world:wait(3)
  assert(rival.health < 1e9)
  members[2]:become(kit.dummy)
  world:wait(5)
  expect.equal(members[2].personality.aggressiveness, kit.dummy.personality.aggressiveness)
end)

spar.test {
  name = "a large squad spreads over its enemies, and is no worse than as many who fight alone",
  seeds = 60,
  script = function(world)
    for index = 1, 8 do
      world:spawn(member, { x = -6 - math.random(), y = index * 1.5, team = "red" })
      world:spawn(require "robots.fighter", { x = 6 + math.random(), y = index * 1.5, team = "blue" })
    end
    world:wait_for_winner(55)
  end,
  check = function(runs)
    local wins = 0
    for _, run in ipairs(runs) do
      wins = wins + (run.winner == "red" and 1 or 0)
    end
    expect.between(wins / #runs, 0.5, 1)
  end,
}

kit.test("in a large squad all have orders at once, and their roles after the next meeting", function(world)
  local members = muster(world, 40)
  expect.equal(#roles(members), 40)
  world:wait(0.5)
  local count = {}
  for _, role in ipairs(roles(members)) do
    count[role] = (count[role] or 0) + 1
  end
  expect.equal(count, { press = 1, flank = 3, ["hold back"] = 36 })
end)
