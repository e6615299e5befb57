-- Whether a trouble is the situation's doing, and not the robot's: its enemy cannot be reached.
local move_set = require "spar.internal.definitions.move_set"

local TOUCHING = 0.6 -- metres between two bodies, of which one is in the other's way
local CONFINED = 1.5 -- metres from a body to a wall, within which there may be no way round another

---@param agent spar.Agent
---@return spar.Action[]
local function attacks_of(agent)
  local attacks = {}
  for _, action in ipairs(move_set.of(agent.robot)) do
    attacks[#attacks + 1] = action.hit and action.hit.affects ~= "allies" and action or nil
  end
  return attacks
end

---Past the walls, the pits and the hazards that it knows of, and with no waiting.
---@param agent spar.Agent
---@param other spar.Agent
---@return boolean
local function has_way(agent, other)
  local path, wait = agent:path(agent.x, agent.y, other.x, other.y)
  local last = path and not wait and agent:is_safe_at(other.x, other.y) and path[#path]
  return last and math.sqrt((last.x - other.x) ^ 2 + (last.y - other.y) ^ 2) <= agent.radius + other.radius or false
end

---@param agent spar.Agent
---@return boolean
local function is_confined(agent)
  return not agent.world:is_clear(agent.x, agent.y, agent.x, agent.y, agent.radius + CONFINED)
end

---Those who are fighting hold their ground, and so does whoever is of another side.
---@param agent spar.Agent
---@param other spar.Agent
---@param has_fought fun(agent: spar.Agent): boolean
---@return boolean
local function is_shut_out(agent, other, has_fought)
  local world = agent.world
  if not (is_confined(agent) or is_confined(other)) then
    return false
  end
  local crowd, seen = { agent }, { [agent] = true, [other] = true }
  for _, member in ipairs(crowd) do
    for _, near in ipairs(world:near(member.x, member.y, member.radius + TOUCHING)) do
      if not seen[near] and (has_fought(near) or agent:relation_to(near) ~= "ally") then
        return true
      end
      seen[near], crowd[#crowd + 1] = true, not seen[near] and near or nil
    end
  end
  return false
end

---Walls may leave room for only so many round one enemy.
---@param agent spar.Agent
---@param other spar.Agent
---@param has_fought fun(agent: spar.Agent): boolean
---@return boolean
local function is_taken(agent, other, has_fought)
  for _, rival in ipairs(is_confined(other) and agent.world:agents { enemies_of = other } or {}) do
    if rival ~= agent and rival.target == other and has_fought(rival) then
      return true
    end
  end
  return false
end

---@param kind string of trouble
---@param agent spar.Agent
---@param has_fought fun(agent: spar.Agent): boolean whether it has attacked lately
---@return boolean
return function(kind, agent, has_fought)
  local target, attacks = agent.target, attacks_of(agent)
  local other = target and target.alive and target or agent:nearest_enemy()
  if agent.progress == "waiting" or kind == "stuck" and agent.progress == "no_way" then
    return true
  elseif (kind == "starved" or kind == "stalemate") and not attacks[1] then
    return true
  elseif not other then
    return false
  elseif agent.robot.body.speed == 0 then
    return not (agent:has_line_to(other) and agent:can_hit(attacks, other))
  end
  return not has_way(agent, other) or is_taken(agent, other, has_fought) or is_shut_out(agent, other, has_fought)
end
