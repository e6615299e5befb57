-- Makes definitions: inherits, applies --set, checks, and keeps one value per name for the whole run.
local core = require "spar.internal.core"
local derived = require "spar.internal.definitions.derived"
local modules = require "spar.internal.loader.modules"
local sameness = require "spar.internal.definitions.sameness"
local schemas = require "spar.internal.definitions.schemas"
local settings = require "spar.internal.definitions.settings"
local tuning = require "spar.internal.definitions.tuning"
local tweaks = require "spar.internal.definitions.tweaks"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

---@class spar.internal.Record
---@field kind string
---@field name string
---@field module string of the file that was being run
---@field home string that file, from the root of the project or of spar
---@field is_own boolean the project makes it
---@field definition table what scripts hold
---@field file string where the constructor was called
---@field line integer
---@field base spar.internal.Record?
---@field spec table what was given, laid over what was inherited, without defaults
---@field given table? as the constructor got it; kept only where something may be laid over it, or a save needs it
---@field signs table? of the entries of the lists in `given`, which marks.lua keeps here
---@field saved table<string, number>? by dotted path, what the tuning file gives it
---@field origins table<string, "given"|"--set"|"--vary"|"slider"|"tuning"> by path; the rest of `spec` is inherited
---@field values table checked, with defaults
---@field free table<string, table> its plain tables, such as `data`, as scripts see them
---@field has_data boolean? any of those had an entry when it was published
---@field run spar.internal.Module the run of its file that last defined it
---@field generation integer
---@field schema spar.internal.Type
---@field own_schema spar.internal.Type? of a machine or a tree, if its constructor gave one
---@field root_site spar.internal.Site? where a tree's nodes are written
---@field think function? of a machine or a tree, which stays the same for the whole run
---@field compiled spar.internal.Node?
---@field compiled_from table?
---@field is_as_before boolean? the latest reload has changed nothing in it but functions
---@field has_code boolean? it has a function, or may have
---@field is_listed boolean? in `definitions.all`, which a definition leaves when the files no longer make it
---@field by_script boolean made during the fight, where no reload runs it again

local definitions = {
  ---@type spar.internal.Record[] in order of creation
  all = {},
  ---@type spar.internal.Record[] with those that an edit has dropped
  ever = {},
  ---@type table<string, spar.internal.Record[]> by kind and name, as in "robot brute"
  namesakes = {},
  -- Goes up with each reload. Within one, a name is defined once.
  generation = 0,
  ---@type fun(pathogen: spar.Pathogen)
  on_new_pathogen = nil,
}

local ADVICE = {
  action = "derive another with base = ...",
  robot = "derive another with base = ..., or change one agent through agent.personality or agent.memory",
}

local PART = "it is part of a definition"

local SOURCES = { ["--set"] = " (from --set)", ["--vary"] = " (from --vary)", slider = " (from a slider)" }

---@type table<string, spar.internal.Record>
local by_key = {}

---@param text string
---@param name string
---@return boolean
local function mentions(text, name)
  return text:find('"' .. name .. '"', 1, true) ~= nil or text:find("'" .. name .. "'", 1, true) ~= nil
end

---A definition keeps its agents when its file is overridden or moved, and when it is cut and pasted into another.
---@param module spar.internal.Module
---@param kind string
---@param name string
---@return spar.internal.Record?
local function take_over(module, kind, name)
  for _, record in ipairs(definitions.generation > 0 and definitions.ever or {}) do
    local old = record.run
    if record.name == name and record.kind == kind and not (record.is_listed or record.by_script) then
      local has_left = not core.exists(old.path)
        or mentions(old.text, name) and not mentions(core.source(old.path), name)
      if has_left or record.module == module.name then
        by_key[table.concat({ old.path, kind, name }, "\n")], record.module = nil, module.name
        return record
      end
    end
  end
end

