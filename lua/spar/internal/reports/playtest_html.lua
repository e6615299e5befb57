-- A playtest, as a web page.
local cards = require "spar.internal.reports.page.cards"
local playtest = require "spar.internal.reports.playtest"

---@param title string
---@param column string
---@param names string[]
---@param showings table<string, spar.report.Showing>
---@return spar.report.Markup
local function card_of(title, column, names, showings)
  local wins, losses = {}, {}
  for index, name in ipairs(names) do
    local who = column == "player" and name or "without " .. name
    local share = showings[name].wins.value --[[@as number]]
    wins[index] = cards.bar("wins, " .. who, share)
    losses[index] = cards.bar("health lost, " .. who, showings[name].health_lost, true)
  end
  return cards.card(title, { wins, losses, cards.table(playtest.showings(column, names, showings)) })
end

---@param result spar.report.Playtest
---@param shipped string
---@return string
return function(result, shipped)
  local findings, unjudged = playtest.findings(result), playtest.unjudged(result)
  return cards.page(shipped, "A playtest of " .. result.brief.subject, playtest.verdict(result), {
    #findings > 0 and cards.card("Findings", cards.list(findings), "alert"),
    #unjudged > 0 and cards.card("What could not be judged", cards.list(unjudged), "alert"),
    cards.side_by_side {
      card_of("How hard it is", "player", playtest.PLAYERS, result.players),
      card_of("What each move is worth to the expert", "without", result.buttons, result.without),
    },
    cards.card("Its attacks, against the average player", cards.table(playtest.attacks(result))),
    cards.basis(playtest.basis(result)),
  })
end
