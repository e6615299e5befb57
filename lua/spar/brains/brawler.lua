-- Many against many. A brawler picks anew, before every blow, among all the enemies round it. The states that only
-- search or choose take no time; a `decision` event lists those that a thought passed through.
local spar = require "spar"
local avoidance = require "spar.avoidance"
local blows = require "spar.blows"
local circle = require "spar.circle"
local machine = require "spar.machine"
local orbit = require "spar.orbit"
local targeting = require "spar.targeting"
local wading = require "spar.helpers.wading"

-- In metres: an opponent's disc touches a circle of this radius; it looks this far ahead, and this far aside.
local OPPONENT_RADIUS, LOOK_AHEAD, LOOK_ASIDE = 2, 1.2, 0.5
-- In metres: nobody fits in a gap this narrow, and distances that differ by less than this are as good as equal.
local NARROW_GAP, TIE = 0.7, 0.5
-- After this many seconds of failing to get round someone who is not fighting, it pushes past for twice as long.
local PATIENCE = 1.5

---@class spar.brawler.Notes
---@field opponents spar.Agent[]?
---@field candidate spar.Agent? the enemy that it was last making for
---@field blow spar.Action? the one that it is stepping in for,
---@field blow_since number and since when
---@field way spar.Sidestep? that it has just stepped
---@field has_sidestepped boolean?
---@field baulked_since number?
---@field reason string?

---@param agent spar.Agent
---@return spar.brawler.Notes
local function notes(agent)
  return agent.memory["spar.brawler"]
end

---Other enemies may stand between them, but no ally, bystander or wall. Once it has tried to step round, it strikes
---past one who only juts into a narrow gap.
---@param agent spar.Agent
---@param world spar.World
---@param enemy spar.Agent
---@return boolean
local function can_get_at(agent, world, enemy)
  local first = world:raycast(agent.x, agent.y, enemy.x, enemy.y)
  local gap = agent:distance_to(enemy) - agent.radius - enemy.radius
  if not first or first.agent == enemy then
    return true
  elseif gap < NARROW_GAP and (notes(agent).has_sidestepped or wading.is_under_way(agent)) then
    return agent:has_line_to(enemy)
  end
  local is_enemy = first.agent and first.agent.team and first.agent.team ~= agent.team
  return is_enemy and not world:raycast(agent.x, agent.y, enemy.x, enemy.y, { allies_of = agent }) or false
end

