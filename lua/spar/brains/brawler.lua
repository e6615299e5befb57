-- Many against many. A brawler picks anew, before every blow, among all the enemies round it. The states that only
-- search or choose take no time; a `decision` event lists those that a thought passed through.
local spar = require "spar"
local avoidance = require "spar.avoidance"
local blows = require "spar.blows"
local circle = require "spar.circle"
local footwork = require "spar.helpers.footwork"
local impasse = require "spar.impasse"
local machine = require "spar.machine"
local native = require "spar.helpers.native"
local patterns = require "spar.patterns"
local roaming = require "spar.helpers.roaming"
local targeting = require "spar.targeting"

local OPPONENT_RADIUS = 2 -- metres: an opponent's disc touches this circle
local LOOK_AHEAD = 1.2 -- metres
local LOOK_ASIDE = 0.5 -- metres
local NARROW_GAP = 0.7 -- metres into which nobody fits
local PATIENCE = 1.5 -- seconds of failing to get round an idler, after which it pushes past for twice as long

---@class spar.brawler.Notes
---@field opponents spar.Agent[]
---@field blow spar.Action? the one that it is stepping in for,
---@field blow_since number and since when
---@field way spar.Sidestep? that it has just stepped
---@field has_sidestepped boolean?
---@field baulked_since number?
---@field reason string|false|nil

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
local function can_strike_at(agent, world, enemy)
  local first = native.first_between(agent, enemy)
  if not first or first == enemy then
    return true
  end
  local _, _, distance, radius, enemy_radius = native.measure(agent, enemy)
  if
    distance - radius - enemy_radius < NARROW_GAP and (notes(agent).has_sidestepped or roaming.is_under_way(agent))
  then
    return agent:has_line_to(enemy)
  end
  local is_enemy = first ~= true and agent:relation_to(first --[[@as spar.Agent]]) == "enemy"
  return is_enemy and not world:raycast(agent.x, agent.y, enemy.x, enemy.y, { allies_of = agent }) or false
end

