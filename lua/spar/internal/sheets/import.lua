-- What `spar import` asks of a loaded project. C reads the files, and rehearses and saves the edits.
local base = require "spar.internal.sheets.base"
local cells = require "spar.internal.sheets.cells"
local core = require "spar.internal.core"
local journal = require "spar.internal.sheets.journal"
local layout = require "spar.internal.sheets.layout"
local merge = require "spar.internal.sheets.merge"
local numerals = require "spar.internal.sheets.numerals"
local reply = require "spar.internal.reply"
local rows = require "spar.internal.sheets.rows"
local tuning = require "spar.internal.definitions.tuning"
local tweaks = require "spar.internal.definitions.tweaks"

---@alias spar.sheets.Outcome table<string, { numbers: table<string, number>, figures: table<string, number> }>

local import = {
  ---@type spar.sheets.Sheet[]
  sheets = {},
}

---@type spar.sheets.Remarks
local remarks = { problems = {}, notes = {} }
---@type table<spar.sheets.Sheet, spar.sheets.Journal>
local journals = {}
---@type spar.sheets.Cell[], spar.sheets.Cell[]
local changed_numbers, changed_figures = {}, {}
---@type spar.sheets.Edit[]
local edits = {}
---@type spar.sheets.Rows
local now

---@param sheet spar.sheets.Sheet
---@return string? problem
local function open(sheet)
  if not layout.find_header(sheet) then
    return ("%s: this is no sheet of spar's, since it has no column 'id'"):format(sheet.path)
  end
  local header = sheet.lines[sheet.header]
  if not sheet.base and table.concat(header.cells):lower():find(layout.WORKED_OUT, 1, true) then
    local message = "%s:%d: the column %s is gone, so edits cannot be told from changes in Lua; hide it, but keep it"
    return message:format(sheet.path, header.line, base.TITLE)
  end
  layout.read_bases(sheet)
  table.insert(import.sheets, sheet)
end

---@param home string
---@return string? path of the project's file, or else of spar's
local function find_home(home)
  for _, folder in ipairs { core.folders() } do
    if home:find "%.lua$" and not ("/" .. home):find "/%.?%.?/" and not core.is_missing(folder .. home) then
      return folder .. home
    end
  end
end

