-- What to do when infected, for any brain.
local spar = require "spar"
local escape = require "spar.escape"
local machine = require "spar.machine"

---@alias spar.Reaction fun(agent: spar.Agent, world: spar.World, pathogen: spar.Pathogen, reason: spar.Wake)

local reactions = {}

---A brain that is `brain` while the agent is well, and `reaction` while it is infected. Add several in turn, and the
---last that applies wins.
---@param brain spar.Brain
---@param pathogen spar.Pathogen
---@param reaction spar.Reaction
---@return spar.Brain
function reactions.add(brain, pathogen, reaction)
  local is_in_order = type(brain) == "table" and type(pathogen) == "table" and type(reaction) == "function"
  assert(
    is_in_order,
    "reactions.add takes a brain, a pathogen made by spar.pathogen, and a function such as reactions.flee"
  )
  local reacting = "spar.reactions." .. pathogen.name
  return spar.brain {
    base = brain,
    name = ("%s with %s"):format(brain.name, pathogen.name),
    think = function(agent, world, reason)
      local is_infected = agent:is_infected(pathogen)
      if is_infected ~= (agent.memory[reacting] or false) then
        machine.leave(agent)
        agent.memory[reacting], agent.target, agent.state = is_infected, nil, nil
        agent:stop()
        if agent.explaining then
          local level = ("its %s is %.2f"):format(pathogen.name, agent:level(pathogen))
          agent:explain { state = is_infected and "infected" or "cured", reason = level }
        end
      end
      if is_infected then
        return reaction(agent, world, pathogen, reason --[[@as spar.Wake]])
      end
      return brain.think(agent, world, reason)
    end,
  }
end

-- It minds enemies within this many metres.
local NEAR = 10

---Runs from the nearest enemy, or else the way that its payload says, and passes that direction on.
---@type spar.Reaction
function reactions.flee(agent, world, pathogen)
  local enemy, way = world:nearest(agent.x, agent.y, { enemies_of = agent }), agent:payload(pathogen)
  local angle = math.rad(agent.facing + (agent.state == "fleeing" and 0 or 180))
  if type(way) == "table" and way.x and way.y then
    angle = math.atan(way.y, way.x)
  end
  local behind = { x = agent.x - math.cos(angle), y = agent.y - math.sin(angle) }
  local x, y = escape.way_from(agent, enemy and agent:distance_to(enemy) < NEAR and enemy or behind)
  agent:set_payload(pathogen, { x = x, y = y })
  agent:walk(x, y)
  agent.state = "fleeing"
end

---Stands and looks at its payload, which is a point.
---@type spar.Reaction
function reactions.stare(agent, _, pathogen)
  local sight = agent:payload(pathogen)
  agent.state = "staring"
  agent:stop()
  if sight then
    agent:face(math.deg(math.atan(sight.y - agent.y, sight.x - agent.x)))
  end
end

return reactions