---@type spar.Condition
local function has_opponents(agent, world)
  local near, opponents = agent:enemies_within(OPPONENT_RADIUS), {}
  for index = 1, #near do
    opponents[#opponents + 1] = can_strike_at(agent, world, near[index]) and near[index] or nil
  end
  notes(agent).opponents = opponents
  return #opponents > 0
end

---@param agent spar.Agent
---@return spar.Agent[]
local function opponents_of(agent)
  return notes(agent).opponents
end

local any_opponent = targeting.rule {
  among = opponents_of,
  score = function()
    return 1 - math.random()
  end,
}

local weakest_opponent = targeting.rule {
  among = opponents_of,
  score = function(_, opponent)
    return 1 / opponent.health
  end,
}

---A robot's `data.skill`, from 0 to 1, is how often it picks the weakest and not just anyone.
---@type spar.Enter
local function choose_opponent(agent, world)
  local own, skill = notes(agent), agent.robot.data.skill or 0
  if type(skill) ~= "number" then
    spar.fail(agent.robot, "data.skill must be a number from 0 to 1")
  end
  local is_shrewd = math.random() < skill
  agent.target = (is_shrewd and weakest_opponent or any_opponent)(agent, world, false)
  own.blow, own.has_sidestepped = nil, false
  own.reason = agent.explaining
    and ("%s of %d within reach"):format(is_shrewd and "the weakest" or "any one", #own.opponents)
end

---@param agent spar.Agent
---@return boolean
local function is_kept_out(agent)
  local is_out = circle.keeps_out(agent)
  if is_out then
    notes(agent).reason = "the circle has no room for it"
  end
  return is_out
end

-- How this thought's blow was drawn.
local latest = {}

---One whose arms are shorter than the circle steps in first.
---@type spar.Think
local function strike(agent, world)
  local own, opponent = notes(agent), agent.target --[[@as spar.Agent]]
  if is_kept_out(agent) then
    return
  elseif not own.blow then
    own.blow_since, own.blow, latest.draw = world.time, blows.draw(agent, circle.may_attack)
  end
  local blow = own.blow
  if not blow or blows.can_reach(agent, opponent, blow) or blows.close_in(agent, opponent, blow) then
    own.blow, own.baulked_since = nil, nil
    if not (blow and patterns.start(agent, blow)) then
      agent:stop()
      agent:face(opponent)
    elseif blow.walk then
      footwork(agent, opponent)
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
  if not enemy or roaming.mark(agent) or not circle.join(agent) or not agent:has_clear_way_to(enemy) then
    return false
  end
  local ahead = math.min(LOOK_AHEAD, agent:distance_to(enemy) - agent.radius - enemy.radius)
  return avoidance.is_crowded(agent, agent:bearing_to(enemy), math.max(ahead, 0)) and not pushes_past(agent, world)
end

---@type spar.Think
local function approach(agent)
  local mark, enemy = roaming.mark(agent), agent.target
  notes(agent).has_sidestepped = false
  if mark then
    agent.target = enemy and enemy.alive and enemy or mark
    agent:approach(mark)
  elseif not enemy then
    machine.leave(agent)
  elseif not is_kept_out(agent) then
    local range = OPPONENT_RADIUS + enemy.radius
    agent:approach(enemy, { distance = agent:distance_to(enemy) > range and range or nil })
  end
end

---@type spar.Enter
local function sidestep(agent)
  local own, memory, ahead = notes(agent), agent.memory, agent:bearing_to(agent.target --[[@as spar.Agent]])
  own.way, memory.is_right = avoidance.choose(memory.is_right, function(way)
    return avoidance.is_free(agent, ahead + avoidance.TURNS[way], LOOK_ASIDE)
  end)
  own.has_sidestepped = true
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
    and not (agent.state == "approach" and roaming.mark(agent))
    and (has_opponents(agent, world) or targeting.choose(agent, world) ~= agent.target)
end

---@type spar.Condition
local function cannot_sidestep(agent)
  return has_acted(agent) and (not notes(agent).way or agent:enemies_within(agent.radius + NARROW_GAP)[1] ~= nil)
end

---@type spar.Condition
local function finds_enemy(agent, world)
  agent.target = targeting.choose(agent, world)
  notes(agent).reason = agent.target and "the nearest enemy"
  return agent.target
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
        { to = "approach", when = roaming.mark },
        { to = "choose_opponent", when = has_opponents },
        { to = "search_enemy" },
      },
    },
    choose_opponent = { enter = choose_opponent, transitions = { { to = "fight" } } },
    fight = {
      think = strike,
      exit = roaming.note_blow,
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

---@param agent spar.Agent
local function explain(agent)
  local own, report = notes(agent), latest.draw or { targets = targeting.scores(agent) }
  report.state, report.states, report.reason = agent.state, machine.trail(agent), own.reason or nil
  report.target, report.opponents = agent.target, own.opponents
  agent:explain(report)
end

return spar.brain {
  name = "brawler",
  avoids_hazards = true,

  think = function(agent, world, reason)
    local memory, phase = agent.memory, agent.phase
    local own = memory["spar.brawler"] or {}
    memory["spar.brawler"] = own
    if memory.is_right == nil then
      memory.is_right = math.random() < 0.5
    end
    if phase == "stunned" then
      return patterns.forget(agent)
    elseif phase ~= "idle" or patterns.continue(agent) or impasse.escape(agent, world) then
      return
    end
    own.opponents, own.reason, latest.draw = nil, nil, nil
    fighting.think(agent, world, reason)
    if agent.explaining and machine.trail(agent)[1] then
      explain(agent)
    end
  end,

  on_kill = function(agent)
    agent.state = agent.alive and "defeat" or agent.state
  end,

  on_death = function(agent)
    agent.state = "defeated"
  end,
}
