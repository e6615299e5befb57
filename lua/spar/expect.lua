-- Expectations for tests. Each takes an optional last argument that says what is being checked.
local spar = require "spar"

local expect = {}

local DEPTH_SHOWN = 3 -- levels of a table in a message

---Plain tables and the parts of a definition compare by content; agents and whole definitions by identity.
---@param value any
---@return boolean
local function has_content(value)
  return type(value) == "table" and tostring(value):find "^table: " ~= nil
end

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
  depth = depth or 1
  if type(value) == "string" then
    return ("%q"):format(value)
  elseif math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return value ~= value and "NaN" or ("%.17g"):format(value)
  elseif not has_content(value) then
    return tostring(value)
  elseif depth > DEPTH_SHOWN then
    return "{...}"
  end
  local parts = {}
  for key, entry in pairs(value) do
    parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. show(entry, depth + 1)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param a any
---@param b any
---@param compared table<table, table> guards against tables that contain themselves
---@return boolean
local function same(a, b, compared)
  if a == b then
    return true
  elseif not (has_content(a) and has_content(b)) then
    return false
  elseif compared[a] == b then
    return true
  end
  compared[a] = b
  local unmatched = {}
  for key, entry in pairs(b) do
    unmatched[key] = entry
  end
  for key, entry in pairs(a) do
    if not same(entry, unmatched[key], compared) then
      return false
    end
    unmatched[key] = nil
  end
  return next(unmatched) == nil
end

---@param expected string
---@param actual any
---@param what? string
local function fail(expected, actual, what)
  spar.fail(nil, ("%sexpected %s, got %s"):format(what and tostring(what) .. ": " or "", expected, show(actual)))
end

---Tables are equal when their contents are.
---@param actual any
---@param expected any
---@param what? string
function expect.equal(actual, expected, what)
  if not same(actual, expected, {}) then
    fail(show(expected), actual, what)
  end
end

---@param actual number?
---@param expected number
---@param tolerance? number 1e-6 if left out
---@param what? string
function expect.near(actual, expected, tolerance, what)
  tolerance = tolerance or 1e-6
  local close = type(actual) == "number" and (actual == expected or math.abs(actual - expected) <= tolerance)
  if not close then
    fail(("%s give or take %s"):format(show(expected), show(tolerance)), actual, what)
  end
end

---Both ends count as inside.
---@param actual number?
---@param low number
---@param high number
---@param what? string
function expect.between(actual, low, high, what)
  local inside = type(actual) == "number" and actual >= low and actual <= high
  if not inside then
    fail(("between %s and %s"):format(show(low), show(high)), actual, what)
  end
end

---Calls `fn`, which must raise an error whose message contains `text`.
---@param fn function
---@param text string
---@param what? string
function expect.error(fn, text, what)
  local succeeded, message = pcall(fn)
  if succeeded or not tostring(message):find(text, 1, true) then
    fail("an error containing " .. show(text), not succeeded and message or nil, what)
  end
end

---Asks now and on each tick, until the answer is the one that is looked out for or the time is up.
---@param world spar.World
---@param fn fun(): any
---@param seconds number
---@param answer boolean
---@return number? after the seconds that it took, if it came
local function look_out(world, fn, seconds, answer)
  if getmetatable(world) ~= "world" or type(fn) ~= "function" or type(seconds) ~= "number" then
    spar.fail(nil, "give the world, a function and the seconds, as in expect.always(world, fn, 5)")
  end
  local start = world.tick
  local came = world:wait_until(function()
    return not fn() ~= answer
  end, seconds)
  return came and (world.tick - start) / 60 or nil
end

---@param what? string
---@param format string
local function fail_in_time(what, format, ...)
  spar.fail(nil, (what and tostring(what) .. ": " or "") .. format:format(...))
end

---@param world spar.World
---@param fn fun(): any
---@param seconds number
---@param what? string
function expect.always(world, fn, seconds, what)
  local after = look_out(world, fn, seconds, false)
  if after then
    fail_in_time(what, "expected this to hold for %g s, but it did not after %.2f s", seconds, after)
  end
end

---@param world spar.World
---@param fn fun(): any
---@param seconds number
---@param what? string
function expect.never(world, fn, seconds, what)
  local after = look_out(world, fn, seconds, true)
  if after then
    fail_in_time(what, "expected this not to happen for %g s, but it did after %.2f s", seconds, after)
  end
end

---@param world spar.World
---@param fn fun(): any
---@param seconds number
---@param what? string
function expect.eventually(world, fn, seconds, what)
  if not look_out(world, fn, seconds, true) then
    fail_in_time(what, "expected this to happen within %g s, but it did not", seconds)
  end
end

---@param world spar.World
---@param pattern table
---@param seconds number
---@return spar.Event? event the next that matches, if it came in time
local function next_event(world, pattern, seconds)
  if getmetatable(world) ~= "world" or type(seconds) ~= "number" then
    spar.fail(nil, 'give the world, a pattern and the seconds, as in expect.event(world, { kind = "hit" }, 5)')
  end
  local event = require("spar.helpers.lookouts").wait_for(pattern, seconds)
  return event
end

---Waits for the next event that has the fields of `pattern`, and returns it.
---@param world spar.World
---@param pattern table such as `{ kind = "hit", action = "jab", target = hero }`
---@param seconds number
---@param what? string
---@return spar.Event
function expect.event(world, pattern, seconds, what)
  local event = next_event(world, pattern, seconds)
  if not event then
    fail_in_time(what, "expected the event %s within %g s, but none came", show(pattern), seconds)
  end
  return event --[[@as spar.Event]]
end

---Waits that long, and fails at the first event that has the fields of `pattern`.
---@param world spar.World
---@param pattern table
---@param seconds number
---@param what? string
function expect.no_event(world, pattern, seconds, what)
  local event = next_event(world, pattern, seconds)
  if event then
    fail_in_time(what, "expected no event %s for %g s, but got %s", show(pattern), seconds, show(event, DEPTH_SHOWN))
  end
end

return expect
