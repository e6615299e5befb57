-- The auditor that writes a test from a fight that was played. It hands C one draft after another, and is told how
-- each went. A shorter list of inputs is kept only if the fight still goes the same way.
local core = require "spar.internal.core"
local literal = require "spar.internal.workbench.literal"
local stage = require "spar.internal.scenario.stage"
local steps = require "spar.internal.testing.steps"
local values = require "spar.internal.values"

local scribe = {}

local EVENTS_MOST = 20
local SLACK = 0.5 -- seconds; an event is expected by the next multiple of this

---@class spar.internal.Played
---@field module string of the scenario
---@field seed string
---@field ticks integer
---@field params string[] the names of those that were set
---@field grips spar.internal.Grip[]
---@field console { tick: integer, it: integer, run: string }[]

---What testing/witness.lua says of a draft, with its outcome.
---@class spar.internal.Testimony
---@field digest string?
---@field tick integer
---@field firsts { tick: integer, pattern: table }[]
---@field starts integer[]
---@field teams { name: string, alive: integer, health: number }[]
---@field first spar.Point?
---@field winner string?
---@field metrics table<string, number>

local FILE = [[
-- A fight that was played, and what came of it. Delete the expectations that you do not care about.
local spar = require "spar"
local expect = require "spar.expect"

spar.test {
  %s
  script = function(world)
%s
  end,%s
}
]]

local BY = [[
    local function by(time) -- the seconds that are left until then
      return math.max(time - world.time, 0)
    end]]

local HEALTH_OF = [[
    local function health_of(team)
      local sum = 0
      for _, agent in ipairs(world:agents { team = team }) do
        sum = sum + agent.health
      end
      return sum
    end]]

---@param value any
---@return string
local function written(value)
  return literal.of(value, function() end, 8) or "nil"
end

