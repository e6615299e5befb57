-- Announces the end of a fight or a test.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local HEADLINES = { passed = "the test passed", draw = "a draw", finished = "finished" }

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
return function(draw, view)
  if not view.result then
    return
  end
  local headline = HEADLINES[view.result] or view.winner .. " wins"
  local advice = not view.workbench and ""
    or view.workbench.replay and "R shows it again"
    or "R plays it again, N with the next seed"
  local width = math.max(draw.measure(headline, 18, "bold"), (draw.measure(advice, 12))) + 44
  local height = view.interactive and 62 or 44
  local x, y = (view.right - width) / 2, view.bottom - widgets.BOTTOM_BAR - height - 16
  widgets.card(draw, x, y, width, height, accent(view))
  draw.text(headline, x + 22, y + 11, theme.text, 18, "bold")
  draw.text(advice, x + 22, y + 36, theme.faint, 12)
end
