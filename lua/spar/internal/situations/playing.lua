-- Plays a checked situation, from the scenario's script.
local controls = require "spar.internal.controls.library"
local mishaps = require "spar.internal.situations.mishaps"
local new_watch = require "spar.internal.situations.watch"
local stage = require "spar.internal.scenario.stage"

local LOOK_TICKS = 15 -- as often as the behaviour check looks
local MOMENT_SECONDS = 5 -- for which a mishap waits for its moment, before it falls anyway
local PEACE_SECONDS = 12 -- that a robot is watched for once it has no enemy left
local AFTERMATH_SECONDS = 2 -- that the fight goes on for once the robot is dead

---@param scene spar.internal.Scene
---@param situation spar.situations.Plan
---@param index integer
---@param watch spar.internal.Watch
local function bring_on(scene, situation, index, watch)
  local part = situation.agents[index]
  local robot = part.who == "robot" and scene.robot or scene.cast.robots[part.who] or part.who
  local agent = scene.world:spawn(robot, { x = part.x, y = part.y, team = part.team, facing = part.facing })
  scene.agents[index] = agent
  if controls.module.of(agent) then
    agent.memory.player = scene.cast.player
  elseif not scene.cast.is_stock[robot] then
    watch:follow(agent)
  end
  if situation.setup and part.who == "robot" then
    situation.setup(agent, scene.world)
  end
end

---@param scene spar.internal.Scene
---@param situation spar.situations.Plan
local function find_lead(scene, situation)
  for index, part in ipairs(situation.agents) do
    local agent = scene.agents[index]
    if part.who == "robot" and agent and agent.alive then
      return agent
    end
  end
end

---@param scene spar.internal.Scene
---@param mishap spar.situations.Mishap
---@param time number
---@return boolean
local function is_due(scene, mishap, time)
  local is_moment = not mishap.during or scene.lead and scene.lead.phase == mishap.during
  return time >= mishap.at and (is_moment or time >= mishap.at + MOMENT_SECONDS)
end

---Brings on the agents and the mishaps whose time has come.
---@param scene spar.internal.Scene
---@param situation spar.situations.Plan
---@param watch spar.internal.Watch
---@param done table<table, true>
---@param time number since the situation began
---@return number next_at the time of the next one that is left
local function do_what_is_due(scene, situation, watch, done, time)
  local next_at = math.huge
  for index, part in ipairs(situation.agents) do
    if not done[part] and time >= part.at then
      done[part], watch.upset_at = true, scene.world.time
      bring_on(scene, situation, index, watch)
    end
    next_at = done[part] and next_at or math.min(next_at, part.at)
  end
  scene.lead = find_lead(scene, situation)
  for _, mishap in ipairs(situation.mishaps) do
    if not done[mishap] and is_due(scene, mishap, time) then
      done[mishap], watch.upset_at = true, scene.world.time
      local agent = scene.agents[mishap.whom]
      if not mishap.whom or agent and agent.alive then
        mishaps[mishap.what].befall(scene, mishap, agent)
      end
    end
    next_at = done[mishap] and next_at or math.min(next_at, mishap.at)
  end
  return next_at
end

---@param scene spar.internal.Scene
---@return number seconds for which it is worth going on as things stand
local function worth_watching(scene)
  local worth = AFTERMATH_SECONDS
  for _, agent in pairs(scene.agents) do
    if agent.alive and not scene.cast.is_stock[agent.robot] then
      if agent:nearest_enemy() then
        return math.huge
      end
      worth = PEACE_SECONDS
    end
  end
  return worth
end

---@param world spar.World
---@param robot spar.Robot
---@param cast spar.Cast
---@param situation spar.situations.Plan
---@return table<integer, spar.Agent>
return function(world, robot, cast, situation)
  local scene, watch, done = { world = world, robot = robot, cast = cast, agents = {} }, new_watch(world), {}
  if situation.map then
    stage.lay_map(situation.map)
  end
  -- Whoever the robot calls up is its responsibility too.
  world:on("spawn", function(event)
    local agent = event.agent
    if not (watch.notes[agent.id] or cast.is_stock[agent.robot] or controls.module.of(agent)) then
      watch:follow(agent)
    end
  end)
  local start, next_at, lively_at = world.tick, 0, 0
  while true do
    local time = (world.tick - start) / 60
    if time >= next_at then
      next_at, lively_at = do_what_is_due(scene, situation, watch, done, time), time
    end
    if world.tick % LOOK_TICKS == 1 then
      watch:look()
      local worth = next_at == math.huge and worth_watching(scene) or math.huge
      lively_at = worth == math.huge and time or lively_at
      if time - lively_at > worth then
        return scene.agents
      end
    end
    if time >= situation.seconds then
      return scene.agents
    end
    local ticks_left = math.ceil((math.min(next_at, situation.seconds) - time) * 60)
    world:step(math.max(math.min(ticks_left, LOOK_TICKS - (world.tick - 1) % LOOK_TICKS), 1))
  end
end
