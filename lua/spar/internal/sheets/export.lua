-- The cells of `spar export --sheets`. A sheet that is there already keeps its order, and what its user has added.
local base = require "spar.internal.sheets.base"
local core = require "spar.internal.core"
local figures = require "spar.internal.sheets.figures"
local layout = require "spar.internal.sheets.layout"
local numerals = require "spar.internal.sheets.numerals"
local reply = require "spar.internal.reply"
local rows = require "spar.internal.sheets.rows"

local COLUMNS_MOST = 4096 -- that lab/results/csv.c reads
-- A sheet starts with the numbers that a designer balances first.
local LEADING = { "body.health", "body.speed", "hit.damage", "startup", "climax", "recovery", "cooldown", "hit.reach" }

local export = {}

---@param row spar.sheets.Row
---@return string cell
local function write_base(row)
  local cell, count = base.write(row)
  if count < #row.paths then
    local note = "%s:%d: note: %s has more numbers than a row can hold, so its last %d are left out"
    core.note(note:format(row.record.file, row.record.line, row.id, #row.paths - count))
  end
  for place = #row.paths, count + 1, -1 do
    row.numbers[row.paths[place]], row.paths[place] = nil, nil
  end
  return cell
end

---Those that share a first word stay together.
---@param list spar.sheets.Row[]
---@return string[]
local function paths_of(list)
  local groups, by_word, is_used, paths = {}, {}, {}, {}
  for _, row in ipairs(list) do
    for _, path in ipairs(row.paths) do
      local word = path:match "[^.]*"
      groups[#groups + 1], by_word[word] = not by_word[word] and word or nil, by_word[word] or {}
      by_word[word][#by_word[word] + 1], is_used[path] = not is_used[path] and path or nil, true
    end
  end
  for _, path in ipairs(LEADING) do
    paths[#paths + 1], is_used[path] = is_used[path] and path, nil
  end
  for _, word in ipairs(groups) do
    for _, path in ipairs(by_word[word]) do
      paths[#paths + 1] = is_used[path] and path
    end
  end
  return paths
end

---@param list spar.sheets.Row[]
---@return spar.sheets.Column[]
local function columns_for(list)
  local columns, has_figure = { { title = "id" } }, {}
  for _, row in ipairs(list) do
    for name in pairs(row.figures) do
      has_figure[name] = true
    end
  end
  for _, name in ipairs(figures.NAMES) do
    columns[#columns + 1] = has_figure[name] and { title = name .. layout.WORKED_OUT, figure = name }
  end
  for _, path in ipairs(paths_of(list)) do
    columns[#columns + 1] = { title = path, path = path }
  end
  columns[#columns + 1] = { title = "file" .. layout.WORKED_OUT, figure = "file" }
  columns[#columns + 1] = { title = base.TITLE }
  return columns
end

---@param old spar.sheets.Column[]
---@param new spar.sheets.Column[]
---@return spar.sheets.Column[] the old ones in their places, and then the others
local function join_columns(old, new)
  local columns, is_there = table.move(old, 1, #old, 1, {}), {}
  for _, column in ipairs(old) do
    is_there[column.path or column.figure and column.figure .. layout.WORKED_OUT or column.title:lower()] = true
  end
  for _, column in ipairs(new) do
    columns[#columns + 1] = not is_there[column.title] and column or nil
  end
  return columns
end

---What a spreadsheet would make a number, a date or a truth value of gets an apostrophe. C gives a formula one.
---@param id string
---@return string
local function as_text(id)
  local is_retyped = id:find "%d" and not id:find "[^%d%p eE]" or id:lower() == "true" or id:lower() == "false"
  local is_formula = id:find "^ *[+@-]" and not tonumber(id)
  return is_retyped and not is_formula and "'" .. id or id
end

---@param row spar.sheets.Row
---@param columns spar.sheets.Column[]
---@param stamp string
---@param mark string
---@param old string[]
---@return string[]
local function cells_of(row, columns, stamp, mark, old)
  local cells, fixed = {}, { id = as_text(row.id), [base.TITLE] = stamp }
  for place, column in ipairs(columns) do
    local number = row.numbers[column.path] or row.figures[column.figure]
    cells[place] = number and numerals.write(number, mark)
      or column.figure == "file" and row.record.home
      or (column.path or column.figure) and ""
      or fixed[column.title:lower()]
      or old[place]
      or ""
  end
  return cells
end

---@param line spar.sheets.Line
---@param sheet spar.sheets.Sheet
---@return boolean
local function has_own_cells(line, sheet)
  for place, text in ipairs(line.cells) do
    local column = sheet.columns[place] or {}
    if text ~= "" and not (column.path or column.figure or place == sheet.id or place == sheet.base) then
      return true
    end
  end
  return false
end

---Cells beyond the header's last title must not come to lie under a new one.
---@param sheet spar.sheets.Sheet
local function widen(sheet)
  for _, line in ipairs(sheet.lines) do
    for place = #sheet.columns + 1, #line.cells do
      sheet.columns[place] = { title = "" }
    end
  end
end

---@param list spar.sheets.Row[]
---@param sheet spar.sheets.Sheet as it is, which for a new one is only an empty header
---@param now spar.sheets.Rows
---@return string[][]
local function lines_of(list, sheet, now)
  local stamps, lines, titles, mark = {}, {}, {}, sheet.delimiter ~= "," and sheet.mark or "."
  for _, row in ipairs(list) do
    stamps[row] = write_base(row)
  end
  widen(sheet)
  local columns, is_written = join_columns(sheet.columns, columns_for(list)), {}
  for place, column in ipairs(columns) do
    titles[place] = column.path or column.title
  end
  if #columns > COLUMNS_MOST then
    core.fail(("%s would have %d columns; the limit is %d"):format(sheet.path, #columns, COLUMNS_MOST))
  end
  for place, line in ipairs(sheet.lines) do
    local row = line.base and rows.find(now, line.base)
    if row and stamps[row] then
      lines[#lines + 1], is_written[row] = cells_of(row, columns, stamps[row], mark, line.cells), true
    elseif not line.base or has_own_cells(line, sheet) then
      lines[#lines + 1] = place == sheet.header and titles or line.cells
    end
  end
  for _, row in ipairs(list) do
    lines[#lines + 1] = not is_written[row] and cells_of(row, columns, stamps[row], mark, {}) or nil
  end
  return lines
end

---@param path string
---@param old spar.sheets.Sheet[]
---@param now spar.sheets.Rows
---@return spar.sheets.Sheet? if it is there already
local function find_sheet(path, old, now)
  for _, sheet in ipairs(old) do
    if sheet.path == path and layout.find_header(sheet) then
      layout.read_bases(sheet)
      layout.identify(sheet, now, { problems = {}, notes = {} })
      return sheet
    end
  end
end

---Replies with the path, the delimiter and the lines of each sheet.
---@param given { paths: string[], sheets: spar.sheets.Sheet[] } a path for each kind, and the sheets that are there
function export.sheets(given)
  local now = rows.now()
  for place, kind in ipairs(rows.KINDS) do
    local list, path = {}, given.paths[place]
    for _, row in ipairs(now.all) do
      list[#list + 1] = row.record.kind == kind and row or nil
    end
    local old = find_sheet(path, given.sheets, now)
    if now.all[1] and (list[1] or old or kind ~= "overlay") then
      local sheet = old or { path = path, delimiter = ",", header = 1, lines = { { cells = {} } }, columns = {} }
      sheet.delimiter = sheet.delimiter == "|" and "," or sheet.delimiter
      core.put("path", path)
      core.put("delimiter", sheet.delimiter)
      reply.add_list("lines", lines_of(list, sheet, now))
    end
  end
end

return export
