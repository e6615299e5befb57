-- Finds its way round a sheet as a spreadsheet has saved it: the header, what each column is, and whose each line is.
local base = require "spar.internal.sheets.base"
local core = require "spar.internal.core"
local numerals = require "spar.internal.sheets.numerals"
local rows = require "spar.internal.sheets.rows"
local schemas = require "spar.internal.definitions.schemas"
local views = require "spar.internal.views"

---@class spar.sheets.Line
---@field line integer of the file
---@field number integer as the spreadsheet counts its rows
---@field cells string[]
---@field points table<integer, number> what each cell is worth with a decimal point
---@field commas table<integer, number> and with a decimal comma
---@field base spar.sheets.Base?
---@field row spar.sheets.Row? nil for a line of the user's own, and if its definition is gone

---@class spar.sheets.Column
---@field title string
---@field path string? of a number
---@field figure string? the name of a worked-out one

---@class spar.sheets.Sheet
---@field path string
---@field delimiter string
---@field lines spar.sheets.Line[]
---@field journal spar.sheets.Line[] what earlier imports have noted
---@field header integer its place among the lines
---@field id integer? a column
---@field base integer? likewise
---@field columns spar.sheets.Column[]
---@field mark string? the decimal mark of whoever saved it, if that shows

---@class spar.sheets.Remarks
---@field problems string[] which stop the import
---@field notes string[]

local layout = { WORKED_OUT = " (worked out)" }

---@param column integer
---@return string
local function letters_of(column)
  local before = math.floor((column - 1) / 26)
  return (before > 0 and letters_of(before) or "") .. string.char(65 + (column - 1) % 26)
end

---@param line spar.sheets.Line
---@param column integer
---@return string such as C2
function layout.address(line, column)
  return ("%s%d"):format(letters_of(column), line.number)
end

---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
---@param column integer
---@return string
function layout.place(sheet, line, column)
  return ("%s:%d: cell %s"):format(sheet.path, line.line, layout.address(line, column))
end

---@param line spar.sheets.Line
---@param column integer?
---@return string
function layout.cell(line, column)
  return line.cells[column] or ""
end

---@param line spar.sheets.Line
---@param title string
---@return integer?
local function find_title(line, title)
  for column, cell in ipairs(line.cells) do
    if cell:lower() == title then
      return column
    end
  end
end

---@param sheet spar.sheets.Sheet
---@return boolean
function layout.find_header(sheet)
  for _, title in ipairs { base.TITLE, "id" } do
    for place, line in ipairs(sheet.lines) do
      if find_title(line, title) then
        sheet.header, sheet.id, sheet.base = place, find_title(line, "id"), find_title(line, base.TITLE)
        return true
      end
    end
  end
  return false
end

---A spreadsheet makes 7 of 007, a date of MAR1, and its own word of true.
---@param cell string
---@param id string
---@param now spar.sheets.Rows
---@return boolean
local function shows_id(cell, id, now)
  if cell == "" or cell == id or cell == "'" .. id then
    return true
  end
  local may_be_retyped = id:find "%d" and cell:find "%d" and not cell:find "%a%a%a%a%a" and not id:find "%a%a%a%a%a"
    or id:lower() == "true"
    or id:lower() == "false"
  local is_alike = cell:lower():gsub("[\128-\255?]", "") == id:lower():gsub("[\128-\255?]", "")
  return not now.by_name[rows.name_in(cell)] and (is_alike or may_be_retyped and not cell:find "^%a+%d+$")
end

---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
---@param now spar.sheets.Rows
---@return string? problem
local function identify_by_base(sheet, line, now)
  local id = layout.cell(line, sheet.id)
  if not line.base then
    local objection = select(2, base.read(layout.cell(line, sheet.base)))
    return ("%s: %s"):format(layout.place(sheet, line, sheet.base), objection)
  elseif not shows_id(id, line.base.id, now) then
    local objection = "%s: this row is named '%s', but its %s is that of '%s'. An import neither adds nor renames a "
      .. "definition, and rows must be sorted with all their columns"
    return objection:format(layout.place(sheet, line, sheet.id), id, base.TITLE, line.base.id)
  end
  line.row = rows.find(now, line.base)
end

