-- Many against many. A brawler picks anew, before every blow, among all the enemies round it.
--
-- Each state is a function that returns the next, or nothing if the agent stays in it for a while. So the states that
-- only search or choose take no time; a `decision` event lists those that a thought passed through.
local spar = require "spar"
local avoidance = require "spar.avoidance"
local blows = require "spar.blows"
local circle = require "spar.circle"
local orbit = require "spar.orbit"
local targeting = require "spar.targeting"
local wading = require "spar.wading"

-- In metres: an opponent's disc touches a circle of this radius; it looks this far ahead, and this far aside.
local OPPONENT_RADIUS, LOOK_AHEAD, LOOK_ASIDE = 2, 1.2, 0.5
local SIDESTEP_SECONDS = 0.3
-- Nobody fits between two bodies that are this many metres apart.
local NARROW_GAP = 0.7
-- Distances that differ by less than this many metres are as good as equal.
local TIE = 0.5
-- After this many seconds of failing to get round someone who is not fighting, it pushes past for twice as long.
local PATIENCE = 1.5

-- Kept in the agent's memory, beside `is_right`.
local SIDESTEP_ENDS, BLOW = "spar.brawler.sidestep_ends", "spar.brawler.blow"
local BAULKED = "spar.brawler.baulked_since"

---What one thought has found out so far.
---@class spar.brawler.Thought
---@field opponents spar.Agent[]?
---@field enemy spar.Agent?
---@field way spar.Sidestep?
---@field reason string?

---@type table<string, fun(agent: spar.Agent, world: spar.World, thought: spar.brawler.Thought): string?>
local states = {}

---Other enemies may stand between them, but no ally, bystander or wall. Once it has tried to step round, it strikes
---past one who only juts into a narrow gap.
---@param agent spar.Agent
---@param world spar.World
---@param enemy spar.Agent
---@return boolean
local function can_get_at(agent, world, enemy)
  local first = world:raycast(agent.x, agent.y, enemy.x, enemy.y)
  if not first or first.agent == enemy then
    return true
  end
  local gap = agent:distance_to(enemy) - agent.radius - enemy.radius
  if (agent.state == "avoid_obstacle" or wading.is_under_way(agent)) and gap < NARROW_GAP then
    return agent:has_line_to(enemy)
  end
  local is_enemy = first.agent and first.agent.team and first.agent.team ~= agent.team
  return is_enemy and not world:raycast(agent.x, agent.y, enemy.x, enemy.y, { allies_of = agent }) or false
end

---@param agents spar.Agent[]
---@return spar.Agent
local function weakest(agents)
  local found = agents[1]
  for _, agent in ipairs(agents) do
    found = agent.health < found.health and agent or found
  end
  return found
end

function states.idle(agent)
  return agent.team and "search_opponent"
end

