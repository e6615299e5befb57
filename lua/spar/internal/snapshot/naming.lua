-- Writes the values of a save. Tables are copied. All else gets an entry in a list of names, which is plain data.
local addresses = require "spar.internal.snapshot.addresses"
local core = require "spar.internal.core"
local derived = require "spar.internal.definitions.derived"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"
local zones = require "spar.internal.scenario.zones"

---@class spar.internal.Writer
---@field names table[]
---@field numbers table<any, integer> each thing's place among those
---@field name_agent fun(agent: spar.Agent): table
---@field made { name: table, record: spar.internal.Record }[] definitions that no file makes
---@field book spar.internal.AddressBook
local Writer = {}
Writer.__index = Writer

local ADVICE = {
  ["function"] = "keep data there, or a function that a module returns or a definition holds",
  thread = "keep data there",
  table = "a module has to return its class",
}

---@type spar.internal.AddressBook, string
local book, book_edition

---Streaming saves many agents in a row, and the addresses seldom change between them.
---@return spar.internal.AddressBook
local function present_book()
  local edition = derived.changes .. " " .. #modules.files(true)
  if edition ~= book_edition then
    book_edition = edition
    book = addresses(function(record)
      return not record.by_script
    end, function()
      return true
    end)
  end
  return book
end

---@param address spar.internal.Address
---@return table name
function Writer:name_address(address)
  local keys = {}
  while address.within do
    table.insert(keys, 1, values.record_of(address.key) and { self:number_of(address.key) } or address.key)
    address = assert(address.within)
  end
  local definition = address.definition and self:number_of(address.definition)
  return { kind = "part", module = address.module and address.module.name, definition = definition, keys = keys }
end

---@param record spar.internal.Record
---@return table name
function Writer:name_definition(record)
  local name = { kind = record.kind, name = record.name, module = not record.by_script and record.module or nil }
  if record.by_script and record.own_schema then
    local message = "%s:%d: cannot save %s, which the fight has made; define it in a file"
    error(message:format(record.file, record.line, tostring(record.definition)), 0)
  elseif record.by_script then
    table.insert(self.made, { name = name, record = record })
  end
  return name
end

---@param value any
---@return table? name
function Writer:name_of(value)
  local ticket, id = core.describe_ticket(value)
  local record, zone = values.record_of(value), getmetatable(value) == "read-only" and zones.name_of(value)
  if value == core.world or value == stage.params then
    return { kind = value == core.world and "world" or "params" }
  elseif getmetatable(value) == "agent" then
    return self.name_agent(value)
  elseif ticket or zone then
    return { kind = ticket or "zone", id = id, name = zone or nil }
  elseif record then
    return self:name_definition(record)
  end
  return self.book:sort_of(value) == "named" and self:name_address(assert(self.book:address_of(value))) or nil
end

---@param value any
---@return integer? nil if it has no name
function Writer:number_of(value)
  local name = not self.numbers[value] and self:name_of(value)
  if name then
    table.insert(self.names, name)
    self.numbers[value] = #self.names
  end
  return self.numbers[value]
end

---@param value any
---@return integer|true|nil number true for a table that is copied
---@return integer? class
function Writer:refer(value)
  local number = self:number_of(value)
  if number or self.book:sort_of(value) ~= "table" then
    return number
  elseif values.is_data(value) then
    return true
  end
  local class = getmetatable(value)
  if not self:number_of(class) then
    table.insert(self.names, self:name_address(assert(self.book:address_of(class))))
    return true, #self.names
  end
  return true, self:number_of(class)
end

---@param value any
---@param keys any[] from the last to the first
---@param path string
local function refuse(value, keys, path)
  for index = #keys, 1, -1 do
    local key = keys[index]
    path = path .. (type(key) == "string" and key:find "^[%a_][%w_]*$" and "." .. key or ("[%s]"):format(tostring(key)))
  end
  local kind = ({ ["function"] = "a function", thread = "a coroutine" })[type(value)] or "an object"
  local event = path:match "^world%.handlers[.[]([^.[%]]*)"
  local message = event and ("cannot save the handler for '%s'; add it in the scenario's `setup`"):format(event)
    or ("cannot save %s, which is %s; %s"):format(path, kind, ADVICE[type(value)] or ADVICE.thread)
  local file, line = core.place(value)
  error(type(value) == "function" and ("%s:%d: %s"):format(file, line, message) or message, 0)
end

---@param roots table[] which may grow meanwhile
---@param label_of fun(root: integer): string for an error
---@return string bytes
function Writer:pack(roots, label_of)
  local bytes, culprit, keys, root = core.pack(roots, function(value)
    return self:refer(value)
  end, self.book.uncopied)
  return bytes or refuse(culprit, keys, label_of(root)) --[[@as string]]
end

---@param head table plain data
---@param roots table[]
---@param label_of fun(root: integer): string
---@return string bytes of the whole save
function Writer:finish(head, roots, label_of)
  head.values = self:pack(roots, label_of)
  for _, made in ipairs(self.made) do
    made.name.fields = self:pack({ made.record.given }, function()
      return tostring(made.record.definition)
    end)
  end
  head.names = self.names
  return self:pack({ head }, tostring)
end

---@param name_agent fun(agent: spar.Agent): table
---@return spar.internal.Writer
return function(name_agent)
  return setmetatable({ names = {}, numbers = {}, made = {}, name_agent = name_agent, book = present_book() }, Writer)
end
