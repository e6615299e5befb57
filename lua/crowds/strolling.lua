-- A calm day in the park: walk about, perhaps sit down, and go home. Those in a group follow its leader.
--
-- The map's letters: G a gate, P a place to walk to, B a seat on a bench, H a place to hide.
local destinations = require "crowds.destinations"
local machine = require "spar.machine"

local HOME_CHANCE = 0.3 -- of going home after each stop
local BENCH_CHANCE = 0.3 -- that one who stays looks for a seat
local FOLLOWING_DISTANCE = 1.3 -- metres

---@type spar.Condition
local function has_leader(agent)
  return agent.memory.leader
end

---@type spar.Condition
local function has_lost_leader(agent)
  local leader = agent.memory.leader
  return not leader.alive or leader.state == "leaving"
end

---@type spar.Think
local function follow(agent)
  if agent:distance_to(agent.memory.leader) > FOLLOWING_DISTANCE then
    agent:approach(agent.memory.leader, { distance = FOLLOWING_DISTANCE * 0.8 })
  end
end

---@type spar.Condition
local function was_here_first(_, world)
  return world.tick == 0
end

local function has_had_enough()
  return math.random() < HOME_CHANCE
end

---@type spar.Condition
local function finds_a_seat(agent, world)
  world.memory.taken_seats = world.memory.taken_seats or {}
  local seat = math.random() < BENCH_CHANCE and math.random(#destinations.all(world, "B"))
  agent.memory.seat = seat and not world.memory.taken_seats[seat] and seat or nil
  return agent.memory.seat
end

---@type spar.Enter
local function take_seat(agent, world)
  world.memory.taken_seats[agent.memory.seat] = true
  destinations.go(agent, destinations.all(world, "B")[agent.memory.seat], 0.3)
end

---@type spar.Enter
local function give_up_seat(agent, world)
  world.memory.taken_seats[agent.memory.seat] = nil
end

local function rest_seconds()
  return math.random(15, 40)
end

---@type spar.Enter
local function stroll(agent, world)
  destinations.go(agent, destinations.any(world, "P"), 3)
end

---@type spar.Enter
local function head_home(agent, world)
  local leader = agent.memory.leader
  agent.memory.leader = nil
  destinations.go(agent, leader and leader.memory.goal or destinations.any(world, "G"), 1.5)
end

return machine.brain {
  name = "strolling",
  avoids_hazards = true,
  interval = 1,
  initial = "arriving",
  states = {
    -- These three only decide, so they take no time. Nobody who has only just come in turns round.
    arriving = {
      transitions = {
        { to = "following", when = has_leader },
        { to = "deciding", when = was_here_first },
        { to = "staying" },
      },
    },
    deciding = { transitions = { { to = "leaving", when = has_had_enough }, { to = "staying" } } },
    staying = { transitions = { { to = "resting", when = finds_a_seat }, { to = "strolling" } } },

    following = { think = follow, transitions = { { to = "leaving", when = has_lost_leader } } },
    strolling = {
      enter = stroll,
      at_least = 1, -- or one who is walled in would choose goal after goal in one thought
      transitions = { { to = "deciding", when = destinations.has_arrived } },
    },
    resting = {
      enter = take_seat,
      exit = give_up_seat,
      initial = "to a bench",
      states = {
        ["to a bench"] = { transitions = { { to = "sitting", when = destinations.has_arrived } } },
        sitting = { transitions = { { to = "/deciding", after = rest_seconds } } },
      },
    },
    leaving = { enter = head_home, think = destinations.vanish_on_arrival },
  },
}
