-- Each trait makes a difference that a designer can see.
-- The figures in docs/guides/personality.md are what these print.
local spar = require "spar"
local bouts = require "support.bouts"
local expect = require "spar.expect"
local formula = require "spar.formula"

for name, rival in pairs { brute = "trickster", coward = "brute", trickster = "brute" } do
  for _, trait in ipairs { "aggressiveness", "defensiveness", "cunning" } do
    for _, opponent in ipairs { "partner", "masher", rival } do
      bouts.test_trait(name, trait, opponent, 0.25)
    end
  end
  bouts.test_trait(name, "reactivity", "flurrier", 0)
  bouts.test_trait(name, "lucidity", "partner", 0)
end

-- The formula with Pv at 0 and AC at 1.
local function unseeing(action, personality, situation)
  local _, terms = formula.weight(action, personality, { danger = situation.danger })
  return terms.base + terms.aggressiveness + terms.defensiveness + terms.cunning
end

for _, name in ipairs { "brute", "coward", "trickster" } do
  spar.test {
    name = ("without Pv and AC the %s deals a fifth less to the masher"):format(name),
    script = function(world)
      local robot = require("robots." .. name)
      local blind = spar.robot { name = "blind", base = robot, formula = unseeing }
      local with, without = table.unpack(bouts.fight(world, { { robot = robot }, { robot = blind } }, "masher", 40))
      print(("%s: %.0f and %.0f a minute"):format(name, with.dealt / with.minutes, without.dealt / without.minutes))
      expect.between(without.dealt / with.dealt, 0, 0.8)
    end,
  }
end
