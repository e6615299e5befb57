-- Where a button's action goes: at an enemy, at a point, or in a direction.
local aim = {}

local THROW = 6 -- metres that a stick throws an attack which has no longest range
local MARGIN = 1e-6 -- metres inside an action's range, so that rounding cannot put a point outside it

---Where the player's hands pointed as a button went down. Each direction is in degrees, or nil.
---@class spar.internal.Pointing
---@field stick number?
---@field right_stick number?
---@field click number?
---@field pointer number?
---@field point spar.Point? of the click, or else of the pointer

---@param stick { x: number?, y: number? }?
---@return number? degrees nil while it rests
local function angle_of(stick)
  local x, y = stick and stick.x or 0, stick and stick.y or 0
  return (x ~= 0 or y ~= 0) and math.deg(math.atan(y, x)) or nil
end

---@param agent spar.Agent
---@param point spar.Point?
---@return number? degrees
local function angle_to(agent, point)
  return point and angle_of { x = point.x - agent.x, y = point.y - agent.y }
end

---@param agent spar.Agent
---@param input spar.Input
---@return spar.internal.Pointing
function aim.pointing(agent, input)
  local point = input.aim or input.pointer
  return {
    stick = angle_of(input),
    right_stick = input.right_stick and angle_of(input.right_stick),
    click = input.aim and angle_to(agent, input.aim),
    pointer = input.pointer and angle_to(agent, input.pointer),
    point = point and { x = point.x, y = point.y },
  }
end

---The way that a twin-stick hero looks.
---@param agent spar.Agent
---@param input spar.Input
---@return number? degrees
function aim.gaze(agent, input)
  return angle_of(input.right_stick) or angle_to(agent, input.pointer or input.aim)
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@param degrees number
---@return number from 1 for straight at it, to -1 for straight away
local function alignment(agent, enemy, degrees)
  return math.cos(math.rad(agent:bearing_to(enemy) - degrees))
end

---A walking stick is a rough way to point, so it can only accept the target or turn it down.
---@param agent spar.Agent
---@param metres number
---@param least number of `alignment`
---@param degrees number?
---@return spar.Agent?
local function target_if_near(agent, metres, least, degrees)
  local enemy = agent.target
  local is_near = enemy and agent:distance_to(enemy) - enemy.radius <= metres and agent:relation_to(enemy) == "enemy"
  if enemy and is_near and (not degrees or alignment(agent, enemy, degrees) >= least) then
    return enemy
  end
end

---@param agent spar.Agent
---@param metres number
---@param least number of `alignment`
---@param degrees number
---@return spar.Agent?
local function best_in_line(agent, metres, least, degrees)
  local best
  for _, enemy in ipairs(agent:enemies_within(metres)) do
    local own = alignment(agent, enemy, degrees)
    if own >= least then
      best, least = enemy, own
    end
  end
  return best
end

---A move that does not go forward, such as a backstep, would go against the stick if the stick turned it.
---@param action spar.Action
---@param pointing spar.internal.Pointing
---@return number? degrees
local function way_to_go(action, pointing)
  local move = action.move
  return pointing.click or (not move or move.direction == "toward") and pointing.stick or nil
end

---@param agent spar.Agent
---@param action spar.Action
---@param degrees number
---@param point spar.Point|spar.Agent|nil that lies that way; without one it goes as far as it can
---@return spar.Point the nearest that is within the action's range
local function spot_for(agent, action, degrees, point)
  local range = action.range
  if point and not range then
    return { x = point.x, y = point.y }
  end
  local most = range and range.max and range.max * agent.modifiers.reach - MARGIN
  local wanted = point and math.sqrt((point.x - agent.x) ^ 2 + (point.y - agent.y) ^ 2) or most or THROW
  local metres, angle = math.max(math.min(wanted, most or wanted), range and range.min + MARGIN or 0), math.rad(degrees)
  return { x = agent.x + metres * math.cos(angle), y = agent.y + metres * math.sin(angle) }
end

---Toward an enemy who is out of the action's range.
---@param agent spar.Agent
---@param action spar.Action
---@param enemy spar.Agent
---@return spar.Point|number
function aim.short_of(agent, action, enemy)
  local degrees = agent:bearing_to(enemy)
  return action.hit and action.hit.at and spot_for(agent, action, degrees, enemy) or degrees
end

---@param controls spar.Controls
---@param button spar.Button
---@param agent spar.Agent
---@param exact number? degrees
---@param rough number? degrees
---@return spar.Agent?
local function assisted(controls, button, agent, exact, rough)
  local metres, least = button.aim_assist or controls.aim_assist, math.cos(math.rad(controls.aim_arc / 2))
  if metres == 0 then
    return nil
  elseif exact then
    return best_in_line(agent, metres, least, exact)
  end
  return target_if_near(agent, metres, least, rough)
end

---@param controls spar.Controls
---@param button spar.Button
---@param action spar.Action
---@param agent spar.Agent
---@param pointing spar.internal.Pointing
---@return spar.Agent|spar.Point|number|nil as agent:act takes it
function aim.of(controls, button, action, agent, pointing)
  local hit = action.hit
  if not (hit or action.guard) then
    local way = way_to_go(action, pointing)
    return button.aim_assist and assisted(controls, button, agent, nil, way) or way
  end
  local is_lobbed = hit and hit.at
  local is_ranged = is_lobbed or hit and hit.projectile
  local mouse = pointing.click or (is_ranged or controls.twin_stick) and pointing.pointer or nil
  local exact, point = pointing.right_stick or mouse, not pointing.right_stick and mouse and pointing.point or nil
  -- A shot goes where the mouse points, however near an enemy stands, unless its own button asks for help.
  local is_precise = point and (is_lobbed or is_ranged and not button.aim_assist)
  local enemy = not is_precise and assisted(controls, button, agent, exact, pointing.stick)
  if not enemy and (is_lobbed or is_ranged and point) then
    return spot_for(agent, action, exact or pointing.stick or agent.facing, point)
  end
  return enemy or exact or pointing.stick
end

return aim
