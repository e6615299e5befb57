-- The parts of Lua's library that scripts do without. Other people's libraries get stand-ins, so that they can name
-- them as they load, and fail only if they call one.
local core = require "spar.internal.core"

local OUTSIDE = "scripts cannot reach files, processes or the clock"
local LOADING = "use require"

local withheld = {
  ---@type table<string, string> why, by the global's name
  REASONS = {
    io = OUTSIDE,
    os = OUTSIDE,
    debug = "scripts cannot look inside the interpreter",
    package = LOADING,
    load = LOADING,
    loadfile = LOADING,
    dofile = LOADING,
    collectgarbage = "its answers differ from run to run",
  },
}

local FUNCTIONS = {
  io = "close flush input lines open output popen read tmpfile type write",
  os = "clock date difftime execute exit remove rename setlocale time tmpname",
  debug = [[debug gethook getinfo getlocal getmetatable getregistry getupvalue getuservalue sethook setlocal
    setmetatable setupvalue setuservalue upvalueid upvaluejoin]],
  package = "loadlib searchpath",
}
local FILE_METHODS = "close flush lines read seek setvbuf write"

---@param name string such as "os.time"
function withheld.refuse(name)
  core.fail(("'%s' is not available: %s"):format(name, withheld.REASONS[name:match "%a+"]))
end

---@param name string
---@return function
local function refusal(name)
  return function()
    withheld.refuse(name)
  end
end

---@param prefix string
---@param names string
---@return table
local function refusals(prefix, names)
  local functions = {}
  for name in names:gmatch "%S+" do
    functions[name] = refusal(prefix .. name)
  end
  return functions
end

-- These have true answers even in a sandbox, which has no environment and adds its own trace to an error.
---@return table<string, any>
local function make_stand_ins()
  local made = {}
  for name in pairs(withheld.REASONS) do
    made[name] = FUNCTIONS[name] and refusals(name .. ".", FUNCTIONS[name]) or refusal(name)
  end
  for _, stream in ipairs { "stdin", "stdout", "stderr" } do
    made.io[stream] = refusals("io." .. stream .. ":", FILE_METHODS)
  end
  function made.os.getenv() end
  function made.debug.traceback(first, second)
    return type(first) == "thread" and (second or "") or first or ""
  end
  made.package.config, made.package.path, made.package.cpath = "/\n;\n?\n!\n-\n", "", ""
  made.package.loaded, made.package.preload, made.package.searchers = {}, {}, {}
  return made
end

---@type table<string, any>?
local stand_ins

---@param name any
---@return any nil unless that global is withheld
function withheld.stand_in(name)
  stand_ins = stand_ins or withheld.REASONS[name] and make_stand_ins()
  return stand_ins and stand_ins[name]
end

local PROBES = { "%%f[%%w_]%s%%s+and%%f[%%W]", "%%f[%%w_]%s%%s+then%%f[%%W]", "not%%s+%s[%%s)]", "type%%s*%%(%s%%)" }

---A library that asks whether it is there, as in `os and os.time() or 0`, has a way to do without it.
---@param name string
---@param line string of source
---@return boolean
function withheld.is_probed(name, line)
  for _, probe in ipairs(PROBES) do
    if (line .. " "):find(probe:format(name)) then
      return true
    end
  end
  return false
end

return withheld