---@type spar.Condition
local function has_opponents(agent, world)
  local opponents = {}
  for _, enemy in ipairs(agent.team and world:near(agent.x, agent.y, OPPONENT_RADIUS, { enemies_of = agent }) or {}) do
    opponents[#opponents + 1] = can_get_at(agent, world, enemy) and enemy or nil
  end
  notes(agent).opponents = opponents
  return #opponents > 0
end

---A robot's `data.skill`, from 0 to 1, is how often it picks the weakest and not just anyone.
---@type spar.Enter
local function choose_opponent(agent)
  local own, skill = notes(agent), agent.robot.data.skill or 0
  if type(skill) ~= "number" then
    spar.fail(agent.robot, "data.skill must be a number from 0 to 1")
  end
  local opponents, is_shrewd = own.opponents or {}, math.random() < skill
  local chosen = opponents[is_shrewd and 1 or math.random(#opponents)]
  for _, other in ipairs(is_shrewd and opponents or {}) do
    chosen = other.health < chosen.health and other or chosen
  end
  agent.target, own.blow, own.candidate, own.has_sidestepped = chosen, nil, nil, false
  own.reason = ("%s of %d within reach"):format(is_shrewd and "the weakest" or "any one", #opponents)
end

---Between two that are about as near, it goes on toward the one that it was making for.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
local function candidate(agent, world)
  local last, enemy = notes(agent).candidate, targeting.choose(agent, world)
  local is_a_tie = last and enemy and last.alive and math.abs(agent:distance_to(last) - agent:distance_to(enemy)) < TIE
  return last and is_a_tie and agent:has_line_to(last) and last or enemy
end

---If its target has a Kung-Fu circle with no slot for it, it waits outside.
---@param agent spar.Agent
---@return boolean
local function is_kept_out(agent)
  local place = not circle.join(agent) and circle.place(agent)
  if place then
    orbit.go(agent, agent.target --[[@as spar.Agent]], place.bearing, place.distance)
    notes(agent).reason = "the circle has no room for it"
  end
  return place and true or false
end

---One whose arms are shorter than the circle steps in first.
---@type spar.Think
local function strike(agent, world)
  local own, opponent = notes(agent), agent.target --[[@as spar.Agent]]
  local blow = not is_kept_out(agent) and (own.blow or blows.draw(agent, circle.may_attack))
  if blow and not (blows.can_reach(agent, opponent, blow) or blows.close_in(agent, opponent, blow)) then
    own.blow, own.blow_since = blow, own.blow and own.blow_since or world.time
  elseif blow ~= false then
    own.blow, own.baulked_since = nil, nil
    if not (blow and circle.attack(agent, blow)) then
      agent:stop()
      agent:face(opponent)
    end
  end
end

---Stepping aside never gets it past an ally who stands idle in a door.
---@type spar.Condition
local function pushes_past(agent, world)
  local own, idler = notes(agent), false
  for _, other in ipairs(world:near(agent.x, agent.y, agent.radius + LOOK_AHEAD)) do
    idler = idler or other ~= agent and other.state ~= "fight"
  end
  local has_room = world:is_clear(agent.x, agent.y, agent.x, agent.y, math.min(agent.radius + LOOK_AHEAD, 100))
  if idler and not has_room and world.time - (own.baulked_since or -math.huge) > 3 * PATIENCE then
    own.baulked_since = world.time
  end
  local baulked = world.time - (own.baulked_since or world.time)
  return idler and baulked > PATIENCE and baulked <= 3 * PATIENCE
end

---With a wall in between, `approach` finds a path, and there is no straight way for anyone to block.
---@type spar.Condition
local function is_obstructed(agent, world)
  local enemy = agent.target
  if
    not enemy
    or wading.mark(agent)
    or not circle.join(agent)
    or not world:is_clear(agent.x, agent.y, enemy.x, enemy.y)
  then
    return false
  end
  local ahead = math.min(LOOK_AHEAD, agent:distance_to(enemy) - agent.radius - enemy.radius)
  return avoidance.is_crowded(agent, orbit.bearing(agent, enemy), math.max(ahead, 0)) and not pushes_past(agent, world)
end

---@type spar.Think
local function approach(agent)
  local mark, enemy = wading.mark(agent), agent.target
  notes(agent).has_sidestepped = false
  if mark then
    agent.target = enemy and enemy.alive and enemy or mark
    agent:approach(mark)
  elseif enemy and not is_kept_out(agent) then
    local range = OPPONENT_RADIUS + enemy.radius
    agent:approach(enemy, { distance = agent:distance_to(enemy) > range and range or nil })
  end
end

---@type spar.Enter
local function sidestep(agent)
  local own, memory, ahead = notes(agent), agent.memory, orbit.bearing(agent, agent.target --[[@as spar.Agent]])
  own.way, memory.is_right = avoidance.choose(memory.is_right, function(way)
    return avoidance.is_free(agent, ahead + avoidance.TURNS[way], LOOK_ASIDE)
  end)
  own.candidate, own.has_sidestepped = nil, true
  own.reason = own.way and "someone is in the way: " .. own.way:gsub("_", " ") or "hemmed in on all sides"
  if own.way then
    local angle = math.rad(ahead + avoidance.TURNS[own.way])
    agent:walk(math.cos(angle), math.sin(angle), { face = agent.target })
  else
    agent:stop()
  end
end

---A state that lasts is left at a later thought than the one that entered it.
---@param agent spar.Agent
---@return boolean
local function has_acted(agent)
  return not machine.trail(agent)[1]
end

---@type spar.Condition
local function blow_is_over(agent, world)
  local own = notes(agent)
  return has_acted(agent) and not (own.blow and agent.target and agent.target.alive and world.time - own.blow_since < 1)
end

---@type spar.Condition
local function sees_better(agent, world)
  return has_acted(agent)
    and not (agent.state == "approach" and wading.mark(agent))
    and (has_opponents(agent, world) or candidate(agent, world) ~= agent.target)
end

---@type spar.Condition
local function cannot_sidestep(agent, world)
  local near = world:near(agent.x, agent.y, agent.radius + NARROW_GAP, { enemies_of = agent })
  return has_acted(agent) and (not notes(agent).way or near[1] ~= nil)
end

---@type spar.Condition
local function finds_enemy(agent, world)
  local own = notes(agent)
  own.candidate = candidate(agent, world)
  agent.target, own.reason = own.candidate, own.candidate and "the nearest enemy"
  return own.candidate
end

---@type spar.Condition
local function has_team(agent)
  return agent.team
end

---@type spar.Condition
local function has_killed(agent)
  return agent.state == "defeat"
end

---@type spar.Enter
local function stand(agent)
  agent:stop()
end

local fighting = machine.brain {
  name = "many against many",
  initial = "idle",
  states = {
    idle = { transitions = { { to = "search_opponent", when = has_team } } },
    search_opponent = {
      transitions = {
        { to = "approach", when = wading.mark },
        { to = "choose_opponent", when = has_opponents },
        { to = "search_enemy" },
      },
    },
    choose_opponent = { enter = choose_opponent, transitions = { { to = "fight" } } },
    fight = {
      think = strike,
      exit = wading.note_blow,
      transitions = { { to = "defeat", when = has_killed }, { to = "search_opponent", when = blow_is_over } },
    },
    defeat = { transitions = { { to = "search_opponent" } } },
    search_enemy = { transitions = { { to = "choose_candidate", when = finds_enemy }, { to = "win" } } },
    choose_candidate = { transitions = { { to = "approach" } } },
    approach = {
      think = approach,
      transitions = { { to = "search_opponent", when = sees_better }, { to = "avoid_obstacle", when = is_obstructed } },
    },
    avoid_obstacle = {
      enter = sidestep,
      transitions = { { to = "search_opponent", after = 0.3 }, { to = "search_opponent", when = cannot_sidestep } },
    },
    win = { enter = stand, transitions = { { to = "search_opponent", when = sees_better } } },
  },
}

return spar.brain {
  name = "brawler",
  avoids_hazards = true,

  think = function(agent, world, reason)
    local memory = agent.memory
    memory["spar.brawler"] = memory["spar.brawler"] or {}
    if memory.is_right == nil then
      memory.is_right = math.random() < 0.5
    end
    if agent.phase ~= "idle" then
      return
    end
    local own = notes(agent)
    own.opponents, own.reason = nil, nil
    fighting.think(agent, world, reason)
    local trail = machine.trail(agent)
    if trail[1] and agent.explaining then
      agent:explain {
        state = agent.state,
        states = trail,
        reason = own.reason,
        target = agent.target,
        action = agent.action and agent.action.name,
        opponents = own.opponents,
      }
    end
  end,

  on_kill = function(agent)
    agent.state = agent.alive and "defeat" or agent.state
  end,

  on_death = function(agent)
    agent.state = "defeated"
  end,
}
