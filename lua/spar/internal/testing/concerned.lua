-- Finds the agents that a failure is about, from the variables of the script that has failed.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"

local DEPTH = 2 -- levels of tables and functions in which to look
local FRAMES_MOST = 20

---@param debug debuglib
---@param value any
---@param found table<spar.Agent, true>
---@param depth integer
local function gather(debug, value, found, depth)
  local record = values.record_of(value)
  if getmetatable(value) == "agent" then
    found[value] = true
  elseif record and record.kind == "robot" then
    for _, agent in ipairs(core.world:agents { robot = value }) do
      found[agent] = true
    end
  elseif depth > 0 and values.is_data(value) then
    for _, entry in pairs(value) do
      gather(debug, entry, found, depth - 1)
    end
  elseif depth > 0 and type(value) == "function" then
    for index = 1, debug.getinfo(value, "u").nups do
      local name, upvalue = debug.getupvalue(value, index)
      gather(debug, name ~= "_ENV" and upvalue, found, depth - 1)
    end
  end
end

---@param debug debuglib
---@param thread thread
---@param level integer
---@param fn function
---@return table<string, any>
local function variables_at(debug, thread, level, fn)
  local variables = {}
  for index = 1, debug.getinfo(fn, "u").nups do
    local name, value = debug.getupvalue(fn, index)
    variables[name] = value
  end
  for index = 1, math.maxinteger do
    local name, value = debug.getlocal(thread, level, index)
    if not name then
      break
    end
    variables[name] = value
  end
  return variables
end

---@param debug debuglib
---@param code string
---@param variables table<string, any>
---@param found table<spar.Agent, true>
local function gather_named(debug, code, variables, found)
  for name, index in code:gsub('%b""', ""):gmatch "%f[%w_.:]([%a_][%w_]*)%[?(%d*)" do
    local value = variables[name]
    gather(debug, values.is_data(value) and index ~= "" and value[tonumber(index)] or value, found, DEPTH)
  end
end

---Those that the expectation was given or its line names, or else all that the script has in a variable.
---@param debug debuglib
---@param thread thread
---@return table<spar.Agent, true>
return function(debug, thread)
  local named, held = {}, {}
  for level = 0, FRAMES_MOST do
    local frame = debug.getinfo(thread, level, "Slf")
    local file = frame and frame.source:match "^@(.*)"
    local variables = file and modules.text_of(file) and variables_at(debug, thread, level, frame.func)
    if variables and core.relative(file) == "lua/spar/expect.lua" then
      gather(debug, { variables.fn, variables.pattern, variables.actual, variables.expected }, named, DEPTH + 1)
    elseif variables then
      gather_named(debug, core.source_line(file, frame.currentline), variables, named)
      for _, value in pairs(variables) do
        gather(debug, getmetatable(value) == "agent" and value, held, 0)
      end
    end
  end
  return next(named) and named or held
end
