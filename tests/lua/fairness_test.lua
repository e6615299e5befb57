-- The shipped enemies are fair, by the measures of spar playtest. Nobody falls here, so that every attack is seen.
local spar = require "spar"
local expect = require "spar.expect"
local hero_robot = require "robots.hero"

local REACTION = 0.28 -- seconds of warning that an attack must give
local STUN_LOCK = 3 -- seconds for which the hero may be kept stunned
local ENEMIES =
  [[archer boss brawler brute coward dancer fencer fighter grappler guardian healer kiter knight mortar partner
  sentry soldier summoner sweeper tank thug trickster troll warden]]
local IS_ALONE = { boss = true, warden = true }

-- The playtester takes the notes, and plays as `params.playtest` says.
local function fight(world, robot, count, seconds, x, y, own_hero)
  local hero = world:spawn(own_hero or hero_robot, { x = x, y = y, team = "blue" })
  hero.memory.player = "playtester"
  world:on("hit", function()
    hero:heal(math.huge)
  end)
  world:on("stagger", function(event)
    if event.agent == hero and hero.phase == "stunned" then
      world:count "stuns"
    end
  end)
  world:wait(2)
  for _ = 1, seconds do
    for _ = #world:agents { robot = robot } + 1, count do
      world:spawn(robot, { x = 6 + 8 * math.random(), y = 4 + 3 * math.random(), facing = 180, team = "red" })
    end
    world:wait(1)
  end
  local notes = world.memory["spar.playtest"]
  world:metric("held", notes.held)
  for _, attack in ipairs(notes.attacks) do
    world:count("attacks", attack.thrown)
    if attack.unmeant then
      world:metric(attack.action .. "'s warning", attack.unmeant)
    end
  end
end

local function expect_no_stun_lock(runs)
  local longest = 0
  for _, run in ipairs(runs) do
    if run.metrics.stuns then
      assert(run.metrics.held > 0, "the playtester timed no stun")
      longest = math.max(longest, run.metrics.held)
    end
  end
  print(("the longest is %.2f s"):format(longest))
  expect.between(longest, 0, STUN_LOCK, "the seconds for which the hero was kept stunned")
end

local function expect_time_to_react(runs)
  local attacks = 0
  for _, run in ipairs(runs) do
    attacks = attacks + (run.metrics.attacks or 0)
    for metric, seconds in pairs(run.metrics) do
      if metric:find "'s warning$" then
        expect.between(seconds, REACTION, math.huge, metric)
      end
    end
  end
  assert(attacks > 0, "it never attacked")
end

local function test(name, count, plan, seeds, x, y)
  spar.test {
    name = ("%d of the %s give time to react, and no stun-lock (%s, from %g, %g)"):format(count, name, plan, x, y),
    map = "pit",
    seeds = seeds,
    seconds = 70,
    params = { playtest = plan },
    script = function(world)
      fight(world, require("robots." .. name), count, 60, x, y)
    end,
    check = function(runs)
      expect_time_to_react(runs)
      expect_no_stun_lock(runs)
    end,
  }
end

for name in ENEMIES:gmatch "%a+" do
  local count = IS_ALONE[name] and 1 or 3
  test(name, count, "novice", 2, 5.5, 5.5)
  test(name, count, "repeat wait", 2, 1.5, 1.5)
end
-- These two have held the hero longest.
test("archer", 3, "repeat wait", 30, 18.5, 1.5)
test("boss", 1, "novice", 30, 10, 5.5)

local flurry = spar.action { name = "flurry", startup = 0.1, hit = { damage = 1, reach = 2, destabilization = 9 } }
local bully = spar.robot { name = "bully", brain = require "spar.brains.weighted", actions = { combat = { flurry } } }

spar.test {
  name = "an enemy who strikes at once, again and again, fails both measures if the hero has no stun limit",
  map = "pit",
  params = { playtest = "repeat wait" },
  script = function(world)
    fight(
      world,
      bully,
      3,
      20,
      1.5,
      1.5,
      spar.robot { base = hero_robot, name = "frail", body = { stun_limit = false } }
    )
  end,
  check = function(runs)
    expect.error(function()
      expect_time_to_react(runs)
    end, "flurry's warning")
    expect.error(function()
      expect_no_stun_lock(runs)
    end, "kept stunned")
  end,
}
