local spar = require "spar"
local choice = require "spar.choice"
local expect = require "spar.expect"
local formula = require "spar.formula"
local kit = require "support.kit"

local personality = { aggressiveness = 0.8, defensiveness = 0.3, cunning = 0.5, lucidity = 0.6, reactivity = 0.4 }
local slam =
  spar.action { name = "slam", aggressiveness = 2, cunning = 0.4, startup = 0.4, resilience = 2, hit = { reach = 1 } }
local dodge = spar.action { name = "dodge", weight = 0.5, defensiveness = 3, cunning = 1 }

local function threat(time_left, destabilization)
  return { time_left = time_left, destabilization = destabilization }
end

-- The worked table of docs/reference/weighted.md: action, Pv, danger, u, AC, weight.
local WORKED = {
  { slam, 0, false, 0, 1, 2.8 },
  { slam, 0.5, false, 0, 1, 3.4 },
  { slam, 0.9, threat(0.6, 5), 0, 2, 7.76 },
  { slam, 0.9, threat(0.6, 5), -0.5, 1.88, 7.2944 },
  { slam, 0.5, threat(0.2, 2), 0, 1.5, 5.1 },
  { slam, 0.5, threat(0.2, 5), 0, 0.7, 2.38 },
  { dodge, 0, false, 0, 1, 1.9 },
  { dodge, 0.5, threat(0.2, 5), 0, 1, 3.7 },
}

for number, row in ipairs(WORKED) do
  kit.test(("row %d of the worked table"):format(number), function()
    local situation = { vulnerability = row[2], danger = row[3] or nil, noise = row[4], resilience = 1 }
    local weight, terms = formula.weight(row[1], personality, situation)
    expect.near(weight, row[6], 1e-9)
    expect.near(terms.attack_cancel, row[5], 1e-9)
    local parts = terms.base + terms.aggressiveness + terms.defensiveness + terms.cunning
    expect.near(parts * terms.attack_cancel, row[6], 1e-9)
    situation.explain = false
    expect.equal({ formula.weight(row[1], personality, situation) }, { weight })
  end)
end

kit.test("no time to spare is not striking first, and equal resilience takes the hit", function()
  local _, terms = formula.weight(slam, personality, { danger = threat(0.4, 3), resilience = 1 })
  expect.near(terms.attack_cancel, 1.5, 1e-9)
end)

kit.test("a negative bracket and a negative AC are each 0, and never multiply into a weight", function()
  local timid = { aggressiveness = 0, defensiveness = 2, cunning = 0, lucidity = 1 }
  local hated = spar.action { name = "hated", base = slam, weight = -5 }
  expect.equal((formula.weight(hated, timid, {})), 0)
  expect.equal((formula.weight(slam, timid, { danger = threat(0.1, 9) })), 0)
  expect.equal((formula.weight(hated, timid, { danger = threat(0.1, 9) })), 0)
end)

kit.test("a zero weight is never drawn, whatever the roll", function()
  expect.equal(choice.pick({ 0, 1, 0 }, 0), 2)
  expect.equal(choice.pick({ 0, 0.1, 0.2, 0 }, 1 - 2 ^ -53), 3)
  expect.equal(choice.pick({ 1, 0, 1 }, 0.5), 3)
  expect.equal(choice.pick({ 0, 0 }, 0), nil)
end)
