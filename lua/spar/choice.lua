-- The one draw of every brain. It rules out the actions that cannot be done now, weighs the rest, and draws one of the
-- highest priority, each in proportion to its weight.
local spar = require "spar"
local circle = require "spar.circle"
local formula = require "spar.formula"
local native = require "spar.helpers.native"
local targeting = require "spar.targeting"
local weighing = require "spar.helpers.weighing"

local choice = {}

---@alias spar.Allowed fun(agent: spar.Agent, attack: spar.Action): boolean?, string?

-- spar's own formula only reads what it is given, so it can be spared the read-only tables, which are slower.
local OWN_FORMULA = native.is_shipped(formula.weight) and formula.weight

---@param candidates table[]
---@return function which adds the next one, with the weight that it would have had, and any veto
local function note_into(candidates)
  return function(weight, terms, veto, quirks, factors)
    candidates[#candidates + 1] =
      { weight = math.max(0, weight), terms = terms, veto = veto, quirks = quirks, factors = factors }
  end
end

---Leaves each candidate with either a weight or a veto.
---@param candidates table[]
---@param weights number[]
---@param actions spar.Action[]
---@param target spar.Agent
---@return table[] candidates
local function settle(candidates, weights, actions, target)
  for index, candidate in ipairs(candidates) do
    local veto = weights[index] == 0 and (candidate.veto or candidate.weight > 0 and "priority") or nil
    candidate = veto and { weight = 0, held_by = target.robot.circle and circle.held_by(target, veto) } or candidate
    candidate.action, candidate.veto, candidates[index] = actions[index].name, veto, candidate
  end
  return candidates
end

---The index that a roll from 0 up to 1 lands on, or nil if every weight is 0. A weight of 0 is never drawn.
---@param weights number[]
---@param roll number
---@return integer?
function choice.pick(weights, roll)
  return native.pick(weights, roll)
end

-- Each draw takes over the last one's situation, since making a new one would cost as much as the formula does.
local spare = {}

---Draws, and leaves it to the caller to explain.
---@param agent spar.Agent
---@param target spar.Agent
---@param actions spar.Action[]
---@param layer integer? the ring that it fights from; nil if it will walk up to the target first
---@param allowed spar.Allowed? has the last word on each attack
---@return spar.Action? action nil if none weighs anything
---@return table? report for `agent:explain`, if anybody is listening
function choice.decide(agent, target, actions, layer, allowed)
  local situation = weighing.size_up(spare.situation or {}, agent, target, layer)
  spare.situation, situation.allowed = false, allowed
  local candidates, weigh = situation.explain and {}, situation.formula
  local drawn, roll, weights = native.draw(
    agent,
    actions,
    target,
    layer,
    allowed and weighing.BY_LEAVE or weighing.FREELY,
    weigh,
    situation.personality,
    situation,
    weigh == OWN_FORMULA,
    candidates and note_into(candidates) or nil
  )
  spare.situation = situation
  if not candidates then
    return drawn
  end
  return drawn,
    {
      state = agent.state,
      target = target,
      targets = targeting.scores(agent),
      action = drawn and drawn.name,
      layer = layer,
      roll = roll,
      candidates = settle(candidates, weights, actions, target),
    }
end

---@type table<spar.Robot, spar.Allowed|false>
local CIRCLES = spar.derived(function(robot)
  return robot.circle ~= nil and circle.may_attack
end, "robot")

---Draws an action to do from where the agent stands, within the rules of its target's circle, and explains it.
---@param agent spar.Agent
---@param target spar.Agent
---@param actions spar.Action[]
---@param layer integer the ring that the agent fights from
---@param will_start boolean? the caller starts that very action, so the behaviour check need not be told of the choice
---@return spar.Action? action nil if none weighs anything
function choice.draw(agent, target, actions, layer, will_start)
  local may_attack = CIRCLES[target.robot]
  local allowed = may_attack and target == agent.target and may_attack or nil
  local drawn, report = choice.decide(agent, target, actions, layer or agent.robot.layers[1], allowed)
  if report then
    agent:explain(report)
  end
  if drawn and not will_start then
    agent:note_choice(drawn)
  end
  return drawn
end

---@param action spar.Action
---@param layer integer
---@return boolean
function choice.suits_layer(action, layer)
  for _, own in ipairs(action.layers) do
    if own == layer then
      return true
    end
  end
  return false
end

return choice
