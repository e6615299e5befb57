-- Throws nothing but heavy attacks, and gets its breath back between them: `memory.pause` seconds, on average.
local buttons = require "players.buttons"
local hands = require "players.hands"
local wary = require "spar.wary"

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
local function play(agent, world)
  local memory, walking = agent.memory, hands.close_in(agent, world)
  if agent.phase ~= "idle" then
    memory.ready_at = world.time + (memory.pause or 0.6) * (0.5 + math.random())
  end
  return walking or world.time >= (memory.ready_at or 0) and hands.press(buttons.for_word(agent, "heavy")) or {}
end

return wary(play)
