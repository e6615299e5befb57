-- An answer to a player who has found one trick and repeats it. Each time that the robot has lost another share of its
-- health, it lashes out all round, and nothing staggers it meanwhile. Whoever watches can roll; whoever mashes is hit.
local spar = require "spar"
local poses = require "actions.poses"

local outbursts = {}

---@param agent spar.Agent
---@return number from 0 to 1
local function health_of(agent)
  return agent.health / agent.full_health
end

outbursts.lash_out = spar.action {
  name = "lash out wildly",
  startup = 0.42,
  climax = 0.12,
  recovery = 0.5,
  resilience = 10,
  priority = 1,
  range = { max = 3.5 },
  phases = { startup = { move = { speed = 5, stop_short = 0.1 }, turn = 720 } },
  data = { health_lost = 0.22 },
  hit = { damage = 20, destabilization = 4, reach = 2.6, arc = 360, knockback = 1 },
  available = function(agent)
    local lost = (agent.memory.lashed_out_at or 1) - health_of(agent)
    return lost >= outbursts.lash_out.data.health_lost, "it has not been hurt enough"
  end,
  on_start = function(agent)
    agent.memory.lashed_out_at = health_of(agent)
  end,
}

-- It looks different, so a player can tell the two apart, but no fixed rhythm of rolls fits both.
outbursts.rear_up =
  spar.action { base = outbursts.lash_out, name = "rear up and lash", startup = 0.7, head = poses.wind_up }

---Use it on both of a robot's lists, since a blow may knock the robot off its anchor point.
---@param actions spar.Action[]
---@return spar.Action[] actions with the outbursts added
function outbursts.with(actions)
  return table.move({ outbursts.lash_out, outbursts.rear_up }, 1, 2, #actions + 1, { table.unpack(actions) })
end

return spar.strict(outbursts)
