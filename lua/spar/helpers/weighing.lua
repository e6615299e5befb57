-- What one action weighs at this moment: by its conditions, the robot's formula and quirks, and its considerations.
local spar = require "spar"
local considerations = require "spar.helpers.considerations"
local formula = require "spar.formula"
local native = require "spar.helpers.native"
local patterns = require "spar.patterns"

local weighing = {}

---@class spar.FullSituation: spar.Situation all that a weight depends on, read once for a whole list
---@field agent spar.Agent
---@field target spar.Agent
---@field distance number
---@field can_walk_up boolean it will walk up to the target first, and is not there yet
---@field allowed? spar.Allowed
---@field vulnerability number
---@field danger? spar.Danger
---@field personality spar.Personality
---@field meters table<string, spar.Meter>
---@field formula function

local TOUCHING = 0.1 -- metres between two bodies, at which walking up changes nothing more

---@type table<spar.Robot, { resilience: number, formula: function?, meters: table }>
local ROBOTS = spar.derived(function(robot)
  return { resilience = robot.body.resilience, formula = robot.formula, meters = robot.meters or {} }
end, "robot")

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
---@param layer integer?
---@return spar.FullSituation
function weighing.size_up(situation, agent, target, layer)
  local own, _, distance, radius, target_radius = native.measure(agent, target)
  local robot, danger, modifiers = ROBOTS[own], agent.danger, agent.modifiers
  situation.agent = agent
  situation.target = target
  situation.personality = agent.personality
  situation.meters = robot.meters
  situation.formula = robot.formula or formula.weight
  situation.distance = distance
  situation.can_walk_up = not layer and distance > radius + target_radius + TOUCHING
  situation.quirks = 0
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

---@param action spar.Action
---@return { name: string, appeal: number }[]? nil if it has none
local function quirks_of(action)
  local quirks = {}
  for name, appeal in pairs(action.quirks) do
    quirks[#quirks + 1] = { name = name, appeal = appeal }
  end
  return quirks[1] and quirks
end

---@param agrees any
---@param reason any
---@return string? veto
local function veto_from(agrees, reason)
  return not agrees and (type(reason) == "string" and reason or "unavailable") or nil
end

---A definition is slower to read than a local, so this reads the action once.
---@param action spar.Action
---@return spar.Weigher
---@return boolean is_needed there is more to it than the formula
local function weigher_of(action)
  local wears_out, is_guard, available = action.max_repeats, action.guard and not action.hit, action.available
  local quirks, considered = quirks_of(action), considerations.of(action)
  local function weigh(shown, personality, situation)
    if wears_out and patterns.is_worn_out(situation.agent, action) then
      return 0, nil, "repeats"
    elseif is_guard and situation.danger and situation.danger.action.hit.unblockable then
      return 0, nil, "unblockable"
    end
    local objection = available and veto_from(available(situation.agent, situation.target))
    if objection and not situation.can_walk_up then
      return 0, nil, objection
    end
    local each, factors
    if quirks then
      situation.quirks, each = sum_of(quirks, situation)
    end
    local weight, terms = situation.formula(shown, personality, situation)
    situation.quirks = 0
    if considered then
      native.check_weight(weight, action, situation.formula)
      local product
      product, factors = considerations.weigh(considered, situation)
      weight = weight > 0 and weight * product or 0
    end
    return weight, terms, objection, each, factors
  end
  return weigh, (wears_out or is_guard or available or quirks or considered) and true or false
end

---@type table<spar.Action, spar.Weigher|false>
weighing.FREELY = spar.derived(function(action)
  local weigh, is_needed = weigher_of(action)
  return is_needed and weigh
end, "action")

---The situation's `allowed` has the last word on each attack.
---@type table<spar.Action, spar.Weigher|false>
weighing.BY_LEAVE = spar.derived(function(action)
  local weigh = weigher_of(action)
  local function ask_leave(shown, personality, situation)
    local weight, terms, objection, each, factors = weigh(shown, personality, situation)
    native.check_weight(weight, action, situation.formula)
    local refusal = weight > 0 and veto_from(situation.allowed(situation.agent, action))
    return refusal and 0 or weight, terms, refusal or objection, each, factors
  end
  return action.hit and ask_leave or weighing.FREELY[action]
end, "action")

return weighing
