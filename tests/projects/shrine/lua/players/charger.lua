-- A player with one trick: it walks up, charges the cleave in full, and lets go.
local hands = require "players.hands"

local NEAR = 4 -- metres from which it starts to charge

return function(agent, world)
  local memory, enemy = agent.memory, agent.target
  if memory.lets_go_at then
    memory.lets_go_at = world.time < memory.lets_go_at and memory.lets_go_at or nil
    return { held = { cleave = memory.lets_go_at ~= nil } }
  elseif not enemy or agent.phase ~= "idle" then
    return {}
  elseif agent:distance_to(enemy) >= NEAR then
    return hands.toward(agent, enemy)
  end
  memory.lets_go_at = world.time + agent.robot.brain.buttons[2].charge.seconds
  return { held = { cleave = true } }
end
