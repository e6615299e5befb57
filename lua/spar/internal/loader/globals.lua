-- The globals that scripts see. Reading one that was never set is an error.
local core = require "spar.internal.core"
local views = require "spar.internal.views"

local OUTSIDE = "scripts cannot reach files, processes or the clock"
local LOADING = "use require"
local WITHHELD = {
  io = OUTSIDE,
  os = OUTSIDE,
  debug = "scripts cannot look inside the interpreter",
  package = LOADING,
  load = LOADING,
  loadfile = LOADING,
  dofile = LOADING,
  collectgarbage = "its answers differ from run to run",
}

local ADVICE = {
  spar = 'add: local spar = require "spar"',
  expect = 'add: local expect = require "spar.expect"',
  world = "it is given to a script or a brain as an argument",
  unpack = "did you mean 'table.unpack'?",
}

local declared = {}

local function refuse(globals, name)
  if WITHHELD[name] then
    core.fail(("'%s' is not available: %s"):format(name, WITHHELD[name]))
  end
  local known = core.locals()
  for key in pairs(globals) do
    known[key] = true
  end
  local _, close = core.nearest(tostring(name), known)
  local advice = ADVICE[name] or close and views.suggest(name, known) or "is it misspelt, or a local declared later?"
  core.fail(("undeclared global '%s'; %s"):format(tostring(name), advice))
end

return setmetatable(core.globals, {
  __index = function(globals, name)
    if not declared[name] then
      refuse(globals, name)
    end
  end,
  __newindex = function(globals, name, value)
    declared[name] = true
    rawset(globals, name, value)
  end,
  __metatable = "globals",
})
