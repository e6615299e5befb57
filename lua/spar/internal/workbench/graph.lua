-- Writes values as Lua that makes them again, however their tables refer to each other. It lists what it cannot write.
local addresses = require "spar.internal.snapshot.addresses"
local core = require "spar.internal.core"
local imports = require "spar.internal.workbench.imports"
local literal = require "spar.internal.workbench.literal"
local values = require "spar.internal.values"

local graph = {
  ---@type spar.Agent[] all that have been met
  agents = {},
  ---@type string[] where each thing that is left out was, and what
  left_out = {},
}

local DEEPEST = 24 -- levels of one literal

---@type table<any, true>
local met = {}
---@type table[]|table<table, integer> those that are made first and filled afterwards, and their places in that list
local shared = {}
---@type table<table, table<any, true>> the keys of each table that are left out
local omitted = {}

local book = addresses(imports.is_in_a_file, function(module)
  return not module.name:find "^spar%.helpers%."
end)

---@param value any
---@return "plain"|"named"|"table"|nil nil if it cannot be written
local function sort_of(value)
  return book:sort_of(value)
end

---@param address spar.internal.Address?
---@return string
local function words_for(address)
  assert(address)
  if not address.within then
    return address.module and imports.requiring(address.module) or imports.name(address.definition)
  end
  local key = address.key
  return words_for(address.within)
    .. (values.record_of(key) and ("[%s]"):format(imports.name(key)) or literal.index(key))
end

---@param value any
---@return string
local function name_of(value)
  if value == core.world then
    return "world"
  elseif getmetatable(value) == "agent" then
    return ("agents[%d]"):format(value.id)
  elseif shared[value] then
    return ("shared[%d]"):format(shared[value])
  end
  return values.record_of(value) and imports.name(value) or words_for(book:address_of(value))
end

---@param value table
---@return fun(table: table, key: any): any, any
---@return table
local function entries_of(value)
  return next, core.raw_copy(value)
end

---@type table<table, true>
local found_whole = {}

---@param value any
---@param seen table<table, true>
---@return boolean
local function is_whole(value, seen)
  local sort = found_whole[value] and "plain" or sort_of(value)
  if sort ~= "table" or seen[value] then
    return sort ~= nil
  end
  seen[value] = true
  for key, entry in entries_of(value) do
    if not (is_whole(key, seen) and is_whole(entry, seen)) then
      return false
    end
  end
  return true
end

---The library makes its notes again when it finds none, but could not use a part of them.
---@param key any
---@param entry any
---@return boolean
local function can_keep(key, entry)
  if type(key) ~= "string" or not key:find "^spar%." then
    return sort_of(key) ~= nil and sort_of(entry) ~= nil
  end
  local seen = {}
  local can = is_whole(entry, seen)
  for each in pairs(can and seen or {}) do
    found_whole[each] = true
  end
  return can
end

---@param value any
---@return string
local function kind_of(value)
  local KINDS = { ["function"] = "a function", thread = "a coroutine", table = "an object" }
  return sort_of(value) and "data that holds a function or an object" or KINDS[type(value)] or tostring(value)
end

---@param value table
local function share(value)
  if not shared[value] then
    shared[#shared + 1], shared[value] = value, #shared + 1
  end
end

---Every value has to be surveyed before any is written.
---@param value any
---@param path string
---@param depth? integer
function graph.survey(value, path, depth)
  depth = depth or 0
  local is_table = sort_of(value) == "table"
  if is_table and (met[value] or depth > DEEPEST) then
    share(value)
    depth = 0
  end
  if met[value] or not (is_table or getmetatable(value) == "agent") then
    return
  end
  met[value], graph.agents[#graph.agents + 1] = true, not is_table and value or nil
  for key, entry in entries_of(is_table and value or {}) do
    local is_simple = #path < 200 and sort_of(entry) ~= "plain" and sort_of(key) == "plain"
    local inner = is_simple and path .. literal.index(key) or path
    if can_keep(key, entry) then
      graph.survey(key, path, DEEPEST + 1)
      graph.survey(entry, inner, depth + 1)
    else
      omitted[value] = omitted[value] or {}
      omitted[value][key] = true
      table.insert(graph.left_out, ("%s, %s"):format(inner, kind_of(sort_of(key) and entry or key)))
    end
  end
end

---@param value table
---@return string
local function contents_of(value)
  local kept = {}
  for key, entry in entries_of(value) do
    if not (omitted[value] and omitted[value][key]) then
      kept[key] = entry
    end
  end
  return literal.of(kept, graph.written, 1) --[[@as string]]
end

---@param value table
---@param contents string
---@return string
local function with_class(value, contents)
  return values.is_data(value) and contents
    or ("setmetatable(%s, %s)"):format(contents, words_for(book:address_of(getmetatable(value))))
end

---@param value any
---@return string
function graph.written(value)
  local sort = shared[value] and "named" or sort_of(value)
  if sort == "table" then
    return with_class(value, contents_of(value))
  end
  return sort == "named" and name_of(value) or literal.of(value, error, 0) --[[@as string]]
end

---@return string[] lines that have to come before any value, once the agents are there
function graph.preamble()
  if #shared == 0 then
    return {}
  end
  local lines = { ("local shared = { %s }"):format(("{}"):rep(#shared, ", ")) }
  for _, value in ipairs(shared) do
    lines[#lines + 1] = with_class(value, ("fill(%s, %s)"):format(name_of(value), contents_of(value)))
  end
  return lines
end

return graph
