-- Runs the lines typed into the window's console, and those that its hands-on tools write.
local core = require "spar.internal.core"
local globals = require "spar.internal.loader.globals"
local literal = require "spar.internal.workbench.literal"
local modules = require "spar.internal.loader.modules"

local console = {}

-- What a line assigns stays here, out of the scripts' way.
local names = { world = core.world, spar = modules.built_in.spar }
local may_be_nil = { it = true }

setmetatable(names, {
  __index = function(_, name)
    if not may_be_nil[name] then
      if modules.on_demand["spar." .. name] and rawget(globals, name) == nil then
        return modules.on_demand["spar." .. name]()
      end
      return globals[name]
    end
  end,
  __newindex = function(_, name, value)
    may_be_nil[name] = true
    rawset(names, name, value)
  end,
})

---@param id integer
---@return spar.Agent?
function names.agent(id)
  for _, agent in ipairs(core.world:agents()) do
    if agent.id == id then
      return agent
    end
  end
  return nil
end

console.agent = names.agent

-- A stream of its own, so that a line that draws leaves the script's draws as they were.
---@type string|integer
local stream = "console"

---@param code string an expression, or statements
---@param selected spar.Agent?
---@return function?
---@return string? message
local function compile(code, selected)
  names.it = selected
  local chunk = core.compile_line("return " .. code, names)
  if chunk then
    return chunk
  end
  return core.compile_line(code, names)
end

---@param code string
---@param selected spar.Agent?
---@return string
function console.run(code, selected)
  local chunk, message = compile(code, selected)
  if not chunk then
    error(message, 0)
  end
  local outer = core.swap_random(stream)
  local results, shown = table.pack(chunk()), {}
  stream = core.swap_random(outer)
  for index = 1, results.n do
    shown[index] = literal.of(results[index], tostring, 3)
  end
  return table.concat(shown, ", ")
end

---@param code string
---@param selected spar.Agent?
---@return boolean
function console.only_reads(code, selected)
  local chunk = compile(code, selected)
  return not chunk or require "spar.internal.workbench.read_only"(code, chunk)
end

---@param message any
---@return string
local function without_place(message)
  return (tostring(message):gsub("^.-:1: ", ""):gsub("^console:1: ", ""))
end

---@param condition string an expression, or nothing
---@return boolean
---@return string? problem
function console.compiles(condition)
  local chunk, message = core.compile_line("return " .. condition, names)
  local advice = not chunk and condition:find "[^=~<>]=[^=]" and "; two values are compared with ==" or ""
  return chunk ~= nil, message and without_place(message) .. advice
end

---@param condition string
---@param selected spar.Agent?
---@return boolean
---@return string? problem
function console.holds(condition, selected)
  local outer = core.swap_random(stream)
  local has_run, result = pcall(assert(compile(condition, selected)))
  core.swap_random(outer)
  if has_run then
    return result ~= nil and result ~= false
  end
  local problem, absent = without_place(result), nil
  for id in condition:gmatch "agent%s*%(%s*(%d+)%s*%)" do
    absent = absent or not names.agent(math.tointeger(id) or 0) and ("there is no agent %s now"):format(id) or nil
  end
  absent = problem:find "(global 'it')" and "`it` is nobody; select an agent first, or write agent(1)" or absent
  return false, problem:find "index a nil value" and absent or problem
end

---@param owner any
---@param into table<string, true>
local function add_members(owner, into)
  local meta = core.metatable(owner)
  local class = meta and rawget(meta, type(owner) == "userdata" and "members" or "__index")
  for _, fields in ipairs { type(owner) == "table" and owner or {}, type(class) == "table" and class or nil } do
    for key in pairs(fields) do
      into[literal.is_name(key) and key or ""] = true
    end
  end
end

---The expression that ends there, such as `agent(2).memory`.
---@param text string
---@return string
local function last_expression(text)
  local rest = text
  repeat
    local before = rest
    rest = rest:gsub("[%w_.:]+$", ""):gsub("%b()$", ""):gsub("%b[]$", "")
  until rest == before
  return text:sub(#rest + 1)
end

---The names that could finish the word at the end of the text, in order.
---@param text string
---@param selected spar.Agent?
---@return string[]
function console.completions(text, selected)
  local before, start = text:match "^(.-)([%w_]*)$"
  local known, found = {}, {}
  if before:find "[.:]$" and not before:find "%.%.$" then
    local exists, owner = pcall(compile(last_expression(before:sub(1, -2)), selected) or error)
    add_members(exists and owner, known)
  else
    known.it, known.machine, known.tree = true, true, true
    add_members(names, known)
    add_members(globals, known)
  end
  for name in pairs(known) do
    found[#found + 1] = name ~= "" and name:sub(1, #start) == start and name or nil
  end
  return found
end

return console
