-- The cell in the column spar:base: which definition a row is, and what the export gave it.
-- docs/reference/formats/sheets.md describes it, and every later release must read it.
local core = require "spar.internal.core"
local marks = require "spar.internal.definitions.marks"

---@class spar.sheets.Base
---@field kind string
---@field id string
---@field home string
---@field is_shipped boolean
---@field numbers table<string, number> by path
---@field marks table<string, string> by the path of a list's entry
---@field figures table<string, number> by name
---@field checksum string? nil if no export wrote it

local VERSION = 1
local CELL_MOST = 32000 -- characters; Excel keeps 32,767

local base = { TITLE = "spar:base" }

---Leaves only what no spreadsheet, separator or code page changes.
---@param text string
---@return string
local function encode(text)
  return (text:gsub("[^A-Za-z0-9_./:-]", function(byte)
    return ("%%%02X"):format(byte:byte())
  end))
end

---@param text string
---@return string
local function decode(text)
  return (text:gsub("%%(%x%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

---@param text string
---@return string
local function checksum_of(text)
  return ("%08x"):format(core.hash(0, text) % 0x100000000)
end

---@param path string
---@return string? as far as the last entry of a list that it goes through
---@return string? rest
function base.entry_of(path)
  local entry, rest = (path .. "."):match "^(.*%.%d+)(%..*)$"
  return entry, rest and rest:sub(1, -2)
end

---@param row spar.sheets.Row
---@param path string
---@param marked table<string, true>
---@return string
local function words_for(row, path, marked)
  local words, entry = encode(path) .. "=" .. core.digits(row.numbers[path]), base.entry_of(path)
  if entry and not marked[entry] then
    local own = marks.of(row.record, entry)
    marked[entry], words = true, words .. (own and (" %s@%s"):format(encode(entry), own:gsub(",", "+")) or "")
  end
  return words
end

---@param row spar.sheets.Row
---@return string cell
---@return integer count how many of the row's numbers it has room for
function base.write(row)
  local words = { "spar" .. VERSION, row.record.kind, encode(row.id), encode(row.record.home) }
  words[#words + 1] = not row.record.is_own and "shipped" or nil
  for name, value in pairs(row.figures) do
    words[#words + 1] = ("(%s)=%s"):format(name, core.digits(value))
  end
  local length, count, marked = #table.concat(words, " "), 0, {}
  for _, path in ipairs(row.paths) do
    local more = words_for(row, path, marked)
    length = length + 1 + #more
    if length <= CELL_MOST then
      words[#words + 1], count = more, count + 1
    end
  end
  local text = table.concat(words, " ")
  return text .. " #" .. checksum_of(text), count
end

---For a row that was never exported.
---@param row spar.sheets.Row
---@return spar.sheets.Base
function base.of_now(row)
  local record = row.record
  return {
    kind = record.kind,
    id = row.id,
    home = record.home,
    is_shipped = not record.is_own,
    numbers = row.numbers,
    marks = {},
    figures = {},
  }
end

---Words of another form are a later release's, and are passed over.
---@param found spar.sheets.Base
---@param word string
local function read_word(found, word)
  local name, sign, rest = word:match "^([^=@]+)([=@])(.*)$"
  if word == "shipped" then
    found.is_shipped = true
  elseif sign == "@" then
    found.marks[decode(name)] = rest:gsub("%+", ",")
  elseif sign and name:find "^%(.*%)$" then
    found.figures[name:sub(2, -2)] = tonumber(rest)
  elseif sign then
    found.numbers[decode(name)] = tonumber(rest)
  end
end

---@param cell string
---@return spar.sheets.Base?
---@return string? objection
function base.read(cell)
  local text, checksum = cell:match "^(.*) #(%x+)$"
  local version, kind, id, home, rest = (text or ""):match "^spar(%d+) (%S+) (%S+) (%S+)(.*)$"
  if (tonumber(cell:match "^spar(%d+) " or "") or 0) > VERSION then
    return nil, "a later release of spar wrote this row; import it with that release"
  elseif not version or checksum ~= checksum_of(text) then
    return nil, "this cell is no longer as spar wrote it; undo the change, or export to another folder and copy it"
  end
  local found = { kind = kind, id = decode(id), home = decode(home), numbers = {}, marks = {}, figures = {} }
  found.checksum, found.is_shipped = checksum, false
  for word in rest:gmatch "%S+" do
    read_word(found, word)
  end
  return found
end

return base
