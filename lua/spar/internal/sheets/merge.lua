-- Merges the changed cells with what the files say now: each is an edit, is in the files already, or is a problem.
local cells = require "spar.internal.sheets.cells"
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local layout = require "spar.internal.sheets.layout"
local numerals = require "spar.internal.sheets.numerals"
local rows = require "spar.internal.sheets.rows"
local schemas = require "spar.internal.definitions.schemas"
local values = require "spar.internal.values"

---@class spar.sheets.Edit
---@field cell spar.sheets.Cell
---@field row spar.sheets.Row
---@field path string
---@field value number
---@field old number?

local merge = {}

---@param number number?
---@return string
function merge.spell(number)
  return number and core.digits(number) or "none"
end

---@param record spar.internal.Record
---@param path string
---@return boolean whether a number there would take the place of something else, such as a word or a function
local function is_taken(record, path)
  local node = record.values ---@type any
  for word in path:gmatch "[^.]+" do
    if node ~= nil and not values.is_data(node) then
      return true
    end
    node = node and node[values.key_from(word)]
  end
  return node ~= nil and type(node) ~= "number" and type(node) ~= "boolean"
end

---@param cell spar.sheets.Cell
---@return string? objection
local function object_to(cell)
  local row, path, value = cell.line.row, cell.path, cell.numeral and cell.numeral.value
  if cell.objection then
    return cell.objection
  elseif not row then
    return ("%s no longer defines this %s; undo the edit, or delete the row"):format(
      cell.line.base.home,
      cell.line.base.kind
    )
  elseif not path then
    return "conflict: its list has changed in Lua since the export, and this entry cannot be found in it"
  elseif value and schemas.is_art(path) then
    return "keys, looks and colours are not edited in a sheet; empty the cell, and change it where it is defined"
  end
  local now = row.numbers[path]
  if numerals.same(value, now) then
    return nil
  elseif not value then
    return ("it is empty, and an import removes no number; type one, such as the %s in Lua"):format(merge.spell(now))
  elseif now ~= cell.agreed then
    local message = "conflict: the sheet has changed it from %s to %s, and %s to %s; make the two agree"
    return message:format(merge.spell(cell.held), merge.spell(value), row.record.home, merge.spell(now))
  elseif not now and (is_taken(row.record, path) or not rows.may_hold(row.record.schema, path)) then
    return ("this %s cannot have a number there"):format(row.record.kind)
  end
end

---@param edit spar.sheets.Edit
---@param by_record table<spar.internal.Record, table<string, spar.sheets.Edit>>
---@return boolean whether it changes the number, or must keep it from following an edit to a base
local function is_needed(edit, by_record)
  local giver = edit.row.record
  while numerals.same(edit.value, edit.old) do
    if giver.origins[edit.path] or not giver.base then
      return false
    end
    giver = giver.base --[[@as spar.internal.Record]]
    local above = by_record[giver] and by_record[giver][edit.path]
    if above and not numerals.same(above.value, edit.value) then
      break
    end
  end
  return true
end

---@param record spar.internal.Record
---@param by_record table<spar.internal.Record, table<string, spar.sheets.Edit>>
---@return table<string, spar.sheets.Edit> by path: its own, and those that it inherits
local function edits_reaching(record, by_record)
  local reaching = {}
  for path, edit in pairs(record.base and edits_reaching(record.base, by_record) or {}) do
    local list = (path .. "."):match "^(.-)%.%d+%."
    local is_shadowed = record.origins[list or path] or values.look_up(record.given, list or path) ~= nil
    reaching[path] = not is_shadowed and values.look_up(record.values, path) and edit or nil
  end
  for path, edit in pairs(by_record[record] or {}) do
    reaching[path] = edit
  end
  return reaching
end

---@param edits table<string, spar.sheets.Edit>
---@param path string
---@return spar.sheets.Edit the one whose path starts most like this
local function nearest_to(edits, path)
  local best, most = nil, -1
  for own, edit in pairs(edits) do
    local length = 0
    while length <= #path and own:byte(length + 1) == path:byte(length + 1) do
      length = length + 1
    end
    best, most = length > most and edit or best, math.max(most, length)
  end
  return best --[[@as spar.sheets.Edit]]
end

---A definition's edits are checked together, since one may be valid only with another.
---@param record spar.internal.Record
---@param edits table<string, spar.sheets.Edit>
---@param problems string[]
---@param blamed table<spar.sheets.Edit, spar.internal.Record>
local function check(record, edits, problems, blamed)
  local spec, found = values.copy(record.spec), {}
  for path, edit in pairs(edits) do
    values.assign(spec, record.schema, path, edit.value)
  end
  record.schema.accept(spec, "", found)
  for _, problem in ipairs(found) do
    local edit = nearest_to(edits, values.dotted(problem.path))
    local heir = edit.row.record ~= record and ("for %s, which inherits it, "):format(record.name) or ""
    if (blamed[edit] or record) == record then
      blamed[edit], problems[#problems + 1] = record, ("%s: %s%s"):format(cells.name(edit.cell), heir, problem.message)
    end
  end
end

---@param cell spar.sheets.Cell
---@param by_record table<spar.internal.Record, table<string, spar.sheets.Edit>>
---@param all spar.sheets.Edit[]
---@return string? objection
local function take(cell, by_record, all)
  local row, path, objection = cell.line.row, cell.path, object_to(cell)
  if objection or not (row and path and cell.numeral) then
    return objection
  end
  by_record[row.record] = by_record[row.record] or {}
  local other = by_record[row.record][path]
  if not other then
    all[#all + 1] = { cell = cell, row = row, path = path, value = cell.numeral.value, old = row.numbers[path] }
    by_record[row.record][path] = all[#all]
  elseif not numerals.same(other.value, cell.numeral.value) then
    local place = layout.place(other.cell.sheet, other.cell.line, other.cell.column)
    return ("it is %s here, but %s at %s"):format(merge.spell(cell.numeral.value), merge.spell(other.value), place)
  end
end

---@param changed spar.sheets.Cell[] of numbers
---@param problems string[]
---@return spar.sheets.Edit[]
function merge.edits(changed, problems)
  local by_record, all, needed, blamed = {}, {}, {}, {}
  for _, cell in ipairs(changed) do
    local objection = take(cell, by_record, all)
    problems[#problems + 1] = objection and ("%s: %s"):format(cells.name(cell), objection)
  end
  for _, edit in ipairs(all) do
    needed[#needed + 1] = is_needed(edit, by_record) and edit or nil
  end
  for _, record in ipairs(needed[1] and definitions.all or {}) do
    local edits = edits_reaching(record, by_record)
    if next(edits) then
      check(record, edits, problems, blamed)
    end
  end
  table.sort(needed, function(a, b)
    return a.row.id .. "\0" .. a.path < b.row.id .. "\0" .. b.path
  end)
  return needed
end

return merge