---@param kind string
---@param name string
---@return spar.internal.Record
local function record_for(kind, name)
  local module = modules.current()
  local key = table.concat({ module.path, kind, name }, "\n")
  by_key[key] = by_key[key] or take_over(module, kind, name)
  if not by_key[key] then
    local label = ('%s "%s"'):format(kind, name)
    local definition, meta = views.new({}, "the " .. label, ADVICE[kind])
    meta.record = { kind = kind, name = name, module = module.name, definition = definition }
    meta.__tostring = function()
      return label
    end
    by_key[key] = meta.record
  end
  by_key[key].home, by_key[key].is_own = core.relative(module.path), not core.is_shipped(module.path)
  return by_key[key]
end

---@param value any
---@return boolean
local function is_part(value)
  local meta = core.metatable(value)
  return type(value) == "table" and meta ~= nil and meta.advice == PART
end

---Each part stays the same value too, so that whoever holds `robot.body` sees an edit.
---@param view table
---@param fields table
---@param kind spar.internal.Type
---@param label string
---@param free table<string, table> gets the tables that scripts may write to, by their labels
local function show_in(view, fields, kind, label, free)
  local meta, contents = core.metatable(view), {}
  for key, entry in pairs(fields) do
    local inner = type(entry) == "table" and (kind.item or kind.fields[key])
    if inner and (inner.fields or inner.item) then
      local name, old = label .. "." .. key, rawget(meta.__index, key)
      contents[key] = is_part(old) and old or views.new({}, name, PART)
      show_in(contents[key], entry, inner, name, free)
    elseif inner and values.is_data(entry) then
      contents[key] = values.copy(entry)
      free[label .. "." .. key] = contents[key]
    else
      contents[key] = entry
    end
  end
  meta.__index = setmetatable(contents, kind.strict)
end

---@param tables table<string, table>
---@return boolean
local function has_entries(tables)
  for _, each in pairs(tables) do
    if next(each) ~= nil then
      return true
    end
  end
  return false
end

---@param record spar.internal.Record
local function publish(record)
  derived.forget_all()
  record.free = {}
  show_in(record.definition, record.values, record.schema, record.name, record.free)
  record.has_data = has_entries(record.free)
  if record.kind == "action" then
    core.define_action(record.definition, record.values)
  elseif record.kind == "robot" then
    local brain = values.record_of(record.values.brain)
    core.define_robot(record.definition, record.values, brain and brain.values.buttons ~= nil)
  elseif record.kind == "pathogen" then
    core.define_pathogen(record.definition, record.values)
  end
  for _, value in pairs(record.by_script and record.values or {}) do
    if type(value) == "function" then
      core.mark_fixed(value)
    end
  end
end

