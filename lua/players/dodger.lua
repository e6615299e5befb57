-- Patient: jumps what is low, rolls through the rest, and strikes when the enemy cannot answer. It has each skill that
-- an archetype tests, and `agent.memory.without` names one to take away, which shows what that skill is worth.
local buttons = require "players.buttons"
local hands = require "players.hands"
local moves = require "actions.hero"
local wary = require "spar.wary"

local SKILLS = { light = true, heavy = true, roll = true, jump = true, flanking = true, cornering = true }

local ROLL_LEAD = 0.15 -- seconds before a blow at which it rolls
local JUMP_LEAD = 0.13 -- seconds before a low blow at which it jumps
local DOUBLE_JUMP_LEAD = 0.45 -- seconds before a higher one at which it starts a double jump
local JUMP_CLEARS = 0.5 -- metres
local DOUBLE_JUMP_CLEARS = 1.2 -- metres
local APEX = 0.88 -- metres up at which it presses jump again
local POINT_BLANK = 2.5 -- metres within which a shot arrives as soon as it is fired
local RUNNER_LEAD = 0.8 -- how far ahead of a runner it aims, as a share of the time that it would take to get there

---@param x number
---@param y number
---@return number
local function hypot(x, y)
  return math.sqrt(x * x + y * y)
end

---@param agent spar.Agent
---@param skill string
---@return boolean
local function knows(agent, skill)
  return agent.memory.without ~= skill
end

---Seconds until the next shot would pass through it.
---@param agent spar.Agent
---@param world spar.World
---@return number
local function time_to_shot(agent, world)
  local soonest = math.huge
  for _, shot in ipairs(world:projectiles()) do
    local dx, dy, speed_squared = agent.x - shot.x, agent.y - shot.y, shot.vx * shot.vx + shot.vy * shot.vy
    local time = (dx * shot.vx + dy * shot.vy) / speed_squared
    local miss = math.abs(dx * shot.vy - dy * shot.vx) / math.sqrt(speed_squared)
    if time > 0 and miss < agent.radius + 0.3 and not (shot.source and shot.source.team == agent.team) then
      soonest = math.min(soonest, time)
    end
  end
  return soonest
end

---Whether this blow of its own would land before the enemy's, and stagger the enemy.
---@param agent spar.Agent
---@param danger spar.Danger
---@param blow spar.Action
---@return boolean
local function would_interrupt(agent, danger, blow)
  local enemy, startup = danger.source, danger.action.phases and danger.action.phases.startup
  if not enemy or enemy.action ~= danger.action then
    return false
  end
  local poise = enemy.robot.body.resilience
    + enemy.modifiers.resilience
    + (startup and startup.resilience or danger.action.resilience)
  return agent.phase == "idle"
    and knows(agent, blow.name)
    and blow.startup + 0.02 < danger.time_left
    and blow.hit.destabilization > poise
    and agent:distance_to(enemy) - enemy.radius < blow.hit.reach
end

---@param agent spar.Agent
---@param danger spar.Danger
---@return spar.Input
local function answer(agent, danger)
  for _, blow in ipairs { moves.light, moves.heavy } do
    if would_interrupt(agent, danger, blow) then
      return hands.press(blow.name)
    end
  end
  local height = danger.action.hit.height or math.huge
  if height > DOUBLE_JUMP_CLEARS or not knows(agent, "jump") then
    local rolls = danger.time_left < ROLL_LEAD and knows(agent, "roll")
    return rolls and hands.toward(agent, danger, knows(agent, "flanking") and 50 or 130, "roll") or {}
  end
  local takes_off = agent.height == 0 and danger.time_left < (height > JUMP_CLEARS and DOUBLE_JUMP_LEAD or JUMP_LEAD)
  local jumps_again = height > JUMP_CLEARS and agent.height > APEX and agent.memory.jumps == 1
  return (takes_off or jumps_again) and hands.press "jump" or {}
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function is_behind(agent, enemy)
  local facing = math.rad(enemy.facing)
  return (agent.x - enemy.x) * math.cos(facing) + (agent.y - enemy.y) * math.sin(facing) < 0
end

---Through a guard or round it; a heavy if there is time for one; a light if that is safe or would stagger.
---@param agent spar.Agent
---@param enemy spar.Agent
---@return spar.Input
local function punish(agent, enemy)
  local guard = enemy.action and enemy.action.guard
  local is_open = enemy.phase == "recovery" or enemy.phase == "stunned"
  local is_frail = enemy.robot.body.resilience + enemy.modifiers.resilience < moves.light.hit.destabilization
  local is_breakable = guard and guard.strength and guard.strength < moves.heavy.hit.destabilization
  if guard and guard.arc < 360 and not is_behind(agent, enemy) then
    return knows(agent, "flanking") and hands.toward(agent, enemy, 70) or {}
  elseif (is_open or is_breakable) and enemy.time_left > moves.heavy.startup and knows(agent, "heavy") then
    return hands.press "heavy"
  elseif (is_open and enemy.time_left > moves.light.startup) or (is_frail and enemy.phase ~= "startup") then
    return hands.press(knows(agent, "light") and "light" or "heavy")
  end
  return {}
end

---An enemy that is faster than the hero cannot be run down, so make for where it is going.
---@param agent spar.Agent
---@param world spar.World
---@param enemy spar.Agent
---@return spar.Input? nil if there is no need
local function cut_off(agent, world, enemy)
  local distance, speed = agent:distance_to(enemy), agent.robot.body.speed
  local is_faster = enemy.robot.body.speed > speed and (enemy.vx ~= 0 or enemy.vy ~= 0)
  if not is_faster or distance < moves.light.hit.reach or not world:is_clear(agent.x, agent.y, enemy.x, enemy.y, 0) then
    return nil
  end
  local seconds = RUNNER_LEAD * distance / speed
  local ahead = { x = enemy.x + enemy.vx * seconds, y = enemy.y + enemy.vy * seconds }
  return hands.toward(agent, world:raycast(enemy.x, enemy.y, ahead.x, ahead.y) or ahead)
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
local function play(agent, world)
  local danger, enemy, lacking = agent.danger, agent.target, agent.memory.without
  local is_far_shot = danger
    and danger.action.hit.projectile
    and hypot(danger.x - agent.x, danger.y - agent.y) >= POINT_BLANK
  if lacking and not SKILLS[lacking] then
    error(("the dodger has no skill '%s' to go without"):format(lacking))
  elseif not enemy then
    return {}
  elseif knows(agent, "roll") and time_to_shot(agent, world) < ROLL_LEAD then
    return hands.toward(agent, enemy, 0, "roll")
  elseif danger and not is_far_shot then
    return answer(agent, danger)
  end
  return knows(agent, "cornering") and cut_off(agent, world, enemy)
    or hands.close_in(agent, world)
    or agent.phase == "idle" and punish(agent, enemy)
    or {}
end

return wary(function(agent, world)
  local input = play(agent, world)
  input.pressed = input.pressed and {
    [buttons.for_word(agent, next(input.pressed) --[[@as string]])] = true,
  }
  return input
end)
