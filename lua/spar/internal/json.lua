-- Events as lines of JSON. An agent is written as its id, and a definition as its name. No table that comes here may
-- hold itself.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local json = {}

---@param fields table
---@param left_out? table<string, true>
---@return string
local function members(fields, left_out)
  local parts = {}
  for key, value in pairs(fields) do
    if (type(key) == "string" or type(key) == "number") and not (left_out and left_out[key]) then
      parts[#parts + 1] = core.json(tostring(key)) .. ":" .. json.encode(value)
    end
  end
  return table.concat(parts, ",")
end

---@param value any
---@return string
function json.encode(value)
  local kind, record = type(value), values.record_of(value)
  if kind == "boolean" then
    return tostring(value)
  elseif kind == "string" or (kind == "number" and math.abs(value) < math.huge) then
    return core.json(value)
  elseif record then
    return core.json(record.name)
  elseif getmetatable(value) == "agent" then
    return core.json(value.id)
  elseif not values.has_fields(value) then
    return "null"
  elseif not values.is_list(value) then
    return "{" .. members(value) .. "}"
  end
  local items = {}
  for index, item in ipairs(value) do
    items[index] = json.encode(item)
  end
  return "[" .. table.concat(items, ",") .. "]"
end

local IN_THE_HEAD = { tick = true, kind = true }

---@param event table
---@return string
function json.event_line(event)
  local head = ('{"tick":%d,"kind":"%s",'):format(event.tick, event.kind)
  -- A reader of the file has no agent to ask.
  if event.kind == "spawn" then
    event.robot, event.team = event.agent.robot, event.agent.team
  end
  return head .. members(event, IN_THE_HEAD) .. "}\n"
end

return json
