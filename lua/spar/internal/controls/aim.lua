-- Where a button's action goes: at an enemy, at a point, or in a direction.
local aim = {}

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
  local is_near = enemy and agent:distance_to(enemy) - enemy.radius <= metres
  return is_near
    and (
      not degrees or alignment(agent, enemy --[[@as spar.Agent]], degrees) >= least
    ) and enemy or nil
end

---@param agent spar.Agent
---@param metres number
---@param least number of `alignment`
---@param degrees number
---@return spar.Agent?
local function best_in_line(agent, metres, least, degrees)
  local best
  for _, enemy in ipairs(agent.world:agents { enemies_of = agent }) do
    local own = agent:distance_to(enemy) - enemy.radius <= metres and alignment(agent, enemy, degrees)
    if own and own >= least then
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

---@param controls spar.Controls
---@param button spar.Button
---@param action spar.Action
---@param agent spar.Agent
---@param pointing spar.internal.Pointing
---@return spar.Agent|spar.Point|number|nil as agent:act takes it
function aim.of(controls, button, action, agent, pointing)
  local hit, metres = action.hit, button.aim_assist or controls.aim_assist
  local exact, rough = nil, way_to_go(action, pointing)
  if hit or action.guard then
    local follows_pointer = controls.twin_stick or hit and (hit.projectile or hit.at)
    exact, rough = pointing.right_stick or pointing.click or follows_pointer and pointing.pointer, pointing.stick
  elseif not button.aim_assist then
    return rough
  end
  local least = math.cos(math.rad(controls.aim_arc / 2))
  if metres == 0 then
    return exact or rough
  elseif exact then
    return best_in_line(agent, metres, least, exact) or exact
  end
  return target_if_near(agent, metres, least, rough) or rough
end

return aim
