-- A robot's profile, as a web page.
local cards = require "spar.internal.reports.cards"
local personality = require "spar.internal.reports.personality"

---@param result spar.report.Personality
---@param shipped string
---@return string
return function(result, shipped)
  local findings, shifts, swings = personality.findings(result), {}, {}
  for name, trait in pairs(result.traits) do
    shifts[#shifts + 1] = cards.bar(name, trait.shift)
  end
  for index, lever in ipairs(result.numbers) do
    swings[index] = cards.bar(lever.name, math.abs(lever.high.value - lever.low.value))
  end
  return cards.page(shipped, "A profile of " .. result.brief.subject, personality.verdict(result), {
    #findings > 0 and cards.card("What is dead", cards.list(findings), "alert"),
    cards.side_by_side {
      cards.card("The share of its actions that each trait changes", shifts),
      cards.card("How far each number moves its wins", swings),
    },
    cards.card("Its traits", cards.table(personality.traits(result))),
    cards.card("Its numbers", cards.table(personality.numbers(result))),
  })
end
