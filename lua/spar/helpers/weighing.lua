-- What one action weighs at this moment: by the robot's formula, its quirks and the action's considerations.
local spar = require "spar"
local considerations = require "spar.helpers.considerations"
local formula = require "spar.formula"
local native = require "spar.helpers.native"

local weighing = {}

---@class spar.FullSituation: spar.Situation all that a weight depends on, read once for a whole list
---@field agent spar.Agent
---@field target spar.Agent
---@field distance number
---@field radii number the two bodies', added up
---@field vulnerability number
---@field danger? spar.Danger
---@field personality spar.Personality
---@field meters table<string, spar.Meter>
---@field formula function

---What a draw needs of an action. A definition is slower to read than this plain table.
---@class spar.ActionFacts
---@field action spar.Action
---@field priority number
---@field quirks { name: string, appeal: number }[]|false
---@field considerations spar.Considered|false
---@field is_attack boolean
---@field has_conditions boolean any of the next three
---@field available? function
---@field is_guard boolean
---@field wears_out boolean

local is_weight = native.is_weight

---@type table<spar.Robot, { resilience: number, formula: function?, meters: table }>
local ROBOTS = native.facts("robot", function(robot)
  return { resilience = robot.body.resilience, formula = robot.formula, meters = robot.meters or {} }
end)

---@type table<spar.Action, spar.ActionFacts>
weighing.FACTS = native.facts("action", function(action)
  local quirks, is_attack, available = {}, action.hit ~= nil, action.available
  local is_guard, wears_out = action.guard ~= nil and not is_attack, action.max_repeats ~= nil
  for name, appeal in pairs(action.quirks) do
    quirks[#quirks + 1] = { name = name, appeal = appeal }
  end
  return {
    action = action,
    priority = action.priority,
    quirks = quirks[1] and quirks or false,
    considerations = considerations.of(action) or false,
    is_attack = is_attack,
    has_conditions = available ~= nil or is_guard or wears_out,
    available = available,
    is_guard = is_guard,
    wears_out = wears_out,
  }
end)

---The formula's Pv: how long the target can do nothing about it. An interruptible action is no commitment.
---@param target spar.Agent
---@return number
local function vulnerability_of(target)
  local action = target.action
  return action and action.interruptible and 0 or target.time_left
end

---@param situation table to fill in
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.FullSituation
function weighing.size_up(situation, agent, target)
  local own, _, distance, radius, target_radius = native.measure(agent, target)
  local robot, danger, modifiers = ROBOTS[own], agent.danger, agent.modifiers
  situation.agent = agent
  situation.target = target
  situation.personality = agent.personality
  situation.meters = robot.meters
  situation.formula = robot.formula or formula.weight
  situation.distance = distance
  situation.radii = radius + target_radius
  situation.vulnerability = vulnerability_of(target)
  situation.danger = danger
  situation.escaping = agent.escaping
  situation.resilience = robot.resilience + modifiers.resilience
  situation.duration = modifiers.duration
  situation.noise = danger and math.random() - 0.5 or 0
  situation.explain = agent.explaining
  return situation
end

---What the quirks that an agent and an action share add to the weight.
---@param quirks { name: string, appeal: number }[]
---@param situation spar.FullSituation
---@return number sum
---@return table<string, number>? each by its name, if they are to be explained
local function sum_of(quirks, situation)
  local own, sum, each = situation.agent.quirks, 0, nil
  for _, quirk in ipairs(quirks) do
    local liking = own[quirk.name]
    sum = sum + (liking and liking * quirk.appeal or 0)
    if liking and situation.explain then
      each = each or {}
      each[quirk.name] = liking * quirk.appeal
    end
  end
  return sum, each
end

---@param facts spar.ActionFacts
---@param situation spar.FullSituation
---@return number weight
---@return table? candidate how that came about, if anyone wants it explained
function weighing.weigh(facts, situation)
  local sum, quirks, factors = 0, nil, nil
  if facts.quirks then
    sum, quirks = sum_of(facts.quirks, situation)
  end
  situation.quirks = sum
  local weight, terms = situation.formula(facts.action, situation.personality, situation)
  if not is_weight(weight) then
    local message = "the formula gave %s a weight of %s, which is not a finite number"
    spar.fail(situation.formula, message:format(facts.action, weight ~= weight and "NaN" or weight))
  elseif facts.considerations then
    local product
    product, factors = considerations.weigh(facts.considerations, situation)
    weight = weight > 0 and weight * product or 0
  elseif weight <= 0 then
    weight = 0
  end
  if situation.explain then
    return weight, { weight = weight, terms = terms, quirks = quirks, factors = factors }
  end
  return weight
end

return weighing
