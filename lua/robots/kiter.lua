-- Tests cornering. It outruns the hero and drops caltrops on its trail, so it must be cut off and not chased. It has a
-- brain of its own, with no weights: it runs when the enemy is close, and otherwise throws, from cover if need be.
local spar = require "spar"
local cover = require "spar.cover"
local impasse = require "spar.impasse"
local machine = require "spar.machine"
local places = require "spar.places"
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

local BREATH = 3 -- seconds for which it runs from an enemy who stands still, since it may be cornered
local LOOK_AHEAD = 2 -- metres

local kiting ---@type spar.Brain

---It does not change its mind while it runs, or it would dart to and fro between two enemies.
---@type spar.Condition
local function finds_enemy(agent, world)
  local chaser = agent.state == "running" and agent.target
  if not (chaser and chaser.alive and agent:distance_to(chaser) < kiting.data.too_close) then
    agent.target = targeting.choose(agent, world)
  end
  return agent.target
end

---@type spar.Condition
local function is_alone(agent, world)
  return not finds_enemy(agent, world)
end

---Once running has got it nowhere, it stands and throws.
---@type spar.Condition
local function is_pressed(agent, world)
  local enemy = finds_enemy(agent, world)
  if not enemy or agent:distance_to(enemy) >= kiting.data.too_close or not agent:can_see(enemy) then
    return false
  end
  local is_chased = enemy.vx ~= 0 or enemy.vy ~= 0 or enemy.action ~= nil
  return (is_chased or agent.time - (agent.memory.threw_at or 0) < BREATH) and not impasse.is_reached(agent)
end

---@type spar.Condition
local function has_room(agent, world)
  return not is_pressed(agent, world)
end

---@type spar.Enter
local function stand(agent)
  agent:stop()
end

---@type spar.Think
local function run(agent)
  local enemy = agent.target
  if enemy and not agent:act(caltrops, enemy) then
    local place = agent.robot.places.away and places.choose(agent, "away")
    local angle = math.rad(place and agent:bearing_to(place) or enemy:bearing_to(agent))
    agent:walk(math.cos(angle), math.sin(angle))
  end
end

---@type spar.Think
local function throw(agent)
  local enemy, too_far = agent.target, kiting.data.too_far
  -- An enemy may make peace in mid-throw, and transitions wait for the attack to end.
  if not enemy or cover.keep(agent, enemy) then
    return
  elseif agent:distance_to(enemy) > too_far or not agent:can_see(enemy) then
    agent.state = "following"
    agent:approach(enemy, { distance = too_far - 1 })
  else
    agent.state = "aiming"
    agent:stop()
    agent.memory.threw_at = agent:act(dart, enemy) and agent.time or agent.memory.threw_at
  end
end

kiting = machine.brain {
  name = "kiting",
  initial = "idle",
  data = { too_close = 4, too_far = 8 }, -- in metres; each number in a brain's data gets a slider
  states = {
    idle = { enter = stand, transitions = { { to = "aiming", when = finds_enemy } } },
    aiming = {
      think = throw,
      transitions = { { to = "running", when = is_pressed }, { to = "idle", when = is_alone } },
    },
    running = { think = run, transitions = { { to = "aiming", when = has_room } } },
  },
}

---@param agent spar.Agent
---@param place spar.Point
---@return number metres for which it could run that way, up to twice as far as the place
local function open_ground(agent, place)
  local stop = agent.world:raycast(agent.x, agent.y, 2 * place.x - agent.x, 2 * place.y - agent.y)
  return stop and stop.distance or 2 * LOOK_AHEAD
end

---@param agent spar.Agent
---@param place spar.Point
---@return number metres from there to the nearest enemy
local function lead(agent, place)
  local enemy = agent.world:nearest(place.x, place.y, { enemies_of = agent }) or agent
  return math.sqrt((enemy.x - place.x) ^ 2 + (enemy.y - place.y) ^ 2)
end

return spar.robot {
  base = require "robots.fighter",
  name = "kiter",
  look = { body = { "scarf", "slim" }, head = "mask", right = "dart", left = "dart" },
  body = { radius = 0.33, mass = 45, speed = 5.5, health = 40 },
  brain = kiting,
  places = {
    cover = positions.cover,
    firing = positions.firing,
    -- Far from every enemy, and with open ground beyond, so that it swerves before it comes to a corner.
    away = {
      ring = { radius = LOOK_AHEAD, points = 24 },
      bonus = 0,
      considerations = {
        { name = "the lead", input = lead, to = 12 },
        { name = "the stride", input = "distance", from = LOOK_AHEAD - 0.1, to = LOOK_AHEAD },
        { name = "open ground", input = open_ground, to = 2 * LOOK_AHEAD },
      },
    },
  },
  actions = { approach = {}, combat = { dart, caltrops } },
}
