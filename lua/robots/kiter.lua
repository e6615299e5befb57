-- Tests cornering. It outruns the hero and drops caltrops on its trail, so it must be cut off and not chased. It has a
-- brain of its own, with no weights: it runs when the enemy is close, and otherwise throws, from cover if need be.
local spar = require "spar"
local cover = require "spar.cover"
local positions = require "spar.positions"
local targeting = require "spar.targeting"

local dart = spar.action {
  name = "dart",
  startup = 0.3,
  cooldown = 0.8,
  hit = { damage = 9, destabilization = 1, reach = 10, projectile = { speed = 15, radius = 0.1 } },
}

-- A shot so slow that it lies where it fell, for three seconds.
local caltrops = spar.action {
  name = "drop caltrops",
  cooldown = 0.7,
  hit = { damage = 7, reach = 0.3, projectile = { speed = 0.1, radius = 0.22 } },
}

-- It looks this many metres ahead, along ways that are up to this many degrees off straight away.
local STRIDE, WIDEST = 3, 120

---Takes the way that ends far from the enemy, and above all is clear. So it swerves before it comes to a corner.
---@param agent spar.Agent
---@param world spar.World
---@param enemy spar.Agent
local function run_from(agent, world, enemy)
  local away = math.atan(agent.y - enemy.y, agent.x - enemy.x)
  local best, highest = away, 0
  for way = -4, 4 do
    local angle = away + math.rad(WIDEST) * (way + math.random() - 0.5) / 4.5
    local x, y = agent.x + STRIDE * math.cos(angle), agent.y + STRIDE * math.sin(angle)
    local stop = world:raycast(agent.x, agent.y, x, y) or { x = x, y = y, distance = STRIDE }
    local dx, dy = stop.x - enemy.x, stop.y - enemy.y
    local score = math.sqrt(dx * dx + dy * dy) + 2 * stop.distance
    if score > highest then
      best, highest = angle, score
    end
  end
  agent:walk(math.cos(best), math.sin(best))
end

-- It runs from an enemy who stands still for no more than this many seconds, since it may be cornered.
local BREATH = 3

---@param agent spar.Agent
---@param enemy spar.Agent
---@param metres number
---@return boolean
local function is_pressed(agent, enemy, metres)
  local is_chased = enemy.vx ~= 0 or enemy.vy ~= 0 or enemy.action ~= nil
  local has_breath = agent.world.time - (agent.memory.threw_at or 0) < BREATH
  return agent:distance_to(enemy) < metres and agent:can_see(enemy) and (is_chased or has_breath)
end

local kiting ---@type spar.Brain
kiting = spar.brain {
  name = "kiting",
  avoids_hazards = true,
  data = { too_close = 4, too_far = 8 }, -- in metres; each number in a brain's data gets a slider
  think = function(agent, world)
    local enemy, metres = targeting.choose(agent, world), kiting.data
    agent.target = enemy
    if not enemy then
      agent.state = "idle"
      agent:stop()
    elseif is_pressed(agent, enemy, metres.too_close) then
      agent.state = "running"
      if not agent:act(caltrops, enemy) then
        run_from(agent, world, enemy)
      end
    elseif cover.keep(agent, enemy) then
      return
    elseif agent:distance_to(enemy) > metres.too_far or not agent:can_see(enemy) then
      agent.state = "following"
      agent:approach(enemy, { distance = metres.too_far - 1 })
    else
      agent.state = "aiming"
      agent:stop()
      if agent:act(dart, enemy) then
        agent.memory.threw_at = world.time
      end
    end
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "kiter",
  body = { radius = 0.33, mass = 45, speed = 5.5, health = 40 },
  brain = kiting,
  places = { cover = positions.cover, firing = positions.firing },
  actions = { approach = {}, combat = { dart, caltrops } },
}
