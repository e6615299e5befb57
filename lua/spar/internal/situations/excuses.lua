-- Whether a trouble is the situation's doing, and not the robot's: its enemy cannot be reached.
local move_set = require "spar.internal.definitions.move_set"

local STEP = 0.5 -- metres between the points on which a way round fires is sought
local FIRE_MARGIN = 0.75 -- metres by which a careful body keeps clear of a fire
local SEARCH_METRES = 40 -- how far from the agent that search goes
local TOUCHING = 0.6 -- metres between two bodies, of which one is in the other's way
local CONFINED = 1.5 -- metres from a body to a wall, within which there may be no way round another

local STEPS = { { STEP, 0 }, { -STEP, 0 }, { 0, STEP }, { 0, -STEP } }

---@param a spar.Point|spar.Agent
---@param b spar.Point|spar.Agent
---@return number
local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

---@param agent spar.Agent
---@return spar.Action[]
local function attacks_of(agent)
  local attacks = {}
  for _, action in ipairs(move_set.of(agent.robot)) do
    attacks[#attacks + 1] = action.hit and action.hit.affects ~= "allies" and action or nil
  end
  return attacks
end

---@param agent spar.Agent
---@param other spar.Agent
---@return boolean
local function has_path(agent, other)
  local path = agent.world:path(agent.x, agent.y, other.x, other.y, agent.radius)
  return path ~= nil and distance(path[#path], other) <= agent.radius + other.radius
end

---@param agent spar.Agent
---@return (fun(point: spar.Point): boolean)? is_safe nil if nothing burns
local function safety_from_fires(agent)
  local fires = {}
  for _, hazard in ipairs(agent.world:hazards()) do
    fires[#fires + 1] = not hazard.source and hazard or nil
  end
  return fires[1]
    and function(point)
      for _, fire in ipairs(fires) do
        if distance(fire, point) < fire.action.hit.reach + agent.radius + FIRE_MARGIN then
          return false
        end
      end
      return true
    end
end

---It floods the floor from the other's side, since the agent may be waiting at the very edge of a fire.
---@param agent spar.Agent
---@param other spar.Agent
---@return boolean
local function is_cut_off_by_fire(agent, other)
  local world, is_safe = agent.world, safety_from_fires(agent)
  if not is_safe then
    return false
  end
  local start = { x = math.floor(other.x) + 0.5, y = math.floor(other.y) + 0.5 }
  local queue, seen = { is_safe(start) and start or nil }, {}
  for _, from in ipairs(queue) do
    if distance(from, agent) < 2 * FIRE_MARGIN and world:is_clear(from.x, from.y, agent.x, agent.y) then
      return false
    end
    for _, step in ipairs(STEPS) do
      local to = { x = from.x + step[1], y = from.y + step[2] }
      local key = to.x * 4096 + to.y
      local is_new = not seen[key] and distance(to, agent) < SEARCH_METRES and is_safe(to)
      if is_new and world:is_clear(from.x, from.y, to.x, to.y, 0.98 * agent.radius) then
        seen[key], queue[#queue + 1] = true, to
      end
    end
  end
  return true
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
      if not seen[near] and (has_fought(near) or agent:relation_to(near) == "neutral") then
        return true
      end
      seen[near], crowd[#crowd + 1] = true, not seen[near] and near or nil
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
  local other = target and target.alive and target or agent.world:nearest(agent.x, agent.y, { enemies_of = agent })
  if kind ~= "stuck" and kind ~= "flipping" and not attacks[1] then
    return true
  elseif not other then
    return false
  elseif agent.robot.body.speed == 0 then
    return not (agent:has_line_to(other) and agent:can_hit(attacks, other))
  end
  return not has_path(agent, other) or is_shut_out(agent, other, has_fought) or is_cut_off_by_fire(agent, other)
end
