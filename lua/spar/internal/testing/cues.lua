-- Plays a test's `inputs` in place of the player, and its `console` lines in place of the user.
local core = require "spar.internal.core"
local derived = require "spar.internal.definitions.derived"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"

local cues = {}

local world = core.world

---@type table<spar.internal.Record, spar.InputMoment[]>
local moments_of = derived.new(function(test)
  local input_list = modules.require "players.input_list"
  for index, step in ipairs(test.values.inputs) do
    local mistake = input_list.check(step)
    if mistake then
      local line = core.field_line(test.file, test.line, values.dotted(("inputs[%d]"):format(index)))
      error(("%s:%d: inputs[%d] %s"):format(test.file, line, index, mistake), 0)
    end
  end
  return input_list.prepare(test.values.inputs)
end)

---A mistake in the list is one even if nobody reads the input.
function cues.check_inputs()
  return moments_of[stage.record]
end

---@return spar.Input
function cues.input()
  return modules.require("players.input_list").at(moments_of[stage.record], world.tick)
end

---@return integer? tick of the next line
function cues.run_lines()
  local console, soonest = require "spar.internal.workbench.console", nil
  for _, line in ipairs(stage.record.values.console) do
    local tick = math.floor(line.at * 60 + 0.5)
    if tick == world.tick then
      console.run(line.run, console.agent(line.it))
    elseif tick > world.tick then
      soonest = math.min(tick, soonest or tick)
    end
  end
  return soonest
end

return cues
