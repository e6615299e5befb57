-- The auditor that runs all of a project's scripts, and holds what they define against what its tests have used.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local mutants = require "spar.internal.testing.mutants"
local parts = require "spar.internal.brains.parts"
local reply = require "spar.internal.reply"
local sites = require "spar.internal.brains.sites"
local tuning = require "spar.internal.definitions.tuning"
local values = require "spar.internal.values"

local inventory = {}

---@alias spar.internal.Census { scripts: string[], usage: string[] } `usage` has the lines of each test

---@param scripts string[]
---@return spar.internal.Record[] by file and line
local function take_stock(scripts)
  for _, path in ipairs(scripts) do
    local loaded, message = pcall(modules.run_file, path)
    if not loaded then
      core.note(
        ("%s: note: it is left out, because it does not load: %s"):format(path, tostring(message):match "[^\n]*")
      )
    end
  end
  local records = {}
  for _, record in ipairs(definitions.all) do
    records[#records + 1] = record.kind ~= "scenario" and record.kind ~= "test" and record or nil
  end
  return records
end

---@param lines string
---@return table<string, true>
local function set_of(lines)
  local set = {}
  for line in lines:gmatch "[^\n]+" do
    set[line] = true
  end
  return set
end

---@param part spar.internal.Part
---@return { kind: string, name: string, file: string, line: integer, brain: string }
local function describe(part)
  local owner, node = part.owner, part.node
  local file, line = sites.of(owner, owner.compiled, node)
  local kind = node.kind == "state" and "state" or "node"
  return { kind = kind, name = node.name or node.kind, file = file, line = line, brain = owner.name }
end

---@param list { file: string, line: integer }[]
local function sort_by_place(list)
  table.sort(list, function(a, b)
    return a.file < b.file or a.file == b.file and a.line < b.line
  end)
end

---@param records spar.internal.Record[]
---@return table<spar.internal.Record, true> those that one of them has in a field, as a robot has its actions
local function held_by(records)
  local held, seen = {}, {}
  local function search(fields)
    seen[fields] = true
    for _, value in pairs(fields) do
      local record = values.record_of(value)
      if record then
        held[record] = true
      elseif values.is_data(value) and not seen[value] then
        search(value)
      end
    end
  end
  for _, record in ipairs(records) do
    search(record.values)
  end
  return held
end

---An action that is only a base, as a clip's is, runs by way of its heirs.
---@param census spar.internal.Census
function inventory.unused(census)
  local used, unused, count = set_of(table.concat(census.usage)), {}, 0
  local function add(key, entry)
    unused[#unused + 1], count = not used["ran\t" .. key] and entry or nil, count + 1
  end
  local records = take_stock(census.scripts)
  local held = held_by(records)
  for _, record in ipairs(records) do
    if record.is_own and record.kind == "action" then
      local key = parts.key(record)
      used["ran\t" .. key] = used["ran\t" .. key] or not held[record] and used["heir ran\t" .. key] or nil
      add(key, { kind = "action", name = record.name, file = record.file, line = record.line })
    end
    for _, part in ipairs(record.is_own and parts.of(record) or {}) do
      if part.owner == record then
        add(parts.key(record, part.path), describe(part))
      end
    end
  end
  sort_by_place(unused)
  core.put("parts", count)
  reply.add_list("unused", unused)
end

---A test can read a definition or weigh an action that never runs, so all that have loaded it count.
---@param record spar.internal.Record
---@param usage table<string, true>[]
---@return integer[] those in which it has run come first
local function tests_of(record, usage)
  local key, tests = parts.key(record), {}
  for _, has_run in ipairs { true, false } do
    for index, used in ipairs(usage) do
      tests[#tests + 1] = used["loaded\t" .. key] and (used["ran\t" .. key] or false) == has_run and index or nil
    end
  end
  return tests
end

---@param record spar.internal.Record
---@return string as --set takes it, with its module only if the name alone would mean another
local function name_of(record)
  for _, other in ipairs(definitions.all) do
    if other.name == record.name and other.module ~= record.module and (other.is_own or not record.is_own) then
      return record.module .. ":" .. record.name
    end
  end
  return record.name
end

---@param record spar.internal.Record
---@param path string
---@return string file that gives the number
---@return integer line
local function place_of(record, path)
  if record.origins[path] == "tuning" then
    return tuning.PATH, tuning.line_of(tuning.of(record)[path].place)
  end
  return record.file, core.field_line(record.file, record.line, path)
end

---Writes a record for each number, in the order that C reads them.
---@param census spar.internal.Census
function inventory.numbers(census)
  local usage, numbers = {}, {}
  for index, lines in ipairs(census.usage) do
    usage[index] = set_of(lines)
  end
  for _, record in ipairs(take_stock(census.scripts)) do
    for _, number in ipairs(mutants.of(record)) do
      local file, line = place_of(record, number.path)
      numbers[#numbers + 1] = { record = record, number = number, file = file, line = line }
    end
  end
  sort_by_place(numbers)
  for _, each in ipairs(numbers) do
    local record, number = each.record, each.number
    core.open "number"
    core.put("path", name_of(record) .. "." .. number.path)
    core.put("value", number.value)
    core.put("file", each.file)
    core.put("line", each.line)
    for _, other in ipairs(number.others) do
      core.put("change", ("%s:%s.%s=%s"):format(record.module, record.name, number.path, core.digits(other)))
    end
    for _, test in ipairs(tests_of(record, usage)) do
      core.put("test", test)
    end
    core.close()
  end
end

return inventory
