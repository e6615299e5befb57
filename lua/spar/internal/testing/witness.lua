-- The auditor that follows a fight, to tell afterwards what a test of it could expect.
local controls = require "spar.internal.controls.library"
local core = require "spar.internal.core"
local reply = require "spar.internal.reply"

local witness = {}

local world = core.world

-- These follow from the others, or say nothing of how a fight went.
local PASSED_OVER = { decision = true, state = true, danger = true, action = true, cancel = true }
-- And these are too common to tell a fight by.
local UNTOLD = { spawn = true, stagger = true, overlay = true, heal = true, damage = true, remove = true }

local digest = 0
---@type { tick: integer, pattern: table }[] the first of each sort
local firsts = {}
---@type table<string, true>
local seen = {}
---@type integer[] the ticks on which a hero started an action
local starts = {}
---@type table<string, true>
local teams = {}

---@param value any
---@return string?
local function robot_of(value)
  return getmetatable(value) == "agent" and value.robot.name or nil
end

---@param event spar.Event
local function note_if_first(event)
  local action = type(event.action) == "string" and event.action or nil
  local pattern = { kind = event.kind, agent = robot_of(event.agent), action = action, pathogen = event.pathogen }
  pattern.target = event.kind == "hit" and robot_of(event.target) or nil
  local sort = ("%s %s %s %s"):format(event.kind, pattern.agent, event.kind ~= "death" and action, pattern.target)
  if not seen[sort] then
    local damage = event.kind == "hit" and tonumber(("%.6g"):format(event.damage))
    pattern.damage = damage and math.abs(damage - event.damage) < 1e-10 and damage or nil
    seen[sort], firsts[#firsts + 1] = true, { tick = event.tick, pattern = pattern }
  end
end

---@param event spar.Event
function witness.hear(event)
  local agent = getmetatable(event.agent) == "agent" and event.agent or nil
  if agent and agent.team then
    teams[agent.team] = true
  end
  if agent and event.kind == "action" and (agent.memory.player or controls.module.of(agent)) then
    starts[#starts + 1] = event.tick
  end
  if not PASSED_OVER[event.kind] or event.kind == "action" and starts[#starts] == event.tick then
    local target = getmetatable(event.target) == "agent" and event.target.id
    local action, damage = type(event.action) == "string" and event.action, event.kind == "hit" and event.damage
    digest = core.hash(digest, ("%d %s %s %s %s %s"):format(event.tick, event.kind, agent, target, action, damage))
  end
  if not (PASSED_OVER[event.kind] or UNTOLD[event.kind]) then
    note_if_first(event)
  end
end

---@return { name: string, alive: integer, health: number }[]
local function standings()
  local list = {}
  for _, agent in ipairs(world:agents()) do
    teams[agent.team or false] = true
  end
  teams[false] = nil
  for team in pairs(teams) do
    local members, health = world:agents { team = team }, 0
    for _, agent in ipairs(members) do
      health = health + agent.health
    end
    list[#list + 1] = { name = team, alive = #members, health = health }
  end
  return list
end

---Two fights that have the same `digest` went the same way.
function witness.testify()
  local first = world:agents()[1]
  for _, agent in ipairs(world:agents()) do
    digest = core.hash(digest, ("%d %.1f %.1f"):format(agent.id, agent.x, agent.y))
  end
  core.put("digest", tostring(digest))
  core.put("tick", world.tick)
  reply.add_list("firsts", firsts)
  reply.add_list("starts", starts)
  reply.add_list("teams", standings())
  reply.add("first", first and { x = first.x, y = first.y })
end

return witness
