-- The globals that scripts see. Reading one that was never set is an error, except where portable code expects nil.
local core = require "spar.internal.core"
local views = require "spar.internal.views"
local withheld = require "spar.internal.loader.withheld"

local ADVICE = {
  spar = 'add: local spar = require "spar"',
  expect = 'add: local expect = require "spar.expect"',
  world = "it is given to a script or a brain as an argument",
}

-- Libraries look for these to tell which Lua they are in, and which program. Names that a script sets join them,
-- each with the file that set it.
---@type table<string, true|string>
local declared = {}
for name in
  ([[
    unpack loadstring setfenv getfenv module newproxy gcinfo bit bit32 ffi jit typeof
    love lovr playdate ngx vim class_commons common _TEST
  ]]):gmatch "%S+"
do
  declared[name] = true
end

local function refuse(globals, name)
  if withheld.REASONS[name] then
    withheld.refuse(name)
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
    if declared[name] then
      return nil
    end
    local file, line = core.place()
    if not core.is_vendored(file) then
      refuse(globals, name)
    end
    local stand_in = withheld.stand_in(name)
    return stand_in and not withheld.is_probed(name, core.source_line(file, line)) and stand_in or nil
  end,
  __newindex = function(globals, name, value)
    declared[name] = core.running_file()
    rawset(globals, name, value)
  end,
  __metatable = "globals",
  declared = declared,
})
