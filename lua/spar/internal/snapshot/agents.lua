-- One agent as data, and back again. A description holds plain values, definitions and other agents; whoever stores it
-- gives those their names. Times are ticks of the world's clock.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local minds = require "spar.internal.snapshot.minds"
local personality = require "spar.internal.agent.personality"
local values = require "spar.internal.values"

local agents = {}

local world = core.world

-- In the order in which they are best read. From `body` to `meters` they are the core's: see layouts.c.
-- stylua: ignore
agents.PARTS = {
  "state", "target", "heard", "memory", "mind", "personality", "quirks", "variety", "overlays", "traits", "pathogens",
  "body", "tempo", "motion", "head", "thought", "witnessed", "walk", "route", "traffic", "detour", "anchor",
  "acting", "rules", "hit", "contacts", "reeling", "danger", "cooldowns", "meters",
}

---@param contents table?
---@return table?
local function unless_empty(contents)
  return contents and next(contents) ~= nil and contents or nil
end

---What `spawn` takes.
---@param agent spar.Agent
---@param is_gone boolean? it is only there for others to refer to
---@return table
function agents.place_of(agent, is_gone)
  local place = { id = agent.id, team = agent.team, x = agent.x, y = agent.y }
  if is_gone then
    place.gone, place.facing, place.health = true, agent.facing, agent.health
  end
  return place
end

---@param robot spar.Robot
---@param place table
---@return spar.Agent
function agents.spawn(robot, place)
  if place.id then
    core.skip_to_id(place.id)
  end
  local agent = world:spawn(robot, { x = place.x, y = place.y, team = place.team, facing = place.facing })
  -- It may be in the air over a pit, or smaller than its robot. Restoring it sees to the walls.
  core.displace(agent, place.x or 0, place.y or 0)
  if place.gone then
    core.set_health(agent, place.health or 0)
    core.leave_unseen(agent)
  end
  return agent
end

---@param agent spar.Agent
---@return table<spar.Pathogen, table>?
local function describe_pathogens(agent)
  local carried = {}
  for _, record in ipairs(definitions.all) do
    if record.kind == "pathogen" then
      local carrier = core.describe_carrier(agent, record.definition)
      carrier.payload = not carrier.bearing and agent:payload(record.definition) or nil
      carried[record.definition] = unless_empty(carrier)
    end
  end
  return unless_empty(carried)
end

---@param agent spar.Agent
---@return table<string, table>?
local function describe_traits(agent)
  local written = {}
  for name, view in pairs(core.metatable(agent.traits).views) do
    written[name] = unless_empty(values.copy(core.metatable(view).overrides))
  end
  return unless_empty(written)
end

---@param agent spar.Agent
---@param in_full boolean or else only what scripts can read of one who is dead
---@return table description
function agents.describe(agent, in_full)
  local kept = in_full and core.describe_agent(agent) or {}
  kept.state, kept.target, kept.memory = agent.state, agent.target, agent.memory
  if in_full then
    local own = core.metatable(agent.personality)
    kept.personality = unless_empty(values.copy(own.overrides))
    kept.quirks = unless_empty(own.quirks and core.raw_copy(own.quirks))
    kept.variety = next(agent.robot.variety) and personality.lot_of(agent)
    kept.overlays = unless_empty(values.copy(own.worn))
    kept.traits, kept.pathogens = describe_traits(agent), describe_pathogens(agent)
    kept.heard, kept.mind = agent.heard, minds.describe(agent)
  end
  return kept
end

---@param agent spar.Agent
---@param kept table
local function restore_character(agent, kept)
  local own, x, y = core.metatable(agent.personality), agent.x, agent.y
  own.overrides, own.lot = personality.check(kept.personality), kept.variety
  for overlay, ends in pairs(kept.overlays or {}) do
    agent:add_overlay(overlay, type(ends) == "number" and math.max(ends - core.clock(agent), 0) / 60 or ends)
  end
  personality.follow(agent)
  core.displace(agent, x, y)
  for name, value in pairs(kept.quirks or {}) do
    agent.quirks[name] = value
  end
  for name, fields in pairs(kept.traits or {}) do
    agent.traits[name] = fields
  end
end

---@param agent spar.Agent as `spawn` has left it
---@param kept table
function agents.restore(agent, kept)
  agent.state, agent.target, agent.memory = kept.state, kept.target, kept.memory or agent.memory
  if not agent.alive then
    return
  end
  core.restore_tempo(agent, kept)
  restore_character(agent, kept)
  core.restore_agent(agent, kept)
  for pathogen, carrier in pairs(kept.pathogens or {}) do
    agent:set_payload(pathogen, carrier.payload)
    core.restore_carrier(agent, pathogen, carrier)
  end
  agent.heard = kept.heard
  if kept.mind then
    minds.restore(agent, kept.mind)
  end
end

return agents
