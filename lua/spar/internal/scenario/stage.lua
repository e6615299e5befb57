-- The scenario or test that is being played: choosing it, and keeping its map and params up to date.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local settings = require "spar.internal.definitions.settings"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local stage = {
  ---@type spar.internal.Record
  record = nil,
  ---@type string[]? of a text map that a situation has laid, which then stands in place of the scenario's
  laid_rows = nil,
  ---@type table<string, integer> how many handlers of each kind the scenario's `setup` has added
  set_up = {},
  ---@type spar.internal.Collection[] the lists that `world:collect` fills, of which `setup` has made so many
  collections = {},
  collections_set_up = 0,
  -- One table for the whole run, so that a script that holds it sees an edit.
  params = setmetatable({}, {
    __index = function(_, name)
      return settings.read_undeclared_param(name)
    end,
    __metatable = "params",
  }),
}

---@type table the params as last defined, to tell an edit from what the script has written
local defined_params = {}

---@param message string
---@return any never
local function refuse_file(message)
  local main = modules.main --[[@as spar.internal.Module]]
  local last_line = select(2, main.text:gsub("%s+$", ""):gsub("\n", "")) + 1
  error(("%s:%d: %s"):format(main.path, last_line, message), 0)
end

---@return spar.internal.Record[]
function stage.tests()
  local tests = {}
  for _, record in ipairs(definitions.all) do
    tests[#tests + 1] = record.kind == "test" and record or nil
  end
  return tests
end

---@param name string
---@return spar.internal.Record
function stage.test_named(name)
  local found = definitions.namesakes["test " .. name]
  if found then
    return found[#found]
  end
  local known = {}
  for _, record in ipairs(stage.tests()) do
    known[record.name] = record
  end
  return refuse_file(("this file has no test named '%s'; %s"):format(name, views.suggest(name, known)))
end

---@return spar.internal.Record
local function returned_scenario()
  local returned = modules.main.value
  local record = values.record_of(returned)
  if record and record.kind == "scenario" then
    return record
  elseif #stage.tests() > 0 then
    refuse_file "this file holds tests; run them with spar test, or watch one with spar play --test NAME"
  end
  local what = returned == true and "nothing" or core.describe(returned)
  return refuse_file("a scenario file must end with return spar.scenario { ... }, but this one returns " .. what)
end

---@param record spar.internal.Record
---@param field string
---@param message string
---@return any never
local function refuse_field(record, field, message)
  local line = core.field_line(record.file, record.line, values.dotted(field))
  error(("%s:%d: %s"):format(record.file, line, message), 0)
end

---@param record spar.internal.Record
---@return spar.internal.Record the scenario that a test plays, unless the test has a map of its own
local function map_giver(record)
  return not record.values.map and values.record_of(record.values.scenario) or record
end

---@param record spar.internal.Record
---@return string? path
local function find_map(record)
  record = map_giver(record)
  local given = core.given_map()
  if not given and type(record.values.map) ~= "string" then
    return nil
  end
  local path, complaint = core.find_map(given or record.values.map)
  return path or given and core.fail(tostring(complaint)) or refuse_field(record, "map", tostring(complaint))
end

---@param record spar.internal.Record
---@return boolean changed
local function load_map(record)
  record = map_giver(record)
  if type(record.values.map) == "table" and not core.given_map() then
    local objection = core.lay_map(table.concat(record.values.map, "\n"))
    return not objection or refuse_field(record, "map", "the map is wrong in " .. objection)
  end
  local walls = {}
  for index, layer in ipairs(record.values.walls or {}) do
    walls[index] = layer
  end
  local changed, objection = core.set_map(find_map(record), walls)
  if objection then
    refuse_field(record, "walls", objection)
  end
  return changed
end

---@param defined table
local function update_params(defined)
  for name in pairs(defined_params) do
    if defined[name] == nil then
      stage.params[name] = nil
    end
  end
  for name, value in pairs(defined) do
    if not values.equal(value, defined_params[name]) then
      stage.params[name] = values.copy(value)
    end
  end
  defined_params = defined
end

---A test's own take the place of its scenario's.
---@param record spar.internal.Record
---@return table
local function params_of(record)
  local scenario = values.record_of(record.values.scenario)
  local params = scenario and values.copy(scenario.values.params) or record.values.params
  for name, value in pairs(scenario and record.values.params or {}) do
    params[name] = value
  end
  return params
end

---@param test string? nil for the scenario that the file returns
function stage.choose(test)
  local record = test and stage.test_named(test) or returned_scenario()
  core.set_stage(record.name, record.values.seconds, test ~= nil, record.values.seed)
  local first = stage.record == nil
  stage.record = record
  if not stage.laid_rows and load_map(record) and not first then
    require("spar.internal.scenario.zones").refresh()
  end
  update_params(params_of(record))
  if core.world.watched then
    require("spar.internal.definitions.looks").refresh(record.values.underlay and record or map_giver(record))
  end
end

---@param scenario table its fields
function stage.run_setup(scenario)
  scenario.setup(core.world)
  for kind, handlers in pairs((select(2, core.holders()))) do
    stage.set_up[kind] = #handlers
  end
  stage.collections_set_up = #stage.collections
end

---@param scenario table the fields of a scenario or a test
---@return function script which calls its `setup` first
function stage.script_of(scenario)
  local script = scenario.script
  return rawget(scenario, "setup") and function(world)
    stage.run_setup(scenario)
    return script(world)
  end or script
end

---@return table<string, table> those that the fight has written to, each in a list of its own, since it may be nil
function stage.written_params()
  local written = {}
  for _, names in ipairs { stage.params, defined_params } do
    for name in pairs(names) do
      local value = rawget(stage.params, name)
      written[name] = not values.equal(value, defined_params[name]) and { value } or nil
    end
  end
  return written
end

---@param rows string[] of a text map
function stage.lay_map(rows)
  local objection = core.lay_map(table.concat(rows, "\n"))
  if objection then
    core.fail("the map is wrong in " .. objection)
  end
  stage.laid_rows = rows
  require("spar.internal.scenario.zones").refresh()
end

---Whether the map is one that only a file beside the scenario would find.
---@return boolean
function stage.has_map_beside()
  local path = find_map(stage.record)
  for index, folder in ipairs(core.candidates("maps", "")) do
    if not path or (index > 1 and path:sub(1, #folder) == folder) then
      return false
    end
  end
  return true
end

function stage.refresh()
  stage.choose(stage.record.kind == "test" and stage.record.name or nil)
end

function stage.check_maps()
  for _, record in ipairs(definitions.all) do
    if record.kind == "scenario" or record.kind == "test" then
      local loaded, message = pcall(load_map, record)
      if not loaded and not core.report(message) then
        error(message, 0)
      end
    end
  end
end

return stage