---Replies with the files that define the sheets' rows, to be loaded before `plan`.
---@param given { sheets: spar.sheets.Sheet[] }
function import.open(given)
  local homes, files = {}, {}
  for _, sheet in ipairs(given.sheets) do
    remarks.problems[#remarks.problems + 1] = open(sheet)
    for _, line in ipairs(sheet.lines) do
      homes[line.base and line.base.home or ""] = true
    end
  end
  for home in pairs(homes) do
    files[#files + 1] = find_home(home)
  end
  reply.add_list("files", files)
end

---A formula may have brought the cell up to date, and that is no edit.
---@param after spar.sheets.Outcome
local function check_figures(after)
  for _, cell in ipairs(changed_figures) do
    local name, row, numeral = cell.sheet.columns[cell.column].figure, cell.line.row, cell.numeral
    local before, later = row and row.figures[name], row and after[row.key] and after[row.key].figures[name]
    if not (numeral and (numerals.rounds(numeral, before) or numerals.rounds(numeral, later))) then
      local message = "%s: this is worked out from other numbers, so edit those, and put back %s or empty the cell"
      table.insert(remarks.problems, message:format(cells.name(cell), merge.spell(cell.held)))
    end
  end
end

---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
local function check_line(sheet, line)
  for place, column in ipairs(sheet.columns) do
    local text = layout.cell(line, place)
    if column.figure == "file" and text ~= "" and text:lower() ~= line.base.home:lower() and text:find "^[ -~]*$" then
      local message = "%s: %s: an import moves no definition, so put back %s"
      table.insert(remarks.problems, message:format(layout.place(sheet, line, place), line.base.id, line.base.home))
    end
  end
  if not line.row then
    local place = layout.place(sheet, line, sheet.id or 1)
    table.insert(remarks.notes, ("%s: note: %s no longer defines %s"):format(place, line.base.home, line.base.id))
  end
end

---@param sheet spar.sheets.Sheet
local function read(sheet)
  layout.identify(sheet, now, remarks)
  journals[sheet] = journal.read(sheet)
  for _, line in ipairs(sheet.lines) do
    if line.base then
      check_line(sheet, line)
    end
  end
  for _, cell in ipairs(cells.changed(sheet, journals[sheet], remarks.notes)) do
    table.insert(sheet.columns[cell.column].figure and changed_figures or changed_numbers, cell)
  end
end

---In the order in which lab/sheets/plan.c reads them.
---@param edit spar.sheets.Edit
local function add_edit(edit)
  local record = edit.row.record
  local written, giver = tuning.written(record, edit.path)
  core.open(nil)
  core.put("cell", ("%s is %s"):format(cells.name(edit.cell), merge.spell(edit.value)))
  core.put("file", record.file)
  core.put("name", record.name)
  core.put("path", edit.path)
  core.put("key", tweaks.firm_key(record, edit.path))
  core.put("value", edit.value)
  core.put("line", record.line)
  core.put("written", giver == record and written or nil)
  core.close()
end

---Replies with the notes, the problems and the edits.
function import.plan()
  now = rows.now()
  for _, sheet in ipairs(import.sheets) do
    read(sheet)
  end
  edits = merge.edits(changed_numbers, remarks.problems)
  if not edits[1] then
    check_figures {}
  end
  reply.add_list("notes", remarks.notes)
  reply.add_list("problems", remarks.problems)
  core.open("edits", true)
  for _, edit in ipairs(edits) do
    add_edit(edit)
  end
  core.close()
end

---In a load with the edits, replies with its numbers.
function import.survey()
  core.open "after"
  for _, row in ipairs(rows.now().all) do
    core.open(row.key)
    for _, part in ipairs { "numbers", "figures" } do
      core.open(part)
      for key, value in pairs(row[part]) do
        core.put(key, value)
      end
      core.close()
    end
    core.close()
  end
  core.close()
end

---@param after spar.sheets.Outcome
---@param files string[] that each edit goes into
---@return string[]
local function list_changes(after, files)
  local lines, is_edited = {}, {}
  for place, edit in ipairs(edits) do
    local change = ("%s -> %s"):format(merge.spell(edit.old), merge.spell(edit.value))
    lines[place] = ("%s: %s %s, in %s"):format(edit.row.id, edit.path, change, files[place])
    is_edited[edit.row.key .. "\t" .. edit.path] = true
  end
  for _, row in ipairs(edits[1] and now.all or {}) do
    for _, path in ipairs(after[row.key] and row.paths or {}) do
      local old, new = row.numbers[path], after[row.key].numbers[path]
      if old ~= new and not is_edited[row.key .. "\t" .. path] then
        lines[#lines + 1] = ("%s: %s %s -> %s follows"):format(row.id, path, merge.spell(old), merge.spell(new))
      end
    end
  end
  return lines
end

---A number that only follows an edit has not been changed in Lua by anybody.
---@param line spar.sheets.Line
---@param numbers table<string, number> after the import
---@param entries table<string, spar.sheets.Entry>
local function note_followers(line, numbers, entries)
  for path, exported in pairs(line.base.numbers) do
    local entry, old = entries[path] or { cell = exported, lua = exported }, line.row.numbers[path]
    if numbers[path] ~= old and (old == entry.lua or old == exported) then
      entries[path] = { cell = old == exported and exported or entry.cell, lua = numbers[path] }
    end
  end
end

---@param after spar.sheets.Outcome
local function update_journals(after)
  for _, sheet in ipairs(import.sheets) do
    for _, line in ipairs(sheet.base and sheet.lines or {}) do
      if line.row and after[line.row.key] then
        note_followers(line, after[line.row.key].numbers, journals[sheet][line.base.checksum])
      end
    end
  end
  for _, cell in ipairs(changed_numbers) do
    local value, entries = cell.numeral and cell.numeral.value, journals[cell.sheet][cell.line.base.checksum] or {}
    local numbers = (after[cell.line.row.key] or cell.line.row).numbers
    entries[cell.sheet.columns[cell.column].path] = { cell = value, lua = numbers[cell.path] }
  end
end

---After a plan without problems, replies with those that only now show, the list of changes, and each sheet's journal.
---@param given { after: spar.sheets.Outcome?, files: string[] }
function import.conclude(given)
  local after = given.after or {}
  check_figures(after)
  update_journals(after)
  reply.add_list("problems", remarks.problems)
  reply.add_list("changes", list_changes(after, given.files))
  for _, sheet in ipairs(import.sheets) do
    core.put("path", sheet.path)
    core.put("delimiter", ",")
    reply.add_list("lines", journal.write(journals[sheet]))
  end
end

return import
