-- Turns a list of steps into what a player's hands do on any tick. The times are the world's, in seconds:
--
--   { { at = 0, move = { 1, 0 }, press = "jump" }, { at = 1, hold = "heavy" }, { at = 2, release = "heavy" } }
--
-- The sticks and the pointer stay where the latest step put them. A press, and the `aim` of a click, last one tick.
local spar = require "spar"

local input_list = {}

local FIELDS = "at, move, press, hold, release, pointer, aim and right_stick"
local BUTTON_FIELDS = { press = true, hold = true, release = true }
local POINT_FIELDS = { move = true, pointer = true, aim = true, right_stick = true }

---@alias spar.InputMoment { tick: integer, input: spar.Input }

---@param value any
---@return spar.Point? from { 1, 0 } or { x = 1, y = 0 }
local function point_of(value)
  local x, y = type(value) == "table" and (value[1] or value.x), type(value) == "table" and (value[2] or value.y)
  return type(x) == "number" and type(y) == "number" and { x = x, y = y } or nil
end

---@param value any
---@return spar.Point? no longer than 1, and nil at rest
local function stick_of(value)
  local stick = point_of(value) or { x = 0, y = 0 }
  local length = math.sqrt(stick.x * stick.x + stick.y * stick.y)
  -- A stick that was cut to full tilt may have come out a hair longer.
  return length > 1 + 1e-9 and { x = stick.x / length, y = stick.y / length } or length > 0 and stick or nil
end

---@param field any
---@param value any
---@param names string[]? of the buttons; nil if any will do
---@return string? mistake
local function check_field(field, value, names)
  if BUTTON_FIELDS[field] then
    for _, name in ipairs(names or { tostring(value) }) do
      if name == value then
        return nil
      end
    end
    return ("cannot %s '%s'; the buttons are %s"):format(field, value, table.concat(names or { "named by text" }, ", "))
  elseif POINT_FIELDS[field] then
    return value and not point_of(value) and ("needs its %s as two numbers, such as { 1, 0 }"):format(field) or nil
  end
  return field ~= "at" and ("has an unknown field '%s'; the fields are %s"):format(field, FIELDS) or nil
end

---@param step any
---@param names string[]? of the buttons; nil if any will do
---@return string? mistake
function input_list.check(step, names)
  local mistake
  for field, value in pairs(type(step) == "table" and step or {}) do
    mistake = mistake or check_field(field, value, names)
  end
  return mistake or (type(step) ~= "table" or type(step.at) ~= "number") and "needs `at`, in seconds" or nil
end

---@param set table<string, true>
---@return table<string, true>
local function copy_of(set)
  local copy = {}
  for name in pairs(set) do
    copy[name] = true
  end
  return copy
end

---@param input spar.Input
---@param is_now boolean or else some ticks on
---@return spar.Input
local function carry(input, is_now)
  return {
    x = input.x,
    y = input.y,
    pointer = point_of(input.pointer),
    right_stick = point_of(input.right_stick),
    held = copy_of(input.held),
    pressed = is_now and copy_of(input.pressed) or {},
    aim = is_now and point_of(input.aim) or nil,
  }
end

---@param input spar.Input
---@param step table
local function apply(input, step)
  if step.move ~= nil then
    local stick = stick_of(step.move)
    input.x, input.y = stick and stick.x or 0, stick and stick.y or 0
  end
  if step.pointer ~= nil then
    input.pointer = point_of(step.pointer)
  end
  if step.right_stick ~= nil then
    input.right_stick = stick_of(step.right_stick)
  end
  input.aim = point_of(step.aim) or input.aim
  if step.press then
    input.pressed[step.press] = true
  end
  if step.hold and not input.held[step.hold] then
    input.pressed[step.hold], input.held[step.hold] = true, true
  end
  if step.release then
    input.held[step.release] = nil
  end
end

---@param steps table[] that have been checked, in any order
---@return spar.InputMoment[] one for each tick on which something changes
function input_list.prepare(steps)
  local order, ticks = {}, {}
  for index, step in ipairs(steps) do
    order[index], ticks[index] = index, math.floor(step.at * 60 + 0.5)
  end
  table.sort(order, function(a, b)
    return ticks[a] < ticks[b] or ticks[a] == ticks[b] and a < b
  end)
  local moments = { { tick = -math.huge, input = { x = 0, y = 0, held = {}, pressed = {} } } }
  for _, index in ipairs(order) do
    if moments[#moments].tick < ticks[index] then
      moments[#moments + 1] = { tick = ticks[index], input = carry(moments[#moments].input, false) }
    end
    apply(moments[#moments].input, steps[index])
  end
  return moments
end

---@param moments spar.InputMoment[]
---@param tick integer
---@return spar.Input
function input_list.at(moments, tick)
  local low, high = 1, #moments
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if moments[middle].tick <= tick then
      low = middle
    else
      high = middle - 1
    end
  end
  return carry(moments[low].input, moments[low].tick == tick)
end

return spar.strict(input_list)
