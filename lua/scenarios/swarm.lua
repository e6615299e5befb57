-- Hundreds of small biters on a few large targets that amble about. Like piranhas they wheel round their prey, and
-- take turns to dart in.
local spar = require "spar"
local orbit = require "spar.orbit"

local bite = spar.action {
  name = "bite",
  startup = 0.2,
  climax = 0.05,
  recovery = 0.1,
  hit = { damage = 1, reach = 0.6, target_only = true },
}

local biter = spar.robot {
  base = require "robots.thug",
  name = "biter",
  body = { radius = 0.25, mass = 20, speed = 5 },
  actions = { combat = { bite } },
  data = { prowl = 0.6 },
}

local ambling = spar.brain {
  name = "ambling",
  interval = 4,
  think = function(agent, _, reason)
    if reason ~= "hit" and reason ~= "danger" then
      agent.memory.home = agent.memory.home or { x = agent.x, y = agent.y }
      agent:move_to(orbit.point(agent.memory.home, math.random() * 360, 3))
    end
  end,
}

local beast = spar.robot {
  name = "beast",
  body = { radius = 1, mass = 2000, speed = 0.5, health = 750 },
  brain = ambling,
  circle = { slots = 16, radius = 3, outer_radius = 4.5, attack_capacity = 12 },
}

local TARGET_SPACING = 17 -- metres

return spar.scenario {
  name = "swarm",
  params = { attackers = 500, targets = 5 },

  script = function(world)
    local targets, attackers = world.params.targets, world.params.attackers
    local across = math.ceil(math.sqrt(targets * 1.7))
    for index = 0, targets - 1 do
      local row = math.floor(index / across)
      world:spawn(beast, {
        x = (index % across + 0.5 + row % 2 / 2) * TARGET_SPACING,
        y = (row + 0.5) * TARGET_SPACING * 0.87,
        team = "blue",
      })
    end
    local width, height = across * TARGET_SPACING, math.ceil(targets / across) * TARGET_SPACING * 0.87
    for _ = 1, attackers do
      world:spawn(biter, { x = math.random() * width, y = math.random() * height, team = "red" })
    end
  end,
}
