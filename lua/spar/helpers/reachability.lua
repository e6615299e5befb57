-- Whether a robot can get at an enemy: it has a path to it, or can hit it from where it stands. A path is no use if it
-- would be kept waiting at a hazard.
local native = require "spar.helpers.native"

local PATH_TRUSTED = 2 -- seconds before it looks for a path again
local PATIENCE = 4 -- seconds for which an enemy that it has no path to may go unhurt
local LONG_WAIT = 4 -- seconds at the edge of a hazard
local TRY_AGAIN = 60 -- seconds after which it forgets that it gave up

local PATHS = "spar.targeting.paths"
local TRIES = "spar.targeting.tries"

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function finds_path(agent, enemy)
  local path, wait = agent:path(agent.x, agent.y, enemy.x, enemy.y)
  if not wait or wait.seconds < LONG_WAIT or not (agent.robot.brain and agent.robot.brain.avoids_hazards) then
    return path ~= nil
  end
  local _, reach = agent:can_hit(agent.robot.actions.combat, enemy)
  return math.sqrt((wait.x - enemy.x) ^ 2 + (wait.y - enemy.y) ^ 2) <= reach
    and agent.world:has_line(wait.x, wait.y, enemy.x, enemy.y)
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function has_path(agent, enemy)
  local world, known = agent.world, agent.memory[PATHS]
  if not known or world.time - known.since > PATH_TRUSTED then
    known = { since = world.time }
    agent.memory[PATHS] = known
  end
  if known[enemy] == nil then
    known[enemy] = finds_path(agent, enemy)
  end
  return known[enemy]
end

---An attack may be within reach and yet never be chosen, or never land.
---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function is_worth_trying(agent, enemy)
  local now, tries = agent.world.time, agent.memory[TRIES] or {}
  if not tries[enemy] or tries[enemy].wounds ~= enemy.times_hurt or now - tries[enemy].since > TRY_AGAIN then
    tries[enemy] = { wounds = enemy.times_hurt, since = now }
  end
  agent.memory[TRIES] = tries
  return now - tries[enemy].since < PATIENCE
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
---@return string reason
return function(agent, enemy)
  local can_get_at = native.can_walk_to(agent, enemy)
    or has_path(agent, enemy)
    or agent:can_hit(agent.robot.actions.combat, enemy) and is_worth_trying(agent, enemy)
  return can_get_at, "it cannot get at this one"
end
