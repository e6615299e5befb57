-- Ways of being afraid in the park, and of being curious. Each is a machine to give to `reactions.add`.
local destinations = require "crowds.destinations"
local machine = require "spar.machine"
local pathogens = require "pathogens"
local reactions = require "spar.reactions"

local HIDING_SECONDS = 12

local curiosity, fear = pathogens.curiosity, pathogens.fear
local fright = {}

---@param agent spar.Agent
local function look_away(agent)
  agent:expose(curiosity, -1)
end

---@param agent spar.Agent
local function lose_interest(agent)
  agent.traits.curiosity.susceptibility = 0
  look_away(agent)
end

---It prefers a gate in the direction that the fear came with, and passes its own direction on.
---@type spar.Enter
local function head_for_a_gate(agent)
  local gate = destinations.nearest(agent, "G", agent:payload(fear))
  local angle = math.rad(agent:bearing_to(gate))
  lose_interest(agent)
  agent.state = agent.robot.data.flight
  agent:set_payload(fear, { x = math.cos(angle), y = math.sin(angle) })
  destinations.go(agent, gate, 1.5, agent.robot.data.flight_speed)
end

---@type spar.Enter
local function head_for_cover(agent)
  lose_interest(agent)
  destinations.go(agent, destinations.nearest(agent, "H"), 1.5, agent.robot.data.flight_speed)
end

---@type spar.Enter
local function warn_passers_by(agent, world)
  agent:stop()
  if agent.traits.fear.virulence > 0 then
    world:emitter(fear, { x = agent.x, y = agent.y, virulence = 1.5, seconds = HIDING_SECONDS })
  end
end

---@type spar.Think
local function stare(agent, world, reason)
  reactions.stare(agent, world, curiosity, reason)
end

---Nobody stays on once the payload says that the sight has ended, or a crowd would keep itself curious about nothing.
---@type spar.Condition
local function has_sight_ended(agent, world)
  local sight = agent:payload(curiosity)
  return sight and sight.ends and world.time >= sight.ends
end

fright.run_for_a_gate = machine.brain {
  name = "run for a gate",
  states = { fleeing = { enter = head_for_a_gate, think = destinations.vanish_on_arrival } },
}

fright.hide_and_warn = machine.brain {
  base = fright.run_for_a_gate,
  name = "hide and warn",
  initial = "to cover",
  states = {
    ["to cover"] = { enter = head_for_cover, transitions = { { to = "hiding", when = destinations.has_arrived } } },
    hiding = { enter = warn_passers_by, transitions = { { to = "fleeing", after = HIDING_SECONDS } } },
  },
}

fright.gawk = machine.brain {
  name = "gawk",
  initial = "staring",
  states = {
    staring = {
      think = stare,
      transitions = { { to = "bored", after = 6 }, { to = "turning away", when = has_sight_ended } },
    },
    bored = { think = lose_interest },
    ["turning away"] = { think = look_away },
  },
}

return fright
