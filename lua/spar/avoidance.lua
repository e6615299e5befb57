-- The brawler's way round whatever is in front of it: to its favourite side if it can, and else to the other.
local avoidance = {}

---@alias spar.Sidestep "right"|"rear_right"|"left"|"rear_left"

-- Degrees clockwise from the way that it wants to go.
avoidance.TURNS = { right = 90, rear_right = 135, left = -90, rear_left = -135 }

local FROM_THE_RIGHT = { "right", "rear_right", "left", "rear_left" }
local FROM_THE_LEFT = { "left", "rear_left", "right", "rear_right" }

---Taking the other side makes that the favourite.
---@param is_right boolean
---@param is_free fun(way: spar.Sidestep): boolean
---@return spar.Sidestep? way nil with all four blocked
---@return boolean is_right
function avoidance.choose(is_right, is_free)
  for _, way in ipairs(is_right and FROM_THE_RIGHT or FROM_THE_LEFT) do
    if is_free(way) then
      return way, avoidance.TURNS[way] > 0
    end
  end
  return nil, is_right
end

---Whether it would walk into anyone but an enemy within `metres`.
---@param agent spar.Agent
---@param degrees number
---@param metres number
---@return boolean
function avoidance.is_crowded(agent, degrees, metres)
  local x, y, radius = agent.x, agent.y, agent.radius
  local dx, dy = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  for _, other in ipairs(agent.world:near(x, y, radius + metres)) do
    local along, across = (other.x - x) * dx + (other.y - y) * dy, (other.y - y) * dx - (other.x - x) * dy
    -- Brushing shoulders is no obstacle.
    local is_in_the_way = along > 0 and math.abs(across) < (radius + other.radius) * 0.85
    if is_in_the_way and agent:relation_to(other) ~= "enemy" then
      return true
    end
  end
  return false
end

---@param agent spar.Agent
---@param degrees number
---@param metres number
---@return boolean
function avoidance.is_free(agent, degrees, metres)
  local x, y = agent.x + metres * math.cos(math.rad(degrees)), agent.y + metres * math.sin(math.rad(degrees))
  return agent:is_clear(agent.x, agent.y, x, y, agent.radius) and not avoidance.is_crowded(agent, degrees, metres)
end

return avoidance
