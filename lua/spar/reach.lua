-- Which enemies a robot can get at: those that it has a path to, and those that it can hit from where it stands.
local attacks = require "spar.attacks"

local reach = {}

-- In seconds: a path is looked for again after this long. It gives up on an enemy that it has no path to, once that has
-- gone unhurt for this long, and tries again after this long.
local TRUSTED, PATIENCE, TRY_AGAIN = 2, 4, 60
-- In metres: brains do not strike from the very end of their reach.
local MARGIN = 0.3

local PATHS, TRIES = "spar.reach.paths", "spar.reach.tries"

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function can_hit(agent, enemy)
  local gap = agent:distance_to(enemy) - enemy.radius
  for _, action in ipairs(agent.robot.actions.combat) do
    if action.hit and gap + MARGIN <= attacks.reach(action) * agent.modifiers.reach then
      return agent:has_line_to(enemy)
    end
  end
  return false
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function has_path(agent, enemy)
  local world, known = agent.world, agent.memory[PATHS]
  if not known or world.time - known.since > TRUSTED then
    known = { since = world.time }
    agent.memory[PATHS] = known
  end
  if known[enemy] == nil then
    known[enemy] = world:path(agent.x, agent.y, enemy.x, enemy.y, agent.radius) ~= nil
  end
  return known[enemy]
end

---An attack may be within reach and yet never be chosen, or never land.
---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function is_worth_trying(agent, enemy)
  local now, tries = agent.world.time, agent.memory[TRIES] or {}
  if not tries[enemy] or tries[enemy].health ~= enemy.health or now - tries[enemy].since > TRY_AGAIN then
    tries[enemy] = { health = enemy.health, since = now }
  end
  agent.memory[TRIES] = tries
  return now - tries[enemy].since < PATIENCE
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
function reach.can_get_at(agent, enemy)
  return agent.world:is_clear(agent.x, agent.y, enemy.x, enemy.y, agent.radius)
    or has_path(agent, enemy)
    or can_hit(agent, enemy) and is_worth_trying(agent, enemy)
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
local function nearest_to_get_at(agent, world)
  local nearest = world:nearest(agent.x, agent.y, { enemies_of = agent })
  if not nearest or reach.can_get_at(agent, nearest) then
    return nearest
  end
  local best, least = nearest, math.huge
  for _, enemy in ipairs(world:agents { enemies_of = agent }) do
    if agent:distance_to(enemy) < least and reach.can_get_at(agent, enemy) then
      best, least = enemy, agent:distance_to(enemy)
    end
  end
  return best
end

---The nearest enemy that it can get at, and failing that, the nearest of all. It serves as a `choose_target`. One
---behind a wall does not draw it from its target, since the way to each may lead past the other.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
function reach.nearest(agent, world)
  local nearest, present = nearest_to_get_at(agent, world), agent.target
  if nearest == present or not (nearest and present and present.alive) or agent:has_line_to(nearest) then
    return nearest
  end
  return present.team ~= agent.team and reach.can_get_at(agent, present) and present or nearest
end

return reach
