-- The player's character. Its brain decides nothing: it turns buttons into moves. They come from the keyboard or
-- gamepad, or from the stand-in that `agent.memory.player` names, such as "masher" for players/masher.lua.
local spar = require "spar"
local hands = require "players.hands"
local moves = require "actions.hero"

local BUFFER = 0.25 -- seconds for which a press waits for its chance
local COMBO_GRACE = 0.2 -- seconds for which a combo stays open after a move
local JUMPS = { 6, 6 } -- metres a second upward, for the jump and the double jump
local AIM_ASSIST = 2.5 -- metres within which an attack goes for an enemy, unless the player points elsewhere

local OPENERS = { light = moves.light, heavy = moves.heavy, roll = moves.roll }
local COMBOS = {
  [moves.light] = { light = moves.second_light },
  [moves.second_light] = { light = moves.third_light, heavy = moves.finisher },
}

---@param x number
---@param y number
---@return number? degrees nil for no direction at all
local function angle_of(x, y)
  return (x ~= 0 or y ~= 0) and math.deg(math.atan(y, x)) or nil
end

---Whom or which way to strike.
---@param agent spar.Agent
---@param pointed number? degrees
---@return spar.Agent|number|nil
local function aim(agent, pointed)
  local enemy = agent.target
  if not enemy or agent:distance_to(enemy) - enemy.radius > AIM_ASSIST then
    return pointed
  end
  local is_that_way = not pointed or math.cos(math.rad(agent:bearing_to(enemy) - pointed)) > 0.5
  return is_that_way and enemy or pointed
end

---@param agent spar.Agent
---@return boolean
local function jump(agent)
  local memory = agent.memory
  local speed = JUMPS[memory.jumps + 1]
  local jumped = speed ~= nil and agent:jump(speed)
  memory.jumps = memory.jumps + (jumped and 1 or 0)
  return jumped
end

---@param agent spar.Agent
---@param world spar.World
---@param press { button: string, pointed: number? }
---@return boolean done
local function perform(agent, world, press)
  if press.button == "jump" then
    return jump(agent)
  end
  local memory = agent.memory
  local combo = world.time <= memory.combo_ends and COMBOS[memory.last_move] or {}
  local move = combo[press.button] or OPENERS[press.button]
  if not agent:act(move, move.hit and aim(agent, press.pointed) or press.pointed) then
    return false
  end
  memory.last_move, memory.combo_ends = move, world.time + agent.time_left + COMBO_GRACE
  return true
end

---The latest press replaces any that is still waiting.
---@param agent spar.Agent
---@param world spar.World
---@param input spar.Input
local function buffer(agent, world, input)
  for _, button in ipairs(hands.BUTTONS) do
    if input.pressed[button] then
      local clicked = input.aim and angle_of(input.aim.x - agent.x, input.aim.y - agent.y)
      local pointed = clicked or angle_of(input.x or 0, input.y or 0)
      agent.memory.press = { button = button, pointed = pointed, expires = world.time + BUFFER }
    end
  end
end

local controls = spar.brain {
  name = "controls",
  interval = 0,
  while_busy = true,
  think = function(agent, world)
    local memory = agent.memory
    memory.combo_ends = agent.phase ~= "stunned" and memory.combo_ends or -1
    memory.jumps = agent.height > 0 and memory.jumps or 0
    agent.target = world:nearest(agent.x, agent.y, { enemies_of = agent })

    local input = hands.ask(memory.player or "human", agent, world)
    if input.pressed then
      buffer(agent, world, input)
    end
    if memory.press and (world.time > memory.press.expires or perform(agent, world, memory.press)) then
      memory.press = nil
    end
    agent:walk(input.x or 0, input.y or 0)
  end,
}

return spar.robot {
  name = "hero",
  color = "#f0e442",
  body = {
    speed = 4.2,
    health = 150,
    stun_limit = 0.8, -- seconds, so that no gang can keep it stunned
    neck = { stiffness = 160, damping = 9, limit = 70 },
  },
  personality = { reactivity = 0.6 }, -- how soon the stand-ins see a blow coming
  brain = controls,
}
