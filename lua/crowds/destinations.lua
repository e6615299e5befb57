-- Getting about by a map's markers.
local destinations = {}

local PATIENCE = 90 -- seconds after which someone who cannot get nearer makes do with where they are

---@param world spar.World
---@param name string
---@return spar.Marker[]
function destinations.all(world, name)
  -- Asked for again each second, so that an edit to the map shows.
  ---@type table<string, any>
  local known = world.memory.markers
  if not known or world.time - known.since > 1 then
    known = { since = world.time }
    world.memory.markers = known
  end
  known[name] = known[name] or world:markers(name)
  return known[name]
end

---@param world spar.World
---@param name string
---@return spar.Marker
function destinations.any(world, name)
  local all = destinations.all(world, name)
  assert(#all > 0, ("the map has no marker %s"):format(name))
  return all[math.random(#all)]
end

---The nearest, where one that lies against `direction` counts as three times as far as one that lies along it.
---@param agent spar.Agent
---@param name string
---@param direction? spar.Point a unit vector
---@return spar.Marker
function destinations.nearest(agent, name, direction)
  local best, least = nil, math.huge
  for _, place in ipairs(destinations.all(agent.world, name)) do
    local x, y = place.x - agent.x, place.y - agent.y
    local cost = 2 * math.sqrt(x * x + y * y) - (direction and x * direction.x + y * direction.y or 0)
    if cost < least then
      best, least = place, cost
    end
  end
  return assert(best, ("the map has no marker %s"):format(name))
end

---@param agent spar.Agent
---@param goal spar.Point
---@param within number how near is near enough; a crowd cannot all stand on one spot
---@param speed? number
function destinations.go(agent, goal, within, speed)
  local memory = agent.memory
  memory.goal, memory.within, memory.gives_up_at = goal, within, agent.world.time + PATIENCE
  memory.speed = speed
  if not agent:move_to(goal.x, goal.y, { speed = speed }) then
    memory.gives_up_at = 0
  end
end

---One that has given up, or has no way there, makes do with where it is.
---@param agent spar.Agent
---@return boolean
function destinations.has_arrived(agent)
  local memory = agent.memory
  local x, y = memory.goal.x - agent.x, memory.goal.y - agent.y
  return x * x + y * y <= memory.within * memory.within
    or agent.world.time > memory.gives_up_at
    or agent.progress == "no_way"
end

---Nobody leaves through a wall or a fire. One who is cut off keeps trying.
---@param agent spar.Agent on its way to a gate
function destinations.vanish_on_arrival(agent)
  if not destinations.has_arrived(agent) then
    return
  end
  local memory = agent.memory
  local path, wait = agent:path(agent.x, agent.y, memory.goal.x, memory.goal.y)
  if path and not wait and memory.gives_up_at > 0 and agent.progress ~= "no_way" then
    agent:remove()
  else
    destinations.go(agent, memory.goal, memory.within, memory.speed)
  end
end

return destinations
