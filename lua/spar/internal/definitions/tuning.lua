-- The project's lua/spar/tuning.lua, which holds the saved numbers that have no place in its own files.
-- docs/reference/formats/tuning.md describes it, and every later release must read it.
local core = require "spar.internal.core"
local marks = require "spar.internal.definitions.marks"
local modules = require "spar.internal.loader.modules"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"

---@class spar.internal.Saved
---@field kind string
---@field name string
---@field field string its path when it was saved
---@field marks string? of the entries on that path
---@field path string? where they are now, once its definition has been made
---@field value number
---@field was number? what the files gave when it was saved
---@field file string that makes the definition, from the root of the project or of spar
---@field place integer in the list
---@field is_matched boolean? its definition has been made
---@field note string? what the designer should know about it

local ROOT, SHIPPED = core.folders()
local KINDS = { "robot", "action", "brain", "overlay", "pathogen", "scenario", "test" }

local tuning = {
  PATH = ROOT .. "lua/spar/tuning.lua",
  ---@type spar.internal.Saved[]
  all = {},
}

---@type table<string, spar.internal.Saved[]>
local by_owner = {}

local function text()
  return types.where("a string", function(value)
    return type(value) == "string"
  end)
end

local function number()
  return types.where("a number", function(value)
    return type(value) == "number" and value == value
  end)
end

local FIELDS = {
  field = types.required(types.where('a path such as "body.health"', function(value)
    return type(value) == "string" and value ~= "name" and not ("." .. value .. "."):find "%.%."
  end)),
  value = types.required(number()),
  was = number(),
  file = types.required(text()),
  marks = text(),
}
for _, kind in ipairs(KINDS) do
  FIELDS[kind] = text()
end
local ENTRY = types.record("a saved number", FIELDS)

---@param place integer
---@return integer
function tuning.line_of(place)
  return core.field_line(tuning.PATH, 0, tostring(place))
end

---@param place integer
---@param message string
local function refuse(place, message)
  error(("%s:%d: %s"):format(tuning.PATH, tuning.line_of(place), message), 0)
end

