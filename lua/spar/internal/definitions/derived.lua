-- Tables of what scripts have worked out from definitions, emptied whenever a definition changes.
local core = require "spar.internal.core"

local derived = {
  changes = 0, -- goes up whenever any of the tables does
}

---@type table<table, true>
local filled = {}

---@type table<table, string> the kind of definition for which each may be filled ahead
local of_kind = {}

local KINDS = { action = true, robot = true, brain = true }

---@param derive fun(definition: any): any
---@param kind? string
---@return table
function derived.new(derive, kind)
  if type(derive) ~= "function" then
    core.fail("spar.derived takes a function, not " .. core.describe(derive))
  elseif kind ~= nil and not KINDS[kind] then
    core.fail('the kind must be "action", "robot" or "brain", not ' .. core.describe(kind))
  end
  local function fill(known, definition)
    local value = derive(definition)
    known[definition], filled[known], derived.changes = value, true, derived.changes + 1
    return value
  end
  local known = setmetatable({}, { __index = fill, __metatable = "derived", derive = derive })
  of_kind[known] = kind
  return known
end

---Before a keyframe from which many runs will start, so that each need not do it again. What fails here fails
---again in the run that needs it.
---@param records spar.internal.Record[]
function derived.fill_ahead(records)
  for known, kind in pairs(of_kind) do
    for _, record in ipairs(records) do
      if record.kind == kind and rawget(known, record.definition) == nil then
        pcall(core.metatable(known).__index, known, record.definition)
      end
    end
  end
end

-- A reload makes them anew.
function derived.begin_again()
  of_kind = {}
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
