-- Tells data, which is copied, from what the files make again: a function, a class or a part of a definition. Such a
-- thing has an address, which is the keys that lead to it from a definition or from what a module returns.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local public = require "spar.internal.loader.public"
local values = require "spar.internal.values"

---@class spar.internal.Address
---@field module spar.internal.Module? one of these three says where it starts
---@field definition table?
---@field within spar.internal.Address?
---@field key any

---@class spar.internal.AddressBook
---@field known table<any, spar.internal.Address>
---@field uncopied table<table, true> tables that are better made again than copied
local Book = {}
Book.__index = Book

local IN_A_MODULE = 2 -- levels; what lies deeper may have been put there during the fight
local IN_A_DEFINITION = 12 -- levels

---@param value table
---@return boolean
local function holds_code(value)
  for _, entry in pairs(value) do
    if type(entry) == "function" then
      return true
    end
  end
  return false
end

---Other tables of a file may have been written to, so they are copied.
---@param value any
---@param address spar.internal.Address
---@param levels integer
---@param in_derived? boolean `spar.derived` has made it
function Book:explore(value, address, levels, in_derived)
  for key, entry in pairs(getmetatable(value) == "derived" and core.raw_copy(value) or {}) do
    if values.record_of(key) then
      self:explore(entry, { within = address, key = key }, IN_A_DEFINITION, true)
    end
  end
  local is_table = values.has_fields(value)
  if self.known[value] or not (is_table or type(value) == "function") then
    return
  end
  self.known[value] = address
  self.uncopied[value] = is_table and (in_derived or getmetatable(value) == "read-only" or holds_code(value)) or nil
  for key, entry in pairs(is_table and levels > 0 and value or {}) do
    local is_object = type(entry) == "table" or type(entry) == "function"
    if is_object and (type(key) == "string" or math.type(key) == "integer") then
      self:explore(entry, { within = address, key = key }, levels - 1, in_derived)
    end
  end
end

---@param value any
---@return spar.internal.Address? nil if no file gives it
function Book:address_of(value)
  return self.known[value] or public.wrappers[value] and self.known[select(2, core.upvalue(value, 1))] or nil
end

---@param value any
---@return "plain"|"named"|"table"|nil nil if it cannot be stored
function Book:sort_of(value)
  if type(value) ~= "table" and type(value) ~= "function" and type(value) ~= "userdata" then
    return type(value) ~= "thread" and "plain" or nil
  elseif value == core.world or getmetatable(value) == "agent" or values.record_of(value) or self.uncopied[value] then
    return "named"
  elseif not values.has_fields(value) then
    return self:address_of(value) and "named" or nil
  end
  return (values.is_data(value) or self:address_of(getmetatable(value))) and "table" or nil
end

---@param has_definition fun(record: spar.internal.Record): boolean whether an address may start there
---@param has_module fun(module: spar.internal.Module): boolean
---@return spar.internal.AddressBook
return function(has_definition, has_module)
  local book = setmetatable({ known = {}, uncopied = {} }, Book)
  for _, record in ipairs(definitions.all) do
    local start = { definition = record.definition }
    for key, entry in pairs(has_definition(record) and record.definition or {}) do
      if type(entry) == "table" or type(entry) == "function" then
        book:explore(entry, { within = start, key = key }, IN_A_DEFINITION)
      end
    end
  end
  for _, path in ipairs(modules.files(true)) do
    local module = modules.loaded_from(path)
    if module and module ~= modules.main and has_module(module) then
      book:explore(module.value, { module = module }, IN_A_MODULE)
    end
  end
  return book
end
