-- New texts for the project's tuning.lua. Each changes one entry, and leaves every other byte as it is.
local core = require "spar.internal.core"
local literal = require "spar.internal.workbench.literal"
local marks = require "spar.internal.definitions.marks"
local tuning = require "spar.internal.definitions.tuning"

local EMPTY = [[
-- Saved numbers that have no place in this project's own files, because they are shipped or computed.
-- `was` is the number that each one replaced. You may edit this file, and delete a line to drop its number.
return {
}
]]

local tuning_file = {}

---@param entry spar.internal.Saved
---@return string
local function key_of(entry)
  return table.concat({ entry.file, entry.kind, entry.name, entry.field, entry.marks }, "\t")
end

---@param record spar.internal.Record
---@param field string
---@param value number
---@param text string? in place of the file's. It has the file's entries in their places.
---@return string? nil if the file's list is not written out, an entry at a time
function tuning_file.with(record, field, value, text)
  local parts, old = {}, tuning.of(record)[field]
  local given = { [record.kind] = record.name, field = field, value = value, file = record.home }
  given.was, given.marks = tuning.written(record, field), marks.of(record, field)
  for _, key in ipairs { record.kind, "field", "value", "was", "file", "marks" } do
    parts[#parts + 1] = given[key] and ("%s = %s"):format(key, literal.of(given[key], tostring, 0))
  end
  text = text or core.source(tuning.PATH)
  local entry = "{ " .. table.concat(parts, ", ") .. " }"
  return core.rewrite_entry(text:find "%w" and text or EMPTY, old and old.place or 0, entry)
end

---@param key string
---@return string?
function tuning_file.without(key)
  for _, entry in ipairs(tuning.all) do
    if key_of(entry) == key then
      return core.rewrite_entry(core.source(tuning.PATH), entry.place, "")
    end
  end
end

---@return spar.ui.SavedGroup
function tuning_file.list()
  local numbers = {}
  for place, entry in ipairs(tuning.all) do
    local path = entry.name .. "." .. (entry.path or entry.field)
    numbers[place] = { key = key_of(entry), path = path, value = entry.value, was = entry.was, note = entry.note }
  end
  return { name = "Saved numbers", kind = "tuning", file = tuning.PATH, line = 1, numbers = numbers }
end

return tuning_file
