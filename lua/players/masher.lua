-- Runs at the nearest enemy and hammers the attack buttons, about six times a second, whatever is happening.
local buttons = require "players.buttons"
local hands = require "players.hands"
local wary = require "spar.wary"

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
local function play(agent, world)
  local role = math.random() < 0.75 and "light" or "heavy"
  return hands.close_in(agent, world) or math.random() < 0.1 and hands.press(buttons.for_word(agent, role)) or {}
end

return wary(play)
