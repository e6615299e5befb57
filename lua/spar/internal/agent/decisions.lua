-- A `decision` event: what a brain gave to agent:explain, as it stood at that moment, and what follows from it.
local values = require "spar.internal.values"

local decisions = {}

-- Past these, a table is replaced by words that say so. An error would stop a fight over a mere explanation.
local DEPTH = 100 -- levels of nesting
local TABLES = 10000 -- in one explanation
local TOO_DEEP = ("(left out: nested more than %d levels deep)"):format(DEPTH)
local TOO_MANY = ("(left out: more than %d tables)"):format(TABLES)
local WITHIN_ITSELF = "(left out: a table within itself)"

---@param fields table
---@param depth integer
---@param walk { tables: integer, [table]: true? } how many have been copied, and those that hold this one
---@return table|string
local function snapshot(fields, depth, walk)
  if walk[fields] then
    return WITHIN_ITSELF
  elseif depth > DEPTH or walk.tables == TABLES then
    return depth > DEPTH and TOO_DEEP or TOO_MANY
  end
  local copy = {}
  walk[fields], walk.tables = true, walk.tables + 1
  for key, value in pairs(fields) do
    copy[key] = values.has_fields(value) and snapshot(value, depth + 1, walk) or value
  end
  walk[fields] = nil
  -- An object keeps its methods, unless they would lead back to the original's contents.
  local class = getmetatable(fields)
  return type(class) == "table" and not rawget(class, "__pairs") and setmetatable(copy, class) or copy
end

---@param candidate any
---@return number?
local function weight_of(candidate)
  local weight = type(candidate) == "table" and rawget(candidate, "weight")
  return type(weight) == "number" and math.max(weight, 0) or nil
end

---@param candidates table
local function add_probabilities(candidates)
  local total = 0
  for _, candidate in ipairs(candidates) do
    total = total + (weight_of(candidate) or 0)
  end
  for _, candidate in ipairs(candidates) do
    local weight = weight_of(candidate)
    if weight and not rawget(candidate, "probability") then
      rawset(candidate, "probability", total > 0 and weight / total or 0)
    end
  end
end

---A copy that can be written out, whatever it holds.
---@param fields table
---@return table
function decisions.snapshot(fields)
  return setmetatable(snapshot(fields, 0, { tables = 0 }) --[[@as table]], nil)
end

---@param agent spar.Agent
---@param report table
---@return table event
function decisions.event(agent, report)
  local event = decisions.snapshot(report)
  event.personality = event.personality or values.copy(agent.personality)
  if values.has_fields(event.candidates) then
    add_probabilities(event.candidates)
  end
  return event
end

return decisions
