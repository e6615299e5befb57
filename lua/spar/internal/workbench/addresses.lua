-- Finds the words by which a file that is being written can get hold of a function, a class or a part of a definition.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local imports = require "spar.internal.workbench.imports"
local literal = require "spar.internal.workbench.literal"
local modules = require "spar.internal.loader.modules"
local public = require "spar.internal.loader.public"
local values = require "spar.internal.values"

local addresses = {}

local IN_A_MODULE = 2 -- levels; what lies deeper may have been put there during the fight
local IN_A_DEFINITION = 12 -- levels

---@type table<any, fun(): string>? each is called only if it is needed, since it adds an import
local known
---@type table<any, true>
local is_derived = {}

---@param value any
---@param address fun(): string
---@param levels integer
---@param in_derived? boolean
local function explore(value, address, levels, in_derived)
  for key, entry in pairs(getmetatable(value) == "derived" and core.raw_copy(value) or {}) do
    if values.record_of(key) then
      explore(entry, function()
        return ("%s[%s]"):format(address(), imports.name(key))
      end, IN_A_DEFINITION, true)
    end
  end
  local is_table = values.has_fields(value)
  if not known or known[value] or not (is_table or type(value) == "function") then
    return
  end
  known[value], is_derived[value] = address, in_derived
  for key, entry in pairs(is_table and levels > 0 and value or {}) do
    if type(key) == "string" or math.type(key) == "integer" then
      explore(entry, function()
        return address() .. literal.index(key)
      end, levels - 1, in_derived)
    end
  end
end

local function explore_all()
  for _, record in ipairs(definitions.all) do
    for key, entry in pairs(imports.is_in_a_file(record) and record.definition or {}) do
      explore(entry, function()
        return imports.name(record.definition) .. literal.index(key)
      end, IN_A_DEFINITION)
    end
  end
  for _, path in ipairs(modules.files(true)) do
    local module = modules.loaded_from(path)
    if module and module ~= modules.main and not module.name:find "^spar%.helpers%." then
      explore(module.value, function()
        return imports.requiring(module)
      end, IN_A_MODULE)
    end
  end
end

---@param value any
---@return (fun(): string)? nil if no file gives it
function addresses.of(value)
  if not known then
    known = {}
    explore_all()
  end
  return known[value] or public.wrappers[value] and known[select(2, core.upvalue(value, 1))] or nil
end

---Whether `spar.derived` has made it, so that it is better made again than copied.
---@param value table
---@return boolean
function addresses.is_derived(value)
  return addresses.of(value) ~= nil and is_derived[value] == true
end

return addresses
