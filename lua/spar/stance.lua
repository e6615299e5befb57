-- Where a weighted robot stands: which anchor point it claims round its target, and whether it is there yet.
local spar = require "spar"
local choice = require "spar.choice"
local circle = require "spar.circle"
local impasse = require "spar.impasse"
local line_of_fire = require "spar.helpers.line_of_fire"
local native = require "spar.helpers.native"

local ARRIVED = 0.25 -- metres from its place at which it has arrived
local STRAYED = 1 -- metres from its place at which it has strayed again
local WAITING_GAP = 1.5 -- metres outside the outermost ring at which it waits, with every point taken
local ELBOW_ROOM = 1.5 -- times its width, without which it is hemmed in

---@class spar.Stance
---@field mode "combat"|"approach"|"wait"
---@field layer integer the ring that it fights from
---@field distance number? an approach ends this near the target, centre to centre,
---@field anchor_within number? or this near the anchor point

---What it needs to know of the two, read once.
---@class spar.Pairing
---@field agent spar.Agent
---@field target spar.Agent
---@field distance number centre to centre
---@field radius number the agent's
---@field target_radius number
---@field gaps table<integer, number> the target's

---What a combat list offers on one layer.
---@class spar.Options
---@field attacks spar.Action[]
---@field is_unbound boolean whether it can move, or has no attack on any layer, so that no target is too far off
---@field guards boolean whether it has something that is neither a move nor an attack

local stance = {}

---@param action spar.Action
---@return boolean
local function is_move(action)
  local phases = action.phases or {}
  return (action.move or phases.startup and phases.startup.move or phases.climax and phases.climax.move) ~= nil
end

