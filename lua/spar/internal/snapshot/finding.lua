-- Reads the values of a save, and finds what each of its names stands for today. What no longer exists is nil.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"

local finding = {}

local DEFINITIONS = { action = true, robot = true, overlay = true, pathogen = true, brain = true, scenario = true }

---@param bytes string
---@param named table<integer, any>
---@return any[] roots
function finding.unpack(bytes, named)
  return core.unpack(bytes, named, setmetatable)
end

---@param name string
---@return any nil if there is no such file
function finding.module(name)
  return modules.can_be_found(name) and modules.require(name, true) or nil
end

---@param name table
---@return table? definition
local function in_its_module(name)
  for _, record in ipairs(definitions.namesakes[name.kind .. " " .. name.name] or {}) do
    if record.module == name.module then
      return record.definition
    end
  end
end

---One that has moved to another file is found there, if no other has its name.
---@param name table
---@return table? definition
local function find_definition(name)
  local found = in_its_module(name) or finding.module(name.module) and in_its_module(name)
  if not found and name.kind == "robot" then
    finding.module("robots." .. name.name)
    for file in pairs(definitions.namesakes["robot " .. name.name] and {} or core.modules_in "robots") do
      -- A mistake in a file that the save does not need is no reason to refuse it.
      pcall(finding.module, "robots." .. file)
    end
  end
  local namesakes = definitions.namesakes[name.kind .. " " .. name.name] or {}
  return found or #namesakes == 1 and namesakes[1].definition or nil
end

---@param name table
---@param named table<integer, any>
---@return table? definition
local function make_definition(name, named)
  local given, main = finding.unpack(name.fields, named)[1], assert(modules.main)
  local is_made, definition = pcall(definitions.define, name.kind, given, main.path, 1)
  local namesakes = definitions.namesakes[name.kind .. " " .. name.name]
  return is_made and definition or namesakes and namesakes[#namesakes].definition or nil
end

---@param name table
---@param named table<integer, any>
---@return any
local function find_part(name, named)
  local value = name.module and finding.module(name.module) or name.definition and named[name.definition]
  for _, key in ipairs(name.keys) do
    key = type(key) == "table" and (named[key[1]] or false) or key
    if not key or type(value) ~= "table" then
      return nil
    end
    value = getmetatable(value) == "derived" and value[key] or core.raw_copy(value)[key]
  end
  return value
end

---@param name table
---@param named table<integer, any>
---@return any
local function find(name, named)
  if DEFINITIONS[name.kind] then
    return name.fields and make_definition(name, named) or name.module and find_definition(name) or nil
  elseif name.kind == "part" then
    return find_part(name, named)
  elseif name.kind == "zone" then
    return core.areas(name.name)[1] and core.world:zone(name.name)
  elseif name.kind == "hazard" or name.kind == "emitter" then
    return core.restore_ticket(name.kind, name.id)
  end
  return ({ world = core.world, params = stage.params })[name.kind]
end

---@param name table
---@param names table[]
---@return string
local function label_of(name, names)
  local label = name.name and ("the %s '%s'"):format(name.kind, name.name) or name.module or "a part"
  label = name.definition and label_of({ kind = names[name.definition].kind, name = names[name.definition].name }, {})
    or label
  for _, key in ipairs(name.keys or {}) do
    label = label .. (type(key) == "table" and "[...]" or "." .. tostring(key))
  end
  return label
end

---Agents are for the caller to put in. Making a definition empties the tables of `spar.derived`, so those come first.
---@param names table[]
---@return table<integer, any> named
function finding.all(names)
  local is_sought = {}
  local named = setmetatable({}, {
    __index = function(named, number)
      local name = not is_sought[number] and names[number]
      if not name or name.kind == "agent" then
        return nil
      end
      is_sought[number] = true
      named[number] = find(name, named)
      if rawget(named, number) == nil then
        print(("note: the save is loaded without %s, which no longer exists"):format(label_of(name, names)))
      end
      return rawget(named, number)
    end,
  })
  for number, name in ipairs(names) do
    local _ = DEFINITIONS[name.kind] and named[number] or name.module and finding.module(name.module)
  end
  return named
end

return finding
