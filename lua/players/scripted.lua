-- Plays the list in `agent.memory.inputs`, whose times are the world's, in seconds:
--
--   { { at = 0, move = { 1, 0 }, press = "jump" }, { at = 1, hold = "heavy" }, { at = 2, release = "heavy" } }
--
-- The sticks and the pointer stay where the latest step put them.
local buttons = require "players.buttons"

local FIELDS = "at, move, press, hold, release, pointer and right_stick"

---@param value any
---@return spar.Point? from { 1, 0 } or { x = 1, y = 0 }
local function point_of(value)
  local x, y = type(value) == "table" and (value[1] or value.x), type(value) == "table" and (value[2] or value.y)
  return type(x) == "number" and type(y) == "number" and { x = x, y = y } or nil
end

---@param field any
---@param value any
---@param names string[] of the buttons
---@return string? mistake
local function check_field(field, value, names)
  if field == "press" or field == "hold" or field == "release" then
    for _, name in ipairs(names) do
      if name == value then
        return nil
      end
    end
    return ("cannot %s '%s'; the buttons are %s"):format(field, value, table.concat(names, ", "))
  elseif field == "move" or field == "pointer" or field == "right_stick" then
    return value and not point_of(value) and ("needs its %s as two numbers, such as { 1, 0 }"):format(field) or nil
  end
  return field ~= "at" and ("has an unknown field '%s'; the fields are %s"):format(field, FIELDS) or nil
end

---@param step any
---@param names string[] of the buttons
---@return string? mistake
local function check(step, names)
  local mistake
  for field, value in pairs(type(step) == "table" and step or {}) do
    mistake = mistake or check_field(field, value, names)
  end
  return mistake or (type(step) ~= "table" or type(step.at) ~= "number") and "needs `at`, in seconds" or nil
end

---@param input spar.Input
---@param step table whose time has come
---@param is_now boolean
local function apply(input, step, is_now)
  if step.move ~= nil then
    local stick = point_of(step.move)
    input.x, input.y = stick and stick.x, stick and stick.y
  end
  if step.pointer ~= nil then
    input.pointer = point_of(step.pointer)
  end
  if step.right_stick ~= nil then
    local stick = point_of(step.right_stick)
    input.right_stick = stick and (stick.x ~= 0 or stick.y ~= 0) and stick or nil
  end
  if step.press and is_now then
    input.pressed[step.press] = true
  end
  if step.hold then
    input.pressed[step.hold] = input.pressed[step.hold] or is_now and not input.held[step.hold] or nil
    input.held[step.hold] = true
  end
  if step.release then
    input.held[step.release] = nil
  end
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
return function(agent, world)
  local steps, names =
    assert(agent.memory.inputs, "the scripted player needs agent.memory.inputs"), buttons.names(agent)
  local due, ticks = {}, {}
  for index, step in ipairs(steps) do
    local mistake = check(step, names)
    if mistake then
      error(("memory.inputs[%d] %s"):format(index, mistake))
    end
    ticks[index] = math.floor(step.at * 60 + 0.5)
    due[#due + 1] = ticks[index] <= world.tick and index or nil
  end
  table.sort(due, function(a, b)
    return ticks[a] < ticks[b] or ticks[a] == ticks[b] and a < b
  end)
  local input = { pressed = {}, held = {} }
  for _, index in ipairs(due) do
    apply(input, steps[index], ticks[index] == world.tick)
  end
  return input
end
