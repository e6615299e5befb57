-- Unblockable hits, held start-ups, feints, and damage that has a source.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local weighted = require "spar.brains.weighted"

local cut = spar.action { name = "cut", startup = 0.5, recovery = 0.2, hit = { damage = 10, reach = 2 } }
local grab = spar.action { base = cut, name = "grab", hit = { unblockable = true } }

kit.test("an unblockable hit passes a guard and a parry, but not invulnerability", function(world)
  local lost = {}
  for index, defence in ipairs {
    { guard = {} },
    { guard = { parry = 1 } },
    { phases = { climax = { invulnerable = true } } },
  } do
    defence.name, defence.climax = "defence " .. index, 1
    for _, attack in ipairs { cut, grab } do
      local red, blue = kit.pair(world)
      blue:act(spar.action(defence), red)
      red:act(attack, blue)
      world:wait(1)
      lost[#lost + 1] = 100 - blue.health
      red:remove()
      blue:remove()
    end
  end
  expect.equal(lost, { 0, 10, 0, 10, 0, 0 })
end)

kit.test("the weighted brain does not raise a guard against a blow that it sees is unblockable", function(world)
  local guard =
    spar.action { name = "guard", climax = 0.6, guard = {}, available = require("actions.conditions").in_danger }
  local red, blue =
    kit.pair(world, kit.dummy, spar.robot { name = "wary", brain = weighted, actions = { combat = { guard } } })
  local started = world:collect { kind = "action" }
  for _, attack in ipairs { grab, cut } do
    red:act(attack, blue)
    world:wait(2)
  end
  expect.equal({ started[1].action, started[2].action, started[3].action }, { "grab", "cut", "guard" })
end)

spar.test {
  name = "a held start-up is spread evenly, and its victim cannot tell how long it will be",
  seconds = 400,
  script = function(world)
    local held = spar.action { base = cut, name = "held", hold = 0.5 }
    local red, blue =
      kit.pair(world, kit.dummy, spar.robot { base = kit.post, name = "seer", personality = { reactivity = 1 } })
    local hits, sum, least, most = world:collect { kind = "hit" }, 0, math.huge, 0
    for round = 1, 300 do
      local began = world.tick
      red:act(held, blue)
      world:wait(0.25)
      expect.near(blue.danger.time_left, 0.25)
      world:wait_until(function()
        return red.phase == "idle"
      end)
      local ticks = hits[round].tick - began
      sum, least, most = sum + ticks, math.min(least, ticks), math.max(most, ticks)
    end
    expect.equal({ least, most }, { 30, 60 })
    -- The standard deviation of 31 equally likely values is 8.9.
    expect.near(sum / 300, 45, 3.29 * 8.9 / math.sqrt(300))
  end,
}

for name, case in pairs {
  ["with feint = 0.3 in three of ten"] = { { feint = 0.3 }, 0.3 },
  ["with feint = true as often as it is cunning"] = { { feint = true }, 0.8 },
  ["with only a cancel window never"] = { { cancel_window = { from = 0.1 } }, 0 },
} do
  spar.test {
    name = "the weighted brain feints " .. name,
    seconds = 400,
    script = function(world)
      case[1].base, case[1].name = cut, "tricky cut"
      local fields = { name = "fencer", brain = weighted, personality = { cunning = 0.8 } }
      fields.actions = { combat = { spar.action(case[1]) } }
      kit.pair(world, spar.robot(fields), kit.post)
      local started, cancelled = world:collect { kind = "action" }, world:collect { kind = "cancel" }
      world:wait(300)
      expect.near(#cancelled / #started, case[2], kit.margin(case[2], #started))
      world:metric("cancelled", #cancelled)
    end,
    check = function(runs)
      expect.equal(runs[1].metrics["red.feints"] or 0, runs[1].metrics.cancelled)
    end,
  }
end

kit.test("a feint never lands, however late it is ordered", function(world)
  local red, blue = kit.pair(world)
  expect.equal({ red:feint(0.1) }, { false, "unavailable" })
  red:act(cut, blue)
  red:feint(9)
  world:wait(0.5)
  expect.equal(red.phase, "idle")
  red:act(cut, blue)
  world:wait(1)
  expect.equal(blue.health, 90)
end)

spar.test {
  name = "the fencer's tricks land more blows on the dodger than the same attacks played straight",
  seeds = 10,
  script = function(world)
    local fencer, plain = require "robots.fencer", {}
    for index, action in ipairs(fencer.actions.combat) do
      plain[index] = spar.action { base = action, name = "plain " .. action.name, feint = false, hold = false }
    end
    for team, robot in pairs {
      tricky = kit.tough(fencer),
      plain = kit.tough(fencer, { name = "plain", actions = { combat = plain } }),
    } do
      local y = team == "plain" and 500 or 0
      world:spawn(robot, { y = y, team = team })
      world:spawn(kit.tough(require "robots.hero"), { x = 3, y = y, team = "blue" }).memory.player = "dodger"
    end
    world:wait(50)
  end,
  check = function(runs)
    expect.between(kit.mean(runs, "tricky.hits"), 2 * kit.mean(runs, "plain.hits") + 1, math.huge)
  end,
}

spar.test {
  name = "damage with a source counts for its team, wakes the victim, and is named in a death",
  script = function(world)
    local reasons = {}
    local brain = spar.brain {
      name = "noting",
      interval = 99,
      think = function(_, _, reason)
        reasons[#reasons + 1] = reason
      end,
    }
    local red, blue = kit.pair(world, kit.dummy, spar.robot { name = "victim", brain = brain })
    local deaths, damages = world:collect { kind = "death" }, world:collect { kind = "damage" }
    world:step()
    blue:damage(5)
    world:step()
    blue:damage(25, { source = red })
    world:step()
    expect.equal({ reasons, blue.attacker, damages[2].source }, { { "spawn", "hit" }, red, red })
    red:remove()
    world:step(2)
    blue:damage(70, { source = red })
    world:step()
    expect.equal(deaths[1].source, red)
  end,
  check = function(runs)
    expect.equal({ runs[1].metrics["red.damage"], runs[1].metrics["red.hits"] }, { 95, 0 })
  end,
}

kit.test("only dodgeable damage respects invulnerability", function(world)
  local agent = world:spawn(kit.dummy)
  agent:act(require("actions.hero").roll)
  expect.equal({ agent:damage(10, { dodgeable = true }) }, { false, "invulnerable" })
  agent:damage(1)
  world:wait(1)
  agent:damage(10, { dodgeable = true })
  expect.equal(agent.health, 89)
end)

kit.test("the order stagger does what a blow's stagger does", function(world)
  local red, blue = kit.pair(world)
  local staggers, cancels = world:collect { kind = "stagger" }, world:collect { kind = "cancel" }
  red:act(cut, blue)
  red:stagger(0.5)
  expect.equal({ red.phase, red.time_left, red:act(cut) }, { "stunned", 0.5, false, "stunned" })
  world:wait(0.5)
  expect.equal({ red.phase, staggers[1].stun, cancels[1].reason, blue.health }, { "idle", 0.5, "staggered", 100 })
end)
