-- A guard who goes by what it believes. It keeps its post, or walks `agent.memory.patrol`, a list of points. It looks
-- into noises, calls its allies when it sees an enemy, and searches where it last knew of one.
local spar = require "spar"
local machine = require "spar.machine"
local perception = require "spar.perception"
local places = require "spar.places"
local weighted = require "spar.brains.weighted"

-- It walks at this share of its speed unless it is fully alert.
local STROLL = 0.45
-- From this alertness on, it goes to have a look.
local CURIOUS = 0.5

---Whether it stands at the edge of a hazard that covers the point.
---@param agent spar.Agent
---@param point spar.Point
---@return boolean
local function is_kept_from(agent, point)
  local angle = math.rad(agent:bearing_to(point))
  return not agent:is_safe_at(point.x, point.y)
    and not agent:is_safe_at(agent.x + math.cos(angle) / 2, agent.y + math.sin(angle) / 2)
end

---@param agent spar.Agent
---@param point spar.Point
---@return boolean has_arrived or can get no nearer
local function go(agent, point)
  local speed = agent.robot.body.speed * (perception.belief(agent).alertness == 1 and 1 or STROLL)
  local _, refusal = agent:move_to(point.x, point.y, { speed = speed })
  return refusal == "unreachable"
    or (agent.x - point.x) ^ 2 + (agent.y - point.y) ^ 2 < 0.5
    or is_kept_from(agent, point)
end

---@type spar.Think
local function keep_post(agent, _, reason)
  local memory = agent.memory
  memory.post = memory.post or { x = agent.x, y = agent.y, facing = agent.facing }
  local route, leg = memory.patrol or { memory.post }, memory.leg or 1
  local stop = route[leg] or route[1]
  if not (type(stop) == "table" and stop.x and stop.y) then
    spar.fail(agent.robot, "agent.memory.patrol must list at least one point, as in { { x = 2, y = 5 } }")
  end
  if go(agent, stop) or reason == "arrival" then
    memory.leg = leg % #route + 1
    if #route == 1 and agent.vx == 0 and agent.vy == 0 then
      agent:face(stop.facing or agent.facing)
    end
  end
end

---@type spar.Think
local function stare(agent)
  local place = perception.belief(agent).place
  agent:stop()
  if place then
    agent:face(agent:bearing_to(place))
  end
end

---@type spar.Think
local function go_to_last_known(agent, _, reason)
  local belief = perception.belief(agent)
  if belief.place and (go(agent, belief.place) or reason == "arrival") then
    agent.memory.checked = belief.since
  end
end

---It tries the places where someone could be hiding from it, or else just turns about.
---@type spar.Enter
local function try_a_corner(agent)
  places.release(agent)
  local corner = agent.robot.places.search and places.choose(agent, "search", agent)
  if corner then
    go(agent, corner)
  else
    agent:stop()
    agent:face(agent.facing + 120)
  end
end

---@type spar.Condition
local function is_sure(agent)
  return perception.target(agent), "it has an enemy in plain sight"
end

---@type spar.Condition
local function has_lost_sight(agent)
  return not perception.target(agent), "it has lost sight of its enemy"
end

---@type spar.Condition
local function has_news(agent)
  local belief = perception.update(agent)
  return belief.place and belief.alertness > 0 and belief.since ~= agent.memory.checked, "it has noticed something"
end

---@type spar.Condition
local function is_curious(agent)
  return has_news(agent, agent.world) and perception.belief(agent).alertness >= CURIOUS, "it wants a closer look"
end

---@type spar.Condition
local function has_checked(agent)
  return perception.update(agent).since == agent.memory.checked, "nobody is there"
end

---@type spar.Condition
local function has_forgotten(agent)
  return not perception.update(agent).place, "it has given up"
end

---@type spar.Condition
local function is_at_ease(agent)
  return not has_news(agent, agent.world), "it was nothing"
end

---@type spar.Think
local function disengage(agent)
  agent.target = nil
end

return machine.brain {
  name = "watchful",
  initial = "calm",
  states = {
    calm = { think = keep_post, transitions = { { to = "suspicious", when = has_news } } },
    suspicious = {
      think = stare,
      transitions = {
        { to = "fight", when = is_sure },
        { to = "calm", when = is_at_ease },
        { to = "search", when = is_curious, after = 0.3 },
      },
    },
    fight = {
      enter = perception.call,
      brain = weighted,
      exit = disengage,
      transitions = { { to = "search", when = has_lost_sight } },
    },
    search = {
      initial = "last known place",
      states = {
        ["last known place"] = {
          think = go_to_last_known,
          transitions = { { to = "look about", when = has_checked } },
        },
        ["look about"] = {
          enter = try_a_corner,
          transitions = { { to = "last known place", when = has_news }, { to = "look about", after = 2 } },
        },
      },
      transitions = { { to = "fight", when = is_sure }, { to = "calm", when = has_forgotten } },
    },
  },
}
