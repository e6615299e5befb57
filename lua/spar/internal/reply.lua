-- Hands plain data to C, which makes it a line of JSON or a panel's table. An agent goes as its id, and a definition as
-- its name. No table that comes here may hold itself.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local reply = {}

---@param fields table
---@param left_out? table<string, true>
local function add_fields(fields, left_out)
  for key, value in pairs(fields) do
    if (type(key) == "string" or type(key) == "number") and not (left_out and left_out[key]) then
      reply.add(key, value)
    end
  end
end

---@param key string|number? nil within a list
---@param value any
function reply.add(key, value)
  local record = values.record_of(value)
  if record or not values.has_fields(value) then
    return core.put(key, record and record.name or getmetatable(value) == "agent" and value.id or value)
  end
  local is_list = values.is_list(value)
  core.open(key, is_list)
  if is_list then
    for _, item in ipairs(value) do
      reply.add(nil, item)
    end
  else
    add_fields(value)
  end
  core.close()
end

---@param key string
---@param list any[] which stays a list if it is empty
function reply.add_list(key, list)
  core.open(key, true)
  for _, item in ipairs(list) do
    reply.add(nil, item)
  end
  core.close()
end

local IN_THE_HEAD = { tick = true, kind = true }

---@param event table
function reply.add_event(event)
  core.put("tick", event.tick)
  core.put("kind", event.kind)
  -- A reader of the file has no agent to ask.
  if event.kind == "spawn" then
    event.robot, event.team = event.agent.robot, event.agent.team
  end
  add_fields(event, IN_THE_HEAD)
end

return reply
