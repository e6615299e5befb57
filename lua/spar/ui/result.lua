-- Announces the end of a fight, a test or a recording.
local page = require "spar.helpers.ui.page"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"

local WIDEST = 640 -- points across the card
local LINE = 19 -- points from one line of the details to the next
local LINES_MOST = 5
local UNTOLD = "A script stopped it here, with an error or an expectation that was not met."
local CUT_OFF = "The rest is missing from the file."
local HEADLINES = { passed = "the test passed", draw = "a draw", finished = "finished" }
local KEEP = { label = "Keep as a test", command = "keep_fight" }
local AGAIN = { label = "Again (R)", command = "restart" }
local NEXT_SEED = { label = "Next seed (N)", command = "next_seed" }
local IN_A_FIGHT = { AGAIN, NEXT_SEED, KEEP }
local IN_A_TEST = { AGAIN, NEXT_SEED }
local IN_A_REPLAY = { { label = "Watch it again", command = "restart" }, KEEP }

---@alias spar.ui.Ending { headline: string, color: string, details: string? }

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

---@param view spar.ui.View
---@return spar.ui.Ending?
local function ending_of(view)
  local bench = view.workbench or {}
  if bench.is_at_end and bench.failure then
    return {
      headline = "the fight failed",
      color = theme.bad,
      details = bench.failure ~= "" and bench.failure or UNTOLD,
    }
  elseif bench.is_at_end and bench.is_cut_off and bench.page then
    return { headline = "the recording is cut off", color = theme.startup, details = CUT_OFF }
  elseif view.result then
    return { headline = HEADLINES[view.result] or view.winner .. " wins", color = accent(view) }
  end
  return bench.is_at_end and not bench.is_cut_off and { headline = "the recording ends here", color = theme.faint }
    or nil
end

---@param view spar.ui.View
---@return { label: string, command: string }[]
local function offers_for(view)
  local live, offers = view.result == "passed" and IN_A_TEST or IN_A_FIGHT, {}
  for _, offer in ipairs(view.workbench and (view.workbench.replay and IN_A_REPLAY or live) or {}) do
    offers[#offers + 1] = page.offers(view, offer.command) and offer or nil
  end
  return offers
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local ending = ending_of(view)
  if not ending then
    return
  end
  local offers, room, row = offers_for(view), math.min(WIDEST, view.right - 16) - 44, -6
  local headline = toolkit.fit(draw, ending.headline, room, 18, "bold")
  local lines = widgets.wrap(draw, (ending.details or ""):sub(1, 600), room)
  lines = table.move(lines, 1, math.min(#lines, LINES_MOST), 1, {})
  for _, offer in ipairs(offers) do
    row = row + draw.measure(offer.label, 12) + 24
  end
  for _, line in ipairs(lines) do
    row = math.max(row, (draw.measure(line, 13)))
  end
  local width, height = math.max(draw.measure(headline, 18, "bold"), row) + 44, (offers[1] and 74 or 44) + #lines * LINE
  local x, y = (view.right - width) / 2, view.bottom - widgets.BOTTOM_BAR - height - 16
  widgets.card(draw, x, y, width, height, ending.color)
  draw.text(headline, x + 22, y + 11, theme.text, 18, "bold")
  for _, line in ipairs(lines) do
    draw.text(line, x + 22, y + 37, theme.text, 13)
    y = y + LINE
  end
  for _, offer in ipairs(offers) do
    local _, its_width = toolkit.button(draw, view, offer.label, x + 22, y + 40)
    toolkit.offer(draw, view, ui, toolkit.area(x + 22, y + 37, its_width - 6, 28), offer.command)
    x = x + its_width
  end
end
