-- Ranges, considerations, quirks and reasons. Expected weights are worked out by hand from docs/reference/weighted.md.
local spar = require "spar"
local blows = require "spar.blows"
local choice = require "spar.choice"
local expect = require "spar.expect"
local kit = require "support.kit"
local weighted = require "spar.brains.weighted"

-- The candidates of one draw.
local function weigh(agent, target, ...)
  local decisions = agent.world:collect { kind = "decision" }
  choice.draw(agent, target, { ... }, 0)
  agent.world:step()
  return table.unpack(decisions[1].candidates)
end

local stab = spar.action { name = "stab", hit = { reach = 2 }, range = { min = 1, max = 2 } }

kit.test("a range runs from the centre to the target's edge, and both ends count", function(world)
  local red, blue = kit.pair(world, nil, spar.robot { name = "wide", body = { radius = 0.5 } })
  for x, is_within in pairs { [1.49] = false, [1.5] = true, [2.5] = true, [2.51] = false } do
    blue:teleport(x, 0)
    expect.equal((red:can_act(stab, blue)), is_within, x)
    expect.equal(weigh(red, blue, stab).veto, not is_within and "range" or nil, x)
    expect.equal({ red:act(stab, blue) }, is_within and { true } or { false, "unavailable" }, x)
    red:cancel()
  end
  assert(red:can_act(stab) and red:act(stab), "with no target it passes")
end)

kit.test("an overlay's reach scales the far end only", function(world)
  local red, blue = kit.pair(world)
  red:add_overlay(spar.overlay { name = "long", scale = { reach = 2 } })
  for x, is_within in pairs { [1.39] = false, [1.41] = true, [4.39] = true, [4.41] = false } do
    blue:teleport(x, 0)
    expect.equal((red:can_act(stab, blue)), is_within, x)
  end
end)

kit.test("`range` and `available` are each inherited unless replaced, and read back as written", function(world)
  local red, blue = kit.pair(world)
  local function is_hurt(agent)
    return agent.health < 100, "unhurt"
  end
  local anywhere = spar.action { name = "anywhere", base = stab, available = false }
  local desperate = spar.action { name = "desperate", base = stab, available = is_hurt }
  local both = spar.action { name = "both", base = stab, range = { max = 5 }, available = is_hurt }
  expect.equal({ anywhere.range, anywhere.available, stab.available }, { stab.range })
  expect.equal({ desperate.range, desperate.available }, { stab.range, is_hurt })
  local unbound = spar.action { name = "unbound", base = desperate, range = false }
  expect.equal({ unbound.range, unbound.available }, { [2] = is_hurt })
  expect.equal(spar.action { name = "longer", base = stab, range = { max = 3 } }.range, { min = 1, max = 3 })
  expect.equal(both.range, { min = 1, max = 5 })
  blue:teleport(2, 0)
  expect.equal(weigh(red, blue, both).veto, "unhurt")
  red:damage(1)
  expect.equal(weigh(red, blue, both).weight, 1)
  blue:teleport(9, 0)
  expect.equal({ weigh(red, blue, both).veto, weigh(red, blue, desperate).veto }, { "range", "range" })
  expect.equal(weigh(red, blue, unbound).weight, 1)
end)

kit.test("a reason is the veto, whatever it says, and `act` still says unavailable", function(world)
  local red, blue = kit.pair(world)
  for index, case in ipairs { { "too tired", "too tired" }, { "turn", "turn" }, { 7, "unavailable" } } do
    local action = spar.action {
      name = "refusal " .. index,
      available = function()
        return false, case[1]
      end,
    }
    local candidate = weigh(red, blue, action)
    expect.equal({ candidate.veto, candidate.held_by }, { case[2] })
    expect.equal({ red:act(action) }, { false, "unavailable" })
  end
end)

kit.test("a weighted robot comes inside the ring for a range that is shorter than its reach", function(world)
  local hug = spar.action { name = "hug", recovery = 0.5, hit = { damage = 10, reach = 3 }, range = { max = 0.5 } }
  world:spawn(spar.robot { name = "bear", brain = weighted, actions = { combat = { hug } } }, { x = 5, team = "red" })
  world:spawn(kit.dummy, { team = "blue" })
  expect.equal(world:wait_for_winner(10), "red")
end)

local ZIGZAG = { { 0.2, 1 }, { 0.4, 3 }, { 0.4, 0.5 }, { 0.8, 0.1 } }

