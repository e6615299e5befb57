-- Writes the lines that put back what agents and the world remember: plain data, agents and definitions.
local core = require "spar.internal.core"
local literal = require "spar.internal.workbench.literal"
local values = require "spar.internal.values"

local memories = {}

local DEEPEST = 32

---An object that has methods would be broken without them, so it is left out.
---@param value any
---@return boolean
local function is_plain_table(value)
  local meta = type(value) == "table" and not values.record_of(value) and core.metatable(value)
  return meta == nil or meta and rawget(meta, "__view") or false
end

---The library makes its own notes again when it finds none.
---@param key any
---@return boolean
local function is_the_librarys(key)
  return type(key) == "string" and key:find "^spar%." ~= nil
end

---Lists in `shared` each table that is reached a second time.
---@param value any
---@param seen table<table, true>
---@param shared table
---@param depth integer
local function find_shared(value, seen, shared, depth)
  if not is_plain_table(value) or shared[value] or depth > DEEPEST then
    return
  elseif seen[value] then
    shared[#shared + 1], shared[value] = value, #shared + 1
    return
  end
  seen[value] = true
  for key, entry in pairs(value) do
    find_shared(not is_the_librarys(key) and entry, seen, shared, depth + 1)
  end
end

---@param owners { name: string, memory: table }[]
---@param refer_to fun(value: any): string? for an agent or a definition
---@return string[] lines which use a function `fill(table, contents)`
function memories.lines(owners, refer_to)
  local seen, shared, lines = {}, {}, {}
  for _, owner in ipairs(owners) do
    find_shared(owner.memory, seen, shared, 0)
  end

  ---What has no literal of its own stands in as a function, which gives the words for it.
  local function outline(value, depth)
    if type(value) == "function" then
      return nil
    elseif not is_plain_table(value) and type(value) ~= "table" and type(value) ~= "userdata" then
      return value
    elseif not is_plain_table(value) or depth > 0 and shared[value] or depth > DEEPEST then
      local words = shared[value] and ("shared[%d]"):format(shared[value]) or refer_to(value)
      return words and function()
        return words
      end
    end
    local copy = {}
    for key, entry in pairs(value) do
      local kept = not is_the_librarys(key) and outline(key, DEEPEST + 1)
      if kept then
        copy[kept] = outline(entry, depth + 1)
      end
    end
    return copy
  end

  local function fill(name, contents)
    local written = literal.of(outline(contents, 0), function(value)
      return type(value) == "function" and value() or nil
    end, DEEPEST + 1)
    lines[#lines + 1] = written and written ~= "{}" and ("fill(%s, %s)"):format(name, written) or nil
  end

  if #shared > 0 then
    lines[1] = ("local shared = { %s }"):format(("{}"):rep(#shared, ", "))
  end
  for index, contents in ipairs(shared) do
    fill(("shared[%d]"):format(index), contents)
  end
  for _, owner in ipairs(owners) do
    fill(owner.name .. ".memory", owner.memory)
  end
  return lines
end

return memories