---@param combat spar.Action[]
---@param layer integer
---@return spar.Options
local function options_on(combat, layer)
  local attacks, has_attack, moves, guards = {}, false, false, false
  for _, action in ipairs(combat) do
    has_attack = has_attack or action.hit ~= nil
    if choice.suits_layer(action, layer) then
      attacks[#attacks + 1] = action.hit and action or nil
      moves = moves or is_move(action)
      guards = guards or not (action.hit or is_move(action))
    end
  end
  return { attacks = attacks, is_unbound = moves or not has_attack, guards = guards }
end

---@param robot spar.Robot
---@return spar.Action? the first of its ranged attacks that can hit an ally
local function risky_shot_of(robot)
  for _, action in ipairs(robot.actions.combat) do
    if line_of_fire.IS_RISKY[action] then
      return action
    end
  end
end

---@class spar.stance.Facts
---@field layers integer[]
---@field options spar.Options[]
---@field gaps number[]
---@field has_circle boolean
---@field risky_shot spar.Action?

---@type table<spar.Robot, spar.stance.Facts>
local ROBOTS = spar.derived(function(robot)
  local options, gaps, rings = {}, {}, robot.anchors.gaps
  for layer = 0, 2 do
    options[layer], gaps[layer] = options_on(robot.actions.combat, layer), rings[layer + 1] or rings[#rings]
  end
  return {
    layers = { table.unpack(robot.layers) },
    options = options,
    gaps = gaps,
    has_circle = robot.circle ~= nil,
    risky_shot = risky_shot_of(robot),
  }
end, "robot")

---The distance between centres at which the agent stands on one of the target's rings.
---@param pair spar.Pairing
---@param layer integer
---@return number
local function ring_distance(pair, layer)
  return pair.radius + pair.gaps[layer] + pair.target_radius
end

---Those of the robot's layers that it can do something from; failing any, its innermost.
---@param pair spar.Pairing
---@param own spar.stance.Facts
---@return integer[]
local function useful_layers(pair, own)
  local useful = {}
  for _, layer in ipairs(own.layers) do
    local _, reach = pair.agent:can_hit(own.options[layer].attacks, pair.target)
    if own.options[layer].is_unbound or reach >= ring_distance(pair, layer) then
      useful[#useful + 1] = layer
    end
  end
  return #useful > 0 and useful or { math.min(table.unpack(own.layers)) }
end

---Whether it has attacks, and would have to walk on before any could land.
---@param pair spar.Pairing
---@return boolean
local function is_out_of_reach(pair)
  local _, reach = pair.agent:can_hit(pair.agent.robot.actions.combat, pair.target)
  return reach > 0 and reach < pair.distance
end

---Whether it is at its place, or its target has come closer than that. Once it is fighting, it stays until it has
---strayed well away.
---@param pair spar.Pairing
---@param from_anchor number? metres; nil to go by distance alone
---@param ring number
---@return boolean
---@return boolean? must_go_round it would be, but a hazard or the void keeps it out of reach
local function is_in_place(pair, from_anchor, ring)
  local agent, astray = pair.agent, pair.distance - ring
  astray = astray > -ARRIVED and from_anchor or astray
  local is_near = astray <= ARRIVED or astray <= STRAYED and agent.state == "combat"
  if not is_near or agent:has_clear_way_to(pair.target) then
    return is_near
  end
  local has_line, must_go_round = agent:has_line_to(pair.target), is_out_of_reach(pair)
  return has_line and not must_go_round, has_line and must_go_round
end

---With no point or no slot it waits this far off, unless the fight comes to it.
---@param pair spar.Pairing
---@param distance number
---@return spar.Stance
local function waiting(pair, distance)
  local agent = pair.agent
  local layer = agent.robot.layers[1]
  local is_confronted = pair.target.target == agent and is_in_place(pair, nil, ring_distance(pair, layer))
  return { mode = (is_confronted or agent.danger) and "combat" or "wait", layer = layer, distance = distance }
end

---@param pair spar.Pairing
---@param layer integer
---@param options spar.Options
---@param ring number
---@param from_anchor number? metres; nil to go by distance alone
---@return spar.Stance
local function on_layer(pair, layer, options, ring, from_anchor)
  local can_hit, reach = pair.agent:can_hit(options.attacks, pair.target)
  reach = options.is_unbound and math.huge or reach
  local can_reach, in_place, must_go_round = reach >= pair.distance, is_in_place(pair, from_anchor, ring)
  -- Short arms may come inside the first ring, but no robot leaves an outer one to get within reach.
  local must_close_in = not can_reach and reach >= (layer == 0 and pair.radius + pair.target_radius or ring)

  if
    (in_place and not must_close_in)
    or (can_hit and not pair.agent:has_clear_way_to(pair.target))
    or ((can_reach or options.guards) and pair.agent.danger)
  then
    return { mode = "combat", layer = layer }
  elseif must_go_round then
    return { mode = "approach", layer = layer, distance = pair.radius + pair.target_radius + ARRIVED }
  elseif in_place then
    return { mode = "approach", layer = layer, distance = reach }
  elseif from_anchor then
    return { mode = "approach", layer = layer, distance = ring - ARRIVED, anchor_within = ARRIVED }
  end
  return { mode = "approach", layer = layer, distance = ring + ARRIVED }
end

---Whether it stands by its target where a wall leaves no room to go round.
---@param pair spar.Pairing
---@param layer integer
---@param has_room boolean
---@return boolean
local function is_hemmed_in(pair, layer, has_room)
  return not has_room and pair.distance <= ring_distance(pair, layer) + ARRIVED
end

-- Making a new one at each thought would cost as much as all that is done with it.
local spare = {}

---Claims the nearest free point, and says what to do about it.
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.Stance
function stance.take(agent, target)
  local robot, target_robot, distance, radius, target_radius = native.measure(agent, target)
  local own, other = ROBOTS[robot], ROBOTS[target_robot]
  local pair = spare
  pair.agent, pair.target, pair.gaps = agent, target, other.gaps
  pair.distance, pair.radius, pair.target_radius = distance, radius, target_radius
  if other.has_circle and not circle.join(agent) then
    agent:release_anchor()
    return waiting(pair, circle.place(agent).distance)
  end
  local layers = own.layers[2] and useful_layers(pair, own) or own.layers
  local _, refusal = agent:claim_anchor(target, layers)
  local is_mutual, has_room, held_layer, from_anchor = native.bearings(agent, target, ELBOW_ROOM)
  -- At an impasse, whoever holds the points is making no use of them.
  if refusal == "taken" and not (is_hemmed_in(pair, layers[1], has_room) or impasse.is_reached(agent)) then
    return waiting(pair, ring_distance(pair, 2) + WAITING_GAP)
  end
  -- Two robots that each chase a point on the other would run off together, so they go by distance alone. So does
  -- one whose target stands where walls leave no point at all, and one who blocks the way to them. One who has to
  -- step aside for a clear shot must not be drawn back to its point.
  local layer = held_layer or layers[1]
  local goes_by_distance = is_mutual or own.risky_shot or not has_room and is_hemmed_in(pair, layer, has_room)
  return on_layer(
    pair,
    layer,
    own.options[layer],
    ring_distance(pair, layer),
    not goes_by_distance and from_anchor or nil
  )
end

---If an ally stands in the way of its shot, it walks sideways.
---@param agent spar.Agent
---@param target spar.Agent
---@return boolean walks
function stance.step_aside(agent, target)
  local shot = ROBOTS[agent.robot].risky_shot
  return shot ~= nil and line_of_fire.clear(agent, target, shot)
end

return stance
