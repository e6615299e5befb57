-- Makes a stand-in player keep out of hazards, as the shipped brains do.
local buttons = require "players.buttons"
local controls = require "spar.controls"

---An attack would root the hero to the spot, but a jump or a roll may save it.
---@param agent spar.Agent
---@param names table<string, boolean>?
---@return table<string, boolean>?
local function without_rooting(agent, names)
  if not (names and controls.of(agent)) then
    return names
  end
  local kept = {}
  for _, button in ipairs(buttons.of(agent).list) do
    local move = button.moves[1]
    kept[button.name] = (button.escapes or not move or move.walks) and names[button.name] or nil
  end
  return kept
end

---@param play fun(agent: spar.Agent, world: spar.World): spar.Input?
---@return fun(agent: spar.Agent, world: spar.World): spar.Input
return function(play)
  return function(agent, world)
    local input = play(agent, world) or {}
    local x, y = agent:detour(input.x or 0, input.y or 0)
    if x == (input.x or 0) and y == (input.y or 0) then
      return input
    end
    return {
      x = x,
      y = y,
      pressed = without_rooting(agent, input.pressed),
      held = without_rooting(agent, input.held),
      pointer = input.pointer,
      right_stick = input.right_stick,
    }
  end
end
