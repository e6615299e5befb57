-- Plays the list of steps in `agent.memory.inputs`. players/input_list.lua tells what a step is.
local spar = require "spar"
local buttons = require "players.buttons"
local input_list = require "players.input_list"

-- A short list is read on every tick, so a script may rewrite it as it goes. A longer one is read when it grows.
local SHORT = 30 -- steps

---@type table<table[], { count: integer?, moments: spar.InputMoment[]? }>
local long_lists = spar.derived(function()
  return {}
end)

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
return function(agent, world)
  local steps = agent.memory.inputs
  if type(steps) ~= "table" then
    spar.fail({ player = "scripted" }, "the scripted player needs a list of steps in agent.memory.inputs")
  end
  local read = #steps > SHORT and long_lists[steps] or {}
  if read.count ~= #steps then
    local names = buttons.names(agent)
    for index, step in ipairs(steps) do
      local mistake = input_list.check(step, names)
      if mistake then
        spar.fail(type(step) == "table" and step or { inputs = step }, ("memory.inputs[%d] %s"):format(index, mistake))
      end
    end
    read.count, read.moments = #steps, input_list.prepare(steps)
  end
  return input_list.at(read.moments, world.tick)
end
