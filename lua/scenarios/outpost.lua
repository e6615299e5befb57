-- Guns and sides. You clear an outpost of three guards, while creatures attack everyone and settlers get in the way.
--
--   spar play outpost                                 WASD walks, and the mouse aims and fires
--   spar play outpost --set params.player=average     watch a stand-in
local spar = require "spar"
local trooper = require "robots.trooper"

local BITER_GAP = 1.5 -- seconds from one creature to the next

---@param name string
---@param trait string the one that it has most of
---@return spar.Robot
local function guard(name, trait)
  local personality = { aggressiveness = 0.1, defensiveness = 0.1, cunning = 0.1, [trait] = 0.9 }
  return spar.robot { base = trooper, name = name, personality = personality }
end

local GUARDS =
  { guard("wary guard", "defensiveness"), guard("bold guard", "aggressiveness"), guard("sly guard", "cunning") }

---@param world spar.World
---@param robot spar.Robot
---@param place spar.Point
---@param team string
---@return spar.Agent
local function spawn(world, robot, place, team)
  return world:spawn(robot, { x = place.x, y = place.y, team = team })
end

---It counts in the world's memory, so that it can go on after a game has loaded a save.
---@param world spar.World
local function release_biters(world)
  local burrows = world:markers "B"
  while world.memory.biters < world.params.biters do
    world.memory.biters = world.memory.biters + 1
    spawn(world, require "robots.biter", burrows[math.random(#burrows)], "creatures")
    world:wait(BITER_GAP)
  end
end

return spar.scenario {
  name = "outpost",
  map = "outpost",
  seconds = 180,
  params = { player = "human", biters = 9 },

  script = function(world)
    -- Any two teams are enemies unless they are told otherwise. Nobody aims at a settler, but a shot can hit one.
    world:set_relation("settlers", "ranger", "neutral")
    world:set_relation("settlers", "guards", "neutral")

    local ranger = spawn(world, require "robots.ranger", world:markers("P")[1], "ranger")
    ranger.memory.player = world.params.player
    for index, post in ipairs(world:markers "G") do
      spawn(world, GUARDS[index], post, "guards")
    end
    for _, home in ipairs(world:markers "S") do
      spawn(world, require "robots.settler", home, "settlers")
    end
    world.memory.biters = 0
    release_biters(world)
  end,

  resume = release_biters,
}
