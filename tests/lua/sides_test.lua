-- Allies, neutrals, changing sides, friendly fire, and bodies that do not die.
local spar = require "spar"
local circle = require "spar.circle"
local expect = require "spar.expect"
local kit = require "support.kit"
local tree = require "spar.tree"

local dummy = spar.robot { name = "dummy", body = { health = 1000, mass = 1e6 }, personality = { reactivity = 1 } }
local nova = spar.action { name = "nova", startup = 0.3, hit = { damage = 10, reach = 3, arc = 360 } }
local bolt = spar.action { name = "bolt", base = nova, hit = { reach = 14, projectile = { speed = 20 } } }

local function affecting(base, affects, damage)
  local name = ("%s for %s by %s"):format(base.name, affects, damage)
  return spar.action { base = base, name = name, hit = { affects = affects, damage = damage } }
end

local function test(name, script, check)
  spar.test { name = name, script = script, check = check, seconds = 600 }
end

-- The maker of an attack, and round it one of its team, an ally, a neutral, an enemy and one with no team.
local function company(world, y)
  world:set_relation("crew", "rebels", "ally")
  world:set_relation("locals", "crew", "neutral")
  local all = { world:spawn(dummy, { y = y, team = "crew" }) }
  for index, team in ipairs { "crew", "rebels", "locals", "guards", false } do
    all[index + 1] = world:spawn(dummy, { x = 2 * math.cos(index), y = y + 2 * math.sin(index), team = team or nil })
  end
  return all
end

local function marks(agents, has)
  local text = ""
  for _, agent in ipairs(agents) do
    text = text .. (has(agent) and "x" or "-")
  end
  return text
end

local function is_hurt(agent)
  return agent.health < agent.full_health
end

local function is_warned(agent)
  return agent.danger
end

test("an attack warns and hits those that it affects, and its maker only if it lies apart", function(world)
  local lane = 0
  for affects, whom in pairs { others = "---xxx", all = "-xxxxx", allies = "-xx---" } do
    for _, way in ipairs { "in person", "thrown", "hazard" } do
      lane = lane + 100
      local all, action = company(world, lane), affecting(nova, affects, 10)
      local here = { x = 0, y = lane }
      if way == "hazard" then
        world:hazard(action, { x = 0, y = lane, source = all[1] })
      else
        all[1]:act(
          way == "thrown" and spar.action { base = action, name = affects, hit = { at = "target" } } or action,
          here
        )
      end
      local expected = (way ~= "in person" and affects ~= "others" and "x" or "-") .. whom:sub(2)
      world:wait(0.1)
      expect.equal(marks(all, is_warned), expected, affects .. ", " .. way)
      world:wait(0.4)
      expect.equal(marks(all, is_hurt), expected, affects .. ", " .. way)
    end
  end
end)

