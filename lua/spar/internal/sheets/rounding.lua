-- A spreadsheet saves what it shows, so a cell cannot tell whether 0.25 has been edited to 0.3 or is only shown so.
-- A format leaves traces in the cell's column, row or sheet. Where they tell neither way, the user is asked.
local core = require "spar.internal.core"
local numerals = require "spar.internal.sheets.numerals"

---@class spar.sheets.Group what some cells that may share a format show of it
---@field most number decimals of any cell
---@field fewest number
---@field dressed table<integer, true> the decimals at which a format shows in a cell that has its old number
---@field rounded integer how many different old numbers are rounded to `most` decimals

---@alias spar.sheets.Verdict "shown"|"unclear"

local PRECISE = 6 -- digits; nobody edits a number by less than its sixth
local SEVERAL = 3 -- different numbers; so many are seldom all edited to just their roundings

local rounding = {}

---@param numeral spar.sheets.Numeral
---@return boolean
local function looks_rounded(numeral)
  return not numerals.same(numeral.value, numeral.exported) and numerals.rounds(numeral, numeral.exported)
end

---@param list spar.sheets.Numeral[]
---@return spar.sheets.Group
local function survey(list)
  local group, is_counted = { most = -math.huge, fewest = math.huge, dressed = {}, rounded = 0 }, {}
  for _, numeral in ipairs(list) do
    group.most, group.fewest = math.max(group.most, numeral.decimals), math.min(group.fewest, numeral.decimals)
    if (numeral.is_padded or numeral.is_dressed) and numerals.rounds(numeral, numeral.exported) then
      group.dressed[numeral.decimals] = true
    end
  end
  for _, numeral in ipairs(list) do
    if numeral.decimals == group.most and looks_rounded(numeral) and not is_counted[numeral.exported] then
      group.rounded, is_counted[numeral.exported] = group.rounded + 1, true
    end
  end
  return group
end

---@param cells spar.sheets.Cell[]
---@param part "column"|"line"|"sheet"
---@return table<any, spar.sheets.Group>
local function groups_by(cells, part)
  local lists, groups = {}, {}
  for _, cell in ipairs(cells) do
    if cell.numeral then
      lists[cell[part]] = lists[cell[part]] or {}
      table.insert(lists[cell[part]], cell.numeral)
    end
  end
  for key, list in pairs(lists) do
    groups[key] = survey(list)
  end
  return groups
end

---Designers often edit to one decimal, so there a format must also show in cells that are all alike.
---@param group spar.sheets.Group
---@param decimals integer
---@return boolean
local function is_formatted(group, decimals)
  local are_several = group.rounded >= SEVERAL and (group.fewest == decimals or decimals > 1)
  return group.most == decimals and (group.dressed[decimals] or are_several)
end

---Whoever has given one column a format may well have given it to the next.
---@param column spar.sheets.Group
---@param columns table<any, spar.sheets.Group>
---@return boolean
local function is_like_a_formatted_one(column, columns)
  for _, other in pairs(column.rounded > 1 and column.fewest == column.most and columns or {}) do
    if is_formatted(other, column.most) then
      return true
    end
  end
  return false
end

---For a cell whose column, row and sheet are not evidently formatted.
---@param numeral spar.sheets.Numeral
---@param column spar.sheets.Group
---@param columns table<any, spar.sheets.Group>
---@return spar.sheets.Verdict? nil for an edit
local function judge_by_column(numeral, column, columns)
  if numeral.decimals < column.most then
    return column.dressed[numeral.decimals] and "unclear" or nil
  end
  local was_computed = numerals.digits_in(core.digits(numeral.exported)) > PRECISE and numeral.digits > 1
  if was_computed or is_like_a_formatted_one(column, columns) then
    return "shown"
  end
  return (column.fewest == column.most or numeral.decimals > 1) and "unclear" or nil
end

---@param cells spar.sheets.Cell[] all of a sheet
---@return table<spar.sheets.Cell, spar.sheets.Verdict> those that are their old numbers rounded, and no evident edits
function rounding.judge(cells)
  local columns, lines, sheets = groups_by(cells, "column"), groups_by(cells, "line"), groups_by(cells, "sheet")
  local verdicts = {}
  for _, cell in ipairs(cells) do
    local numeral = cell.numeral
    if numeral and looks_rounded(numeral) then
      local is_shown = numeral.is_padded or numeral.digits >= PRECISE
      for _, group in ipairs { columns[cell.column], lines[cell.line], sheets[cell.sheet] } do
        is_shown = is_shown or is_formatted(group, numeral.decimals)
      end
      verdicts[cell] = is_shown and "shown" or judge_by_column(numeral, columns[cell.column], columns)
    end
  end
  return verdicts
end

return rounding
