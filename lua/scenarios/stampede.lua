-- A town full of people. Blasts go off among them, and each who takes fright runs where the one who scared them runs.
--
--   spar play stampede --set params.count=5000
local spar = require "spar"
local destinations = require "crowds.destinations"
local reactions = require "spar.reactions"

local MIDDLE = 240 -- metres from the map's edge to its middle
local SPACING = math.sqrt(2) -- metres between people at the start
local LONGEST_STROLL = 12 -- metres each way
local GATE_RANGE = 3 -- metres from a gate at which one has got out
local RUNNING = { speed = 4 }
local PEOPLE_TO_A_BLAST = 5000

-- Unlike the park's, this fear shows at once, so it outruns those who carry it.
local fear = spar.pathogen { name = "fear", color = "#e8662c", fraction = 0.25, decay = 0.02 }

---@param most number
---@return number
local function either_way(most)
  return (2 * math.random() - 1) * most
end

local milling = spar.brain {
  name = "milling",
  interval = 0.5,
  think = function(agent, _, reason)
    if reason ~= "interval" then
      agent:move_to(agent.x + either_way(LONGEST_STROLL), agent.y + either_way(LONGEST_STROLL))
    end
  end,
}

---Here the fear's payload is a gate.
---@type spar.Reaction
local function bolt(agent)
  local memory = agent.memory
  if not agent.state then
    agent.state, memory.gate = "running", agent:payload(fear)
    agent:move_to(memory.gate.x, memory.gate.y, RUNNING)
  elseif math.abs(agent.x - memory.gate.x) < GATE_RANGE and math.abs(agent.y - memory.gate.y) < GATE_RANGE then
    agent:remove()
  end
end

local townsman = spar.robot {
  name = "townsman",
  body = { radius = 0.3, speed = 1.4, health = 1 },
  traits = { fear = { virulence = 0.7 } },
  brain = reactions.add(milling, fear, bolt),
}

return spar.scenario {
  name = "stampede",
  map = "town",
  params = { count = 100000, blast_at = 1 },

  script = function(world)
    local count = world.params.count
    local across = math.ceil(math.sqrt(count))
    for index = 0, count - 1 do
      world:spawn(townsman, {
        x = MIDDLE + (index % across - across / 2) * SPACING + either_way(0.3),
        y = MIDDLE + (math.floor(index / across) - across / 2) * SPACING + either_way(0.3),
      })
    end

    world:metric("frightened", 0)
    world:on("infection", function()
      world:count "frightened"
    end)
    world:wait(world.params.blast_at)
    for _ = 1, math.ceil(count / PEOPLE_TO_A_BLAST) do
      local spread = across * SPACING / 2
      local witness = world:nearest(MIDDLE + either_way(spread), MIDDLE + either_way(spread)) --[[@as spar.Agent]]
      local gate = destinations.nearest(witness, "G")
      world:emitter(
        fear,
        { x = witness.x, y = witness.y, virulence = 1.5, fraction = 1, seconds = 0.3, payload = gate }
      )
    end
  end,
}
