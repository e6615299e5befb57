-- What the players share. Stand-ins have the same buttons as a person, and no other hold on the hero.
local spar = require "spar"

-- BUTTONS are those of a hero whose controls are not declared.
local hands = { BUTTONS = { "light", "heavy", "jump", "roll" } }

---What a player does on this tick.
---@param player string|function a module under players/, or its function
---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
function hands.ask(player, agent, world)
  local play = type(player) == "string" and require("players." .. player) or player
  if type(play) ~= "function" then
    error(("players.%s must return function(agent, world)"):format(player), 0)
  end
  local input = play(agent, world) or {}
  if type(input) ~= "table" or (input.pressed and input.pressed[1]) then
    spar.fail(play, "a player returns nothing, or a table such as { x = 1, y = 0, pressed = { light = true } }")
  end
  return input
end

---The stick, pushed toward someone, or turned by `degrees` from that.
---@param agent spar.Agent
---@param other spar.Point|spar.Agent
---@param degrees? number
---@param button? string pressed at the same time
---@return spar.Input
function hands.toward(agent, other, degrees, button)
  local angle = math.atan(other.y - agent.y, other.x - agent.x) + math.rad(degrees or 0)
  return { x = math.cos(angle), y = math.sin(angle), pressed = button and { [button] = true } }
end

---@param button string
---@return spar.Input
function hands.press(button)
  return { pressed = { [button] = true } }
end

---Walks up to the hero's target, round any walls. Returns nil once it is near enough to strike.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Input?
function hands.close_in(agent, world)
  local enemy = agent.target
  if not enemy then
    return {}
  elseif agent:distance_to(enemy) - enemy.radius < 1.1 and agent:can_see(enemy) then
    return nil
  end
  local path = world:path(agent.x, agent.y, enemy.x, enemy.y, agent.radius + 0.05)
  return hands.toward(agent, path and path[2] or enemy)
end

return spar.strict(hands)
