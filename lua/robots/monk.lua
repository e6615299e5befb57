-- The one in the middle of the Kung-Fu circle. A click or an attack button sends a short ray ahead of it, which does
-- 1 damage to the first that it meets. `agent.memory.player` names a stand-in, as for the hero.
local spar = require "spar"
local hands = require "players.hands"
local poses = require "actions.poses"

local RAY = 2 -- metres

local palm = spar.action {
  name = "palm",
  startup = 0.05,
  climax = 0.08,
  recovery = 0.15,
  hit = { damage = 1, reach = RAY, width = 0.1, target_only = true },
  limb = { keys = poses.straight },
}

---Toward the mouse; failing that, toward an enemy within reach; failing that, straight ahead.
---@param agent spar.Agent
---@param input spar.Input
---@return number radians
local function aim(agent, input)
  local enemy = agent.target
  local at = input.aim or enemy and agent:distance_to(enemy) - enemy.radius <= RAY and enemy
  return math.rad(at and agent:bearing_to(at) or agent.facing)
end

local controls = spar.brain {
  name = "monk's controls",
  interval = 0,
  think = function(agent, world)
    agent.target = world:nearest(agent.x, agent.y, { enemies_of = agent })
    local input = hands.ask(agent.memory.player or "human", agent, world)
    if input.pressed and (input.pressed.light or input.pressed.heavy) then
      local angle = aim(agent, input)
      local met = world:raycast(agent.x, agent.y, agent.x + RAY * math.cos(angle), agent.y + RAY * math.sin(angle))
      agent:act(palm, met and met.agent or math.deg(angle))
    end
    agent:walk(input.x or 0, input.y or 0)
  end,
}

return spar.robot {
  name = "monk",
  color = "#f0e442",
  body = { speed = 4, health = 100, mass = 120, stun_limit = 0.8, neck = {} },
  brain = controls,
  circle = {
    slots = 7,
    radius = 3.4,
    outer_radius = 7.4,
    grid_capacity = 7,
    one_at_a_time = true,
    gap = { 0.5, 1.5 },
    release = "death",
  },
}
