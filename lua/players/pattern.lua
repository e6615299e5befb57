-- A player who has found a trick, and does nothing else. A pattern is a few steps, such as "behind light light", which
-- it repeats for ever. `spar playtest` searches these for exploits.
local buttons = require "players.buttons"
local hands = require "players.hands"
local reaction_time = require "players.reaction_time"
local travel = require "players.travel"

local PATIENCE = 3 -- seconds before it gives up on a step
local PRESSING = 1.5 -- seconds for which it goes on pressing a button that does nothing
local HOLDING = 1 -- seconds for which it holds a button that has no charge
local NEAR_ENOUGH = 1.1 -- metres from the enemy's edge, unless the hero's reach is shorter
local WITHIN = 0.85 -- the share of a reach that it relies on
local FURTHEST = 12 -- metres from which it shoots, at the most
local REVIEW = 15 -- ticks from one choice of an enemy to the next
local NOTHING = {}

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

---@param agent spar.Agent
local function finish_move(agent)
  for _ = 1, PATIENCE * 60 do
    if agent.phase == "idle" then
      return
    end
    coroutine.yield(NOTHING)
  end
end

---@param seconds number
---@param degrees? number from straight at the enemy; nil to stand
---@return spar.PatternStep
local function walking(seconds, degrees)
  return function(agent)
    for _ = 1, seconds * 60 do
      coroutine.yield(degrees and hands.toward(agent, agent.target, degrees) or NOTHING)
    end
  end
end

---@param phase spar.Phase of an attack of the enemy's
---@return spar.PatternStep
local function waiting_for(phase)
  return function(agent, world)
    keep_up(PATIENCE, function()
      local enemy = agent.target --[[@as spar.Agent]]
      return not (enemy.phase == phase and enemy.action.hit) and NOTHING or nil
    end)
    walking(reaction_time)(agent, world)
  end
end

---@param agent spar.Agent
---@return number shortest of the reaches of its attacks
---@return number longest
local function reaches_of(agent)
  local shortest, longest = math.huge, NEAR_ENOUGH
  for _, button in ipairs(buttons.of(agent).list) do
    for _, move in ipairs(button.moves) do
      if move.hit then
        shortest, longest = math.min(shortest, WITHIN * move.reach), math.max(longest, WITHIN * (move.reach + move.run))
      end
    end
  end
  return math.min(shortest, NEAR_ENOUGH), math.min(longest, FURTHEST)
end

---@param which integer of the reaches
---@return spar.PatternStep
local function closing(which)
  return function(agent, world)
    local metres = select(which, reaches_of(agent))
    keep_up(PATIENCE, function()
      return hands.close_in(agent, world, metres)
    end)
  end
end

---@type table<string, spar.PatternStep>
local STEPS = {
  close = closing(1),
  reach = closing(2),
  wait = walking(0.4),
  back = walking(0.6, 180),
  circle = walking(0.6, 75),
  windup = waiting_for "startup",
  opening = waiting_for "recovery",
}

function STEPS.behind(agent)
  keep_up(PATIENCE, function()
    local enemy = agent.target --[[@as spar.Agent]]
    local bearing = math.atan(agent.y - enemy.y, agent.x - enemy.x) - math.rad(enemy.facing)
    local gap, side = agent:distance_to(enemy) - enemy.radius, math.sin(bearing) > 0 and -1 or 1
    local is_there = math.cos(bearing) < -0.5 and gap < 1.2
    return not is_there and hands.toward(agent, enemy, side * (gap > 2 and 20 or gap > 0.9 and 55 or 85)) or nil
  end)
end

---It goes on pressing until the move comes out.
---@param button spar.ButtonFacts
---@return spar.PatternStep
local function pressing(button)
  local pressed, jumps = { [button.name] = true }, button.button.jumps
  local stands = button.moves[1] and button.moves[1].is_ranged
  return function(agent)
    local left = agent.time_left
    for tick = 1, button.moves[1] and PRESSING * 60 or jumps and PRESSING * 60 or 1 do
      local now_left = agent.time_left
      if now_left > left and agent.phase ~= "stunned" or jumps and agent.height > 0 then
        return
      elseif tick > 1 and button.moves[1] and button.moves[1].length == 0 then
        return
      end
      local input = stands and {} or hands.toward(agent, agent.target)
      left, input.pressed = now_left, pressed
      coroutine.yield(input)
    end
  end