---@param sheet spar.sheets.Sheet
---@param id string
---@param now spar.sheets.Rows
---@return spar.sheets.Row[] those of that id that can have one of the sheet's numbers
local function candidates_for(sheet, id, now)
  local found = {}
  for _, row in ipairs(now.by_name[rows.name_in(id)] or {}) do
    local fits = false
    for _, title in ipairs(sheet.lines[sheet.header].cells) do
      fits = fits or rows.may_hold(row.record.schema, title)
    end
    local is_named = id == row.record.name or id == row.record.module .. ":" .. row.record.name
    found[#found + 1] = fits and is_named and row or nil
  end
  return found
end

---A sheet that spar did not write has no past to merge with, so its base is what the files say now.
---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
---@param now spar.sheets.Rows
---@return string? problem
local function identify_by_id(sheet, line, now)
  local id, place = layout.cell(line, sheet.id):gsub("^'", ""), layout.place(sheet, line, sheet.id)
  local found = candidates_for(sheet, id, now)
  if not found[1] then
    local message = "%s: the project has no definition '%s' with these numbers; %s. Start the id of a row of your own, "
      .. "such as a total, with #"
    return message:format(place, id, views.suggest(id, now.by_name))
  elseif sheet.base then
    return ("%s: the row of '%s' has lost its %s; copy that from a new export"):format(place, id, base.TITLE)
  elseif found[2] then
    local record = found[1].record
    return ("%s: '%s' fits several definitions; write it as in %s:%s"):format(place, id, record.module, record.name)
  end
  line.row, line.base = found[1], base.of_now(found[1])
end

---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
---@return boolean
local function has_numbers(sheet, line)
  for column in ipairs(line.cells) do
    if column ~= sheet.id and (line.points[column] or line.commas[column]) then
      return true
    end
  end
  return false
end

---@param sheet spar.sheets.Sheet
function layout.read_bases(sheet)
  for place = sheet.header + 1, sheet.base and #sheet.lines or 0 do
    sheet.lines[place].base = base.read(layout.cell(sheet.lines[place], sheet.base))
  end
end

---@param sheet spar.sheets.Sheet
---@param now spar.sheets.Rows
---@param problems string[]
local function identify_lines(sheet, now, problems)
  for place = sheet.header + 1, #sheet.lines do
    local line = sheet.lines[place]
    local id, stamp = layout.cell(line, sheet.id), layout.cell(line, sheet.base)
    local is_own = id:find "^#" and not (line.base and line.base.id == id)
    if stamp ~= "" and stamp:lower() ~= base.TITLE and not is_own then
      local problem = identify_by_base(sheet, line, now)
      problems[#problems + 1], line.base = problem, not problem and line.base or nil
    elseif id ~= "" and not is_own and has_numbers(sheet, line) then
      problems[#problems + 1] = identify_by_id(sheet, line, now)
    else
      line.base = nil
    end
  end
end

---@param sheet spar.sheets.Sheet
---@return table<string, string> paths those that its rows were exported with, by themselves and in lower case
---@return table<string, spar.internal.Type> schemas of its rows
local function known_to(sheet)
  local paths, kinds = {}, {}
  for _, line in ipairs(sheet.lines) do
    for path in pairs(line.base and line.base.numbers or {}) do
      if paths[path] ~= path then
        paths[path], paths[path:lower()] = path, paths[path:lower()] or path
      end
    end
    if line.base then
      kinds[line.base.kind] = schemas[line.base.kind]
    end
  end
  return paths, kinds
end

---@param title string
---@param paths table<string, string>
---@param kinds table<string, spar.internal.Type>
---@return spar.sheets.Column
local function column_of(title, paths, kinds)
  local column = { title = title, path = paths[title] or paths[title:lower()] or paths[title:lower():gsub(" ", "_")] }
  if title:sub(-#layout.WORKED_OUT):lower() == layout.WORKED_OUT then
    column.figure = title:sub(1, -#layout.WORKED_OUT - 1):lower():gsub(" ", "_")
  end
  for _, schema in pairs(kinds) do
    column.path = column.path or rows.may_hold(schema, title) and title or nil
  end
  return column
end

---@param title string of a column that is none of spar's
---@param missing table<string, true> the paths that have no column
---@param kinds table<string, spar.internal.Type>
---@return string? objection if it seems meant for a number
local function doubt_title(title, missing, kinds)
  local nearest, is_close = core.nearest(title, missing)
  if is_close then
    return ("no number is named '%s'; did you mean '%s'?"):format(title, nearest)
  end
  for kind, schema in pairs(kinds) do
    if schema.fields[title:match "^([%a_]+)%.%w" or ""] then
      return ("no %s can have a number named '%s'"):format(kind, title)
    end
  end
end

---@param sheet spar.sheets.Sheet
---@param remarks spar.sheets.Remarks
local function identify_columns(sheet, remarks)
  local header, paths, kinds = sheet.lines[sheet.header], known_to(sheet)
  local taken, missing, own = {}, {}, {}
  sheet.columns = {}
  for place, title in ipairs(header.cells) do
    local column = column_of(title, paths, kinds)
    local name = column.path or title:lower() == base.TITLE and base.TITLE
    if taken[name] then
      table.insert(
        remarks.problems,
        ("%s: two columns are named '%s'"):format(layout.place(sheet, header, place), name)
      )
    end
    sheet.columns[place], taken[name or ""] = column, true
  end
  for _, path in pairs(paths) do
    missing[path] = not taken[path] or nil
  end
  for place, column in ipairs(sheet.columns) do
    if not (column.path or column.figure or column.title == "" or place == sheet.id or place == sheet.base) then
      local objection = doubt_title(column.title, missing, kinds)
      remarks.problems[#remarks.problems + 1] = objection
        and ("%s: %s"):format(layout.place(sheet, header, place), objection)
      own[#own + 1] = not objection and column.title or nil
    end
  end
  if own[1] then
    local note = "%s:%d: note: passed over the columns that name no number: %s"
    table.insert(remarks.notes, note:format(sheet.path, header.line, table.concat(own, ", ")))
  end
end

---@param sheet spar.sheets.Sheet
---@return string?
local function find_mark(sheet)
  local marks = {}
  for _, line in ipairs(sheet.lines) do
    for place, column in ipairs(line.base and sheet.columns or {}) do
      local exported = line.base.numbers[column.path] or line.base.figures[column.figure]
      marks[(column.path or column.figure) and numerals.mark_of(line, place, exported) or ""] = true
    end
  end
  return marks["."] ~= marks[","] and (marks["."] and "." or ",") or nil
end

---@param sheet spar.sheets.Sheet whose header has been found, and whose bases have been read
---@param now spar.sheets.Rows
---@param remarks spar.sheets.Remarks
function layout.identify(sheet, now, remarks)
  identify_lines(sheet, now, remarks.problems)
  identify_columns(sheet, remarks)
  sheet.mark = find_mark(sheet)
end

return layout
