-- An action's considerations. Each reads one number from the fight, and turns it into a factor on the action's weight.
local spar = require "spar"
local curves = require "spar.helpers.curves"

local considerations = {}

---@param agent spar.Agent
---@return number
local function share_of_health(agent)
  return agent.health / agent.full_health
end

---@type table<string, fun(agent: spar.Agent, target: spar.Agent): number|boolean>
considerations.INPUTS = {
  distance = function(agent, target)
    return agent:distance_to(target)
  end,
  health = share_of_health,
  target_health = function(_, target)
    return share_of_health(target)
  end,
  -- The formula's Pv: how long the target can do nothing about it. An interruptible action is no commitment.
  vulnerability = function(_, target)
    local action = target.action
    return action and action.interruptible and 0 or target.time_left
  end,
  -- The formula's Pd.
  danger = function(agent)
    return agent.danger ~= nil
  end,
}

---Calls an input, and checks its answer.
---@param read function
---@return number
function considerations.read(read, ...)
  local input = read(...)
  if type(input) == "boolean" then
    return input and 1 or 0
  elseif type(input) ~= "number" or input ~= input then
    local shown = input ~= input and "NaN" or input == nil and "nil" or "a " .. type(input)
    spar.fail(read, "a consideration's input must return a number, true or false, not " .. shown)
  end
  return input
end

local TRAITS = { aggressiveness = true, defensiveness = true, cunning = true, lucidity = true, reactivity = true }

---@type table<spar.Robot, table<string, spar.Meter>>
local METERS = spar.derived(function(robot)
  return robot.meters or {}
end)

---A name means one of the inputs above, else a meter, else a trait or a quirk.
---@param input string|function
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@return number
local function input_of(input, agent, target, action)
  local read = considerations.INPUTS[input] or input
  if type(read) == "function" then
    return considerations.read(read, agent, target)
  end
  local meter = METERS[agent.robot][read]
  return meter and agent:meter(read) / meter.max
    or TRAITS[read] and agent.personality[read]
    or agent.quirks[read]
    or action.quirks[read] and 0
    or spar.fail(action, ("the %s has no meter, trait or quirk named '%s'"):format(agent.robot, read))
end

---@type table<spar.Action, spar.Consideration[]>
local LISTS = spar.derived(function(action)
  return { table.unpack(action.considerations) }
end)

---All of the action's factors multiplied together.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@param explain? boolean
---@return number product
---@return spar.Factor[]? factors if it has any, and they are to be explained
function considerations.weigh(agent, target, action, explain)
  local list, product = LISTS[action], 1
  local factors = explain and list[1] and {} or nil
  for index = 1, #list do
    local input = input_of(list[index].input, agent, target, action)
    local factor = curves.factor(list[index], input)
    product = product * factor
    if factors then
      factors[index] = { name = curves.name_of(list[index], index), input = input, factor = factor }
    end
  end
  return product, factors
end

return considerations
