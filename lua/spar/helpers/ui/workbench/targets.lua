-- Rows for a choice of target: the score of each candidate, the highest first.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local targets = {}

local SHOWN = 4 -- candidates, so that a crowd leaves room for the rest of the decision
local NAME = 92 -- points
local BAR = 50 -- points

---A brain of the designer's own may put anything under `targets`.
---@param value any
---@return boolean
function targets.are_scores(value)
  for _, entry in ipairs(type(value) == "table" and value or {}) do
    if type(entry) ~= "table" or type(entry.score) ~= "number" then
      return false
    end
  end
  return type(value) == "table" and value[1] ~= nil
end

---@param entry table
---@return string
local function words_for(entry)
  if entry.veto and entry.score == 0 then
    return tostring(entry.veto)
  end
  local loyalty = type(entry.loyalty) == "number" and (", with × %s for loyalty"):format(toolkit.brief(entry.loyalty))
  return ("scores %s%s"):format(
    toolkit.brief(entry.score),
    entry.veto and ", but " .. tostring(entry.veto) or loyalty or ""
  )
end

---@param draw spar.ui.Draw
---@param entry table
---@param name string
---@param share number of the highest score
---@param is_chosen boolean
---@return spar.ui.Row
local function score_row(draw, entry, name, share, is_chosen)
  local color, style = is_chosen and theme.text or theme.faint, is_chosen and "bold" or "plain"
  return {
    height = 18,
    draw = function(area)
      local x = area.x + NAME + BAR + 6
      draw.text(toolkit.fit(draw, name, NAME - 6, 12, style), area.x, area.y, color, 12, style)
      draw.box(area.x + NAME, area.y + 5, BAR * share, 5, color, 2)
      draw.text(toolkit.fit(draw, words_for(entry), area.x + area.width - x, 11), x, area.y + 1, color, 11)
    end,
  }
end

---@param rows spar.ui.Row[]
---@param draw spar.ui.Draw
---@param decision table
---@param width number
---@param name_of fun(id: any): string
function targets.add_rows(rows, draw, decision, width, name_of)
  local all = { table.unpack(decision.targets) }
  table.sort(all, function(a, b)
    return a.score > b.score
  end)
  local hidden = 0
  for index, entry in ipairs(all) do
    local is_chosen = entry.agent == decision.target
    if index <= SHOWN or is_chosen then
      rows[#rows + 1] =
        score_row(draw, entry, name_of(entry.agent), entry.score / math.max(all[1].score, 1e-9), is_chosen)
    else
      hidden = hidden + 1
    end
  end
  if hidden > 0 then
    toolkit.add_text(rows, draw, ("and %d more with lower scores"):format(hidden), width)
  end
end

return targets
