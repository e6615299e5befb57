-- Fails a situation on what the behaviour check finds, once the agent has had a fair chance for as long as that takes.
local complaints = require "spar.internal.situations.complaints"
local core = require "spar.internal.core"
local is_excused = require "spar.internal.situations.excuses"
local rules = require "spar.internal.definitions.rules"

local FIGHTING_SECONDS = 8 -- for which one who has attacked counts as fighting
local EXCUSE_SECONDS = 2 -- for which an excuse is not looked into again

---@class spar.internal.Watched
---@field agent spar.Agent
---@field state string? at the last look
---@field state_since number
---@field health number at the last look
---@field hurt_at number
---@field excused_at number

---@class spar.internal.Watch
---@field world spar.World
---@field notes table<integer, spar.internal.Watched> by id
---@field upset_at number when the situation last changed
---@field fought_at table<spar.Agent, number>
local Watch = {}
Watch.__index = Watch

---@param agent spar.Agent whose troubles count
function Watch:follow(agent)
  local now = self.world.time
  self.notes[agent.id] =
    { agent = agent, state_since = now, health = agent.health, hurt_at = now, excused_at = -math.huge }
end

---@param kind string
---@return number seconds
local function patience_for(kind)
  return rules.values.behaviour_check[kind == "flipping" and "flip_seconds" or kind .. "_seconds"]
end

---@param kind string
---@param id integer
---@param since number seconds
function Watch:judge(kind, id, since)
  local note, now = self.notes[id], self.world.time
  if not (note and note.agent.alive) or now - note.excused_at < EXCUSE_SECONDS then
    return
  end
  local function has_fought(agent)
    return now - (self.fought_at[agent] or -math.huge) < FIGHTING_SECONDS
  end
  -- A fight in which somebody else is wearing it down will end.
  local fair_since = math.max(note.excused_at, self.upset_at, kind == "stalemate" and note.hurt_at or 0)
  if is_excused(kind, note.agent, has_fought) then
    note.excused_at = now
  elseif now - fair_since >= patience_for(kind) then
    local is_steady = note.state_since <= since + 1 and note.state ~= ""
    core.fail(complaints.write(kind, note.agent, since, is_steady and note.state or nil))
  end
end

-- Call it once for each of the check's looks.
function Watch:look()
  for _, note in pairs(self.notes) do
    local state, health = note.agent.state, note.agent.health
    note.health, note.hurt_at = health, health < note.health and self.world.time or note.hurt_at
    if state ~= note.state then
      note.state, note.state_since = state, self.world.time
    end
  end
  for index = 1, math.maxinteger do
    local kind, id, since = core.trouble(index)
    if not kind then
      return
    end
    self:judge(kind, id, since / 60)
  end
end

---@param world spar.World
---@return spar.internal.Watch
return function(world)
  local watch = setmetatable({ world = world, notes = {}, upset_at = world.time, fought_at = {} }, Watch)
  world:on("action", function(event)
    local action = event.agent.action
    watch.fought_at[event.agent] = action and action.hit and world.time or watch.fought_at[event.agent]
  end)
  return watch
end
