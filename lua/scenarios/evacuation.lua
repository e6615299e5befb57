-- An alarm empties six rooms through a corridor with two exits, of two metres and of one. Everyone makes for the
-- nearer, so the queue is at the narrow one.
--
--   spar sweep evacuation --vary params.people=100:400:100 --seeds 10
--   spar play evacuation --set pedestrian.body.time_gap=false        a crowd that shoves
local spar = require "spar"
local destinations = require "crowds.destinations"
local pedestrian = require "robots.pedestrian"

local ROOMS = { { 6, 1 }, { 17, 1 }, { 28, 1 }, { 6, 16 }, { 17, 16 }, { 28, 16 } } -- top left corners
local ROOM_WIDTH = 10 -- metres
local ROOM_DEPTH = 9 -- metres
local SLOWEST_START = 6 -- seconds that the last takes to get going
local EXIT_RANGE = 2 -- metres from an exit's marker at which one is safe

local leaving = spar.brain {
  name = "leaving",
  interval = 0.25,
  think = function(agent, world)
    if not agent.state and world.time >= agent.memory.starts_at then
      agent.state = "leaving"
      destinations.go(agent, destinations.nearest(agent, "E"), EXIT_RANGE, 1 + math.random() * 0.7)
    elseif agent.state and math.abs(agent.x - agent.memory.goal.x) < EXIT_RANGE then
      world:count "out"
      agent:remove()
    end
  end,
}

local worker = spar.robot { base = pedestrian, name = "worker", brain = leaving }

return spar.scenario {
  name = "evacuation",
  map = "offices",
  seconds = 600,
  params = { people = 240 },

  script = function(world)
    for index = 1, world.params.people do
      local room = ROOMS[index % #ROOMS + 1]
      local x, y = room[1] + 0.5 + math.random() * (ROOM_WIDTH - 1), room[2] + 0.5 + math.random() * (ROOM_DEPTH - 1)
      world:spawn(worker, { x = x, y = y }).memory.starts_at = math.random() * SLOWEST_START
    end
    world:wait_until(function()
      return world:nearest(0, 0) == nil
    end)
    world:finish()
  end,
}
