-- Two teams of the three shipped robots. Whoever falls comes back, so the fight goes on while you edit.
local spar = require "spar"
local brute = require "robots.brute"
local coward = require "robots.coward"
local trickster = require "robots.trickster"

-- Each team starts on one letter of the map, from the top down. Nobody faces its own kind, since a personality shows
-- best against a different one.
local TEAMS = {
  { name = "red", marker = "R", facing = 0, roster = { trickster, brute, coward } },
  { name = "blue", marker = "B", facing = 180, roster = { brute, coward, trickster } },
}

return spar.scenario {
  name = "demo",
  map = "arena",
  params = { respawn = 2 }, -- seconds

  script = function(world)
    local places = {}
    for _, team in ipairs(TEAMS) do
      for index, robot in ipairs(team.roster) do
        local at = world:markers(team.marker)[index]
        local start = { x = at.x, y = at.y, team = team.name, facing = team.facing }
        places[#places + 1] = { robot = robot, start = start, agent = world:spawn(robot, start) }
      end
    end

    while true do
      world:step()
      for _, place in ipairs(places) do
        if place.agent.alive then
          place.last_seen = world.time
        elseif world.time >= place.last_seen + world.params.respawn then
          world:count(place.robot.name .. " deaths")
          place.agent = world:spawn(place.robot, place.start)
        end
      end
    end
  end,
}
