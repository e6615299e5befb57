local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local blast = spar.action { name = "blast", startup = 1, climax = 0.1, hit = { damage = 10, reach = 1, arc = 360 } }
local fire = spar.action { name = "fire", climax = 60, hit = { damage = 1, every = 0.25, reach = 1.5, arc = 360 } }
local lob = spar.action { base = blast, name = "lob", hit = { at = "target" } }

kit.test("a hazard without a source is noticed, hits everyone, and names nobody", function(world)
  local red, blue = kit.pair(world)
  local hits, dangers = world:collect { kind = "hit" }, world:collect { kind = "danger" }
  world:hazard(blast, { x = 0.5, y = 0.25 })
  world:wait(0.5)
  expect.equal(red.danger, { action = blast, time_left = 0.5, destabilization = 0, x = 0.5, y = 0.25 })
  expect.equal(
    world:hazards(),
    { { id = 1, action = blast, x = 0.5, y = 0.25, facing = 0, age = 0.5, phase = "startup" } }
  )
  world:wait(1)
  expect.equal({ red.health, blue.health, #dangers, world:hazards() }, { 90, 90, 2, {} })
  expect.equal(hits[1], { kind = "hit", tick = 60, target = hits[1].target, action = "blast", damage = 10 })
end)

spar.test {
  name = "a hazard with a source spares its team and counts for it, even after the source has died",
  script = function(world)
    local red, blue = kit.pair(world)
    local friend, runner =
      world:spawn(kit.dummy, { y = 1, team = "red" }), world:spawn(kit.dummy, { y = -1, team = "blue" })
    local deaths, dodges = world:collect { kind = "death" }, world:collect { kind = "dodge" }
    blue:damage(95)
    world:hazard(blast, { source = red })
    red:kill()
    world:wait(0.3)
    runner:move_to(0, -5)
    world:wait(1)
    expect.equal({ friend.health, deaths[2].source, deaths[2].action, dodges[1].agent }, { 100, red, "blast", runner })
  end,
  check = function(runs)
    local metrics = runs[1].metrics
    expect.equal({ metrics["red.hits"], metrics["red.damage"], metrics["blue.dodges"] }, { 1, 10, 1 })
  end,
}

kit.test("hit.every strikes again after just that long, until the hazard is removed", function(world)
  local agent, hits = world:spawn(kit.dummy), world:collect { kind = "hit" }
  local pool = world:hazard(fire, {})
  world:wait(1)
  expect.equal({ pool:remove(), pool:remove() }, { true, false })
  world:wait(1)
  expect.equal({ agent.health, hits[2].tick, hits[4].tick }, { 96, 15, 45 })
end)

kit.test(
  "a hazard may shoot, is faced as it is told, and does not stagger a source whom nobody parried",
  function(world)
    local dart = spar.action { name = "dart", hit = { damage = 5, reach = 9, projectile = { speed = 20 } } }
    local parry = spar.action { name = "parry", climax = 5, guard = { arc = 360, parry = 5 } }
    local red, blue = kit.pair(world)
    world:hazard(dart, { x = 1, y = -5, facing = 90 })
    world:wait(1)
    expect.equal({ red.health, blue.health }, { 100, 95 })
    local parries = world:collect { kind = "parry" }
    blue:act(parry)
    world:hazard(blast, { x = 1, source = red })
    world:wait(1.1)
    expect.equal({ #parries, red.phase }, { 1, "idle" })
  end
)

spar.test {
  name = "hit.at lies where the target stood, beyond any wall, and goes with its action",
  map = "../maps/barred.txt",
  script = function(world)
    local red = world:spawn(kit.dummy, { x = 4, y = 5, team = "red" })
    local blue, other =
      world:spawn(kit.dummy, { x = 13, y = 5, team = "blue" }), world:spawn(kit.dummy, { x = 13, y = 7 })
    red:act(lob, blue)
    world:wait(0.5)
    expect.equal({ blue.danger.source, blue.danger.x, blue.danger.y }, { red, 13, 5 })
    blue:teleport(13, 2)
    other:teleport(13, 5)
    world:wait(1)
    expect.equal({ blue.health, other.health }, { 100, 90 })
    red:act(lob, blue)
    world:wait(0.5)
    red:stagger(0.1)
    expect.equal({ world:hazards(), blue.danger }, { {} })
    world:wait(1)
    expect.equal(blue.health, 100)
  end,
}

-- It has to pass two fires to get at its enemy, and a third is lit under it.
local function burns(world, robot, player, y)
  local agent = world:spawn(robot, { x = 0, y = y + math.random() - 0.5, team = "red" })
  -- An archer would shoot at a nearer one from this side of the fire.
  local post = world:spawn(kit.post, { x = player == "archer" and 25 or 20, y = y, team = "blue" })
  local count = 0
  agent.memory.player = player
  world:on("hit", function(event)
    count = count + (event.target == agent and 1 or 0)
  end)
  world:hazard(fire, { x = 4.5, y = y, source = post })
  world:hazard(fire, { x = 8.5, y = y + 1, source = post })
  world:wait(14)
  assert(agent.x > 10, ("%s did not get past"):format(robot))
  local passing = count
  local pool = world:hazard(fire, { x = agent.x - 0.8, y = agent.y, source = post })
  world:wait(8)
  pool:remove()
  agent:remove()
  post:remove()
  return passing, count - passing
end

for name in ("brute trickster tank brawler thug soldier archer kiter boss masher heavy_only dodger"):gmatch "%S+" do
  local is_player = name:find "masher" or name:find "heavy" or name:find "dodger"
  spar.test {
    name = ("the %s goes round a fire, and gets out of one"):format(name),
    seeds = 6,
    script = function(world)
      local passing, staying = burns(world, kit.tough(require("robots." .. (is_player and "hero" or name))), name, 0)
      expect.equal(passing, 0)
      world:metric("staying", staying)
    end,
    check = function(runs)
      -- One that stayed would be burnt 32 times. It may have to finish an attack first.
      expect.between(kit.mean(runs, "staying"), 1, 9)
    end,
  }
end

spar.test {
  name = "a brain that does not avoid hazards walks through them and stays in them",
  seeds = 6,
  script = function(world)
    local heedless = spar.brain { base = require "spar.brains.weighted", name = "heedless", avoids_hazards = false }
    local passing, staying = burns(world, kit.tough(require "robots.tank", { brain = heedless }), nil, 0)
    expect.between(passing, 6, 30)
    expect.between(staying, 20, 32)
  end,
}

kit.test("one whose goal is in a fire waits at its edge, and goes on when it is out", function(world)
  local idle = spar.brain { name = "idle", think = function() end, avoids_hazards = true }
  local agent = world:spawn(spar.robot { name = "careful", brain = idle })
  local pool = world:hazard(fire, { x = 6 })
  agent:move_to(6, 0)
  world:wait(3)
  expect.between(agent.x, 3.5, 6 - 1.5 - 0.4)
  expect.equal({ agent.vx, agent.vy, agent:is_safe_at(6, 0), agent:is_safe_at(9, 0) }, { 0, 0, false, true })
  pool:remove()
  world:wait(2)
  expect.equal({ agent.x, agent.health }, { 6, 100 })
end)

-- Each gives the map, the two fighters' places and the fires'.
local DEAD_ENDS = {
  ["a cup of fires"] = { nil, { 0, 0 }, { 14, 0 }, { { 6, -2.5 }, { 8, 0 }, { 6, 2.5 } } },
  ["a fire in the nearer door"] = { "../maps/barred.txt", { 3, 3 }, { 13, 3 }, { { 7.5, 3 } } },
  ["a fire where it would stand"] = { nil, { 0, 0 }, { 14, 0 }, { { 7, 0 } } },
}

for layout, places in pairs(DEAD_ENDS) do
  for _, name in ipairs { "brute", "fencer", "archer", "knight", "brawler" } do
    spar.test {
      name = ("the %s gets to fight past %s"):format(name, layout),
      map = places[1],
      seeds = 3,
      script = function(world)
        local agent = world:spawn(require("robots." .. name), { x = places[2][1], y = places[2][2], team = "red" })
        local victim = world:spawn(kit.dummy, { x = places[3][1], y = places[3][2], team = "blue" })
        for _, at in ipairs(places[4]) do
          world:hazard(fire, { x = at[1], y = at[2], age = 1 })
        end
        local health = agent.health
        assert(world:wait_until(function()
          return victim.health < 100
        end, 25))
        expect.equal(agent.health, health)
      end,
    }
  end
end

spar.test {
  name = "a marker serves as a hazard's place",
  map = "../maps/barred.txt",
  script = function(world)
    world:hazard(fire, world:markers("B")[1])
    expect.equal({ world:hazards()[1].x, world:hazards()[1].y }, { 13.5, 2.5 })
  end,
}

kit.test("a robot with senses does not know of a fire behind it", function(world)
  local agent = world:spawn(spar.robot { name = "blinkered", senses = { field_of_view = 90 } }, { facing = 180 })
  world:hazard(fire, { x = 3.3 })
  world:wait(1)
  assert(agent:is_safe_at(3.3, 0))
  agent:face(0)
  world:step(2)
  assert(not agent:is_safe_at(3.3, 0))
end)

spar.test {
  name = "a mortar hits one who stands, and seldom one who steps out",
  seeds = 8,
  script = function(world)
    for index, enemy in ipairs { kit.post, kit.tough(require "robots.archer") } do
      local team, y = "team " .. index, 100 * index
      world:spawn(
        kit.tough(require "robots.mortar", { overlays = { spar.overlay { name = "firm", add = { resilience = 9 } } } }),
        { y = y, team = team }
      )
      world:spawn(enemy, { x = 6, y = y, team = "blue" })
    end
    world:wait(30)
  end,
  check = function(runs)
    expect.between(kit.mean(runs, "team 1.damage"), 300, 600)
    expect.between(kit.mean(runs, "team 2.damage") / kit.mean(runs, "team 1.damage"), 0, 0.5)
  end,
}

kit.test("mistakes with hazards are named", function(world)
  expect.error(function()
    world:hazard(spar.action { name = "wave" }, {})
  end, 'needs an action with a hit, and "wave" has none')
  expect.error(function()
    world:hazard(blast, { sorce = 1 })
  end, "did you mean 'source'?")
  for text, hit in pairs {
    ["did you mean 'target'?"] = { at = "targt" },
    ["hit.every must be a number from 0.001"] = { every = 0 },
    ["hit.unblockable must be true or false"] = { unblockable = 1 },
    ["hit.at has no meaning for a projectile"] = { at = "target", projectile = { speed = 1 } },
  } do
    expect.error(function()
      spar.action { base = blast, name = "odd", hit = hit }
    end, text)
  end
  expect.equal({ blast.hit.at, blast.hit.every, blast.hit.unblockable, blast.hit.drain }, {})
  expect.equal(spar.action { base = lob, name = "plain", hit = { at = false } }.hit.at, nil)
end)
