-- An action's considerations. Each reads one number from the fight, and turns it into a factor on the action's weight.
local spar = require "spar"
local curves = require "spar.helpers.curves"

local considerations = {}

---@param agent spar.Agent
---@return number
local function share_of_health(agent)
  return agent.health / agent.full_health
end

---@alias spar.Reader fun(situation: spar.FullSituation): number

---@type table<string, spar.Reader>
local INPUTS = {
  distance = function(situation)
    return situation.distance
  end,
  health = function(situation)
    return share_of_health(situation.agent)
  end,
  target_health = function(situation)
    return share_of_health(situation.target)
  end,
  vulnerability = function(situation)
    return situation.vulnerability
  end,
  danger = function(situation)
    return situation.danger and 1 or 0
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

---A name means one of the inputs above, else a meter, else a trait or a quirk.
---@param input string|function
---@param action spar.Action
---@return spar.Reader
local function reader_of(input, action)
  if type(input) == "function" then
    return function(situation)
      return considerations.read(input, situation.agent, situation.target)
    end
  end
  local is_trait = TRAITS[input]
  return INPUTS[input]
    or function(situation)
      local agent, meter = situation.agent, situation.meters[input]
      return meter and agent:meter(input) / meter.max
        or is_trait and situation.personality[input]
        or agent.quirks[input]
        or action.quirks[input] and 0
        or spar.fail(action, ("the %s has no meter, trait or quirk named '%s'"):format(agent.robot, input))
    end
end

---@alias spar.Considered { name: string, read: spar.Reader, curve: fun(input: number): number }[]

---@param action spar.Action
---@return spar.Considered? nil if it has none
function considerations.of(action)
  local list = {}
  for index, each in ipairs(action.considerations) do
    list[index] = { name = curves.name_of(each, index), read = reader_of(each.input, action), curve = curves.of(each) }
  end
  return list[1] and list
end

---All of an action's factors multiplied together.
---@param list spar.Considered
---@param situation spar.FullSituation
---@return number product
---@return spar.Factor[]? factors if they are to be explained
function considerations.weigh(list, situation)
  local product, factors = 1, situation.explain and {} or nil
  for index = 1, #list do
    local each = list[index]
    local input = each.read(situation)
    local factor = each.curve(input)
    product = product * factor
    if factors then
      factors[index] = { name = each.name, input = input, factor = factor }
    end
  end
  return product, factors
end

return considerations
