-- Ways of being afraid in the park, and of being curious.
local pathogens = require "pathogens"
local destinations = require "crowds.destinations"
local reactions = require "spar.reactions"

-- Seconds for which one hides, and for which one stares.
local HIDING, STARING = 12, 6

local fright = {}

---@param agent spar.Agent
local function lose_interest(agent)
  agent.traits.curiosity.susceptibility = 0
  agent:expose(pathogens.curiosity, -1)
end

---Makes for a gate, by choice one in the direction that the fear came with, and passes its own direction on.
---@type spar.Reaction
function fright.run_for_a_gate(agent, _, fear)
  local manner = agent.robot.data
  if agent.state ~= manner.flight then
    local gate = destinations.nearest(agent, "G", agent:payload(fear))
    local angle = math.atan(gate.y - agent.y, gate.x - agent.x)
    agent.state, agent.memory.seat = manner.flight, nil
    lose_interest(agent)
    agent:set_payload(fear, { x = math.cos(angle), y = math.sin(angle) })
    destinations.go(agent, gate, 1.5, manner.flight_speed)
  elseif destinations.has_arrived(agent) then
    agent:remove()
  end
end

---Hides for a while and warns those who pass, and then leaves too.
---@type spar.Reaction
function fright.hide_and_warn(agent, world, fear, reason)
  local memory = agent.memory
  if not agent.state then
    agent.state, memory.seat = "to cover", nil
    lose_interest(agent)
    destinations.go(agent, destinations.nearest(agent, "H"), 1.5, agent.robot.data.flight_speed)
  elseif agent.state == "to cover" and destinations.has_arrived(agent) then
    agent.state, memory.hides_until = "hiding", world.time + HIDING
    agent:stop()
    if agent.traits.fear.virulence > 0 then
      world:emitter(fear, { x = agent.x, y = agent.y, virulence = 1.5, seconds = HIDING })
    end
  elseif agent.state ~= "to cover" and (agent.state ~= "hiding" or world.time >= memory.hides_until) then
    fright.run_for_a_gate(agent, world, fear, reason)
  end
end

---Each tires of a sight in the end. If its payload says when the sight `ends`, nobody stays on after that, or a crowd
---would keep itself curious about nothing.
---@type spar.Reaction
function fright.gawk(agent, world, curiosity, reason)
  local sight = agent:payload(curiosity)
  if not agent.state then
    agent.memory.bored_at, agent.memory.seat = world.time + STARING, nil
  end
  if world.time >= agent.memory.bored_at then
    lose_interest(agent)
  elseif sight and world.time >= (sight.ends or math.huge) then
    agent:expose(curiosity, -1)
  end
  reactions.stare(agent, world, curiosity, reason)
end

return fright
