-- What the weighted brain asks of a robot or an action at every decision, worked out once and kept in plain tables.
local spar = require "spar"
local attacks = require "spar.attacks"

---What a combat list offers on one layer.
---@class spar.Options
---@field reach number? of its longest attack there
---@field is_unbound boolean whether it can move, or has no attack on any layer, so that no target is too far off
---@field guards boolean whether it has something that is neither a move nor an attack

---@class spar.RobotFacts
---@field combat spar.Action[]
---@field approach spar.Action[]
---@field layers integer[]
---@field options table<integer, spar.Options> by layer
---@field gaps table<integer, number> by layer: between it and those who stand on its rings
---@field has_circle boolean
---@field has_senses boolean
---@field resilience number
---@field formula function?

---@class spar.ActionFacts
---@field suits table<integer, true> by layer
---@field is_attack boolean
---@field is_move boolean
---@field is_patterned boolean whether it has `max_repeats` or `followed_by`
---@field available function?
---@field has_cost boolean
---@field is_always_ready boolean whether it has no cooldown
---@field is_unconditional boolean whether it has no considerations
---@field feint (number|true)?

local repertoire = {}

---@param action spar.Action
---@return boolean
local function is_move(action)
  local phases = action.phases
  local startup, climax = phases and phases.startup, phases and phases.climax
  return (action.move or startup and startup.move or climax and climax.move) ~= nil
end

---@type table<spar.Action, spar.ActionFacts>
repertoire.actions = spar.derived(function(action)
  local suits = {}
  for _, layer in ipairs(action.layers) do
    suits[layer] = true
  end
  return {
    suits = suits,
    is_attack = action.hit ~= nil,
    is_move = is_move(action),
    is_patterned = (action.max_repeats or action.followed_by) ~= nil,
    available = action.available,
    has_cost = action.cost ~= nil,
    is_always_ready = action.cooldown == 0,
    is_unconditional = #action.considerations == 0,
    feint = action.feint,
  }
end)

---An attack is of no use from beyond its range, however far it reaches.
---@param action spar.Action
---@return number
local function reach_of(action)
  return math.min(attacks.reach(action), action.range and action.range.max or math.huge)
end

---@param combat spar.Action[]
---@param layer integer
---@return spar.Options
local function options_on(combat, layer)
  local reach, has_attack, moves, guards = nil, false, false, false
  for _, action in ipairs(combat) do
    local facts = repertoire.actions[action]
    has_attack = has_attack or facts.is_attack
    if facts.suits[layer] then
      reach = action.hit and math.max(reach or 0, reach_of(action)) or reach
      moves = moves or facts.is_move
      guards = guards or not (facts.is_attack or facts.is_move)
    end
  end
  return { reach = reach, is_unbound = moves or not has_attack, guards = guards }
end

---@type table<spar.Robot, spar.RobotFacts>
repertoire.robots = spar.derived(function(robot)
  local combat, rings = { table.unpack(robot.actions.combat) }, robot.anchors.gaps
  local options, gaps = {}, {}
  for layer = 0, 2 do
    options[layer], gaps[layer] = options_on(combat, layer), rings[layer + 1] or rings[#rings]
  end
  return {
    combat = combat,
    approach = { table.unpack(robot.actions.approach) },
    layers = { table.unpack(robot.layers) },
    options = options,
    gaps = gaps,
    has_circle = robot.circle ~= nil,
    has_senses = robot.senses ~= nil,
    resilience = robot.body.resilience,
    formula = robot.formula,
  }
end)

return repertoire
