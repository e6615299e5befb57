-- A whole level: get past the sentries, clear the hall, cross the fire, and beat the warden.
--
--   spar play keep
--   spar play keep --set params.player=explorer                            watch a stand-in
--   spar play keep --set params.player=explorer --set params.sneaks=true
--   spar play keep --set params.start=throne                               skip to the boss; or to the hall
--
-- A game can save it at any moment. All that it has to remember is in `world.memory`, and each chapter is a function
-- that looks at how things stand, and then either waits or names the next.
local spar = require "spar"
local hero_moves = require "actions.hero"

local jet = spar.action {
  name = "fire jet",
  startup = 0.7,
  climax = 0.8,
  hit = { damage = 10, every = 0.4, reach = 3.9, width = 1, unblockable = true },
}

local JET_PERIOD = 3.5 -- seconds from one jet to the next
local WAVE_GAP = 1.5 -- seconds

---@param world spar.World
---@param name string
---@return spar.Marker
local function marker(world, name)
  return world:markers(name)[1] or error(("the map has no object named '%s'"):format(name))
end

---@param world spar.World
---@param text string
local function tell(world, text)
  world:erase "advice"
  world:draw_label(world.memory.hero, text, { group = "advice", seconds = 4 })
  world:emit("chapter", { text = text })
end

---@param world spar.World
---@param name string
---@return boolean
local function hero_is_in(world, name)
  return world:zone(name):contains(world.memory.hero.x, world.memory.hero.y)
end

---@param world spar.World
local function add_handlers(world)
  world:on("death", function(event)
    if event.agent == world.memory.hero then
      world:finish "red"
    end
  end)
  -- Walking is silent, but a roll or a blow is not.
  world:on("action", function(event)
    local hero = world.memory.hero
    if event.agent == hero then
      local radius = event.action == hero_moves.roll.name and world.params.roll_noise or world.params.blow_noise
      world:noise(hero.x, hero.y, { radius = radius, source = hero })
    end
  end)
  world:on("state", function(event)
    if event.to == "fight" and event.agent.robot.perception and not event.agent.memory.was_alerted then
      event.agent.memory.was_alerted = true
      world:count "sentries alerted"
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

---@param enemies spar.Agent[]
---@return boolean
local function are_beaten(enemies)
  for _, enemy in ipairs(enemies) do
    if enemy.alive then
      return false
    end
  end
  return true
end

-- Each gives the name of the next chapter and the seconds until that begins, or nothing while it goes on.
---@type table<string, fun(world: spar.World, story: table, hero: spar.Agent): string?, number?>
local CHAPTERS = {}

function CHAPTERS.approach(world, _, hero)
  if hero_is_in(world, "hall") then
    hero.memory.goal = nil
    world:set_solid("hall gate", true)
    return "next_wave", WAVE_GAP
  end
end

function CHAPTERS.next_wave(world, story, hero)
  story.wave = story.wave + 1
  story.enemies = spawn_wave(world, story.wave)
  if story.enemies[1] then
    tell(world, "Wave " .. story.wave)
    return "wave"
  end
  world:set_solid("hall gate", false)
  world:set_solid("far gate", false)
  tell(world, "The far gate is open. Mind the fire")
  hero.memory.goal, story.fire_lit_at = marker(world, "shrine"), world.tick
  return "fire"
end

function CHAPTERS.wave(world, story, hero)
  if are_beaten(story.enemies) then
    world:count "waves"
    hero:heal(world.params.heal_after_wave)
    return "next_wave", WAVE_GAP
  end
end

-- The jets fire in turn until the hero is in the throne room. The shrine on the way heals.
function CHAPTERS.fire(world, story, hero)
  if hero_is_in(world, "throne room") then
    hero.memory.goal = nil
    return "throne"
  end
  for _, at in ipairs(world:markers "jet") do
    if (world.tick - story.fire_lit_at - math.floor(at.properties.delay * 60)) % math.floor(JET_PERIOD * 60) == 0 then
      world:hazard(jet, { x = at.x, y = at.y, facing = at.properties.facing })
    end
  end
  if hero_is_in(world, "shrine") then
    hero:heal(math.huge)
    hero.memory.goal = marker(world, "throne room")
  end
end

function CHAPTERS.throne(world, story)
  world:set_solid("throne gate", true)
  local throne = marker(world, "throne")
  story.enemies = { world:spawn(require "robots.warden", { x = throne.x, y = throne.y, team = "red" }) }
  tell(world, "The warden")
  return "warden"
end

function CHAPTERS.warden(world, story)
  if are_beaten(story.enemies) then
    world:finish "blue"
  end
end

---@param world spar.World
local function play(world)
  local story = world.memory
  while true do
    local next_chapter, seconds = CHAPTERS[story.chapter](world, story, story.hero)
    story.chapter = next_chapter or story.chapter
    world:wait(next_chapter and (seconds or 0) or 1 / 60)
  end
end

-- Where each chapter begins.
local STARTS = { gate = "start", hall = "hall", throne = "throne room" }

return spar.scenario {
  name = "keep",
  map = "old_keep",
  seconds = 600,
  params = { player = "human", sneaks = false, start = "gate", roll_noise = 5, blow_noise = 8, heal_after_wave = 50 },
  choices = { start = { "gate", "hall", "throne" } },

  setup = add_handlers,

  script = function(world)
    local start = marker(world, STARTS[world.params.start])
    local hero = world:spawn(require "robots.hero", { x = start.x, y = start.y, team = "blue" })
    hero.memory.player, hero.memory.sneaks = world.params.player, world.params.sneaks
    hero.memory.via = world.params.sneaks and world.params.start == "gate" and marker(world, "back way") or nil
    world.memory.hero, world.memory.chapter, world.memory.wave = hero, "throne", 0
    world:metric("sentries alerted", 0)
    world:metric("waves", 0)
    world:set_solid("far gate", true)
    post_sentries(world)

    if world.params.start ~= "throne" then
      tell(world, "Reach the hall. Walking is silent")
      -- A stand-in makes for its goal.
      world.memory.chapter, hero.memory.goal = "approach", marker(world, "hall")
    end
    play(world)
  end,

  resume = play,
}
