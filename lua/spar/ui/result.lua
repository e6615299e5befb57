-- Announces the end of a fight or a test.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"

local HEADLINES = { passed = "the test passed", draw = "a draw", finished = "finished" }
local KEEP = { label = "Keep as a test", command = "keep_fight" }
local AGAIN = { label = "Again (R)", command = "restart" }
local NEXT_SEED = { label = "Next seed (N)", command = "next_seed" }
local IN_A_FIGHT = { AGAIN, NEXT_SEED, KEEP }
local IN_A_TEST = { AGAIN, NEXT_SEED }
local IN_A_REPLAY = { { label = "Watch it again", command = "restart" }, KEEP }

---@param view spar.ui.View
---@return string
local function accent(view)
  for _, team in ipairs(view.teams) do
    if team.name == view.winner then
      return team.color
    end
  end
  return view.result == "passed" and theme.good or theme.faint
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if not view.result then
    return
  end
  local headline = HEADLINES[view.result] or view.winner .. " wins"
  local live = view.result == "passed" and IN_A_TEST or IN_A_FIGHT
  local offers, row = view.workbench and (view.workbench.replay and IN_A_REPLAY or live) or {}, 0
  for _, offer in ipairs(offers) do
    row = row + draw.measure(offer.label, 12) + 24
  end
  local width, height = math.max(draw.measure(headline, 18, "bold"), row - 6) + 44, offers[1] and 74 or 44
  local x, y = (view.right - width) / 2, view.bottom - widgets.BOTTOM_BAR - height - 16
  widgets.card(draw, x, y, width, height, accent(view))
  draw.text(headline, x + 22, y + 11, theme.text, 18, "bold")
  for _, offer in ipairs(offers) do
    local _, its_width = toolkit.button(draw, view, offer.label, x + 22, y + 40)
    toolkit.offer(draw, view, ui, toolkit.area(x + 22, y + 40, its_width - 6, 22), offer.command)
    x = x + its_width
  end
end
