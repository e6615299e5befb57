-- Gives each definition a local name, for a file that is being written, and the line that gets hold of it.
local core = require "spar.internal.core"
local literal = require "spar.internal.workbench.literal"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"

local imports = {
  ---@type string[]
  lines = {},
  ---@type string[]
  left_out = {},
  -- Something that it requires is found only from beside the scenario.
  needs_neighbours = false,
}

local LOCALS_MOST = 150 -- Lua allows a file 200

---@type table<table, string>
local names = {}
local taken = {
  spar = true,
  expect = true,
  world = true,
  agents = true,
  fill = true,
  shared = true,
  snapshot = true,
  more = true,
  setmetatable = true,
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

---A designer's `require` wraps the functions of spar's own modules, which would then not know them again.
---@param module spar.internal.Module
---@return string
function imports.requiring(module)
  return ("%srequire(%s)"):format(core.is_shipped(module.path) and "snapshot." or "", path_to(module))
end

---@param record spar.internal.Record
---@return boolean whether a test can get it from its file
function imports.is_in_a_file(record)
  return not (record.by_script or record.run == modules.main and stage.record.kind == "test")
end

---What no file can be asked for is written out, as far as it is data.
---@param record spar.internal.Record
---@return string
local function written_out(record)
  local lacks_code = false
  local fields = literal.of(record.given, function(value)
    lacks_code = lacks_code or not values.record_of(value)
    return imports.name_or_nil(value)
  end, 8)
  if lacks_code or record.kind == "brain" then
    table.insert(imports.left_out, ("the code of the %s %s, which no module gives"):format(record.kind, record.name))
  end
  if record.kind == "brain" then
    return ("spar.brain { name = %q, think = function() end } -- copy its code here"):format(record.name)
  end
  return ("spar.%s %s%s"):format(record.kind, fields, lacks_code and " -- without its functions" or "")
end

---@param record spar.internal.Record
---@return string
local function expression_for(record)
  local module = record.run
  if not imports.is_in_a_file(record) then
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
    -- One that is written out may refer to itself, and cannot yet.
    names[definition] = "nil"
    local expression, name = expression_for(record), free_name(record.name)
    imports.lines[#imports.lines + 1] = #imports.lines == LOCALS_MOST and "local more = {}" or nil
    local is_local = #imports.lines < LOCALS_MOST
    names[definition] = is_local and name or "more." .. name
    imports.lines[#imports.lines + 1] = ("%s%s = %s"):format(is_local and "local " or "", names[definition], expression)
  end
  return names[definition]
end

---@param value any
---@return string? nil unless it is a definition
function imports.name_or_nil(value)
  return values.record_of(value) and imports.name(value)
end

return imports
