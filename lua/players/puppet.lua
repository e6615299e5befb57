-- Puts any agent in the player's hands, with the hero's keys: its quickest attack is the light one, its strongest the
-- heavy one, and its fastest move the roll.
local spar = require "spar"

local puppet = {}

local JUMP_SPEED = 6 -- metres a second
local AIM_ASSIST = 1.5 -- metres beyond its reach within which an attack goes for an enemy

---@param actions spar.Action[]
---@param score fun(action: spar.Action): number|false|nil
---@return spar.Action?
local function best(actions, score)
  local found, highest = nil, -math.huge
  for _, action in ipairs(actions) do
    local own = score(action)
    if own and own > highest then
      found, highest = action, own
    end
  end
  return found
end

---@type table<string, fun(action: spar.Action): number|false|nil>
local SCORES = {
  light = function(action)
    return action.hit and -action.startup
  end,
  heavy = function(action)
    return action.hit and action.hit.damage
  end,
  roll = function(action)
    return not action.hit and action.move and (action.move.speed or 0)
  end,
}

local strings = spar.brain {
  name = "puppet",
  interval = 0,
  while_busy = true,
  think = function(agent, world)
    local input, enemy = world.input, world:nearest(agent.x, agent.y, { enemies_of = agent })
    agent.target, agent.state = enemy, "yours"
    for button, score in pairs(SCORES) do
      local action = input.pressed[button] and best(agent.robot.actions.combat, score)
      if action then
        local reach = action.hit and not action.hit.at and action.hit.reach + AIM_ASSIST or math.huge
        agent:act(action, enemy and agent:distance_to(enemy) <= reach and enemy or nil)
      end
    end
    if input.pressed.jump and agent.height == 0 then
      agent:jump(JUMP_SPEED)
    end
    if not agent.action then
      agent:walk(input.x, input.y)
    end
  end,
}

---Hands the agent that was taken back to its own brain or player.
---@param world spar.World
function puppet.release(world)
  local taken = world.memory.puppet
  world.memory.puppet = nil
  if taken and taken.agent.alive then
    taken.agent.memory.player, taken.agent.state = taken.player, nil
    taken.agent:stop()
    taken.agent:become(taken.robot)
  end
end

---@param agent spar.Agent
function puppet.take(agent)
  local world = agent.world
  puppet.release(world)
  local robot = agent.robot
  world.memory.takings = (world.memory.takings or 0) + 1
  world.memory.puppet = { agent = agent, robot = robot, player = agent.memory.player }
  for _, button in ipairs { "move", "light", "heavy", "roll", "jump" } do
    world:control(button, button)
  end
  -- One that a stand-in plays, as the hero is, already has buttons of its own.
  if agent.memory.player or robot.brain and robot.brain.name == "controls" then
    agent.memory.player = "human"
  else
    local name = ("%s (you%s)"):format(
      robot.name:sub(1, 48),
      world.memory.takings > 1 and " " .. world.memory.takings or ""
    )
    agent:become(spar.robot { base = robot, name = name, brain = strings })
  end
end

---Whether the player's hands are busy with another agent than this.
---@param agent spar.Agent
---@return boolean
function puppet.is_elsewhere(agent)
  local taken = agent.world.memory.puppet
  return taken ~= nil and taken.agent.alive and taken.agent ~= agent
end

return spar.strict(puppet)