function states.search_opponent(agent, world, thought)
  thought.opponents = {}
  for _, enemy in ipairs(world:near(agent.x, agent.y, OPPONENT_RADIUS, { enemies_of = agent })) do
    thought.opponents[#thought.opponents + 1] = can_get_at(agent, world, enemy) and enemy or nil
  end
  return #thought.opponents > 0 and "choose_opponent" or "search_enemy"
end

---A robot's `data.skill`, from 0 to 1, is how often it picks the weakest and not just anyone.
function states.choose_opponent(agent, _, thought)
  local skill = agent.robot.data.skill or 0
  if type(skill) ~= "number" then
    spar.fail(agent.robot, "data.skill must be a number from 0 to 1")
  end
  local opponents, is_shrewd = thought.opponents or {}, math.random() < skill
  agent.target = is_shrewd and weakest(opponents) or opponents[math.random(#opponents)]
  thought.reason = ("%s of %d within reach"):format(is_shrewd and "the weakest" or "any one", #opponents)
  return "fight"
end

---If its target has a Kung-Fu circle with no slot for it, it waits outside.
---@param agent spar.Agent
---@return boolean
local function is_kept_out(agent)
  if circle.join(agent) then
    return false
  end
  local place = circle.place(agent) --[[@as spar.CirclePlace]]
  orbit.go(agent, agent.target --[[@as spar.Agent]], place.bearing, place.distance)
  return true
end

---One whose arms are shorter than the circle steps in first.
function states.fight(agent, _, thought)
  local memory, opponent = agent.memory, agent.target --[[@as spar.Agent]]
  if is_kept_out(agent) then
    thought.reason = "the circle has no room for it"
    return
  end
  local blow = memory[BLOW] and memory[BLOW].action or blows.draw(agent, circle.may_attack)
  if blow and not (blows.can_reach(agent, opponent, blow) or blows.close_in(agent, opponent, blow)) then
    memory[BLOW] = memory[BLOW] or { action = blow, since = agent.world.time }
    return
  end
  memory[BLOW], memory[BAULKED] = nil, nil
  if not (blow and circle.attack(agent, blow)) then
    agent:stop()
    agent:face(opponent)
  end
end

function states.defeat()
  return "search_opponent"
end

function states.search_enemy(agent, world, thought)
  thought.enemy = targeting.choose(agent, world)
  return thought.enemy and "choose_candidate" or "win"
end

---Between two that are about as near, it goes on toward the one that it was making for.
function states.choose_candidate(agent, _, thought)
  local last, enemy = agent.state == "approach" and agent.target, thought.enemy --[[@as spar.Agent]]
  local is_a_tie = last and last.alive and math.abs(agent:distance_to(last) - agent:distance_to(enemy)) < TIE
  agent.target, thought.reason = is_a_tie and agent:has_line_to(last) and last or enemy, "the nearest enemy"
  return "approach"
end

---Stepping aside never gets it past an ally who stands idle in a door.
---@param agent spar.Agent
---@param world spar.World
---@return boolean
local function pushes_past(agent, world)
  local idler = false
  for _, other in ipairs(world:near(agent.x, agent.y, agent.radius + LOOK_AHEAD)) do
    idler = idler or other ~= agent and other.state ~= "fight"
  end
  local has_room = world:is_clear(agent.x, agent.y, agent.x, agent.y, math.min(agent.radius + LOOK_AHEAD, 100))
  local since = agent.memory[BAULKED]
  if idler and not has_room and (not since or world.time - since > 3 * PATIENCE) then
    since = world.time
    agent.memory[BAULKED] = since
  end
  return idler and since ~= nil and world.time - since > PATIENCE and world.time - since <= 3 * PATIENCE
end

---With a wall in between, `approach` finds a path, and there is no straight way for anyone to block.
function states.approach(agent, world)
  local enemy = agent.target --[[@as spar.Agent]]
  if is_kept_out(agent) then
    return
  end
  local is_direct = world:is_clear(agent.x, agent.y, enemy.x, enemy.y)
  local ahead = math.min(LOOK_AHEAD, agent:distance_to(enemy) - agent.radius - enemy.radius)
  if
    is_direct
    and avoidance.is_crowded(agent, orbit.bearing(agent, enemy), math.max(ahead, 0))
    and not pushes_past(agent, world)
  then
    return "avoid_obstacle"
  end
  local range = OPPONENT_RADIUS + enemy.radius
  agent:approach(enemy, { distance = agent:distance_to(enemy) > range and range or nil })
end

function states.avoid_obstacle(agent, world, thought)
  local memory, ahead = agent.memory, orbit.bearing(agent, agent.target --[[@as spar.Agent]])
  thought.way, memory.is_right = avoidance.choose(memory.is_right, function(way)
    return avoidance.is_free(agent, ahead + avoidance.TURNS[way], LOOK_ASIDE)
  end)
  thought.reason = thought.way and "someone is in the way: " .. thought.way:gsub("_", " ") or "hemmed in on all sides"
  if not thought.way then
    agent:stop()
    return
  end
  local angle = math.rad(ahead + avoidance.TURNS[thought.way])
  agent:walk(math.cos(angle), math.sin(angle), { face = agent.target })
  memory[SIDESTEP_ENDS] = world.time + SIDESTEP_SECONDS - 1e-9
end

function states.win(agent)
  agent.target = nil
  agent:stop()
end

---@param agent spar.Agent
---@return string
local function first_state(agent)
  local stepping_in = agent.memory[BLOW]
  if agent.state == "fight" and stepping_in and agent.target.alive and agent.world.time - stepping_in.since < 1 then
    return "fight"
  end
  agent.memory[BLOW] = nil
  if agent.state == "defeat" then
    return "defeat"
  end
  return states[agent.state] and agent.team and "search_opponent" or "idle"
end

---It breaks off a sidestep for an enemy who comes right up to it.
---@param agent spar.Agent
---@param world spar.World
---@return boolean
local function is_sidestepping(agent, world)
  return world.time < (agent.memory[SIDESTEP_ENDS] or 0)
    and not world:near(agent.x, agent.y, agent.radius + NARROW_GAP, { enemies_of = agent })[1]
end

return spar.brain {
  name = "brawler",

  think = function(agent, world)
    local memory = agent.memory
    if memory.is_right == nil then
      memory.is_right = math.random() < 0.5
    end
    if agent.phase ~= "idle" or is_sidestepping(agent, world) then
      return
    elseif not memory[BLOW] and wading.step(agent) then
      agent.state = "approach"
      return
    end

    local before, target_before = agent.state, agent.target
    local state, thought, trail = first_state(agent), {}, {} ---@type string?, spar.brawler.Thought, string[]
    while state do
      trail[#trail + 1] = state
      state = states[state](agent, world, thought)
    end
    agent.state = trail[#trail]

    local is_news = agent.action or thought.way or agent.state ~= before or agent.target ~= target_before
    if is_news and agent.explaining then
      agent:explain {
        state = agent.state,
        states = trail,
        reason = thought.reason,
        target = agent.target,
        action = agent.action and agent.action.name,
        opponents = thought.opponents,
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
