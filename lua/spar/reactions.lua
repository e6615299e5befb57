-- What to do when infected, for any brain.
local spar = require "spar"
local escape = require "spar.helpers.escape"
local machine = require "spar.machine"

---@alias spar.Reaction fun(agent: spar.Agent, world: spar.World, pathogen: spar.Pathogen, reason: spar.Wake)

local reactions = {}

---A brain that is `brain` while the agent is well, and `reaction` while it is infected. Add several in turn, and the
---last that applies wins.
---@param brain spar.Brain
---@param pathogen spar.Pathogen
---@param reaction spar.Reaction|spar.Brain
---@return spar.Brain
function reactions.add(brain, pathogen, reaction)
  local is_brain = type(reaction) == "table" and reaction.think
  assert(
    type(brain) == "table" and type(pathogen) == "table" and (is_brain or type(reaction) == "function"),
    "reactions.add takes a brain, a pathogen made by spar.pathogen, and a function such as reactions.flee or a brain"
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
      if not is_infected then
        return brain.think(agent, world, reason)
      elseif is_brain then
        return reaction.think(agent, world, reason)
      end
      return reaction(agent, world, pathogen, reason --[[@as spar.Wake]])
    end,
  }
end

local THREAT_RANGE = 10 -- metres within which one who flees minds an enemy

---Where the danger is: at an enemy who is near, or else behind it, as its payload says. Others pass on the way that
---they run, so once walls have turned it aside, it goes by the place that it remembers.
---@param agent spar.Agent
---@param way any
---@return spar.Point
local function threat_to(agent, way)
  local enemy, known = agent:nearest_enemy(), agent.memory["spar.reactions.threat"]
  if enemy and agent:distance_to(enemy) < THREAT_RANGE then
    return { x = enemy.x, y = enemy.y }
  end
  local has_way = type(way) == "table" and way.x and way.y
  if known and agent.state == "fleeing" and (known.has_turned or not has_way or way == known.way) then
    return known
  end
  local angle = has_way and math.atan(way.y, way.x) or math.rad(agent.facing + 180)
  return { x = agent.x - math.cos(angle), y = agent.y - math.sin(angle) }
end

---Runs from the nearest enemy, or else the way that its payload says, and passes that direction on. It stands where it
---can get no further away.
---@type spar.Reaction
function reactions.flee(agent, _, pathogen)
  local threat = threat_to(agent, agent:payload(pathogen)) --[[@as table]]
  local angle, is_straight = escape.way_from(agent, threat)
  threat.has_turned = threat.has_turned or not is_straight
  agent.memory["spar.reactions.threat"], agent.state = threat, "fleeing"
  if angle then
    threat.way = { x = math.cos(angle), y = math.sin(angle) }
    agent:set_payload(pathogen, threat.way)
    agent:walk(threat.way.x, threat.way.y)
  else
    agent:stop()
  end
end

---Stands and looks at its payload, which is a point.
---@type spar.Reaction
function reactions.stare(agent, _, pathogen)
  local sight = agent:payload(pathogen)
  agent.state = "staring"
  agent:stop()
  if sight then
    agent:face(agent:bearing_to(sight))
  end
end

return reactions
