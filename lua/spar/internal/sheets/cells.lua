-- The cells of a sheet that somebody has changed, as against those that a spreadsheet has only respelt or rounded.
local base = require "spar.internal.sheets.base"
local core = require "spar.internal.core"
local layout = require "spar.internal.sheets.layout"
local marks = require "spar.internal.definitions.marks"
local numerals = require "spar.internal.sheets.numerals"
local rounding = require "spar.internal.sheets.rounding"

---@class spar.sheets.Cell
---@field sheet spar.sheets.Sheet
---@field line spar.sheets.Line
---@field column integer
---@field path string? of its number now, or nil if its entry of a list is lost
---@field held number? what it held at the export or the last import
---@field agreed number? what the files gave then
---@field numeral spar.sheets.Numeral? nil if it is empty or no number
---@field objection string? why its number cannot be told

local NAMED_MOST = 12 -- cells in a note

local cells = {}

---@param cell spar.sheets.Cell
---@return string
function cells.name(cell)
  local title = cell.sheet.columns[cell.column].title
  return ("%s: %s: %s"):format(layout.place(cell.sheet, cell.line, cell.column), cell.line.base.id, title)
end

---An entry of a list may have moved since the export.
---@param line spar.sheets.Line
---@param path string
---@return string?
function cells.follow(line, path)
  local entry, rest = base.entry_of(path)
  local own = entry and line.base.marks[entry]
  if not (own and line.row) then
    return path
  end
  local now = marks.follow(line.row.record, entry --[[@as string]], own)
  return now and now .. rest
end

---Files that are back at the exported number have not had the earlier import, as after a revert.
---@param cell spar.sheets.Cell
---@param path string as it was exported
---@param entry spar.sheets.Entry?
local function recall(cell, path, entry)
  local line = cell.line
  local exported, numbers = line.base.numbers[path], line.row and line.row.numbers or {}
  cell.path, cell.held, cell.agreed = cells.follow(line, path), exported, exported
  if entry and numbers[cell.path or path] ~= exported then
    cell.held, cell.agreed = entry.cell, entry.lua
    cell.path = cell.path or numbers[path] == entry.lua and path or nil
  end
end

---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
---@param place integer
---@param entries table<string, spar.sheets.Entry>
---@return spar.sheets.Cell? nil if it is empty, as it was
local function read_cell(sheet, line, place, entries)
  local column, text = sheet.columns[place], layout.cell(line, place)
  local exported = line.base.numbers[column.path] or line.base.figures[column.figure]
  if text == "" and not (sheet.base and column.path and (exported or entries[column.path])) then
    return nil
  end
  local cell = { sheet = sheet, line = line, column = place, held = exported }
  if column.path then
    recall(cell, column.path, entries[column.path])
  end
  if text ~= "" then
    cell.numeral, cell.objection = numerals.read(sheet, line, place, cell.held)
  end
  if cell.numeral then
    cell.numeral.exported = cell.held
  end
  return cell
end

---@param cell spar.sheets.Cell
---@return string
local function ask_about_rounding(cell)
  local question = "%s may be an edit, or %s shown rounded; show the cell with more decimals, and save again"
  return question:format(layout.cell(cell.line, cell.column), core.digits(cell.held))
end

---@param kept spar.sheets.Cell[]
---@return string
local function note_on_rounding(kept)
  local first, others = kept[1], {}
  for place = 2, math.min(#kept, NAMED_MOST) do
    others[#others + 1] = layout.address(kept[place].line, kept[place].column)
  end
  local more = #kept > NAMED_MOST and (" and %d more"):format(#kept - NAMED_MOST) or ""
  local likewise = others[1] and (", and likewise in %s%s"):format(table.concat(others, ", "), more) or ""
  local note = "%s: note: %s is taken for %s shown rounded, which stays%s. If you meant it, show more decimals"
  return note:format(cells.name(first), layout.cell(first.line, first.column), core.digits(first.held), likewise)
end

---@param sheet spar.sheets.Sheet
---@param entries spar.sheets.Journal
---@return spar.sheets.Cell[]
local function read_all(sheet, entries)
  local all = {}
  for _, line in ipairs(sheet.lines) do
    for place, column in ipairs(line.base and sheet.columns or {}) do
      if column.path or column.figure and column.figure ~= "file" then
        all[#all + 1] = read_cell(sheet, line, place, entries[line.base.checksum] or {})
      end
    end
  end
  return all
end

---@param sheet spar.sheets.Sheet
---@param entries spar.sheets.Journal
---@param notes string[]
---@return spar.sheets.Cell[]
function cells.changed(sheet, entries, notes)
  local all, changed, kept = read_all(sheet, entries), {}, {}
  local verdicts = sheet.base and rounding.judge(all) or {}
  for _, cell in ipairs(all) do
    local numeral, is_figure = cell.numeral, sheet.columns[cell.column].figure
    if verdicts[cell] == "shown" or numeral and is_figure and numerals.rounds(numeral, cell.held) then
      kept[#kept + 1] = not is_figure and cell or nil
    elseif verdicts[cell] == "unclear" then
      changed[#changed + 1], cell.objection = cell, ask_about_rounding(cell)
    elseif cell.objection or not numerals.same(numeral and numeral.value, cell.held) then
      changed[#changed + 1] = cell
    end
  end
  notes[#notes + 1] = kept[1] and note_on_rounding(kept)
  return changed
end

return cells
