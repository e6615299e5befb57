-- A player who has found a trick, and does nothing else. A pattern is a few steps, such as "behind light light", which
-- it repeats for ever. `spar playtest` searches these for exploits.
local buttons = require "players.buttons"
local hands = require "players.hands"
local reaction_time = require "players.reaction_time"

local PATIENCE = 3 -- seconds before it gives up on a step

---@alias spar.PatternStep fun(agent: spar.Agent, world: spar.World)

---Gives an input on each tick, until there is none or the time is up.
---@param seconds number
---@param input_of fun(): spar.Input?
local function keep_up(seconds, input_of)
  for _ = 1, seconds * 60 do
    local input = input_of()
    if not input then
      return
    end
    coroutine.yield(input)
  end
end

---@param seconds number
---@param degrees? number from straight at the enemy; nil to stand
---@return spar.PatternStep
local function walking(seconds, degrees)
  return function(agent)
    keep_up(seconds, function()
      return degrees and hands.toward(agent, agent.target, degrees) or {}
    end)
  end
end

---@param phase spar.Phase of an attack of the enemy's
---@return spar.PatternStep
local function waiting_for(phase)
  return function(agent, world)
    keep_up(PATIENCE, function()
      return not (agent.target.phase == phase and agent.target.action.hit) and {} or nil
    end)
    walking(reaction_time)(agent, world)
  end
end

---It goes on pressing until the move comes out. With a hero who does not think while busy, that shows as a gap.
---@param word string a button, or a role
---@return spar.PatternStep
local function pressing(word)
  return function(agent, world)
    local left, tick, button = agent.time_left, world.tick, buttons.for_word(agent, word)
    local declared = buttons.named(agent, button)
    local is_jump = word == "jump" or declared and declared.jumps
    keep_up(1.5, function()
      local has_begun = agent.time_left > left and agent.phase ~= "stunned" or is_jump and agent.height > 0
      has_begun = has_begun or world.tick > tick + 1
      left, tick = agent.time_left, world.tick
      return not has_begun and hands.toward(agent, agent.target, 0, button) or nil
    end)
  end
end

---@type table<string, spar.PatternStep>
local STEPS = {
  wait = walking(0.4),
  back = walking(0.6, 180),
  circle = walking(0.6, 75),
  windup = waiting_for "startup",
  opening = waiting_for "recovery",
}

function STEPS.close(agent, world)
  keep_up(PATIENCE, function()
    return hands.close_in(agent, world)
  end)
end

function STEPS.behind(agent)
  keep_up(PATIENCE, function()
    local enemy = agent.target --[[@as spar.Agent]]
    local bearing = math.atan(agent.y - enemy.y, agent.x - enemy.x) - math.rad(enemy.facing)
    local gap, side = agent:distance_to(enemy) - enemy.radius, math.sin(bearing) > 0 and -1 or 1
    local is_there = math.cos(bearing) < -0.5 and gap < 1.2
    return not is_there and hands.toward(agent, enemy, side * (gap > 2 and 20 or gap > 0.9 and 55 or 85)) or nil
  end)
end

---@param agent spar.Agent
---@param world spar.World
---@param pattern string
local function repeat_for_ever(agent, world, pattern)
  while true do
    for name in pattern:gmatch "%S+" do
      -- Only a button can cut a move short.
      keep_up(STEPS[name] and PATIENCE or 0, function()
        return agent.phase ~= "idle" and {} or nil
      end)
      local step = STEPS[name] or pressing(name)
      step(agent, world)
    end
    coroutine.yield {}
  end
end

---@param pattern string
---@return fun(agent: spar.Agent, world: spar.World): spar.Input
return function(pattern)
  local play = coroutine.wrap(repeat_for_ever)
  return function(agent, world)
    return agent.target and play(agent, world, pattern) or {}
  end
end
