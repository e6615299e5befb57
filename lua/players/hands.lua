-- What the players share. Stand-ins have the same buttons as a person, and no other hold on the hero.
local spar = require "spar"

local hands = {}

local NEAR_ENOUGH = 1.1 -- metres from an enemy's edge, for a hero of ordinary reach
local AT_THE_EDGE = 0.4 -- metres from where it must wait for a hazard to end
local ELBOW_ROOM = 0.05 -- metres by which a way must be wider than the hero

---@type table<string, fun(agent: spar.Agent, world: spar.World): spar.Input?>
local PLAYERS = spar.derived(function(name)
  local play = require("players." .. name)
  return type(play) == "function" and play or error(("players.%s must return function(agent, world)"):format(name), 0)
end)

---What a player does on this tick.
---@param player string|function a module under players/, or its function
---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
function hands.ask(player, agent, world)
  local play = type(player) == "function" and player or PLAYERS[player]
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

---The stick, pushed along the way to a place, round any walls.
---@param agent spar.Agent
---@param map spar.World|spar.Agent the hero itself, to go round the hazards that it knows of too
---@param place spar.Point|spar.Agent
---@return spar.Input
function hands.walk_to(agent, map, place)
  local x, y, to_x, to_y, radius = agent.x, agent.y, place.x, place.y, agent.radius + ELBOW_ROOM
  if map:is_clear(x, y, to_x, to_y, radius) then
    return hands.toward(agent, place)
  end
  local path, wait = map:path(x, y, to_x, to_y, radius)
  local must_wait = wait and math.abs(wait.x - x) + math.abs(wait.y - y) < AT_THE_EDGE
  return must_wait and {} or hands.toward(agent, path and path[2] or place)
end

---Walks up to the hero's target, round any walls. Returns nil once it is near enough to strike.
---@param agent spar.Agent
---@param world spar.World
---@param metres? number from the target's edge that are near enough
---@return spar.Input?
function hands.close_in(agent, world, metres)
  local enemy = agent.target
  if not enemy then
    return {}
  elseif agent:distance_to(enemy) - enemy.radius < (metres or NEAR_ENOUGH) and agent:can_see(enemy) then
    return nil
  end
  return hands.walk_to(agent, world, enemy)
end

return spar.strict(hands)
