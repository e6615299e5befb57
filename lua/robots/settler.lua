-- A bystander. It never fights, and runs from any enemy that comes near.
local spar = require "spar"
local places = require "spar.places"

local TOO_NEAR = 4 -- metres

return spar.robot {
  name = "settler",
  look = { body = { "plain", "pack" }, head = "topknot" },
  body = { radius = 0.35, speed = 3, health = 30 },
  places = {
    away = { ring = { radius = 3 }, walk = 4, considerations = { { input = "target_distance", from = 0, to = 8 } } },
  },
  brain = spar.brain {
    name = "keeping clear",
    interval = 0.5,
    avoids_hazards = true,
    think = function(agent)
      local enemy = agent:nearest_enemy()
      local place = enemy and agent:distance_to(enemy) < TOO_NEAR and places.choose(agent, "away", enemy)
      agent.state = place and "fleeing" or nil
      if place then
        agent:move_to(place.x, place.y)
      end
    end,
  },
}
