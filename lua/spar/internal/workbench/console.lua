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

-- A stream of its own, so that a line that draws leaves the script's draws as they were.
---@type string|integer
local stream = "console"

---@param code string an expression, or statements
---@param selected spar.Agent?
---@return string
function console.run(code, selected)
  local chunk, message = core.compile_line("return " .. code, names)
  if not chunk then
    chunk, message = core.compile_line(code, names)
  end
  if not chunk then
    error(message, 0)
  end
  names.it = selected
  local outer = core.swap_random(stream)
  local results, shown = table.pack(chunk()), {}
  stream = core.swap_random(outer)
  for index = 1, results.n do
    shown[index] = literal.of(results[index], tostring, 3)
  end
  return table.concat(shown, ", ")
end

return console
