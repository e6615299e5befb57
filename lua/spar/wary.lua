-- Makes a stand-in player keep out of hazards, as the shipped brains do.
local buttons = require "players.buttons"

---@param play fun(agent: spar.Agent, world: spar.World): spar.Input?
---@return fun(agent: spar.Agent, world: spar.World): spar.Input
return function(play)
  return function(agent, world)
    local input = play(agent, world) or {}
    local x, y = agent:detour(input.x or 0, input.y or 0)
    if x == (input.x or 0) and y == (input.y or 0) then
      return input
    end
    -- An attack would root it to the spot, but a jump or a roll may save it.
    local pressed = {}
    for name, is_pressed in pairs(input.pressed or {}) do
      pressed[name] = buttons.escapes(agent, name) and is_pressed or nil
    end
    return { x = x, y = y, pressed = pressed }
  end
end
