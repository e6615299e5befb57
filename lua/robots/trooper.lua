-- A guard with a gun. The weighted formula chooses what it does next, so its personality shows: an aggressive trooper
-- walks in firing, a defensive one ducks behind walls, and a cunning one goes round to your side.
local spar = require "spar"
local guns = require "actions.guns"
local places = require "spar.places"
local positions = require "spar.positions"

---An action that has `walk` goes on while the agent walks, so it can start by choosing where to.
---@param query string one of the robot's `places`
---@return fun(agent: spar.Agent, target: spar.Agent?)
local function make_for(query)
  return function(agent, target)
    local place = target and places.choose(agent, query, target)
    if place then
      agent:move_to(place.x, place.y, { face = target })
    end
  end
end

---@param agent spar.Agent
---@param target spar.Agent
local function press_on(agent, target)
  agent:approach(target, { distance = 3 })
end

---@param agent spar.Agent
---@return boolean
---@return string reason
local function is_empty(agent)
  return agent:meter "ammo" < guns.burst.cost.ammo, "it has a burst left"
end

---@param _ spar.Agent
---@param place spar.Point
---@param target spar.Agent
---@return number degrees from where the target is looking
local function out_of_view(_, place, target)
  return math.abs((target:bearing_to(place) - target.facing + 180) % 360 - 180)
end

local fire = spar.action { base = guns.burst, name = "stand and fire", weight = 2 }
local advance =
  spar.action { base = guns.burst, name = "advance", walk = 0.8, weight = 0, aggressiveness = 5, on_start = press_on }
local take_cover =
  spar.action { name = "take cover", climax = 2, walk = 1, weight = 0, defensiveness = 4, on_start = make_for "cover" }
local flank =
  spar.action { name = "flank", climax = 1.6, walk = 1, weight = 0, cunning = 4, on_start = make_for "side" }
local reload = spar.action {
  base = guns.reload,
  name = "reload in cover",
  startup = 2,
  priority = 1,
  available = is_empty,
  on_start = make_for "cover",
}

return spar.robot {
  name = "trooper",
  look = { body = { "plain", "pack" }, head = "helmet", right = "rifle" },
  body = { speed = 3.2, health = 70 },
  meters = { ammo = { max = 12 } },
  senses = { range = 12 },
  brain = require "spar.brains.weighted",
  layers = { 2 },
  actions = { combat = { fire, advance, take_cover, flank, reload } },
  places = {
    cover = positions.cover,
    side = {
      ring = { radius = 7, points = 16 },
      around = "target",
      sight = "seen",
      walk = 9,
      considerations = { { name = "out of its view", input = out_of_view, from = 0, to = 120 } },
    },
  },
}
