-- What one action weighs at this moment: by the robot's formula, its quirks and the action's considerations.
local spar = require "spar"
local considerations = require "spar.helpers.considerations"
local formula = require "spar.formula"

local weighing = {}

---@class spar.FullSituation: spar.Situation all that a weight depends on, read once for a whole list
---@field agent spar.Agent
---@field target spar.Agent
---@field distance number
---@field danger? spar.Danger
---@field personality spar.Personality
---@field formula function

local vulnerability = considerations.INPUTS.vulnerability

-- A field that a definition lacks is slow to read, so these are read once.
---@type table<spar.Robot, { resilience: number, formula: function? }>
local ROBOTS = spar.derived(function(robot)
  return { resilience = robot.body.resilience, formula = robot.formula }
end)

---@type table<spar.Action, { has_quirks: boolean, has_considerations: boolean }>
local ACTIONS = spar.derived(function(action)
  return { has_quirks = next(action.quirks) ~= nil, has_considerations = #action.considerations > 0 }
end)

---@param situation table to fill in
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.FullSituation
function weighing.size_up(situation, agent, target)
  local robot, danger, modifiers = ROBOTS[agent.robot], agent.danger, agent.modifiers
  situation.agent = agent
  situation.target = target
  situation.personality = agent.personality
  situation.formula = robot.formula or formula.weight
  situation.distance = agent:distance_to(target)
  situation.vulnerability = vulnerability(agent, target)
  situation.danger = danger
  situation.escaping = agent.escaping
  situation.resilience = robot.resilience + modifiers.resilience
  situation.duration = modifiers.duration
  situation.noise = danger and math.random() - 0.5 or 0
  situation.explain = agent.explaining
  return situation
end

---What the quirks that an agent and an action share add to the weight.
---@param agent spar.Agent
---@param action spar.Action
---@return number sum
---@return table<string, number>? each by its name
local function quirks_of(agent, action)
  local own, sum, each = agent.quirks, 0, {}
  for name, appeal in pairs(action.quirks) do
    each[name] = own[name] and own[name] * appeal
    sum = sum + (each[name] or 0)
  end
  return sum, next(each) and each
end

---@param action spar.Action
---@param situation spar.FullSituation
---@return number weight
---@return table? candidate how that came about, if anyone wants it explained
function weighing.weigh(action, situation)
  local facts, sum, quirks, product, factors = ACTIONS[action], 0, nil, 1, nil
  if facts.has_quirks then
    sum, quirks = quirks_of(situation.agent, action)
  end
  situation.quirks = sum
  local weight, terms = situation.formula(action, situation.personality, situation)
  if type(weight) ~= "number" or weight ~= weight or weight == math.huge then
    local message = "the formula gave %s a weight of %s, which is not a finite number"
    spar.fail(situation.formula, message:format(action, weight ~= weight and "NaN" or weight))
  elseif facts.has_considerations then
    product, factors = considerations.weigh(situation.agent, situation.target, action, situation.explain)
  end
  weight = weight > 0 and weight * product or 0
  return weight, situation.explain and { weight = weight, terms = terms, quirks = quirks, factors = factors } or nil
end

return weighing
