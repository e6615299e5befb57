-- Gives each definition a local name, for a file that is being written, and the line that gets hold of it.
local core = require "spar.internal.core"
local literal = require "spar.internal.workbench.literal"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"

local imports = {
  ---@type string[]
  lines = {},
  -- Something that it requires is found only from beside the scenario.
  needs_neighbours = false,
}

---@type table<table, string>
local names = {}
local taken = {
  spar = true,
  expect = true,
  world = true,
  agents = true,
  fill = true,
  shared = true,
  pairs = true,
  require = true,
  math = true,
}

---@param wanted string
---@return string
local function free_name(wanted)
  local name = wanted:gsub("[^%w_]+", "_")
  while taken[name] or not literal.is_name(name) do
    name = name:find "^%d" and "_" .. name or name .. "_"
  end
  taken[name] = true
  return name
end

---@param module spar.internal.Module
---@return string quoted
local function path_to(module)
  local folders = core.candidates("lua", "")
  local is_in_lua = false
  for _, folder in ipairs(folders) do
    is_in_lua = is_in_lua or folder:find "lua/$" ~= nil and module.path:sub(1, #folder) == folder
  end
  imports.needs_neighbours = imports.needs_neighbours or not is_in_lua
  return ("%q"):format(modules.name_of(module.path))
end

---What no file can be asked for is written out, as far as it is data.
---@param record spar.internal.Record
---@return string
local function written_out(record)
  local lacks_code = false
  local fields = literal.of(record.given, function(value)
    lacks_code = lacks_code or not values.record_of(value)
    return values.record_of(value) and imports.name(value)
  end, 8)
  if record.kind == "brain" then
    return ("spar.brain { name = %q, think = function() end } -- copy its code here"):format(record.name)
  end
  return ("spar.%s %s%s"):format(record.kind, fields, lacks_code and " -- without its functions" or "")
end

---@param record spar.internal.Record
---@return string
local function expression_for(record)
  local module = record.run
  if record.by_script or (module == modules.main and stage.record.kind == "test") then
    return written_out(record)
  elseif module.value == record.definition then
    return "require " .. path_to(module)
  end
  for key, value in pairs(values.is_data(module.value) and module.value or {}) do
    if value == record.definition and literal.is_name(key) then
      return ("require(%s).%s"):format(path_to(module), key)
    end
  end
  return ("spar.find(%s, %q, %q)"):format(path_to(module), record.kind, record.name)
end

---@param definition table
---@return string
function imports.name(definition)
  if not names[definition] then
    local record = values.record_of(definition) --[[@as spar.internal.Record]]
    names[definition] = free_name(record.name)
    local expression = expression_for(record)
    imports.lines[#imports.lines + 1] = ("local %s = %s"):format(names[definition], expression)
  end
  return names[definition]
end

return imports
