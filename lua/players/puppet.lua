-- Puts any agent in the player's hands. One that has no controls of its own gets a button for its quickest attack, one
-- for its strongest, one for its best escape, and a jump.
local spar = require "spar"
local controls = require "spar.controls"
local moves = require "players.moves"

local puppet = {}

local JUMP_SPEED = 6 -- metres a second
local AIM_ASSIST = 1.5 -- metres beyond its reach within which an attack goes for an enemy
local ANYWHERE = 1e6 -- metres

local ROLES = {
  { name = "light", keys = { "J", "mouse left", "pad x" } },
  { name = "heavy", keys = { "K", "mouse right", "pad y" } },
  { name = "roll", keys = { "L", "Left Shift", "pad b" } },
}

---@param robot spar.Robot
---@return spar.Button[]
local function buttons_for(robot)
  local list = {}
  for _, role in ipairs(ROLES) do
    local action = moves.best(robot.actions.combat, role.name)
    if action then
      local reach = action.hit and not action.hit.at and math.min(action.hit.reach + AIM_ASSIST, ANYWHERE) or ANYWHERE
      list[#list + 1] = { name = role.name, keys = role.keys, help = action.name, action = action, aim_assist = reach }
    end
  end
  list[#list + 1] = { name = "jump", keys = { "Space", "pad a" }, jumps = { JUMP_SPEED } }
  return list
end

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
  local world, memory = agent.world, agent.memory
  puppet.release(world)
  local robot, takings = agent.robot, (world.memory.takings or 0) + 1
  local has_controls = controls.of(agent) or memory.player or memory["spar.is_played"]
  world.memory.takings, world.memory.puppet = takings, { agent = agent, robot = robot, player = memory.player }
  memory.player = "human"
  if not has_controls then
    local name = ("%s (you%s)"):format(robot.name:sub(1, 48), takings > 1 and " " .. takings or "")
    local brain = controls.brain { name = name, buttons = buttons_for(robot) }
    agent:become(spar.robot { base = robot, name = name, brain = brain })
    agent.state = "yours"
  end
end

---Whether the player's hands are on this agent, which asks for them, or are busy with another.
---@param agent spar.Agent
---@return boolean
function puppet.has_hands(agent)
  local taken = agent.world.memory.puppet
  if taken and taken.agent.alive then
    return taken.agent == agent
  end
  -- Nothing else shows that a hand-written brain is a hero's.
  agent.memory["spar.is_played"] = true
  return true
end

return spar.strict(puppet)
