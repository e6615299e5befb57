-- What keeps a melee from collapsing into a heap. As a brawler strikes, it holds its opponent at striking distance and
-- edges away from its allies, so the fight opens out into clusters.
local native = require "spar.helpers.native"

local STRIKING_GAP = 0.7 -- metres that it keeps between its body and its opponent's
local GRIP = 1.5 -- how hard each metre off that gap draws it, where an ally who touches it pushes with 1
local ELBOW_ROOM = 4 -- metres within which an ally puts it off, the more the nearer
local LOOK_AHEAD = 0.6 -- metres, about as far as it steps before the blow lands

---Sets the agent walking, for as long as its blow lasts.
---@param agent spar.Agent
---@param opponent spar.Agent
return function(agent, opponent)
  local step_x, step_y = native.spacing(agent, opponent, STRIKING_GAP, GRIP, ELBOW_ROOM)
  -- A step round a corner would spoil the blow.
  local share = LOOK_AHEAD / math.max(math.sqrt(step_x * step_x + step_y * step_y), 1)
  if agent.world:has_line(agent.x + share * step_x, agent.y + share * step_y, opponent.x, opponent.y) then
    agent:walk(step_x, step_y)
  else
    agent:stop()
  end
end
