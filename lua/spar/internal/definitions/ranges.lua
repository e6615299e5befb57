-- An action's `range` is the usual `available` hook, written as numbers. So it is answered through `available`, where
-- the core, the brains and scripts all ask already, and a hook that replaces the one replaces the other.
local ranges = {}

---The action's fields, with an `available` that asks its range first, and then any hook of its own.
---@param record spar.internal.Record
---@return table
function ranges.with_test(record)
  local action, hook, fields = record.definition, record.values.available, {}
  for name, value in pairs(record.values) do
    fields[name] = value
  end
  -- The range is read at each call, so that a script which holds this function follows a slider too.
  function fields.available(agent, target)
    local range = action.range
    if target and range then
      local metres, most = agent:distance_to(target) - target.radius, range.max
      if most and metres > most * agent.modifiers.reach or math.max(metres, 0) < range.min then
        return false, "range"
      end
    end
    if hook then
      return hook(agent, target)
    end
    return true
  end
  return fields
end

---@param given table
---@param inherited table which this changes
---@return table inherited
function ranges.yield_to(given, inherited)
  if given.available ~= nil then
    inherited.range = nil
  end
  return inherited
end

---`--set NAME.available=false` lifts the range too, unless that is being set as well.
---@param draft spar.internal.Record
function ranges.yield_to_setting(draft)
  local function is_set(path)
    return (draft.origins[path] or "given") ~= "given"
  end
  if is_set "available" and not (is_set "range.min" or is_set "range.max") then
    draft.spec.range = nil
  end
end

return ranges