---@param written any
---@param place integer
---@return spar.internal.Saved
local function read_entry(written, place)
  local problems, kinds = {}, {}
  if not values.is_data(written) then
    refuse(place, "a saved number must be a table, not " .. core.describe(written))
  end
  local entry = ENTRY.accept(written, "", problems)
  for _, kind in ipairs(KINDS) do
    kinds[#kinds + 1] = written[kind] and kind or nil
  end
  if problems[1] or #kinds ~= 1 then
    refuse(place, problems[1] and problems[1].message or 'name one definition, as in robot = "brute"')
  end
  return {
    kind = kinds[1],
    name = entry[kinds[1]],
    field = entry.field,
    marks = entry.marks,
    value = entry.value,
    was = entry.was,
    file = entry.file,
    place = place,
  }
end

---@return any[]
local function read_list()
  if not core.exists(tuning.PATH) then
    return {}
  end
  local list = modules.compile(tuning.PATH, { math = { huge = math.huge } })()
  if list == nil and not core.source(tuning.PATH):find "%w" then
    return {}
  elseif not (values.is_data(list) and values.is_list(list)) then
    refuse(0, 'this file must return a list, as in return { { robot = "brute", field = "body.health", ... } }')
  end
  return list
end

---@param it spar.internal.Saved|spar.internal.Record
---@return string
local function owner_of(it)
  return table.concat({ it.home or it.file, it.kind, it.name }, "\n")
end

---@param record spar.internal.Record
---@return table<string, spar.internal.Saved> by path. Of two that have come to mean one number, the later counts.
function tuning.of(record)
  local by_path = {}
  for _, entry in ipairs(by_owner[owner_of(record)] or {}) do
    if entry.path then
      by_path[entry.path] = entry
    end
  end
  return by_path
end

---@param record spar.internal.Record
---@return boolean
function tuning.names(record)
  return by_owner[owner_of(record)] ~= nil
end

---Reads the file, in place of what it held before.
function tuning.read()
  tuning.all, by_owner = {}, {}
  for place, written in ipairs(read_list()) do
    local entry = read_entry(written, place)
    local own = by_owner[owner_of(entry)] or {}
    for _, other in ipairs(own) do
      if other.field == entry.field and other.marks == entry.marks then
        refuse(place, ("this number is saved on line %d too; keep one"):format(tuning.line_of(other.place)))
      end
    end
    tuning.all[place], by_owner[owner_of(entry)], own[#own + 1] = entry, own, entry
  end
end

---@param entry spar.internal.Saved
---@param note string
local function remark_on(entry, note)
  entry.note = note
  core.note(("%s:%d: note: %s.%s: %s"):format(tuning.PATH, tuning.line_of(entry.place), entry.name, entry.field, note))
end

---What the files say, whatever has been laid over them.
---@param record spar.internal.Record
---@param field string
---@return number? nil for a default
---@return spar.internal.Record giver the definition itself, or the base that it inherits the field from
function tuning.written(record, field)
  local giver = record ---@type spar.internal.Record?
  while giver and values.look_up(giver.given, field) == nil do
    giver = giver.base
  end
  local given = giver and values.look_up(giver.given, field)
  return type(given) == "number" and given or nil, giver or record
end

---@param draft spar.internal.Record
---@param entry spar.internal.Saved
---@return boolean applies
local function weigh(draft, entry)
  entry.is_matched, entry.note, entry.path = true, nil, marks.follow(draft, entry.field, entry.marks)
  if not entry.path then
    remark_on(entry, "its entry is gone from the list or cannot be told from another, so this has no effect")
    return false
  end
  local now, giver = tuning.written(draft, entry.path)
  if now == entry.was then
    return true
  end
  local new, old = now and core.digits(now) or "no number", entry.was and core.digits(entry.was) or "none"
  local outcome = giver.is_own and "The file wins, so drop the saved %s" or "The saved %s still applies"
  local change = ("%s now gives %s, where it gave %s. "):format(giver.file, new, old)
  remark_on(entry, change .. outcome:format(core.digits(entry.value)))
  return not giver.is_own
end

---Changes the draft's `spec`, and notes in its `origins` and `saved` what was changed.
---@param draft spar.internal.Record
function tuning.apply(draft)
  for _, entry in ipairs(by_owner[owner_of(draft)] or {}) do
    if weigh(draft, entry) then
      values.assign(draft.spec, draft.schema, entry.path, entry.value)
      draft.saved = draft.saved or {}
      draft.saved[entry.path], draft.origins[entry.path] = entry.value, "tuning"
    end
  end
end

---Notes each number whose definition is gone. Call it when the files have run.
---@param may_come string? the file whose script may yet make definitions
function tuning.note_strays(may_come)
  for _, entry in ipairs(tuning.all) do
    local own, shipped = ROOT .. entry.file, SHIPPED .. entry.file
    local has_run = modules.text_of(own) or modules.text_of(shipped)
    local is_complete = entry.file ~= may_come or entry.kind == "scenario" or entry.kind == "test"
    if has_run and is_complete and not entry.is_matched then
      remark_on(entry, ("%s defines no such %s, so this has no effect"):format(entry.file, entry.kind))
    elseif not (has_run or entry.is_matched) and core.is_missing(own) and core.is_missing(shipped) then
      remark_on(entry, ("there is no file %s, so this has no effect"):format(entry.file))
    end
  end
end

---For `spar check`, which runs the project's own files in their turn.
function tuning.run_shipped_files()
  for _, entry in ipairs(tuning.all) do
    if core.is_missing(ROOT .. entry.file) and not core.is_missing(SHIPPED .. entry.file) then
      modules.run_file(SHIPPED .. entry.file)
    end
  end
  tuning.note_strays()
end

return tuning