test("a shot stops at the first that it affects", function(world)
  for index, case in ipairs { { "others", "-x-" }, { "all", "x--" }, { "allies", "--x" } } do
    local row, teams = {}, case[1] == "allies" and { "guards", "guards", "crew" } or { "crew", "guards", "crew" }
    for place, team in ipairs(teams) do
      row[place] = world:spawn(dummy, { x = 3 * place, y = 100 * index, team = team })
    end
    local gun = world:spawn(dummy, { y = 100 * index, team = "crew" })
    gun:act(affecting(bolt, case[1], 10), 0)
    world:wait(0.35)
    expect.equal({ #world:projectiles(gun), #world:projectiles(row[3]) }, { 0, case[1] == "others" and 0 or 1 })
    world:wait(1)
    expect.equal(marks(row, is_hurt), case[2], case[1])
  end
end)

test("damage to allies is reported apart", function(world)
  local all = company(world, 0)
  all[1]:act(affecting(nova, "all", 10))
  all[3]:damage(5, { source = all[1] })
  world:wait(1)
end, function(runs)
  local metrics = runs[1].metrics
  expect.equal({ metrics["crew.damage"], metrics["crew.hits"], metrics["crew.friendly_damage"] }, { 30, 3, 25 })
  expect.equal(metrics["guards.friendly_damage"], 0)
end)

test("what only helps allies is not feared, parried or dodged", function(world)
  local parry = spar.action { name = "parry", climax = 1, guard = { arc = 360, parry = 1 } }
  local roll = spar.action { name = "roll", climax = 1, phases = { climax = { invulnerable = true } } }
  local function outcome(damage, y)
    local all, helped = company(world, y), {}
    local function on_strike(_, friend)
      helped[friend] = true
    end
    all[1]:act(spar.action { base = affecting(nova, "allies", damage), name = "aura " .. y, on_strike = on_strike })
    all[2]:act(parry)
    all[3]:act(roll)
    world:wait(0.1)
    local warned = marks(all, is_warned)
    world:wait(0.3)
    local function is_helped(agent)
      return helped[agent]
    end
    return { warned, marks(all, is_helped), all[1].phase, all[2].attacker }, all[1]
  end
  expect.equal(outcome(0, 0), { "------", "-xx---", "idle" }, "harmless")
  local harmful, maker = outcome(1, 100)
  expect.equal(harmful, { "-xx---", "------", "stunned", maker }, "harmful")
end)

test("queries follow relations, among few and among many", function(world)
  local teams, names, relations = {}, { "enemy", "neutral", "ally" }, {}
  for round = 1, 12 do
    teams[round] = "team " .. round
    for _ = 1, round * 4 do
      world:spawn(dummy, { x = math.random() * 300, y = math.random() * 300, team = teams[math.random(round)] })
    end
    local all = world:agents()
    for _ = 2, round do
      local a, b = teams[math.random(round - 1)], teams[round]
      relations[a .. b] = names[math.random(3)]
      relations[b .. a] = relations[a .. b]
      world:set_relation(a, b, relations[a .. b])
    end
    for _ = 1, 30 do
      all[math.random(#all)]:set_team(teams[math.random(round)])
      local agent = all[math.random(#all)]
      for key, wanted in pairs { enemies_of = "enemy", allies_of = "ally" } do
        local found, nearest = {}, nil
        for _, other in ipairs(all) do
          local relation = other.team == agent.team and "ally" or relations[agent.team .. other.team] or "enemy"
          expect.equal(agent:relation_to(other), relation)
          if relation == wanted and other ~= agent then
            found[#found + 1] = other
            nearest = nearest and agent:distance_to(nearest) < agent:distance_to(other) and nearest or other
          end
        end
        expect.equal(world:agents { [key] = agent }, found)
        expect.equal(world:near(agent.x, agent.y, 500, { [key] = agent }), found)
        expect.equal(world:nearest(agent.x, agent.y, { [key] = agent }), nearest)
      end
    end
    world:step()
  end
end)

test("one who changes team keeps what it is, and only its former enemies drop it", function(world)
  local all = company(world, 0)
  local turncoat, friend, rebel, guard = all[1], all[2], all[3], all[5]
  local beast = world:spawn(dummy, { x = 9, team = "beasts" })
  turncoat.memory.secret, turncoat.target = 7, guard
  friend.target, rebel.target, guard.target, beast.target = turncoat, guard, turncoat, turncoat
  turncoat:damage(100)
  guard:act(nova)
  world:wait(0.1)
  assert(turncoat.danger)
  local id = turncoat.id
  assert(turncoat:set_team "guards")
  expect.equal({ turncoat.id, turncoat.team, turncoat.health, turncoat.memory.secret }, { id, "guards", 900, 7 })
  expect.equal({ turncoat.target, turncoat.danger, guard.target }, {})
  expect.equal({ friend.target, rebel.target, beast.target }, { turncoat, guard, turncoat })
  world:on("dodge", function()
    error "being spared is no dodge"
  end)
  world:wait(0.5)
  expect.equal({ turncoat.health, rebel.health }, { 900, 990 })
end)

test("its shots and hazards change sides with it", function(world)
  local gun, guard = world:spawn(dummy, { team = "crew" }), world:spawn(dummy, { x = 6, team = "guards" })
  local friend = world:spawn(dummy, { x = 8, team = "crew" })
  gun:act(bolt, guard)
  world:wait(0.35)
  world:hazard(nova, { x = 7, y = 0, source = gun })
  gun:set_team "guards"
  world:wait(1)
  expect.equal({ guard.health, friend.health }, { 1000, 980 })
end)

local SHIPPED =
  "archer boss brawler brute dancer fencer grappler kiter knight mortar sentry soldier summoner thug troll veteran"

for name in SHIPPED:gmatch "%a+" do
  test(("the %s leaves a neutral alone, keeps a truce at once, and fights again"):format(name), function(world)
    local robot, attacks = require("robots." .. name), 0
    local victim =
      world:spawn(spar.robot { name = "victim", base = dummy, body = { immortal = true } }, { x = 5, team = "them" })
    local bystander = world:spawn(dummy, { x = 1, y = 9, team = "locals" })
    local pack = { world:spawn(robot, { team = "us" }), world:spawn(robot, { y = 2, team = "us" }) }
    world:set_relation("us", "locals", "neutral")
    world:on("action", function(event)
      assert(event.target ~= bystander, "it aimed at a neutral")
      attacks = attacks + (event.target == victim and 1 or 0)
    end)
    local function fights()
      return attacks > 0
    end
    for round = 1, 4 do
      expect.eventually(world, fights, 30, "fights")
      world:wait(math.random() * 3)
      if round % 2 == 0 then
        victim:set_team "us"
      else
        world:set_relation("us", "them", "neutral")
      end
      assert(pack[1].target ~= victim and pack[2].target ~= victim)
      -- A blow that it is committed to runs its course, and so does the throw after a grab.
      world:wait(math.max(pack[1].time_left, pack[2].time_left, 0.02))
      attacks = 0
      expect.never(world, fights, 3, "breaks the truce")
      assert(pack[1].target ~= victim and pack[2].target ~= victim)
      victim:set_team "them"
      world:set_relation("us", "them", "enemy")
      pack[1]:face(victim)
    end
  end)
end

test("a circle lets go of those who are no longer enemies", function(world)
  local centre = world:spawn(spar.robot { name = "centre", base = dummy, circle = {} }, { team = "heroes" })
  local soldier = require "robots.soldier"
  local stays, leaves = world:spawn(soldier, { x = 3, team = "army" }), world:spawn(soldier, { x = -3, team = "army" })
  world:wait(0.5)
  expect.equal(#circle.report(centre).holders, 2)
  leaves:set_team "deserters"
  world:set_relation("deserters", "army", "neutral")
  world:set_relation("deserters", "heroes", "ally")
  expect.equal(circle.report(centre).holders, { stays })
end)

-- Each shooter has an ally who stands fast between it and its enemy.
for brain, reach in pairs { weighted = 14, brawler = 1.9, circle = 14, tree = 14 } do
  test(("the %s brain holds its fire while an ally is in the way"):format(brain), function(world)
    local thinks = brain == "tree" and tree.brain { name = "tree", root = tree.attack() }
      or require("spar.brains." .. brain)
    local function damage(team, y)
      local attack = affecting(reach > 2 and bolt or nova, "all", 10)
      local robot = spar.robot { name = "gun " .. y, brain = thinks, layers = { 2 }, actions = { combat = { attack } } }
      world:spawn(robot, { y = y, team = "crew " .. y })
      local between = world:spawn(dummy, { x = reach > 2 and 3 or 5, y = y + 0.1, team = team })
      local enemy = world:spawn(dummy, { x = 5.8, y = y, team = "guards" })
      world:wait(10)
      return 1000 - between.health, 1000 - enemy.health
    end
    world:set_relation("crew 0", "crew 100", "neutral")
    local to_ally, to_enemy = damage("crew 0", 0)
    expect.equal(to_ally, 0, "the ally's wounds")
    assert(to_enemy > 100 or brain == "brawler", "it finds a clear shot")
    assert(damage(nil, 100) > 0, "it does not mind one who is no ally")
  end)
end

test("a combo breaks off rather than hurt an ally", function(world)
  local jab =
    spar.action { name = "jab", recovery = 0.2, hit = { reach = 2 }, followed_by = { affecting(nova, "all", 10) } }
  local robot = spar.robot { name = "boxer", brain = require "spar.brains.weighted", actions = { combat = { jab } } }
  world:spawn(robot, { team = "crew" })
  local ally, enemy = world:spawn(dummy, { x = -2, team = "crew" }), world:spawn(dummy, { x = 1.3, team = "guards" })
  world:wait(3)
  expect.equal({ ally.health, enemy.health }, { 1000, 1000 })
  ally:remove()
  world:wait(3)
  assert(enemy.health < 970)
end)

local function spawn_teams(world, names)
  local agents = {}
  for name in names:gmatch "%a+" do
    agents[name] = world:spawn(dummy, { x = 3 * #world:agents(), team = name })
  end
  return agents
end

local function ends_with(world, winner)
  local began = world.time
  expect.equal({ world:wait_for_winner(1), world.time - began }, { winner, 0 })
end

local function goes_on(world)
  local began = world.tick
  expect.equal({ world:wait_for_winner(1), world.tick - began }, { nil, 60 })
end

test("teams that were never enemies decide nothing", function(world)
  local agents = spawn_teams(world, "crew locals")
  world:set_relation("crew", "locals", "neutral")
  goes_on(world)
  agents.locals:kill()
  goes_on(world)
end)

test("the first-spawned survivor that had an enemy wins, with its allies", function(world)
  world:set_relation("rebels", "crew", "ally")
  for _, team in ipairs { "rebels", "crew", "guards" } do
    world:set_relation("locals", team, "neutral")
  end
  local agents = spawn_teams(world, "locals crew guards rebels")
  goes_on(world)
  agents.guards:kill()
  ends_with(world, "crew")
end, function(runs)
  local metrics = runs[1].metrics
  expect.equal({ metrics["rebels.allied_win"], metrics["crew.allied_win"], metrics["locals.allied_win"] }, { 1, 0 })
end)

test("if only bystanders are left, it is a draw", function(world)
  local agents = spawn_teams(world, "locals crew guards")
  world:set_relation("locals", "crew", "neutral")
  world:set_relation("locals", "guards", "neutral")
  world:step()
  agents.crew:kill()
  agents.guards:kill()
  ends_with(world, nil)
end)

test("a peace decides a fight, and so does the last enemy changing sides", function(world)
  local agents = spawn_teams(world, "crew guards")
  world:step()
  world:set_relation("crew", "guards", "neutral")
  ends_with(world, "crew")
  world:set_relation("crew", "guards", "enemy")
  goes_on(world)
  agents.crew:set_team "guards"
  ends_with(world, "guards")
end)

test("an immortal body lives on with no health, until it is killed", function(world)
  local heavy, downs = spar.action { base = nova, name = "heavy", hit = { damage = 150, destabilization = 3 } }, 0
  local function on_hit(agent)
    downs = downs + (agent.health == 0 and 1 or 0)
  end
  local undying = world:spawn(spar.robot { name = "undying", body = { immortal = true }, on_hit = on_hit }, { x = 1 })
  local mortal = world:spawn(spar.robot { name = "mortal" }, { x = -1 })
  world:spawn(dummy):act(heavy)
  world:wait(0.35)
  expect.equal({ undying.alive, undying.health, undying.phase, downs, mortal.alive }, { true, 0, "stunned", 1, false })
  assert(undying:damage(math.huge) and undying.alive)
  undying:heal(40)
  expect.equal(undying.health, 40)
  undying:kill()
  assert(not undying.alive)
end)

test("bad teams and relations are errors", function(world)
  local agent = world:spawn(dummy)
  for text, call in pairs {
    ["did you mean 'neutral'"] = { world.set_relation, world, "a", "b", "nuetral" },
    ["between two teams"] = { world.set_relation, world, "a", "a", "ally" },
    ["the second team"] = { world.set_relation, world, "a", agent, "ally" },
    ["the team"] = { agent.set_team, agent, 3 },
    ["needs a source"] = { world.hazard, world, affecting(nova, "allies", 1) },
  } do
    expect.error(function()
      call[1](table.unpack(call, 2))
    end, text)
  end
end)

kit.test("on_hit hears of whatever takes the last health of an immortal body", function(world)
  local downed = {}
  local function note(agent, event)
    downed[#downed + 1] = agent.health == 0 and event.kind or nil
  end
  local body = spar.robot { name = "undying", body = { immortal = true, health = 10 }, on_hit = note }
  local attacker, blocker = kit.pair(world, nil, body)
  blocker:act(spar.action { name = "leaky guard", climax = 2, guard = { leak = 0.5 } }, attacker)
  attacker:act(spar.action { name = "chop", startup = 0.1, hit = { damage = 40, reach = 2 } }, blocker)
  world:wait(0.5)
  local other = world:spawn(body, { y = 9 })
  other:damage(4)
  world:step()
  other:damage(6)
  world:step()
  expect.equal(downed, { "block", "damage" })
end)
