-- What earlier imports have taken from a sheet, so that it can be edited and imported again without a new export.
-- An entry stands in for the exported value of one cell. Without it, a second edit of that cell would be a conflict.
local core = require "spar.internal.core"

---@class spar.sheets.Entry
---@field cell number? what the cell held at that import
---@field lua number? and what the files gave after it

---@alias spar.sheets.Journal table<string, table<string, spar.sheets.Entry>> by the checksum of a base, and by path

local journal = {}

---Entries of rows that the sheet no longer has are forgotten.
---@param sheet spar.sheets.Sheet
---@return spar.sheets.Journal
function journal.read(sheet)
  local entries = {}
  for _, line in ipairs(sheet.lines) do
    if line.base and line.base.checksum then
      entries[line.base.checksum] = {}
    end
  end
  for _, line in ipairs(sheet.journal) do
    local own = entries[line.cells[1]]
    if own and line.cells[2] then
      own[line.cells[2]] = { cell = line.points[3], lua = line.points[4] }
    end
  end
  return entries
end

---@param entries spar.sheets.Journal
---@return string[][] nothing if there are no entries
function journal.write(entries)
  local lines = { { "checksum", "column", "cell", "lua" } }
  for checksum, own in pairs(entries) do
    for path, entry in pairs(own) do
      local cell, lua = entry.cell and core.digits(entry.cell), entry.lua and core.digits(entry.lua)
      lines[#lines + 1] = { checksum, path, cell or "", lua or "" }
    end
  end
  return lines[2] and lines or {}
end

return journal