---Where a field, or something within it, was changed from outside its file.
---@param draft spar.internal.Record
---@param path string
---@return string? origin
---@return string? changed its path
local function source_of(draft, path)
  for changed, origin in pairs(draft.origins) do
    if origin ~= "given" and (changed .. "."):sub(1, #path + 1) == path .. "." then
      return origin, changed
    end
  end
end

---@param draft spar.internal.Record
---@param problems spar.internal.Problem[]
local function report(draft, problems)
  local label = draft.name == "" and "spar." .. draft.kind or ('%s "%s"'):format(draft.kind, draft.name)
  local lines = {}
  for _, problem in ipairs(problems) do
    local elsewhere = problem.misplaced and types.find_field(draft.schema, problem.misplaced)
    if elsewhere then
      problem.message = ("unknown field '%s'; did you mean '%s'?"):format(problem.path, elsewhere)
    end
    problem.line = core.field_line(draft.file, draft.line, values.dotted(problem.path))
  end
  table.sort(problems, function(a, b)
    return a.line < b.line
  end)
  for _, problem in ipairs(problems) do
    local origin, changed = source_of(draft, values.dotted(problem.path))
    local file, number = draft.file, problem.line
    if origin == "tuning" then
      file, number = tuning.PATH, tuning.line_of(tuning.of(draft)[changed].place)
    end
    local line = ("%s:%d: %s: %s%s"):format(file, number, label, problem.message, SOURCES[origin] or "")
    lines[#lines + 1] = not core.report(line) and line or nil
  end
  if #lines > 0 and problems[1].line ~= draft.line then
    lines[#lines + 1] = ("%s:%d: note: the definition starts here"):format(draft.file, draft.line)
  end
  if #lines > 0 then
    error(table.concat(lines, "\n"), 0)
  end
end

---It also spells out short forms, so that they merge with a base's fields as the long ones do.
---@param given table
---@param prefix string
---@param origins table<string, string>
---@param kind spar.internal.Type
local function note_given(given, prefix, origins, kind)
  for key, value in pairs(given) do
    local field = kind.fields[key]
    if field and field.spell_out then
      value = field.spell_out(value)
      given[key] = value
    end
    if field and field.fields and values.is_data(value) then
      note_given(value, prefix .. key .. ".", origins, field)
    elseif field then
      origins[prefix .. key] = "given"
    end
  end
  return origins
end

---A brain of one kind leaves another kind's structure behind, and a tree's root is replaced whole.
---@param base spar.internal.Record
---@param schema spar.internal.Type
---@param given table
---@return table
local function heritage(base, schema, given)
  local inherited = values.copy(base.spec)
  for key in pairs(base.kind == "brain" and base.spec or {}) do
    inherited[key] = schema.fields[key] and not (key == "root" and given.root) and inherited[key] or nil
  end
  for key, value in pairs(given) do
    local field = schema.fields[key]
    if field and field.heritage and values.is_data(value) and values.is_data(inherited[key]) then
      inherited[key] = field.heritage(inherited[key], value)
    end
  end
  return inherited
end

---@param draft spar.internal.Record
---@param given table a copy, which this uses up
---@param problems spar.internal.Problem[]
local function inherit(draft, given, problems)
  local base = values.record_of(given.base)
  if given.base and not (base and base.kind == draft.kind) then
    local message = ("base must be a definition made by spar.%s, not %s"):format(draft.kind, core.describe(given.base))
    problems[#problems + 1] = { path = "base", message = message }
    base = nil
  end
  given.base = nil
  draft.base = base
  draft.schema = draft.own_schema or base and given.think == nil and base.schema or schemas[draft.kind]
  draft.origins = note_given(given, "", {}, draft.schema)
  draft.spec = base and values.merge(heritage(base, draft.schema, given), given) or given
  draft.spec.name = given.name
end

---@param record spar.internal.Record
local function list(record)
  if not record.is_listed then
    local key = record.kind .. " " .. record.name
    record.is_listed, definitions.all[#definitions.all + 1] = true, record
    definitions.namesakes[key] = definitions.namesakes[key] or {}
    table.insert(definitions.namesakes[key], record)
  end
end

---@param record spar.internal.Record
---@param file string
---@param line integer
local function note_making(record, file, line)
  local run, loading = modules.current()
  record.file, record.line, record.generation = file, line, definitions.generation
  record.run, record.by_script = run, not loading
  list(record)
end

---@param record spar.internal.Record
---@param draft spar.internal.Record
local function adopt(record, draft)
  local is_new = not record.values
  definitions.ever[#definitions.ever + 1] = is_new and record or nil
  note_making(record, draft.file, draft.line)
  record.base, record.given = draft.base, draft.given
  record.spec, record.origins, record.values, record.saved = draft.spec, draft.origins, draft.values, draft.saved
  record.schema, record.own_schema = draft.schema, draft.own_schema
  publish(record)
  if is_new and record.kind == "pathogen" then
    definitions.on_new_pathogen(record.definition)
  end
end

---@param record spar.internal.Record
---@param given table
---@param file string
---@param line integer
---@param own_schema spar.internal.Type?
---@return spar.internal.Record draft
---@return spar.internal.Problem[]
local function draft_of(record, given, file, line, own_schema)
  local draft = { kind = record.kind, name = record.name, module = record.module, file = file, line = line }
  local problems = {}
  draft.home, draft.is_own, draft.own_schema = record.home, record.is_own, own_schema
  local is_by_script = not select(2, modules.current())
  local may_be_changed = core.world.watched or tuning.all[1] or core.setting(1) or tweaks.exist() or is_by_script
  draft.given = may_be_changed and values.copy(given) or nil
  inherit(draft, values.copy(given), problems)
  local schema = draft.schema
  tuning.apply(draft)
  for _, displaced in ipairs(settings.apply(record, draft)) do
    definitions.derive_again(displaced)
  end
  tweaks.apply(draft, schema)
  draft.values = schema.accept(draft.spec, "", problems)
  if schema.think_of then
    record.think = record.think or schema.think_of(record)
    draft.values.think = record.think
  end
  return draft, problems
end

---Without running its file, and with all that are based on it.
---@param record spar.internal.Record
function definitions.derive_again(record)
  local draft, problems = draft_of(record, record.given, record.file, record.line, record.own_schema)
  if #problems > 0 then
    report(draft, problems)
  end
  record.spec, record.origins, record.values, record.saved = draft.spec, draft.origins, draft.values, draft.saved
  record.is_as_before, record.has_code = false, true
  publish(record)
  for _, other in ipairs(definitions.all) do
    if other.base == record and other ~= record then
      definitions.derive_again(other)
    end
  end
end

---Forgets which definitions there are, though each stays the same value if it is made again.
---@return spar.internal.Record[] those that the script made, for `keep`
function definitions.begin_again()
  local made_by_script = {}
  derived.begin_again()
  for _, record in ipairs(definitions.all) do
    record.is_listed, made_by_script[#made_by_script + 1] = false, record.by_script and record or nil
  end
  definitions.all, definitions.namesakes, definitions.generation = {}, {}, definitions.generation + 1
  return made_by_script
end

---No file makes these again, but they follow their bases.
---@param made_by_script spar.internal.Record[]
function definitions.keep(made_by_script)
  for _, record in ipairs(made_by_script) do
    if not record.is_listed then
      definitions.derive_again(record)
      list(record)
    end
  end
end

---@param kind string
---@param given any
---@param file string
---@param line integer
---@param schema spar.internal.Type? in place of the kind's own
---@return table definition
function definitions.define(kind, given, file, line, schema)
  if not values.is_data(given) then
    local what = core.describe(given)
    core.fail(
      ('spar.%s takes a table, as in spar.%s { name = "..." }, not %s'):format(
        kind,
        kind,
        what == "a table" and "an object with a metatable" or what
      )
    )
  end
  local record = record_for(kind, type(given.name) == "string" and given.name or "")
  local running, is_loading = modules.current()
  if is_loading and running.name:find "^spar%." and core.is_shipped(running.path) then
    -- The designer's line has only required the library, which makes this for itself.
    file, line = running.path, core.line_in(running.path) or line
  end
  record.is_own = record.is_own or not core.is_shipped(file)
  local made_already = record.generation == definitions.generation
  if not made_already and sameness.note(record, given, schema, record.generation == definitions.generation - 1) then
    note_making(record, file, line)
    -- Scripts may have written to its plain tables.
    if record.has_data or has_entries(record.free) then
      publish(record)
    end
    return record.definition
  end
  local draft, problems = draft_of(record, given, file, line, schema)
  if made_already and #problems == 0 and not values.equal(record.values, draft.values) then
    local message = "this name is already defined differently at %s:%d; give each its own"
    problems[1] = { path = "name", message = message:format(record.file, record.line) }
  end
  if #problems > 0 then
    report(draft, problems)
  end
  if not made_already then
    adopt(record, draft)
  end
  return record.definition
end

return definitions
