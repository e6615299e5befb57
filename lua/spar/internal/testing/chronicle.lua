-- The auditor that tells what led up to a failure: the last events of the agents concerned, with their decisions and
-- changes of state, and how they stand now.
local concerned = require "spar.internal.testing.concerned"
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local chronicle = {}

local world = core.world

-- How many lines of each sort are shown. Otherwise a brain that decides on every tick would crowd out the rest.
local SHOWN = { event = 10, decision = 3, state = 3 }
local AGENTS_SHOWN = 4
local EVERYBODY = {}

---@class spar.internal.Entry
---@field number integer in the order of all
---@field event spar.Event
---@field times integer that the same decision has been made in a row
---@field name string? that its agent had then, if it has since become another robot

---@type table<spar.Agent|table, table<string, spar.internal.Entry[]>> the latest of each sort
local latest = {}
local heard = 0

---@param event spar.Event
---@return spar.Agent[]
local function parties_to(event)
  local parties = {}
  for _, field in ipairs(event.kind == "decision" and { "agent" } or { "agent", "target", "source" }) do
    local is_new = getmetatable(event[field]) == "agent" and event[field] ~= parties[1]
    parties[#parties + 1] = is_new and event[field] or nil
  end
  return parties
end

---@param a spar.Event
---@param b spar.Event
---@return boolean
local function is_same_decision(a, b)
  return a.kind == "decision"
    and a.agent == b.agent
    and a.action == b.action
    and a.state == b.state
    and a.reason == b.reason
end

---@param owner spar.Agent|table
---@param entry spar.internal.Entry
local function keep(owner, entry)
  local sort = SHOWN[entry.event.kind] and entry.event.kind or "event"
  latest[owner] = latest[owner] or { event = {}, decision = {}, state = {} }
  local list = latest[owner][sort]
  if list[1] and is_same_decision(entry.event, list[#list].event) then
    entry = { number = entry.number, event = entry.event, times = table.remove(list).times + 1 }
  elseif #list == SHOWN[sort] then
    table.remove(list, 1)
  end
  list[#list + 1] = entry
end

---@param event spar.Event in which an agent becomes another robot
local function keep_former_name(event)
  local name = ("%s #%d"):format(event.from, event.agent.id)
  for _, entries in pairs(latest[event.agent] or {}) do
    for _, entry in ipairs(entries) do
      entry.name = entry.name or entry.event.agent == event.agent and name or nil
    end
  end
end

---@param event spar.Event
function chronicle.hear(event)
  if event.kind == "become" then
    keep_former_name(event)
  end
  heard = heard + 1
  local entry = { number = heard, event = event, times = 1 }
  keep(EVERYBODY, entry)
  for _, agent in ipairs(parties_to(event)) do
    keep(agent, entry)
  end
end

---@param value any
---@return string
local function word(value)
  local record = values.record_of(value)
  return record and record.name or type(value) == "number" and ("%.6g"):format(value) or tostring(value)
end

-- Each $field is replaced, and a [part] is left out if its field is missing.
local WORDING = {
  spawn = " at $x, $y",
  action = " starts $action[ at $target]",
  cancel = " breaks off $action ($reason)",
  hit = " hits $target with $action for $damage",
  decision = "[ chooses $action][ in $state][: $reason]",
  state = " goes[ from $from] to $to",
  become = " turns from $from into $to",
  overlay = ": $overlay, added = $added",
}
local ANY_OTHER = "[: $action][: $pathogen][: $amount][ from $source]"

---@param event spar.Event
---@return string
local function refusals(event)
  local refused = {}
  for _, candidate in ipairs(values.is_data(event.candidates) and event.candidates or {}) do
    local veto = values.is_data(candidate) and candidate.veto
    refused[#refused + 1] = veto and ("%s: %s"):format(word(candidate.action), word(veto)) or nil
  end
  return refused[1] and (" (not %s)"):format(table.concat(refused, ", ")) or ""
end

---@param entry spar.internal.Entry
---@return string
local function line_for(entry)
  local event = entry.event
  local wording = (WORDING[event.kind] or ANY_OTHER):gsub("%[(.-)%]", function(part)
    return event[part:match "%$(%a+)"] == nil and "" or part
  end)
  local what = wording:gsub("%$(%a+)", function(field)
    return word(event[field])
  end)
  local who = entry.name or event.agent and word(event.agent) or event.action and "a hazard" or ""
  local times = entry.times > 1 and (", %d times in a row"):format(entry.times) or ""
  return ("  tick %-5d %-7s %s%s%s%s"):format(event.tick, event.kind, who, what, refusals(event), times)
end

---@param agent spar.Agent
---@return string
local function standing_of(agent)
  local facts =
    { ("at %.1f, %.1f"):format(agent.x, agent.y), agent.alive and "health " .. word(agent.health) or "dead" }
  if agent.alive then
    facts[3] = agent.action and ("in the %s of %s"):format(agent.phase, agent.action.name) or agent.phase
    facts[#facts + 1] = agent.state and "state " .. agent.state
    facts[#facts + 1] = agent.target
      and ("%.1f m from its target %s"):format(agent:distance_to(agent.target), agent.target)
  end
  return ("  tick %-5d now     %s: %s"):format(world.tick, agent, table.concat(facts, ", "))
end

---@param owners (spar.Agent|table)[]
---@return spar.internal.Entry[] oldest first
local function entries_of(owners)
  local function by_number(a, b)
    return a.number < b.number
  end
  local shown = {}
  for sort, most in pairs(SHOWN) do
    local entries, seen = {}, {}
    for _, owner in ipairs(owners) do
      for _, entry in ipairs(latest[owner] and latest[owner][sort] or {}) do
        entries[#entries + 1], seen[entry.number] = not seen[entry.number] and entry or nil, true
      end
    end
    table.sort(entries, by_number)
    most = sort == "event" and most or most * math.min(#owners, AGENTS_SHOWN)
    table.move(entries, math.max(#entries - most + 1, 1), #entries, #shown + 1, shown)
  end
  table.sort(shown, by_number)
  return shown
end

---@param debug debuglib
---@param thread thread the scenario's script
---@param culprit spar.Agent? whose brain, hook or event was running
---@return string
function chronicle.report(debug, thread, culprit)
  local agents, lines = {}, {}
  for agent in pairs(culprit and { [culprit] = true } or concerned(debug, thread)) do
    agents[#agents + 1] = agent
  end
  for index, entry in ipairs(entries_of(agents[1] and agents or { EVERYBODY })) do
    lines[index] = line_for(entry):gsub("%c", " ") .. "\n"
  end
  agents = agents[1] and agents or world:agents()
  for _, agent in ipairs(#agents <= AGENTS_SHOWN and agents or {}) do
    lines[#lines + 1] = standing_of(agent):gsub("%c", " ") .. "\n"
  end
  return lines[1] and "last events:\n" .. table.concat(lines) or ""
end

return chronicle
