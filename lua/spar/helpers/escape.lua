-- Which way to run.
local escape = {}

local WAYS = 16 -- that it tries
local LENGTHS = { 12, 8, 5, 3, 1.5, 0.5 } -- metres along each that may be clear
local FAR = 10 -- metres from the threat beyond which it runs only for a real gain,
local WORTH_IT = 3.5 -- of this many metres, or a group would fight over the very corner

---@param agent spar.Agent
---@param x number a unit vector
---@param y number
---@return number
local function clear_length(agent, x, y)
  for _, length in ipairs(LENGTHS) do
    if agent:is_clear(agent.x, agent.y, agent.x + x * length, agent.y + y * length, agent.radius * 0.9) then
      return length
    end
  end
  return 0
end

---How far from the threat a run ends, less something for passing close to it.
---@param agent spar.Agent
---@param threat spar.Point|spar.Agent
---@param x number
---@param y number
---@param length number
---@return number
local function safety(agent, threat, x, y, length)
  local along = (threat.x - agent.x) * x + (threat.y - agent.y) * y
  local aside = math.abs((threat.y - agent.y) * x - (threat.x - agent.x) * y)
  return math.sqrt((length - along) ^ 2 + aside ^ 2) - (along > 0 and 3 * math.max(0, 2 - aside) or 0)
end

---Straight away from the threat if there is room. Otherwise it is the way that ends furthest from it, which leads along
---a wall and out of a corner. One who is already running sticks to its way unless another is clearly better.
---@param agent spar.Agent
---@param threat spar.Point|spar.Agent
---@return number? angle in radians; nil if no way ends further from it
---@return boolean? is_straight
function escape.way_from(agent, threat)
  local away, speed = math.atan(agent.y - threat.y, agent.x - threat.x), math.max(agent.robot.body.speed, 0.1)
  local best, highest = nil, -math.huge
  local present = math.sqrt((agent.x - threat.x) ^ 2 + (agent.y - threat.y) ^ 2)
  for step = 0, WAYS - 1 do
    local angle = away + 2 * math.pi * step / WAYS
    local x, y = math.cos(angle), math.sin(angle)
    local length = clear_length(agent, x, y)
    if step == 0 and length == LENGTHS[1] then
      return away, true
    end
    local gain = math.sqrt((agent.x + x * length - threat.x) ^ 2 + (agent.y + y * length - threat.y) ^ 2) - present
    local score = safety(agent, threat, x, y, length) + length / 2 + 2 * (x * agent.vx + y * agent.vy) / speed
    if length > 0 and gain > (present > FAR and WORTH_IT or 0) and score > highest then
      best, highest = angle, score
    end
  end
  return best
end

return escape
