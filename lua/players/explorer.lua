-- Plays a level: it walks to `agent.memory.goal`, by way of any `agent.memory.via`, and fights as the dodger does with
-- whoever is after it. With `agent.memory.sneaks`, it waits for guards to look away.
local dodger = require "players.dodger"
local hands = require "players.hands"
local wary = require "spar.wary"

local RANGE_MARGIN = 1.5 -- metres further that a guard may soon see
local ANGLE_MARGIN = 25 -- degrees wider that a guard may soon see
local LOOK_AHEAD = 9 -- metres of its way that it wants to be unwatched

---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent? the nearest that it can get at, of those who are not merely on guard
local function foe_of(agent, world)
  local nearest
  for _, enemy in ipairs(world:near(agent.x, agent.y, 16, { enemies_of = agent })) do
    local is_nearer = not nearest or agent:distance_to(enemy) < agent:distance_to(nearest)
    local is_hostile = enemy.target ~= nil or not enemy.robot.senses
    if is_nearer and is_hostile and world:path(agent.x, agent.y, enemy.x, enemy.y) then
      nearest = enemy
    end
  end
  return nearest
end

---@param agent spar.Agent
---@param x number
---@param y number
---@return boolean
local function is_watched(agent, x, y)
  for _, guard in ipairs(agent.world:agents { enemies_of = agent }) do
    local senses, dx, dy = guard.robot.senses, x - guard.x, y - guard.y
    local aside = math.abs((guard:bearing_to { x = x, y = y } - guard.facing + 180) % 360 - 180)
    if senses and aside < senses.field_of_view / 2 + ANGLE_MARGIN and agent.world:has_line(guard.x, guard.y, x, y) then
      if math.sqrt(dx * dx + dy * dy) < (senses.range or math.huge) + RANGE_MARGIN then
        return true
      end
    end
  end
  return false
end

---@param agent spar.Agent
---@param input spar.Input
---@return boolean
local function must_wait(agent, input)
  for metres = 1, LOOK_AHEAD do
    if is_watched(agent, agent.x + metres * input.x, agent.y + metres * input.y) then
      return not is_watched(agent, agent.x, agent.y)
    end
  end
  return false
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
local function play(agent, world)
  local via = agent.memory.via
  agent.memory.via = via and math.abs(via.x - agent.x) + math.abs(via.y - agent.y) > 0.5 and via or nil
  local goal = agent.memory.via or agent.memory.goal
  agent.target = foe_of(agent, world)
  if agent.target or not goal then
    return dodger(agent, world)
  end
  local path = world:path(agent.x, agent.y, goal.x, goal.y, agent.radius + 0.05)
  local input = hands.toward(agent, path and path[2] or goal)
  return agent.memory.sneaks and must_wait(agent, input) and {} or input
end

return wary(play)
