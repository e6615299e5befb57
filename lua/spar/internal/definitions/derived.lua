-- Tables of what scripts have worked out from definitions, emptied whenever a definition changes.
local core = require "spar.internal.core"

local derived = {
  changes = 0, -- goes up whenever any of the tables does
}

---@type table<table, true>
local filled = {}

---@param derive fun(definition: any): any
---@return table
function derived.new(derive)
  if type(derive) ~= "function" then
    core.fail("spar.derived takes a function, not " .. core.describe(derive))
  end
  local function fill(known, definition)
    local value = derive(definition)
    known[definition], filled[known], derived.changes = value, true, derived.changes + 1
    return value
  end
  return setmetatable({}, { __index = fill, __metatable = "derived", derive = derive })
end

function derived.forget_all()
  derived.changes = derived.changes + 1
  for known in pairs(filled) do
    for definition in pairs(known) do
      known[definition] = nil
    end
    filled[known] = nil
  end
end

return derived
