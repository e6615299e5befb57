-- The one draw of every brain. It rules out the actions that cannot be done now, weighs the rest, and draws one of the
-- highest priority, each in proportion to its weight.
local circle = require "spar.circle"
local native = require "spar.helpers.native"
local patterns = require "spar.patterns"
local targeting = require "spar.targeting"
local weighing = require "spar.helpers.weighing"

local choice = {}

---@alias spar.Allowed fun(agent: spar.Agent, attack: spar.Action): boolean?, string?

local TOUCHING = 0.1 -- metres between two bodies, at which walking up changes nothing more
local LAST_RESORT = -math.huge -- the priority of an attack whose hook may only object to the distance

local FACTS, weigh = weighing.FACTS, weighing.weigh

---@param agrees any
---@param reason any
---@return string? veto
local function veto_from(agrees, reason)
  return not agrees and (type(reason) == "string" and reason or "unavailable") or nil
end

---For an action that the core has nothing against.
---@param facts spar.ActionFacts
---@param situation spar.FullSituation
---@param allowed spar.Allowed?
---@param can_walk_up boolean
---@return number weight
---@return table? candidate
---@return string? veto with a weight above 0, it stands unless nothing else can be drawn
local function assess(facts, situation, allowed, can_walk_up)
  local agent, danger = situation.agent, situation.danger
  if facts.wears_out and patterns.is_worn_out(agent, facts.action) then
    return 0, nil, "repeats"
  elseif facts.is_guard and danger and danger.action.hit.unblockable then
    return 0, nil, "unblockable"
  end
  local objection = facts.available and veto_from(facts.available(agent, situation.target))
  if objection and not can_walk_up then
    return 0, nil, objection
  end
  local weight, candidate = weigh(facts, situation)
  local refusal = allowed and facts.is_attack and weight > 0 and veto_from(allowed(agent, facts.action))
  return refusal and 0 or weight, candidate, refusal or objection
end

---@param actions spar.Action[]
---@param situation spar.FullSituation
---@param layer integer?
---@param allowed spar.Allowed?
---@return number[] weights
---@return number total
---@return table[]? candidates each with the weight that it would have had, and any veto
local function weigh_all(actions, situation, layer, allowed)
  local can_walk_up = not layer and situation.distance > situation.radii + TOUCHING
  local candidates, top, first, total = situation.explain and {} or nil, LAST_RESORT, 1, 0
  -- Each weight takes the place of the core's veto.
  local weights = situation.agent:vetoes(actions, situation.target, layer, not layer) --[[@as any[] ]]
  for index = 1, #weights do
    local weight, veto, candidate = 0, weights[index], nil
    if not veto then
      local facts = FACTS[actions[index]]
      if allowed or facts.has_conditions then
        weight, candidate, veto = assess(facts, situation, allowed, can_walk_up)
      else
        weight, candidate = weigh(facts, situation)
      end
      local priority = weight > 0 and not veto and facts.priority or LAST_RESORT
      if priority > top then
        top, first, total = priority, index, 0
      end
      weight = priority == top and weight or 0
    end
    weights[index], total = weight, total + weight
    if candidates then
      candidates[index] = candidate or { weight = 0 }
      candidates[index].veto = veto
    end
  end
  for index = 1, first - 1 do
    weights[index] = 0
  end
  return weights, total, candidates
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

---@param weights number[]
---@param left number from 0 up to their total
---@return integer?
local function land(weights, left)
  local picked
  for index = 1, #weights do
    local weight = weights[index]
    if weight > 0 then
      picked, left = index, left - weight
      if left < 0 then
        break
      end
    end
  end
  return picked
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
  return land(weights, roll * total)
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
  local situation = weighing.size_up(spare.situation or {}, agent, target)
  spare.situation = nil
  local weights, total, candidates = weigh_all(actions, situation, layer, allowed)
  spare.situation = situation
  local roll = math.random()
  local drawn = actions[land(weights, roll * total) or 0]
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
local CIRCLES = native.facts("robot", function(robot)
  return robot.circle ~= nil and circle.may_attack
end)

---Draws an action to do from where the agent stands, within the rules of its target's circle, and explains it.
---@param agent spar.Agent
---@param target spar.Agent
---@param actions spar.Action[]
---@param layer integer the ring that the agent fights from
---@param will_start boolean? the caller starts that very action, so the behaviour check need not be told of the choice
---@return spar.Action? action nil if none weighs anything
function choice.draw(agent, target, actions, layer, will_start)
  local allowed = CIRCLES[target.robot]
  allowed = allowed and target == agent.target and allowed or nil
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
