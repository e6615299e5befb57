-- A whole level: get past the sentries, clear the hall, cross the fire, and beat the warden.
--
--   spar play keep
--   spar play keep --set params.player=explorer                            watch a stand-in
--   spar play keep --set params.player=explorer --set params.sneaks=true
--   spar play keep --set params.start=throne                               skip to the boss; or to the hall
local spar = require "spar"
local hero_moves = require "actions.hero"

local jet = spar.action {
  name = "fire jet",
  startup = 0.7,
  climax = 0.8,
  hit = { damage = 10, every = 0.4, reach = 3.9, width = 1, unblockable = true },
}

local JET_PERIOD = 3.5 -- seconds from one jet to the next

---@param world spar.World
---@param name string
---@return spar.Marker
local function marker(world, name)
  return world:markers(name)[1] or error(("the map has no object named '%s'"):format(name))
end

---@param world spar.World
---@param hero spar.Agent
---@param text string
local function tell(world, hero, text)
  world:erase "advice"
  world:draw_label(hero, text, { group = "advice", seconds = 4 })
  world:emit("chapter", { text = text })
end

---A stand-in makes for that zone.
---@param world spar.World
---@param hero spar.Agent
---@param name string
local function wait_until_in(world, hero, name)
  hero.memory.goal = marker(world, name)
  world:wait_until(function()
    return world:zone(name):contains(hero.x, hero.y)
  end)
  hero.memory.goal = nil
end

---Walking is silent, but a roll or a blow is not.
---@param world spar.World
---@param hero spar.Agent
local function make_noises(world, hero)
  world:on("action", function(event)
    if event.agent == hero then
      local radius = event.action == hero_moves.roll.name and world.params.roll_noise or world.params.blow_noise
      world:noise(hero.x, hero.y, { radius = radius, source = hero })
    end
  end)
end

---@param world spar.World
local function post_sentries(world)
  for _, post in ipairs(world:markers "sentry") do
    local beat = post.properties.beat and world:markers(post.properties.beat)
    local at = beat and beat[math.random(#beat)] or post
    local place = { x = at.x, y = at.y, facing = post.properties.facing, team = "red" }
    world:spawn(require "robots.sentry", place).memory.patrol = beat
  end
  world:on("state", function(event)
    if event.to == "fight" and event.agent.robot.perception and not event.agent.memory.was_alerted then
      event.agent.memory.was_alerted = true
      world:count "sentries alerted"
    end
  end)
end

---@param world spar.World
---@param number integer
---@return spar.Agent[]
local function spawn_wave(world, number)
  local wave = {}
  for _, place in ipairs(world:markers "wave") do
    if place.properties.wave == number then
      local robot = require("robots." .. place.properties.robot)
      wave[#wave + 1] = world:spawn(robot, { x = place.x, y = place.y, team = "red" })
    end
  end
  return wave
end

---@param world spar.World
---@param enemies spar.Agent[]
local function wait_until_beaten(world, enemies)
  for _, enemy in ipairs(enemies) do
    world:wait_until(function()
      return not enemy.alive
    end)
  end
end

---@param world spar.World
---@param hero spar.Agent
local function hold_the_hall(world, hero)
  wait_until_in(world, hero, "hall")
  world:set_solid("hall gate", true)
  for number = 1, math.huge do
    world:wait(1.5)
    local wave = spawn_wave(world, number)
    if #wave == 0 then
      break
    end
    tell(world, hero, "Wave " .. number)
    wait_until_beaten(world, wave)
    world:count "waves"
    hero:heal(world.params.heal_after_wave)
  end
  world:set_solid("hall gate", false)
end

---The jets fire in turn until the hero is in the throne room. The shrine on the way heals.
---@param world spar.World
---@param hero spar.Agent
local function cross_the_fire(world, hero)
  world:set_solid("far gate", false)
  tell(world, hero, "The far gate is open. Mind the fire")
  hero.memory.goal = marker(world, "shrine")
  local began = world.tick
  while not world:zone("throne room"):contains(hero.x, hero.y) do
    for _, at in ipairs(world:markers "jet") do
      if (world.tick - began - math.floor(at.properties.delay * 60)) % math.floor(JET_PERIOD * 60) == 0 then
        world:hazard(jet, { x = at.x, y = at.y, facing = at.properties.facing })
      end
    end
    if world:zone("shrine"):contains(hero.x, hero.y) then
      hero:heal(math.huge)
      hero.memory.goal = marker(world, "throne room")
    end
    world:step()
  end
  hero.memory.goal = nil
end

---@param world spar.World
---@param hero spar.Agent
local function face_the_warden(world, hero)
  world:set_solid("throne gate", true)
  local throne = marker(world, "throne")
  local warden = world:spawn(require "robots.warden", { x = throne.x, y = throne.y, team = "red" })
  tell(world, hero, "The warden")
  wait_until_beaten(world, { warden })
end

-- Where each chapter begins.
local STARTS = { gate = "start", hall = "hall", throne = "throne room" }

return spar.scenario {
  name = "keep",
  map = "old_keep",
  seconds = 600,
  params = { player = "human", sneaks = false, start = "gate", roll_noise = 5, blow_noise = 8, heal_after_wave = 50 },
  choices = { start = { "gate", "hall", "throne" } },

  script = function(world)
    local start = marker(world, STARTS[world.params.start])
    local hero = world:spawn(require "robots.hero", { x = start.x, y = start.y, team = "blue" })
    hero.memory.player, hero.memory.sneaks = world.params.player, world.params.sneaks
    hero.memory.via = world.params.sneaks and world.params.start == "gate" and marker(world, "back way") or nil
    world:metric("sentries alerted", 0)
    world:metric("waves", 0)
    world:on("death", function(event)
      if event.agent == hero then
        world:finish "red"
      end
    end)
    world:set_solid("far gate", true)
    make_noises(world, hero)
    post_sentries(world)

    if world.params.start ~= "throne" then
      tell(world, hero, "Reach the hall. Walking is silent")
      hold_the_hall(world, hero)
      cross_the_fire(world, hero)
    end
    face_the_warden(world, hero)
    world:finish "blue"
  end,
}
