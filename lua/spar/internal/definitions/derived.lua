-- Tables of what scripts have worked out from definitions, emptied whenever a definition changes.
local core = require "spar.internal.core"

local derived = {}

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
    known[definition], filled[known] = value, true
    return value
  end
  return setmetatable({}, { __index = fill, __metatable = "derived", derive = derive })
end

---@type table<table, string> the kind of definition that each is for
local of_kind = {}

---For what is worked out from fields that no script can write to, and that cannot fail.
---@param kind "action"|"robot"
---@param derive fun(definition: any): any
---@return table
function derived.ahead(kind, derive)
  local known = derived.new(derive)
  of_kind[known] = kind
  return known
end

---Before a keyframe from which many runs will start, so that each need not do it again.
---@param records spar.internal.Record[]
function derived.fill_ahead(records)
  for known, kind in pairs(of_kind) do
    for _, record in ipairs(records) do
      local _ = record.kind == kind and known[record.definition]
    end
  end
end

-- A reload makes them anew.
function derived.begin_again()
  of_kind = {}
end

function derived.forget_all()
  for known in pairs(filled) do
    for definition in pairs(known) do
      known[definition] = nil
    end
    filled[known] = nil
  end
end

return derived
