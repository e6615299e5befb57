-- The same enemy as chaser.gd.
local spar = require "spar"

local strike = spar.action {
  name = "strike",
  startup = 0.4,
  climax = 0.1,
  recovery = 0.5,
  hit = { damage = 1, destabilization = 0, knockback = 0, reach = 1.6, arc = 360 },
}

local function think(agent)
  local target = agent:nearest_enemy()
  if agent:distance_to(target) < 1.3 then
    agent:act(strike, target)
  else
    agent:approach(target, { distance = 1.2 })
  end
end

return spar.robot {
  name = "chaser",
  body = { radius = 0.4, speed = 3 },
  brain = spar.brain { name = "chasing", interval = 0.25, think = think },
}
