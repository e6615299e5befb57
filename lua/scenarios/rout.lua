-- Brawlers who can lose heart. Seeing a comrade fall is frightening, and so is seeing one run. Seeing an enemy fall is
-- a relief, which is what steadies the side that is winning.
--
--   spar run rout --set params.shock=0     nobody is frightened, and all fight to the death
local spar = require "spar"
local brawler = require "robots.brawler"
local reactions = require "spar.reactions"

local panic = spar.pathogen {
  name = "panic",
  color = "#f0e442",
  range = 6,
  decay = 0.01,
  -- An enemy who runs frightens nobody.
  dose = function(amount, receiver, source)
    return source and source.team ~= receiver.team and 0 or amount
  end,
}

-- A fall is seen from this many metres.
local SIGHT = 8

local conscript = spar.robot {
  base = brawler,
  name = "conscript",
  body = { health = 400 },
  brain = reactions.add(brawler.brain, panic, reactions.flee),
  on_death = function(fallen)
    local world = fallen.world
    for _, comrade in ipairs(world:near(fallen.x, fallen.y, SIGHT, { allies_of = fallen })) do
      comrade:expose(panic, world.params.shock)
    end
    for _, enemy in ipairs(world:near(fallen.x, fallen.y, SIGHT, { enemies_of = fallen })) do
      enemy:expose(panic, -world.params.relief)
    end
  end,
}

-- This far from where they met, in metres, one has left the field.
local FIELD = 22

return spar.scenario {
  name = "rout",
  seconds = 180,
  params = { red = 40, blue = 24, shock = 0.3, relief = 0.12 },

  script = function(world)
    for team, side in pairs { red = -1, blue = 1 } do
      for index = 0, world.params[team] - 1 do
        local x, y = side * (5 + math.floor(index / 10) * 2 + math.random()), (index % 10 - 4.5) * 2
        world:spawn(conscript, { x = x, y = y, team = team })
      end
      world:metric(team .. " fled", 0)
    end
    while not world:wait_for_winner(0.5) and world:agents()[1] do
      for _, agent in ipairs(world:agents()) do
        if agent:is_infected(panic) and agent.x * agent.x + agent.y * agent.y > FIELD * FIELD then
          world:count(agent.team .. " fled")
          agent:remove()
        end
      end
    end
  end,
}
