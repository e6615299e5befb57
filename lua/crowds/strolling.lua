-- A calm day in the park: walk about, perhaps sit down, and go home. Those in a group follow its leader.
--
-- The map's letters: G a gate, P a place to walk to, B a seat on a bench, H a place to hide.
local spar = require "spar"
local destinations = require "crowds.destinations"

-- After each stop: the chance of going home, and otherwise of going to sit down. Seconds spent sitting.
local HOME, BENCH, SHORTEST_REST, LONGEST_REST = 0.3, 0.3, 15, 40
-- A follower keeps within this many metres of its leader.
local TOGETHER = 1.3

---@param agent spar.Agent
---@param world spar.World
---@return spar.Point?
local function take_seat(agent, world)
  local sitters, index = world.memory.sitters or {}, math.random(#destinations.all(world, "B"))
  local sitter = sitters[index]
  world.memory.sitters = sitters
  if not (sitter and sitter.alive and sitter.memory.seat == index) then
    sitters[index], agent.memory.seat = agent, index
    return destinations.all(world, "B")[index]
  end
end

---@param agent spar.Agent
---@param world spar.World
local function set_off(agent, world)
  agent.memory.seat = nil
  -- Nobody who has only just come in turns round.
  local goes_home = (agent.state ~= nil or world.tick == 0) and math.random() < HOME
  local seat = not goes_home and math.random() < BENCH and take_seat(agent, world)
  agent.state = goes_home and "leaving" or seat and "to a bench" or "strolling"
  destinations.go(
    agent,
    seat or destinations.any(world, goes_home and "G" or "P"),
    goes_home and 1.5 or seat and 0.3 or 3
  )
end

---@param agent spar.Agent
---@param leader spar.Agent
local function follow(agent, leader)
  agent.state = "following"
  if agent:distance_to(leader) > TOGETHER then
    agent:approach(leader, { distance = TOGETHER * 0.8 })
  end
end

return spar.brain {
  name = "strolling",
  avoids_hazards = true,
  interval = 0.5,
  think = function(agent, world)
    local memory = agent.memory
    local leader = memory.leader
    if leader and leader.alive and leader.state ~= "leaving" then
      return follow(agent, leader)
    elseif leader then
      memory.leader, agent.state = nil, "leaving"
      return destinations.go(agent, leader.memory.goal or destinations.any(world, "G"), 1.5)
    end

    if not agent.state or (agent.state == "sitting" and world.time >= memory.rested_at) then
      set_off(agent, world)
    elseif agent.state == "sitting" or not destinations.has_arrived(agent) then
      return
    elseif agent.state == "leaving" then
      agent:remove()
    elseif agent.state == "to a bench" then
      agent.state, memory.rested_at = "sitting", world.time + math.random(SHORTEST_REST, LONGEST_REST)
    else
      set_off(agent, world)
    end
  end,
}
