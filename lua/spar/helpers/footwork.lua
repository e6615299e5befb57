-- What keeps a melee from collapsing into a heap. As a brawler strikes, it holds its opponent at striking distance and
-- edges away from its allies, so the fight opens out into clusters.

local STRIKING_GAP = 0.7 -- metres that it keeps between its body and its opponent's
local GRIP = 1.5 -- how hard each metre off that gap draws it, where an ally who touches it pushes with 1
local ELBOW_ROOM = 4 -- metres within which an ally puts it off, the more the nearer
local LOOK_AHEAD = 0.6 -- metres, about as far as it steps before the blow lands

---Sets the agent walking, for as long as its blow lasts.
---@param agent spar.Agent
---@param opponent spar.Agent
return function(agent, opponent)
  local x, y, radius, team = agent.x, agent.y, agent.radius, agent.team
  local step_x, step_y = 0, 0
  for _, other in ipairs(agent.world:near(x, y, radius + ELBOW_ROOM)) do
    local dx, dy = x - other.x, y - other.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance > 0 then
      local gap = distance - radius - other.radius
      local push = other == opponent and GRIP * (STRIKING_GAP - gap)
        or math.max(0, 1 - gap / (other.team == team and ELBOW_ROOM or STRIKING_GAP))
      step_x, step_y = step_x + push * dx / distance, step_y + push * dy / distance
    end
  end
  -- A step round a corner would spoil the blow.
  local share = LOOK_AHEAD / math.max(math.sqrt(step_x * step_x + step_y * step_y), 1)
  if agent.world:has_line(x + share * step_x, y + share * step_y, opponent.x, opponent.y) then
    agent:walk(step_x, step_y)
  else
    agent:stop()
  end
end
