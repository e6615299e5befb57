-- Where a weighted robot stands: which anchor point it claims round its target, and whether it is there yet.
local circle = require "spar.circle"
local repertoire = require "spar.repertoire"

-- In metres. It has arrived this near its place, and has strayed when it is this far from it again.
local ARRIVED = 0.25
local STRAYED = 1
-- With every point taken, it waits this far outside the outermost ring.
local WAITING_GAP = 1.5

---@class spar.Stance
---@field mode "combat"|"approach"|"wait"
---@field layer integer the ring that it fights from
---@field distance number? an approach ends this near the target, centre to centre,
---@field anchor_within number? or this near the anchor point

local stance = {}

local ROBOTS = repertoire.robots

---The distance between centres at which the agent stands on one of the target's rings.
---@param agent spar.Agent
---@param target spar.Agent
---@param layer integer
---@return number
local function ring_distance(agent, target, layer)
  return agent.radius + ROBOTS[target.robot].gaps[layer] + target.radius
end

---How far off the target may be.
---@param agent spar.Agent
---@param target spar.Agent
---@param options spar.Options
---@return number
local function reach_with(agent, target, options)
  return options.is_unbound and math.huge
    or options.reach and options.reach * agent.modifiers.reach + target.radius
    or 0
end

---Those of the robot's layers that it can do something from; failing any, its innermost.
---@param agent spar.Agent
---@param target spar.Agent
---@param own spar.RobotFacts
---@return integer[]
local function useful_layers(agent, target, own)
  if #own.layers == 1 then
    return own.layers
  end
  local useful = {}
  for _, layer in ipairs(own.layers) do
    if reach_with(agent, target, own.options[layer]) >= ring_distance(agent, target, layer) then
      useful[#useful + 1] = layer
    end
  end
  return #useful > 0 and useful or { math.min(table.unpack(own.layers)) }
end

---Whether it is at its place, or its target has come closer than that. Once it is fighting, it stays until it has
---strayed well away.
---@param agent spar.Agent
---@param target spar.Agent
---@param anchor spar.Anchor? nil to go by distance alone
---@param beyond_ring number
---@return boolean
local function is_in_place(agent, target, anchor, beyond_ring)
  local leeway, astray = agent.state == "combat" and STRAYED or ARRIVED, beyond_ring
  if anchor and beyond_ring > -ARRIVED then
    local dx, dy = anchor.x - agent.x, anchor.y - agent.y
    astray = math.sqrt(dx * dx + dy * dy)
  end
  return astray <= leeway and agent:has_line_to(target)
end

---With no point or no slot it waits this far off, unless the fight comes to it.
---@param agent spar.Agent
---@param target spar.Agent
---@param distance number
---@return spar.Stance
local function waiting(agent, target, distance)
  local layer = agent.robot.layers[1]
  local is_confronted = target.target == agent
    and is_in_place(agent, target, nil, agent:distance_to(target) - ring_distance(agent, target, layer))
  return { mode = (is_confronted or agent.danger) and "combat" or "wait", layer = layer, distance = distance }
end

---@param agent spar.Agent
---@param target spar.Agent
---@param distance number
---@return boolean
local function is_kept_off(agent, target, distance)
  local x, y, share = agent.x, agent.y, 0.5 / math.max(distance, 0.5)
  return not agent.world:is_clear(x, y, target.x, target.y)
    or not agent:is_safe_at(x + (target.x - x) * share, y + (target.y - y) * share)
end

---Whether the void or a hazard keeps it from its place, but not from striking.
---@param agent spar.Agent
---@param target spar.Agent
---@param options spar.Options
---@return boolean
local function shoots_across(agent, target, options)
  local distance = agent:distance_to(target)
  return (options.reach or 0) * agent.modifiers.reach + target.radius >= distance
    and is_kept_off(agent, target, distance)
    and agent:has_line_to(target)
end

---@param agent spar.Agent
---@param target spar.Agent
---@param layer integer
---@param options spar.Options
---@param anchor spar.Anchor? nil to go by distance alone
---@return spar.Stance
local function on_layer(agent, target, layer, options, anchor)
  local distance, ring, reach =
    agent:distance_to(target), ring_distance(agent, target, layer), reach_with(agent, target, options)
  local in_place, can_reach = is_in_place(agent, target, anchor, distance - ring), reach >= distance
  -- Short arms may come inside the first ring, but no robot leaves an outer one to get within reach.
  local must_close_in = not can_reach and reach >= (layer == 0 and agent.radius + target.radius or ring)

  if
    (in_place and not must_close_in)
    or shoots_across(agent, target, options)
    or ((can_reach or options.guards) and agent.danger)
  then
    return { mode = "combat", layer = layer }
  elseif in_place then
    return { mode = "approach", layer = layer, distance = reach }
  elseif anchor then
    return { mode = "approach", layer = layer, distance = ring - ARRIVED, anchor_within = ARRIVED }
  end
  return { mode = "approach", layer = layer, distance = ring + ARRIVED }
end

---Whether it stands by its target where a wall leaves no room to go round.
---@param agent spar.Agent
---@param target spar.Agent
---@param layer integer
---@return boolean
local function is_hemmed_in(agent, target, layer)
  return agent:distance_to(target) <= ring_distance(agent, target, layer) + ARRIVED
    and not agent.world:is_clear(agent.x, agent.y, agent.x, agent.y, math.min(agent.radius * 1.5, 100))
end

---Claims the nearest free point, and says what to do about it.
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.Stance
function stance.take(agent, target)
  if ROBOTS[target.robot].has_circle and not circle.join(agent) then
    agent:release_anchor()
    return waiting(agent, target, circle.place(agent).distance)
  end
  local own = ROBOTS[agent.robot]
  local layers = useful_layers(agent, target, own)
  local _, refusal = agent:claim_anchor(target, layers)
  if refusal == "taken" and not is_hemmed_in(agent, target, layers[1]) then
    return waiting(agent, target, ring_distance(agent, target, 2) + WAITING_GAP)
  end
  -- Two robots that each chase a point on the other would run off together, so they go by distance alone. So does
  -- one whose target stands where walls leave no point at all, and one who blocks the way to them.
  local is_mutual = target.target == agent
  local anchor = (#layers > 1 or not is_mutual) and agent.anchor or nil
  local layer = anchor and anchor.layer or layers[1]
  local goes_by_distance = is_mutual or not anchor or is_hemmed_in(agent, target, layer)
  return on_layer(agent, target, layer, own.options[layer], not goes_by_distance and anchor or nil)
end

return stance
