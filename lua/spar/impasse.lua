-- Whoever gets nowhere tries something else. An agent is at an impasse when, for some seconds, neither it nor its
-- target has been hurt, and it has come no nearer. Robots can ask about that, and change their tactics. If it goes on,
-- the agent grows reckless, and goes to stand somewhere else, which breaks up a jam or gets it round a shield.
local spar = require "spar"
local orbit = require "spar.orbit"

local impasse = {}

local LOOK = 2 -- seconds between looks at how it is getting on
local PATIENCE = 6 -- seconds, unless the robot has a `data.impasse_after`
local WHIM = 0.7 -- the chance that it then moves at each look, so that two do not keep in step
local NEARER = 1.5 -- metres that count as progress
local STROLL = 2 -- the most seconds that it spends on getting somewhere else
local ASIDE = 3 -- the most metres that it goes with its target out of sight
local LEAST_TURN = 45 -- degrees that it goes round a target in sight, and up to as many again
local TRIES = 16 -- places

local RECKLESS = spar.overlay { name = "reckless", add = { defensiveness = -1 } }

local NOTES = "spar.impasse"

---@class spar.impasse.Notes
---@field looks_at number
---@field since number when it last got anywhere, or tried something else
---@field wounds integer its own, at the last look
---@field target spar.Agent? likewise
---@field target_wounds integer?
---@field nearest number? the shortest way that it has had to a target, since anyone was hurt
---@field is_reached boolean
---@field place spar.Point? where it is going

---One with no attack is not trying to get anywhere.
---@type table<spar.Robot, number>
local PATIENCE_OF = spar.derived(function(robot)
  local patience = robot.data.impasse_after or PATIENCE
  if type(patience) ~= "number" then
    spar.fail(robot, "data.impasse_after must be a number of seconds")
  end
  for _, action in ipairs(robot.actions.combat) do
    if action.hit then
      return patience
    end
  end
  return math.huge
end)

---Whether the agent is at an impasse. That lasts until it or its target is hurt.
---@param agent spar.Agent
---@return boolean
function impasse.is_reached(agent)
  local notes = agent.memory[NOTES]
  return notes ~= nil and notes.is_reached
end

---Whether the impasse has gone on, with its target in sight, so that it should press an attack.
---@param agent spar.Agent
---@return boolean
function impasse.is_reckless(agent)
  return impasse.is_reached(agent) and agent:has_overlay(RECKLESS)
end

---@param agent spar.Agent
---@param target spar.Agent
---@return number? metres nil if there is no way, or a hazard will bar it for long
local function way_to(agent, target)
  local length, path, wait = 0, agent:path(agent.x, agent.y, target.x, target.y)
  if not path or wait and wait.seconds > PATIENCE then
    return nil
  end
  for index = 2, #path do
    local dx, dy = path[index].x - path[index - 1].x, path[index].y - path[index - 1].y
    length = length + math.sqrt(dx * dx + dy * dy)
  end
  return length
end

---Health would not tell, since a training dummy may be healed after every blow.
---@param agent spar.Agent
---@param notes spar.impasse.Notes
---@return boolean whether it or its target has been hurt since the last look
local function takes_stock(agent, notes)
  local former, target = notes.target, agent.target
  local has_hurt = former ~= nil and (not former.alive or former.times_hurt > notes.target_wounds)
  local is_hurt = agent.times_hurt > notes.wounds
  notes.wounds, notes.target, notes.target_wounds = agent.times_hurt, target, target and target.times_hurt
  return has_hurt or is_hurt
end

---@param agent spar.Agent
---@param target spar.Agent
---@param is_in_sight boolean
---@return spar.Point?
local function set_off(agent, target, is_in_sight)
  for _ = 1, TRIES do
    local x, y
    if is_in_sight then
      local turn = LEAST_TURN * (1 + math.random()) * (math.random(2) * 2 - 3)
      x, y = orbit.point(target, target:bearing_to(agent) + turn, agent:distance_to(target))
    end
    if not (x and agent.world:is_clear(x, y, x, y, agent.radius)) then
      x, y = orbit.point(agent, 360 * math.random(), ASIDE * math.sqrt(math.random()))
    end
    local has_room = agent.world:is_clear(x, y, x, y, agent.radius) and agent:is_safe_at(x, y)
    if has_room and agent:move_to(x, y, { face = is_in_sight and target or nil }) then
      agent:explain { state = agent.state, reason = "it is getting nowhere", target = target, place = { x = x, y = y } }
      return { x = x, y = y }
    end
  end
end

---Two sides who have to see each other could wait for ever. One who waits for a player keeps its post. A
---healer goes only where its friend does, so it is not waited for.
---@param agent spar.Agent
---@param world spar.World
local function seek_an_enemy(agent, world)
  for _, enemy in ipairs(world:agents { enemies_of = agent }) do
    local tends_a_friend = enemy.target and enemy:relation_to(enemy.target) == "ally"
    if not (tends_a_friend or impasse.is_reached(enemy)) then
      return
    end
  end
  agent.target = agent:nearest_enemy()
end

---@param agent spar.Agent
---@param target spar.Agent
---@param notes spar.impasse.Notes
---@param has_way boolean
local function try_something_else(agent, target, notes, has_way)
  local now, is_in_sight = agent.world.time, agent:has_line_to(target)
  -- It is meant to wait for its turn in a circle, and can do no more than watch across a pit.
  if is_in_sight and (target.robot.circle or not has_way) then
    return
  elseif is_in_sight then
    agent:add_overlay(RECKLESS, 1.5 * LOOK)
  end
  if now - notes.since >= PATIENCE_OF[agent.robot] and math.random() < WHIM then
    notes.place = set_off(agent, target, is_in_sight)
    notes.since = notes.place and now or notes.since
  end
end

---@param agent spar.Agent
---@param world spar.World
---@param notes spar.impasse.Notes
local function look(agent, world, notes)
  local now, target = world.time, agent.target
  notes.looks_at = now + LOOK
  if takes_stock(agent, notes) then
    notes.since, notes.nearest, notes.is_reached = now, nil, false
    return
  end
  local way = target and way_to(agent, target) or math.huge
  notes.nearest = notes.nearest or way
  if way < notes.nearest - NEARER then
    notes.since, notes.nearest = now, way
  elseif not notes.is_reached then
    notes.is_reached = now - notes.since >= PATIENCE_OF[agent.robot]
  elseif target then
    try_something_else(agent, target, notes, way < math.huge)
  elseif agent.robot.senses then
    seek_an_enemy(agent, world)
  end
end

---Call it at each thought in which the agent is free to move, before anything else.
---@param agent spar.Agent
---@param world spar.World
---@return boolean has_moved whether it has given the agent its orders
function impasse.escape(agent, world)
  local notes, now = agent.memory[NOTES], world.time
  if not notes then
    agent.memory[NOTES] = { looks_at = now + LOOK, since = now, wounds = agent.times_hurt, is_reached = false }
    return false
  elseif now >= notes.looks_at then
    look(agent, world, notes)
  end
  local place = notes.place
  if not place then
    return false
  elseif now >= notes.since + STROLL or math.abs(place.x - agent.x) + math.abs(place.y - agent.y) < agent.radius then
    notes.place = nil
  end
  return notes.place ~= nil
end

return spar.strict(impasse)
