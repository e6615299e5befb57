-- Makes agents read as if things were otherwise. They stay the same values, so that hooks and the core take them
-- as ever. There is no way back: use this only in a question, after which the whole fight is restored.
local core = require "spar.internal.core"

local suppose = {}

---Stands for nil in `suppose.that`.
suppose.NOTHING = {}

---@type table<spar.Agent, table<string, any>>
local supposed = {}

---@param agent spar.Agent any one, since all share their metatable
local function intercept(agent)
  local meta = core.metatable(agent)
  local real = meta.__index
  function meta.__index(self, name)
    local value = supposed[self] and supposed[self][name]
    if value == nil then
      return real(self, name)
    end
    return value ~= suppose.NOTHING and value or nil
  end
end

---From now on these fields and methods read as given.
---@param agent spar.Agent
---@param fields table<string, any>
function suppose.that(agent, fields)
  if next(supposed) == nil then
    intercept(agent)
  end
  supposed[agent] = supposed[agent] or {}
  for name, value in pairs(fields) do
    supposed[agent][name] = value
  end
end

---From now on `math.random()` gives a half, so that a robot neither overrates nor underrates its time.
function suppose.average_luck()
  local random = core.globals.math.random
  function core.globals.math.random(...)
    return ... and random(...) or 0.5
  end
end

return suppose