-- A consideration, and the factor for each input.
for index, case in ipairs {
  { {}, { [-1] = 0, [0.25] = 0.25, [7] = 1, [math.huge] = 1 } },
  { { from = 2, to = 6 }, { [1] = 0, [3] = 0.25, [6] = 1 } },
  { { from = 6, to = 2 }, { [1] = 1, [3] = 0.75, [7] = 0 } },
  { { curve = "square", invert = true }, { [0.25] = 0.5625, [2] = 0 } },
  { { curve = "root" }, { [0.25] = 0.5 } },
  { { curve = "smooth" }, { [0.25] = 0.15625, [0.5] = 0.5, [1] = 1 } },
  { { curve = "step" }, { [0.49] = 0, [0.5] = 1 } },
  { { curve = ZIGZAG }, { [0] = 1, [0.3] = 2, [0.4] = 0.5, [0.6] = 0.3, [1] = 0.1 } },
  { { curve = { { 0, 2 }, { 1, 4 } } }, { [false] = 2, [true] = 4, [0.5] = 3 } },
} do
  kit.test(("curve %d gives its worked factors"):format(index), function(world)
    local red, blue = kit.pair(world)
    case[1].input = function(agent)
      return agent.memory.input
    end
    local action = spar.action { name = "curved", weight = 2, considerations = { case[1] } }
    for input, factor in pairs(case[2]) do
      red.memory.input = input
      expect.near(weigh(red, blue, action).weight, 2 * factor, 1e-12, tostring(input))
    end
  end)
end

kit.test("each named input is read from the fight, and each factor is explained by name", function(world)
  local list = {}
  for index, input in ipairs { "distance", "health", "target_health", "vulnerability", "danger" } do
    list[index] = { input = input, to = 2 }
  end
  list[6] = { input = rawequal, curve = { { 0, 3 }, { 1, 0 } } }
  list[7] = { input = "health", name = "nerve", invert = true }
  local red, blue = kit.pair(world)
  blue:add_overlay(spar.overlay { name = "hardy", scale = { health = 4 } })
  red:damage(20)
  blue:act(spar.action { name = "wind up", startup = 1.5, climax = 0.5, hit = { reach = 2 } }, red)
  world:wait(0.5)
  local candidate = weigh(red, blue, spar.action { name = "all", weight = 1000, considerations = list })
  local names, inputs = {}, { 1, 0.8, 0.25, 1.5, 1, 0, 0.8 }
  for index, factor in ipairs(candidate.factors) do
    names[index] = factor.name
    expect.near(factor.input, inputs[index], 1e-9, factor.name)
  end
  expect.equal(names, { "distance", "health", "target_health", "vulnerability", "danger", "consideration 6", "nerve" })
  expect.near(candidate.weight, 1000 * 0.5 * 0.4 * 0.125 * 0.75 * 0.5 * 3 * 0.2)
end)

local gloat = spar.action {
  name = "gloat",
  cunning = 2,
  quirks = { cruelty = 2, vanity = -1, greed = 5 },
  considerations = { { input = "distance", to = 4 } },
}
local bully = spar.robot { name = "bully", quirks = { cruelty = 0.7, vanity = 0.4, sloth = 1 } }

kit.test("quirks add to the bracket, and one that either lacks is 0", function(world)
  local red, blue = kit.pair(world, bully)
  local candidate, plain = weigh(red, blue, gloat, spar.action { name = "plain" })
  expect.near(candidate.weight, (1 + 2 * 0.5 + 1.4 - 0.4) / 4)
  expect.near(candidate.terms.quirks, 1)
  expect.equal(candidate.quirks, { cruelty = 1.4, vanity = -0.4 })
  expect.equal({ plain.weight, plain.quirks, plain.factors, plain.terms.quirks }, { 1 })
  red:become(spar.robot { name = "reformed", base = bully, quirks = { cruelty = false, vanity = 3 } })
  expect.equal(weigh(red, blue, gloat).weight, 0, "a negative bracket")
end)

kit.test("a robot's own formula is told the quirks, and is multiplied by the factors", function(world)
  local function formula(_, _, situation)
    return 10 + situation.quirks
  end
  local red, blue = kit.pair(world, spar.robot { name = "odd", base = bully, formula = formula })
  expect.near(weigh(red, blue, gloat).weight, 11 / 4)
end)

kit.test("brains that walk up heed considerations, and leave out a blow that is too near", function(world)
  local quarter =
    spar.action { name = "quarter", hit = { reach = 2 }, considerations = { { input = "health", to = 4 } } }
  local whole = spar.action { name = "whole", hit = { reach = 2 } }
  local red, blue = kit.pair(world, spar.robot { name = "thug", actions = { combat = { quarter, whole, stab } } })
  local counts = { [quarter] = 0, [whole] = 0, [stab] = 0 }
  red.target = blue
  for _ = 1, 2000 do
    local drawn = blows.draw(red)
    counts[drawn] = counts[drawn] + 1
  end
  expect.near(counts[quarter] / 2000, 0.2, kit.margin(0.2, 2000))
  expect.equal(counts[stab], 0)
end)

kit.test("actions and brains carry data, which merges as a robot's does", function()
  local thud = spar.action { name = "thud", data = { sound = "thud", volume = 1 } }
  local tuned = spar.brain { name = "tuned", base = weighted, data = { patience = 2 } }
  expect.equal(spar.action { name = "loud", base = thud, data = { volume = 3 } }.data, { sound = "thud", volume = 3 })
  expect.equal({ tuned.data.patience, stab.data, weighted.data }, { 2, {}, {} })
end)