---@param fields table
---@param order string the names of those to write
---@return string
local function in_order(fields, order)
  local parts = {}
  for name in order:gmatch "%S+" do
    parts[#parts + 1] = fields[name] ~= nil and name .. " = " .. written(fields[name]) or nil
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param name string
---@param entries table[]
---@param order string
---@return string?
local function list_field(name, entries, order)
  local lines = {}
  for index, entry in ipairs(entries) do
    lines[index] = ("    %s,\n"):format(in_order(entry, order))
  end
  return lines[1] and ("%s = {\n%s  },"):format(name, table.concat(lines))
end

---@param tick integer
---@return number
local function seconds_at(tick)
  return math.floor(tick / 60 * 100 + 0.5) / 100
end

---@param value any
---@param depth integer
---@return boolean
local function is_plain(value, depth)
  for _, entry in pairs(values.is_data(value) and value or {}) do
    if depth == 0 or not is_plain(entry, depth - 1) then
      return false
    end
  end
  return values.is_data(value) or type(value) ~= "table" and type(value) ~= "function"
end

---Any that hold more than data are left to the scenario.
---@param played spar.internal.Played
---@return string?
local function params_field(played)
  local params = {}
  for name, value in pairs(stage.params) do
    params[name] = is_plain(value, 6) and values.copy { value } or nil
  end
  for _, name in ipairs(played.params) do
    params[name] = is_plain(stage.params[name], 6) and { stage.params[name] } or nil
  end
  for name, holder in pairs(params) do
    params[name] = holder[1]
  end
  return next(params) and ("params = %s,"):format(written(params))
end

---@param played spar.internal.Played
---@param inputs table[]
---@return string
local function head_of(played, inputs)
  local console = {}
  for index, line in ipairs(played.console) do
    console[index] = { at = seconds_at(line.tick), it = line.it > 0 and line.it or nil, run = line.run }
  end
  local fields = {
    ("name = %s,"):format(written(("%s, as it was played"):format(stage.record.name))),
    ("scenario = require %s,"):format(written(played.module)),
    ("seed = %s,"):format(played.seed),
    ("seconds = %d,"):format(math.ceil(played.ticks / 60) + 10),
  }
  fields[#fields + 1] = params_field(played)
  fields[#fields + 1] = list_field("inputs", inputs, "at move right_stick pointer aim press hold release")
    or "inputs = {},"
  fields[#fields + 1] = list_field("console", console, "at it run")
  return table.concat(fields, "\n  ")
end

---Deaths are kept first, and the rest are spread over the fight.
---@param told spar.internal.Testimony
---@return { tick: integer, pattern: table }[]
local function telling_events(told)
  local events, room, others = {}, EVENTS_MOST, 0
  for _, first in ipairs(told.firsts) do
    room, others =
      room - (first.pattern.kind == "death" and 1 or 0), others + (first.pattern.kind == "death" and 0 or 1)
  end
  local credit = 1
  for _, first in ipairs(told.firsts) do
    local is_death = first.pattern.kind == "death"
    events[#events + 1] = first.tick < told.tick and (is_death or credit >= 1) and first or nil
    credit = is_death and credit or credit - (credit >= 1 and 1 or 0) + math.max(room, 0) / others
  end
  return events
end

---@param told spar.internal.Testimony
---@return string
local function expectations(told)
  local lines, events = { BY, told.teams[1] and HEALTH_OF or nil }, telling_events(told)
  local function say(format, ...)
    lines[#lines + 1] = "    " .. format:format(...)
  end
  lines[#lines + 1] = ""
  for _, event in ipairs(events) do
    local pattern = in_order(event.pattern, "kind agent action target pathogen damage")
    say("expect.event(world, %s, by(%s))", pattern, written((math.floor(event.tick / 60 / SLACK) + 2) * SLACK))
  end
  say("world:wait(by(%s))", written(seconds_at(told.tick)))
  say('expect.equal(world:wait_for_winner(0), %s, "the winner")', written(told.winner))
  for _, team in ipairs(told.teams) do
    local name, health = written(team.name), written(math.floor(team.health * 100 + 0.5) / 100)
    say("expect.equal(#world:agents { team = %s }, %d, %s)", name, team.alive, written(team.name .. " left"))
    say("expect.near(health_of %s, %s, 0.01, %s)", name, health, written("the health of " .. team.name))
  end
  for _, axis in ipairs(not events[1] and told.first and { "x", "y" } or {}) do
    say("expect.near(world:agents()[1].%s, %.2f, 0.1)", axis, told.first[axis])
  end
  return table.concat(lines, "\n")
end

---Those of the teams follow from what is expected already.
---@param told spar.internal.Testimony
---@return string
local function check_field(told)
  local lines = {}
  for name, value in pairs(told.metrics) do
    local is_teams = false
    for _, team in ipairs(told.teams) do
      is_teams = is_teams or name:sub(1, #team.name + 1) == team.name .. "."
    end
    local line = "    expect.near(runs[1].metrics[%s], %s, 0.01)\n"
    lines[#lines + 1] = not is_teams and line:format(written(name), written(tonumber(("%.3f"):format(value)))) or nil
  end
  return lines[1] and ("\n  check = function(runs)\n%s  end,"):format(table.concat(lines)) or ""
end

---@param text string
---@param is_last boolean
---@return spar.internal.Testimony
local function hand_over(text, is_last)
  core.put("text", text)
  core.put("is_last", is_last)
  return coroutine.yield()
end

---@param played spar.internal.Played
local function write(played)
  stage.choose(nil)
  local style, waiting = {}, ("    world:step(%d)"):format(played.ticks)
  local inputs = steps.from(played.grips, {}, style)
  local exact = hand_over(FILE:format(head_of(played, inputs), waiting, ""), false)
  local told = exact
  for _, shortcut in ipairs(steps.shortcuts(played.grips)) do
    local field = shortcut[1]
    if not style[field] then
      style[field] = shortcut[2]
      local shorter = steps.from(played.grips, exact.starts, style)
      local other = hand_over(FILE:format(head_of(played, shorter), waiting, ""), false)
      if other.digest == exact.digest then
        inputs, told = shorter, other
      else
        style[field] = nil
      end
    end
  end
  hand_over(FILE:format(head_of(played, inputs), expectations(told), check_field(told)), true)
end

---Puts the next draft into the reply. It is told first what was played, and from then on how the last draft went.
scribe.draft = coroutine.wrap(write)

return scribe
