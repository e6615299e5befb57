-- A guard who goes by what it believes. It keeps its post, or walks `agent.memory.patrol`, a list of points. It looks
-- into noises, calls its allies when it sees an enemy, searches where it last knew of one, and hides from one that it
-- cannot get at.
local spar = require "spar"
local escape = require "spar.helpers.escape"
local machine = require "spar.machine"
local perception = require "spar.perception"
local places = require "spar.places"
local weighted = require "spar.brains.weighted"

local STROLL = 0.45 -- the share of its speed at which it walks, unless it is fully alert
local CURIOUS = 0.5 -- the alertness from which it goes to have a look
local HEADWAY = 0.1 -- the share of its speed below which it is getting nowhere
local PATIENCE = 3 -- seconds that it will wait for a hazard to end
local RETREAT = 6 -- metres that it runs at a time, where there is no cover
local UNDER_FIRE = 4 -- seconds after a blow for which it expects another
local HIDING = 8 -- seconds that it stays in cover after that

---It keeps its eye on any enemy that it has in sight.
---@param agent spar.Agent
---@param point spar.Point|spar.Agent
---@return boolean is_over it has arrived, or has no way there
local function go(agent, point)
  local belief = perception.belief(agent)
  local speed = agent.robot.body.speed * (belief.alertness == 1 and 1 or STROLL)
  local obeys, refusal = agent:move_to(point.x, point.y, { speed = speed, face = belief.enemy })
  return refusal == "unreachable" or obeys and agent.progress == "arrived"
end

---@param agent spar.Agent
---@param point spar.Point|spar.Agent
---@return boolean
local function is_cut_off_from(agent, point)
  local path, wait = agent:path(agent.x, agent.y, point.x, point.y)
  return not path or wait ~= nil and wait.seconds > PATIENCE
end

---@type spar.Think
local function keep_post(agent)
  local memory = agent.memory
  memory.post = memory.post or { x = agent.x, y = agent.y, facing = agent.facing }
  local route, leg = memory.patrol or { memory.post }, memory.leg or 1
  local stop = route[leg] or route[1]
  if not (type(stop) == "table" and stop.x and stop.y) then
    spar.fail(agent.robot, "agent.memory.patrol must list at least one point, as in { { x = 2, y = 5 } }")
  end
  if go(agent, stop) or agent.progress == "waiting" and is_cut_off_from(agent, stop) then
    memory.leg = leg % #route + 1
    if #route == 1 and agent.vx == 0 and agent.vy == 0 then
      agent:face(stop.facing or agent.facing)
    end
  end
end

---It steps toward someone whom it cannot quite make out, but takes no way round that would lose it the view.
---@type spar.Think
local function stare(agent)
  local belief = perception.belief(agent)
  local enemy, place = belief.enemy, belief.place
  if enemy and belief.alertness >= CURIOUS and agent:has_clear_way_to(enemy) and not go(agent, place or enemy) then
    return
  end
  agent:stop()
  if place then
    agent:face(agent:bearing_to(place))
  end
end

---However long the way, it does not forget why it set out.
---@type spar.Think
local function go_to_last_known(agent)
  local belief = perception.belief(agent)
  if belief.place and go(agent, belief.place) then
    agent.memory.checked = belief.since
  elseif math.sqrt(agent.vx ^ 2 + agent.vy ^ 2) > HEADWAY * agent.robot.body.speed then
    perception.keep_in_mind(agent)
  end
end

---@type spar.Enter
local function take_cover(agent)
  local threat = perception.belief(agent).place or agent
  local cover = agent.robot.places.cover and places.choose(agent, "cover", threat)
  local angle = not cover and escape.way_from(agent, threat)
  if cover then
    go(agent, cover)
  elseif angle then
    go(agent, { x = agent.x + RETREAT * math.cos(angle), y = agent.y + RETREAT * math.sin(angle) })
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
  local belief = perception.update(agent)
  return has_news(agent, agent.world) and belief.alertness >= CURIOUS and not belief.enemy, "it wants a closer look"
end

---@type spar.Condition
local function has_a_glimpse(agent)
  return perception.update(agent).enemy, "it has caught sight of someone"
end

---@type spar.Condition
local function is_pinned_down(agent, world)
  local belief = perception.update(agent)
  local is_under_fire = belief.place and belief.hurt_at and world.time - belief.hurt_at < UNDER_FIRE
  local can_answer = is_under_fire
    and belief.enemy
    and select(2, agent:can_hit(agent.robot.actions.combat, belief.enemy)) >= agent:distance_to(belief.enemy)
  return is_under_fire and not can_answer and is_cut_off_from(agent, belief.place),
    "it cannot get at whoever is hurting it"
end

---@type spar.Condition
local function has_been_reached(agent)
  local enemy = perception.target(agent)
  return enemy and not is_cut_off_from(agent, enemy), "it can get at its enemy"
end

---@type spar.Condition
local function has_checked(agent)
  return perception.update(agent).since == agent.memory.checked, "nobody is there"
end

---@type spar.Condition
local function has_forgotten(agent)
  return not perception.update(agent).place, "it has given up"
end

---A first glimpse has not yet raised its alertness.
---@type spar.Condition
local function is_at_ease(agent)
  return not (has_news(agent, agent.world) or has_a_glimpse(agent, agent.world)), "it was nothing"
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
      transitions = { { to = "take cover", when = is_pinned_down }, { to = "search", when = has_lost_sight } },
    },
    ["take cover"] = {
      enter = take_cover,
      transitions = {
        { to = "fight", when = has_been_reached },
        { to = "take cover", when = is_pinned_down, after = 1 },
        { to = "calm", when = has_forgotten },
        { to = "search", after = HIDING },
      },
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
      transitions = {
        { to = "take cover", when = is_pinned_down },
        { to = "fight", when = is_sure },
        { to = "suspicious", when = has_a_glimpse },
        { to = "calm", when = has_forgotten },
      },
    },
  },
}
