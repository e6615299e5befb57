-- A robot's profile, as a web page.
local cards = require "spar.internal.reports.page.cards"
local personality = require "spar.internal.reports.personality"

---@param result spar.report.Personality
---@param shipped string
---@return string
return function(result, shipped)
  local findings, shifts, swings = personality.findings(result), {}, {}
  for name, trait in pairs(result.traits) do
    shifts[#shifts + 1] = cards.bar(name, trait.shift)
  end
  for _, lever in ipairs(result.numbers) do
    local swing = math.abs(lever.swing.value or 0)
    swings[#swings + 1] = lever.matters and cards.bar(personality.lever(lever.name), swing) or nil
  end
  return cards.page(shipped, "A profile of " .. result.brief.subject, personality.verdict(result), {
    #findings > 0 and cards.card("What is dead", cards.list(findings), "alert"),
    cards.side_by_side {
      cards.card("The share of its actions that each trait changes", shifts),
      #swings > 0 and cards.card("How far each number moves its wins, where that is more than noise", swings),
    },
    cards.card("Its traits", cards.table(personality.traits(result))),
    cards.card("Its numbers", cards.table(personality.numbers(result))),
    cards.basis(personality.basis(result)),
  })
end
