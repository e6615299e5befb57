-- Gathers the events that match a pattern, for world:collect and for the expectations that wait for one.
local core = require "spar.internal.core"
local event_patterns = require "spar.internal.scenario.event_patterns"
local stage = require "spar.internal.scenario.stage"

local lookouts = {}

---@class spar.internal.Collection
---@field pattern table
---@field events spar.Event[]
---@field file string
---@field line integer

local collections = stage.collections

-- What the script waits for. It hears of an event a tick later, so those that came after it in that tick are kept
-- for whatever it expects next.
---@type table?, spar.Event?
local awaited, found
---@type spar.Event[], integer
local later, later_until = {}, -1

local function listen()
  local kinds, takes_all = { awaited and awaited.kind }, awaited ~= nil
  for _, collection in ipairs(collections) do
    kinds[#kinds + 1], takes_all = collection.pattern.kind, takes_all or collection.pattern.kind == nil
  end
  core.overhear(kinds, takes_all)
end

---@param pattern any
---@return table
local function accept(pattern)
  pattern = event_patterns.checked(pattern)
  if pattern.kind ~= nil then
    core.await_kind(pattern.kind)
  end
  return pattern
end

---@param event spar.Event
function lookouts.overhear(event)
  for _, collection in ipairs(collections) do
    if event_patterns.match(collection.pattern, event) then
      table.insert(collection.events, event)
    end
  end
  if found then
    later[#later + 1] = event
  elseif awaited and event_patterns.match(awaited, event) then
    found = event
  end
end

---@param pattern any
---@return spar.Event[]
function lookouts.collect(pattern)
  local collection = { pattern = accept(pattern), events = {} }
  collection.file, collection.line = core.place()
  collections[#collections + 1] = collection
  listen()
  return collection.events
end

---A list that has stayed empty because of a misspelt name must not pass for a result.
function lookouts.check_collections()
  for _, collection in ipairs(collections) do
    local slip = not collection.events[1] and event_patterns.find_slip(collection.pattern)
    if slip then
      error(("%s:%d: %s"):format(collection.file, collection.line, slip), 0)
    end
  end
end

---@param pattern table
---@return spar.Event?
local function take_from_later(pattern)
  while later_until == core.world.tick and later[1] do
    local event = table.remove(later, 1)
    if event_patterns.match(pattern, event) then
      return event
    end
  end
end

---@param pattern any
---@param seconds number
---@return spar.Event? nil if none came in that time
function lookouts.wait_for(pattern, seconds)
  pattern = accept(pattern)
  local event = take_from_later(pattern)
  if event then
    return event
  end
  awaited, found, later = pattern, nil, {}
  listen()
  -- What has just been ordered is reported at the end of the tick, so even no time at all lasts that long.
  core.world:wait_until(function()
    return found
  end, seconds >= 0 and math.max(seconds, 1 / 60) or seconds)
  event, awaited, found, later_until = found, nil, nil, core.world.tick
  listen()
  local slip = not event and event_patterns.find_slip(pattern)
  return slip and core.fail(slip) or event
end

return lookouts
