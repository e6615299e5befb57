-- Weighs a list of actions, by the formula and their considerations, and draws one, each in proportion to its weight.
local spar = require "spar"
local attacks = require "spar.attacks"
local circle = require "spar.circle"
local considerations = require "spar.helpers.considerations"
local formula = require "spar.formula"
local patterns = require "spar.patterns"
local repertoire = require "spar.helpers.repertoire"

local choice = {}

local ACTIONS, ROBOTS = repertoire.actions, repertoire.robots
local vulnerability = considerations.INPUTS.vulnerability

---@param action spar.Action
---@param layer integer
---@return boolean
function choice.suits_layer(action, layer)
  return ACTIONS[action].suits[layer] or false
end

---A guard is no answer to an unblockable attack, and only a move gets it out of a hazard.
---@param action spar.Action
---@param situation spar.Situation
---@return string?
local function veto_in_peril(action, situation)
  local facts = ACTIONS[action]
  local danger = situation.danger --[[@as spar.Danger?]]
  if situation.escaping and (facts.is_attack or not (facts.is_move or action.interruptible)) then
    return "hazard"
  elseif danger and action.guard and not facts.is_attack and danger.action.hit.unblockable then
    return "unblockable"
  end
end

---Why the action cannot be done now, or nil if it can.
---@param agent spar.Agent
---@param target spar.Agent
---@param action spar.Action
---@param layer integer
---@param needs_leave boolean whether the target's circle has a say
---@return string?
local function veto(agent, target, action, layer, needs_leave)
  local facts = ACTIONS[action]
  if not facts.is_always_ready and agent:cooldown(action) > 0 then
    return "cooldown"
  elseif not facts.suits[layer] then
    return "layer"
  elseif facts.is_patterned and patterns.is_worn_out(agent, action) then
    return "repeats"
  elseif facts.has_cost and not attacks.can_pay(agent, action) then
    return "cost"
  elseif facts.available then
    local is_available, reason = facts.available(agent, target)
    if not is_available then
      return type(reason) == "string" and reason or "unavailable"
    end
  end
  if needs_leave and facts.is_attack then
    return (select(2, circle.may_attack(agent, action)))
  end
end

---What the quirks that a robot and an action share add to the weight: in all, and each by its name.
---@type table<spar.Robot, table<spar.Action, { sum: number, each: table<string, number>? }>>
local QUIRKS = spar.derived(function(robot)
  return spar.derived(function(action)
    local sum, each = 0, {}
    for name, appeal in pairs(action.quirks) do
      each[name] = robot.quirks[name] and robot.quirks[name] * appeal
      sum = sum + (each[name] or 0)
    end
    return { sum = sum, each = next(each) and each }
  end)
end)

---@param situation spar.Situation to fill in
---@param agent spar.Agent
---@param target spar.Agent
---@param own spar.RobotFacts
local function size_up(situation, agent, target, own)
  local danger, modifiers = agent.danger, agent.modifiers
  situation.agent = agent
  situation.target = target
  situation.distance = agent:distance_to(target)
  situation.vulnerability = vulnerability(agent, target) --[[@as number]]
  situation.danger = danger
  situation.escaping = agent.escaping
  situation.resilience = own.resilience + modifiers.resilience
  situation.duration = modifiers.duration
  situation.noise = danger and math.random() - 0.5 or 0
  situation.explain = agent.explaining
end

---@param weight_of function
---@param action spar.Action
---@param weight any
local function refuse_weight(weight_of, action, weight)
  local shown = weight ~= weight and "NaN" or tostring(weight)
  spar.fail(weight_of, ("the formula gave %s a weight of %s, which is not a finite number"):format(action, shown))
end

---The index that a roll from 0 up to 1 lands on, or nil if every weight is 0. A weight of 0 is never drawn.
---@param weights number[]
---@param roll number
---@return integer?
function choice.pick(weights, roll)
  local total = 0
  for index = 1, #weights do
    total = total + weights[index]
  end
  local left, picked = roll * total, nil
  for index = 1, #weights do
    if weights[index] > 0 and left >= 0 then
      picked, left = index, left - weights[index]
    end
  end
  return picked
end

---@param action spar.Action
---@param personality spar.Personality
---@param situation spar.Situation
---@param weight_of function
---@return number weight
---@return spar.Terms? terms
---@return spar.Factor[]? factors
local function weigh(action, personality, situation, weight_of)
  local weight, terms = weight_of(action, personality, situation)
  if type(weight) ~= "number" or weight ~= weight or weight == math.huge then
    refuse_weight(weight_of, action, weight)
  elseif ACTIONS[action].is_unconditional then
    return weight > 0 and weight or 0, terms
  end
  local agent = situation.agent --[[@as spar.Agent]]
  local target = situation.target --[[@as spar.Agent]]
  local product, factors = considerations.weigh(agent, target, action, situation.explain)
  return weight > 0 and weight * product or 0, terms, factors
end

---@param weights number[] to fill in
---@param actions spar.Action[]
---@param layer integer
---@param situation spar.Situation
---@param robot spar.Robot
---@return table[]? candidates if anyone wants them explained
local function weigh_all(weights, actions, layer, situation, robot)
  local weight_of = ROBOTS[robot].formula or formula.weight
  local agent = situation.agent --[[@as spar.Agent]]
  local target = situation.target --[[@as spar.Agent]]
  local personality, candidates = agent.personality, situation.explain and {} or nil
  local needs_leave = ROBOTS[target.robot].has_circle and target == agent.target
  local quirks, is_in_peril = QUIRKS[robot], situation.danger or situation.escaping
  for index = 1, #actions do
    local action, weight, terms, factors = actions[index], 0, nil, nil
    local vetoed = veto(agent, target, action, layer, needs_leave)
      or is_in_peril and veto_in_peril(action, situation)
      or nil
    if not vetoed then
      situation.quirks = quirks[action].sum
      weight, terms, factors = weigh(action, personality, situation, weight_of)
    end
    weights[index] = weight
    if candidates then
      candidates[index] = {
        action = action.name,
        weight = weight,
        terms = terms,
        quirks = not vetoed and quirks[action].each or nil,
        factors = factors,
        veto = vetoed,
        held_by = needs_leave and circle.held_by(target, vetoed) or nil,
      }
    end
  end
  for index = #weights, #actions + 1, -1 do
    weights[index] = nil
  end
  return candidates
end

-- Each draw takes over the last one's tables, since making new ones would cost as much as the formula does.
-- The metatable keeps a reload from taking what they hold for a change of code.
local spare = setmetatable({}, {})

---@param agent spar.Agent
---@param target spar.Agent
---@param actions spar.Action[]
---@param layer integer the ring that the agent fights from
---@return spar.Action? action nil if none weighs anything
function choice.draw(agent, target, actions, layer)
  local robot, situation, weights = agent.robot, spare.situation or {}, spare.weights or {}
  spare.situation, spare.weights = nil, nil
  size_up(situation, agent, target, ROBOTS[robot])
  local candidates = weigh_all(weights, actions, layer, situation, robot)
  local roll = math.random()
  local drawn = actions[choice.pick(weights, roll) or 0]
  spare.situation, spare.weights = situation, weights

  if candidates then
    agent:explain {
      target = target,
      action = drawn and drawn.name,
      state = agent.state,
      layer = layer,
      roll = roll,
      candidates = candidates,
    }
  end
  return drawn
end

return choice
