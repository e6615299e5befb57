-- Each action's chance as one thing varies and all else stays as it is. The chances come from real draws of the
-- project's own spar.choice, so they heed whatever the fight would: formulas, hooks and circles.
local axes = require "spar.internal.workbench.axes"
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local rules = require "spar.internal.definitions.rules"
local suppose = require "spar.internal.workbench.suppose"
local values = require "spar.internal.values"

local what_if = {}

local STEPS = 50

---@param agent spar.Agent
---@param target spar.Agent
---@param actions spar.Action[]
---@return table[] candidates
local function draw(agent, target, actions)
  local decision
  suppose.that(agent, {
    explaining = true,
    explain = function(_, report)
      decision = require("spar.internal.agent.decisions").event(agent, report)
    end,
  })
  modules
    .require("spar.choice")
    .draw(agent, target, actions, agent.anchor and agent.anchor.layer or agent.robot.layers[1])
  return decision and decision.candidates or core.fail "this project's spar.choice.draw does not call agent:explain"
end

---@param action spar.Action
---@param candidate table as things are now
---@return spar.ui.Series
local function new_series(action, candidate)
  local curves = values.copy(action.considerations) --[[@as spar.ui.Curve[] ]]
  for index, curve in ipairs(curves) do
    curve.now = candidate.factors and candidate.factors[index].input
  end
  return { action = action.name, now = candidate.probability, veto = candidate.veto, curves = curves, chances = {} }
end

---@param answer spar.ui.WhatIf to fill in
---@param agent spar.Agent
---@param target spar.Agent
---@param actions spar.Action[]
---@param axis spar.internal.Axis
local function plot(answer, agent, target, actions, axis)
  local present = draw(agent, target, actions)
  for index, action in ipairs(actions) do
    answer.series[index] = new_series(action, present[index])
    answer.series[index].answers = axis.is_answered_by and axis.is_answered_by(action)
  end
  for step = 0, STEPS do
    axis.set(axis.low + (axis.high - axis.low) * step / STEPS)
    for index, candidate in ipairs(draw(agent, target, actions)) do
      local series = answer.series[index]
      series.chances[step + 1] = candidate.probability
      series.answers = series.answers or candidate.weight ~= present[index].weight
    end
  end
end

---@param agent spar.Agent
---@param target spar.Agent
---@param wanted string
---@return spar.internal.Axis axis the first, if none has that name
---@return string[] names
local function choose_axis(agent, target, wanted)
  local all, names, chosen = axes.of(agent, target), {}, nil
  for index, axis in ipairs(all) do
    names[index], chosen = axis.name, axis.name == wanted and axis or chosen
  end
  return chosen or all[1], names
end

---@param actions spar.Action[]
---@param axis spar.internal.Axis
---@return string[]
local function those_that_answer(actions, axis)
  local names = {}
  for _, action in ipairs(axis.is_answered_by and actions or {}) do
    names[#names + 1] = axis.is_answered_by(action) and action.name or nil
  end
  return names
end

---@param agent spar.Agent
---@param actions spar.Action[]
local function end_cooldowns(agent, actions)
  if agent.action and agent.action.cooldown > 0 then
    agent:cancel()
  end
  for _, action in ipairs(actions) do
    agent:resume { cooldowns = { [action] = 0 } }
  end
end

---@param agent spar.Agent
---@param question string "combat" or "approach", then "ready" or "cooling", and then the axis, parted by spaces
---@return spar.ui.WhatIf
function what_if.answer(agent, question)
  local list, cooldowns, wanted = question:match "^(%a+) (%a+) (.*)$"
  local target = agent.target and agent.target.alive and agent.target or agent:nearest_enemy()
  if not target then
    return { problem = "It has no enemy, and so nothing to weigh its actions against." }
  end
  local lists = agent.robot.actions
  local axis, names = choose_axis(agent, target, wanted)
  local answer = {
    axes = names,
    axis = { name = axis.name, unit = axis.unit, low = axis.low, high = axis.high, now = axis.now },
    series = {},
    elsewhere = those_that_answer(list == "approach" and lists.combat or lists.approach, axis),
    notice = (1 - agent.personality.reactivity) * rules.values.slowest_notice,
  }
  answer.axis.none_above, answer.axis.is_trait = axis.none_above, axis.is_answered_by ~= nil
  suppose.average_luck()
  local actions = { table.unpack(list == "approach" and lists.approach or lists.combat) }
  if cooldowns == "ready" then
    end_cooldowns(agent, actions)
  end
  local worked, problem = pcall(plot, answer, agent, target, actions, axis)
  answer.problem = not worked and "A script failed on a supposed value: " .. tostring(problem)
    or #actions == 0 and ("Its robot has no %s list to draw from."):format(list)
    or nil
  return answer
end

return what_if
