-- `world.game`: the functions that a game has defined, or else the project's stand-ins for them.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local views = require "spar.internal.views"

local RESULTS_MOST = 200

---@param name string
---@return function
local function stand_in(name)
  local stand_ins = modules.require "spar.game"
  if type(stand_ins) ~= "table" then
    core.fail("lua/spar/game.lua must return a table of functions, not " .. core.describe(stand_ins))
  elseif type(stand_ins[name]) ~= "function" then
    local advice = next(stand_ins) and "; " .. views.suggest(name, stand_ins) or ""
    core.fail(("no game has defined '%s', and lua/spar/game.lua has no stand-in for it%s"):format(name, advice))
  end
  return stand_ins[name]
end

---@param results table which may have gaps
---@return any ...
local function spread(results)
  local last = 0
  for index in pairs(results) do
    last = math.type(index) == "integer" and math.min(index, RESULTS_MOST) or last
  end
  return table.unpack(results, 1, last)
end

local known = {}
local game = views.new(known, "world.game", "the game defines its functions, and lua/spar/game.lua their stand-ins")

setmetatable(known, {
  __index = function(_, name)
    known[name] = function(...)
      if rawequal((...), game) then
        core.fail(("call it with a dot, as in world.game.%s(...)"):format(name))
      end
      local results = core.ask_game(name, { ... })
      if results then
        return spread(results)
      end
      return stand_in(name)(...)
    end
    return known[name]
  end,
})

return game
