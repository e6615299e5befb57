-- Paths go round walls, and take no notice of bodies. This tells whether someone who will not make way plugs one.
local plugs = {}

local SQUEEZE = 0.01 -- metres by which bodies may overlap in passing
local STEP = math.rad(10) -- between looks at the way round a body

---Friends and neutrals step aside, if they can walk.
---@param agent spar.Agent
---@param x number
---@param y number
---@param radius number
---@return spar.Agent[] those in that circle who will not
local function stubborn_near(agent, x, y, radius)
  local found = {}
  for _, other in ipairs(agent.world:near(x, y, radius)) do
    local is_stubborn = other ~= agent and (other.robot.body.speed == 0 or agent:relation_to(other) == "enemy")
    found[#found + 1] = is_stubborn and other or nil
  end
  return found
end

---Whether a body is joined to a wall by gaps that are all too narrow for the agent.
---@param agent spar.Agent
---@param body spar.Agent
---@param seen table<spar.Agent, true>
---@return boolean
local function is_joined_to_a_wall(agent, body, seen)
  if seen[body] then
    return false
  end
  seen[body] = true
  local reach = body.radius + 2 * agent.radius
  if not agent.world:is_clear(body.x, body.y, body.x, body.y, reach) then
    return true
  end
  for _, other in ipairs(stubborn_near(agent, body.x, body.y, reach)) do
    if is_joined_to_a_wall(agent, other, seen) then
      return true
    end
  end
  return false
end

---@param agent spar.Agent
---@param body spar.Agent
---@param from number radians
---@param turn number radians, either way
---@return boolean
local function can_go_round(agent, body, from, turn)
  local steps, apart, radius = math.ceil(math.abs(turn) / STEP), body.radius + agent.radius, agent.radius * 0.98
  for step = 1, steps do
    local angle = from + turn * (step - 0.5) / steps
    local x, y = body.x + apart * math.cos(angle), body.y + apart * math.sin(angle)
    if not agent.world:is_clear(x, y, x, y, radius) then
      return false
    end
    for _, other in ipairs(stubborn_near(agent, x, y, radius)) do
      if is_joined_to_a_wall(agent, other, { [body] = true }) then
        return false
      end
    end
  end
  return true
end

---@param path spar.Point[]
---@param body spar.Agent
---@param apart number metres
---@return number? first the angle from the body at which the path first comes that near
---@return number? last and at which it last does
local function crossing(path, body, apart)
  local first, last
  for index = 2, #path do
    local x, y = path[index - 1].x - body.x, path[index - 1].y - body.y
    local dx, dy = path[index].x - path[index - 1].x, path[index].y - path[index - 1].y
    local square, along = dx * dx + dy * dy, x * dx + y * dy
    local root = math.sqrt(math.max(along * along - square * (x * x + y * y - apart * apart), 0))
    if root > 0 and along < root and -along - root < square then
      local enters, leaves = math.max((-along - root) / square, 0), math.min((root - along) / square, 1)
      first, last = first or math.atan(y + enters * dy, x + enters * dx), math.atan(y + leaves * dy, x + leaves * dx)
    end
  end
  return first, last
end

---Whether the path runs into a body that the agent can pass on neither side.
---@param agent spar.Agent
---@param path spar.Point[]
---@param length number of the path
---@return boolean
function plugs.is_plugged(agent, path, length)
  local x, y = (path[1].x + path[#path].x) / 2, (path[1].y + path[#path].y) / 2
  for _, body in ipairs(stubborn_near(agent, x, y, length / 2 + agent.radius)) do
    local first, last = crossing(path, body, body.radius + agent.radius - SQUEEZE)
    local turn = first and (last - first) % (2 * math.pi) or 0
    if
      first and not (can_go_round(agent, body, first, turn) or can_go_round(agent, body, first, turn - 2 * math.pi))
    then
      return true
    end
  end
  return false
end

return plugs
