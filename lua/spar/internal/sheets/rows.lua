-- The robots, actions and overlays as the files now define them, each with its numbers.
local definitions = require "spar.internal.definitions.registry"
local export = require "spar.internal.definitions.export"
local figures = require "spar.internal.sheets.figures"
local numbers = require "spar.internal.workbench.numbers"
local schemas = require "spar.internal.definitions.schemas"

---@class spar.sheets.Row
---@field record spar.internal.Record
---@field id string
---@field key string the same in every load of the project
---@field paths string[] in the order of their columns
---@field numbers table<string, number> by path
---@field figures table<string, number> by name

local rows = { KINDS = { "robot", "action", "overlay" } }

---@param kind string
---@param home string
---@param name string
---@return string
local function key_of(kind, home, name)
  return table.concat({ kind, home, name }, "\t")
end

---@param record spar.internal.Record
---@return spar.sheets.Row
local function row_of(record)
  local row = { record = record, id = export.id_of(record), paths = {}, numbers = {}, figures = figures.of(record) }
  row.key = key_of(record.kind, record.home, record.name)
  numbers.each(record, function(path, value)
    if not schemas.is_art(path) then
      row.paths[#row.paths + 1], row.numbers[path] = path, value
    end
  end)
  return row
end

---@param a spar.sheets.Row
---@param b spar.sheets.Row
---@return boolean
local function comes_before(a, b)
  if a.record.is_own ~= b.record.is_own then
    return a.record.is_own
  end
  return a.id < b.id
end

---@class spar.sheets.Rows
---@field all spar.sheets.Row[] the project's own first
---@field by_key table<string, spar.sheets.Row>
---@field by_name table<string, spar.sheets.Row[]>

---An import runs no fight, and so cannot reach what a script makes. The library's own are no part of a game.
---@param record spar.internal.Record
---@return boolean
local function has_row(record)
  local is_the_librarys = not record.is_own and record.home:find "^lua/spar/"
  local is_listed = record.kind == "robot" or record.kind == "action" or record.kind == "overlay"
  return is_listed and not record.by_script and not is_the_librarys
end

---@return spar.sheets.Rows
function rows.now()
  local now = { all = {}, by_key = {}, by_name = {} }
  for _, record in ipairs(definitions.all) do
    if has_row(record) then
      local row = row_of(record)
      now.all[#now.all + 1], now.by_key[row.key] = row, row
      now.by_name[record.name] = now.by_name[record.name] or {}
      table.insert(now.by_name[record.name], row)
    end
  end
  table.sort(now.all, comes_before)
  return now
end

---@param id string
---@return string
function rows.name_in(id)
  return id:match "[^:]*$"
end

---A definition that has moved to another file, of the project's or of spar's, is found if no other there has its name.
---@param now spar.sheets.Rows
---@param base spar.sheets.Base
---@return spar.sheets.Row?
function rows.find(now, base)
  local name, moved = rows.name_in(base.id), {}
  for _, row in ipairs(now.by_name[name] or {}) do
    moved[#moved + 1] = row.record.kind == base.kind and row.record.is_own ~= base.is_shipped and row or nil
  end
  return now.by_key[key_of(base.kind, base.home, name)] or #moved == 1 and moved[1] or nil
end

---@param schema spar.internal.Type
---@param path string
---@return boolean whether a definition can have a number there
function rows.may_hold(schema, path)
  local kind = schema ---@type spar.internal.Type?
  for word in (path .. "."):gmatch "([^.]*)%." do
    if not kind or not word:find "^[%w_][%w_ -]*$" then
      return false
    elseif not kind.is_free then
      kind = (kind.is_map or word:find "^%d+$") and kind.item or kind.fields and kind.fields[word]
    end
  end
  return kind ~= nil and (kind.low ~= nil or kind.is_free == true and path:find "%." ~= nil)
end

return rows