end

---A charge is held until it is full. The hero faces the enemy, and stands.
---@param button spar.ButtonFacts
---@return spar.PatternStep
local function holding(button)
  local held, charge = { [button.name] = true }, button.button.charge
  return function(agent)
    finish_move(agent)
    for tick = 1, (charge and charge.seconds or HOLDING) * 60 + 2 do
      local input = tick == 1 and hands.toward(agent, agent.target) or {}
      input.held = held
      coroutine.yield(input)
    end
    if charge then
      coroutine.yield(hands.toward(agent, agent.target))
    end
  end
end

---@param step spar.PatternStep
---@param walks_on boolean a held button keeps the hero busy, so there is no end to wait for
---@return spar.PatternStep
local function after_the_move(step, walks_on)
  return walks_on and step or function(agent, world)
    finish_move(agent)
    step(agent, world)
  end
end

---@param agent spar.Agent
---@param pattern string
---@return spar.PatternStep[]
---@return table<string, true>? the buttons that are down throughout
local function read(agent, pattern)
  local steps, down, by_word = {}, nil, buttons.of(agent).by_word
  for word in pattern:gmatch "%S+" do
    local name, manner = word:match "^([^.]*)%.?(.*)$"
    local button = by_word[name]
    if STEPS[word] then
      steps[#steps + 1] = after_the_move(STEPS[word], pattern:find "%.down" ~= nil)
    elseif button and manner == "down" then
      down = down or {}
      down[button.name] = true
    elseif button and (manner == "" or manner == "press" or manner == "hold") then
      steps[#steps + 1] = manner == "hold" and holding(button) or pressing(button)
    else
      error(("the pattern '%s' has a step '%s', and the hero has no such button"):format(pattern, word), 0)
    end
  end
  return steps, down
end

---@param agent spar.Agent
---@param world spar.World
---@param steps spar.PatternStep[]
local function repeat_for_ever(agent, world, steps)
  while true do
    for _, step in ipairs(steps) do
      step(agent, world)
    end
    coroutine.yield(NOTHING)
  end
end

---@param set spar.Moveset
---@return boolean
local function is_aimed_by_pointer(set)
  for _, button in ipairs(set.list) do
    for _, move in ipairs(button.moves) do
      if move.is_ranged then
        return true
      end
    end
  end
  return set.is_twin_stick
end

---@param input spar.Input
---@param enemy spar.Agent
---@param down table<string, true>?
---@return spar.Input
local function with_pointer(input, enemy, down)
  local held = down or input.held
  if down and input.held then
    held = { [next(input.held)] = true }
    for name in pairs(down) do
      held[name] = true
    end
  end
  return { x = input.x, y = input.y, pressed = input.pressed, held = held, pointer = { x = enemy.x, y = enemy.y } }
end

---@param pattern string
---@return fun(agent: spar.Agent, world: spar.World): spar.Input
return function(pattern)
  local play, steps, down, points, foe = coroutine.wrap(repeat_for_ever), nil, nil, false, nil
  local next_review, is_nearest = 0, true
  return function(agent, world)
    if not steps then
      steps, down = read(agent, pattern)
      points = is_aimed_by_pointer(buttons.of(agent))
    end
    local nearest = agent.target
    if world.tick >= next_review or not is_nearest and foe and not foe.alive then
      foe, next_review = travel.foe(agent, world, points), world.tick + REVIEW
      is_nearest = foe == nearest
    end
    if not is_nearest then
      nearest, agent.target = foe, foe
    end
    if not nearest then
      local input = travel.onward(agent, world)
      input.x, input.y = agent:detour(input.x or 0, input.y or 0)
      return input
    end
    local input = play(agent, world, steps)
    return (points or down) and with_pointer(input, nearest, down) or input
  end
end
