-- One robot in six temperaments, side by side, each against the same partner. Nobody falls.
--
--   spar play temperaments --set params.robot=trickster     any weighted robot, such as your own
local spar = require "spar"
local partner = require "robots.partner"

local MIDDLING = { aggressiveness = 0.5, defensiveness = 0.2, cunning = 0.1, lucidity = 0.5, reactivity = 0.5 }

-- Each says how it differs from that.
local TEMPERAMENTS = {
  { name = "hothead", aggressiveness = 1, defensiveness = 0 },
  { name = "turtle", defensiveness = 1, reactivity = 0.9 },
  { name = "prowler", cunning = 1, aggressiveness = 0.7 },
  { name = "dreamer", aggressiveness = 0.1, lucidity = 0.1, reactivity = 0.1 },
  { name = "counterpuncher", aggressiveness = 0.2, lucidity = 1, reactivity = 1 },
  { name = "middling" },
}

---@class scenarios.Bout
---@field name string
---@field agent spar.Agent
---@field partner spar.Agent
---@field sign spar.Point where its name stands
---@field attacks integer
---@field swings integer the partner's
---@field landed integer of those
---@field sideways number metres

---@param world spar.World
---@param index integer
---@return scenarios.Bout
local function begin_bout(world, index)
  local temperament, personality = TEMPERAMENTS[index], {}
  for trait, value in pairs(MIDDLING) do
    personality[trait] = temperament[trait] or value
  end
  local left, right, robot = world:markers("R")[index], world:markers("B")[index], world.params.robot
  return {
    name = temperament.name,
    agent = world:spawn(
      require("robots." .. robot),
      { x = left.x, y = left.y, team = "red", personality = personality }
    ),
    partner = world:spawn(partner, { x = right.x, y = right.y, team = "blue", facing = 180 }),
    sign = { x = (left.x + right.x) / 2, y = left.y - 3 },
    attacks = 0,
    swings = 0,
    landed = 0,
    sideways = 0,
  }
end

---@param world spar.World
---@param bout scenarios.Bout
local function count_blows(world, bout)
  world:on("action", function(event)
    local action = event.agent.action
    if action and action.hit then
      bout.attacks = bout.attacks + (event.agent == bout.agent and 1 or 0)
      bout.swings = bout.swings + (event.agent == bout.partner and 1 or 0)
    end
  end)
  world:on("hit", function(event)
    bout.landed = bout.landed + (event.agent == bout.partner and 1 or 0)
  end)
end

---How fast the agent is going across the line to the other.
---@param agent spar.Agent
---@param other spar.Agent
---@return number
local function sideways_speed(agent, other)
  return math.abs((other.x - agent.x) * agent.vy - (other.y - agent.y) * agent.vx) / agent:distance_to(other)
end

---@param world spar.World
---@param bout scenarios.Bout
local function report(world, bout)
  local minutes, landed = world.time / 60, bout.landed / math.max(bout.swings, 1)
  world:metric(bout.name .. " attacks a minute", bout.attacks / minutes)
  world:metric(bout.name .. " share of blows taken", landed)
  world:metric(bout.name .. " metres sideways a minute", bout.sideways / minutes)
  local tally = ("attacks: %d · blows taken: %d of %d · sideways: %.0f m"):format(
    bout.attacks,
    bout.landed,
    bout.swings,
    bout.sideways
  )
  world:draw_label(bout.sign, bout.name, { color = bout.agent })
  world:draw_label({ x = bout.sign.x, y = bout.sign.y + 0.9 }, tally)
end

return spar.scenario {
  name = "temperaments",
  map = "pens",
  params = { robot = "brute" },

  script = function(world)
    local bouts = {}
    for index in ipairs(TEMPERAMENTS) do
      bouts[index] = begin_bout(world, index)
      count_blows(world, bouts[index])
    end
    while true do
      world:step()
      for _, bout in ipairs(bouts) do
        bout.agent:heal(math.huge)
        bout.partner:heal(math.huge)
        bout.sideways = bout.sideways + (bout.agent.alive and sideways_speed(bout.agent, bout.partner) / 60 or 0)
        report(world, bout)
      end
    end
  end,
}
