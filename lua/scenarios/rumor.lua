-- A village, in which one worker has heard something. Press 6 for the heat map.
--
-- The map's letters: F the fields, S the storehouses, P the pub.
local spar = require "spar"
local destinations = require "crowds.destinations"
local rumor = require("pathogens").rumor

-- Each job: where it is done, how many seconds it takes, and how freely one talks at it, from 0 to 1.
local JOBS = {
  gathering = { place = "F", seconds = { 10, 20 }, talk = 0.3 },
  storing = { place = "S", seconds = { 1, 2 }, talk = 0.3 },
  resting = { place = "P", seconds = { 15, 30 }, talk = 1 },
}
local TALK_ON_THE_WAY = 0.3
local LOADS_UNTIL_TIRED = 2

---@param worker spar.Agent
---@return string
local function next_job(worker)
  local memory = worker.memory
  if memory.job == "gathering" then
    memory.loads = memory.loads + 1
    return "storing"
  elseif memory.loads >= LOADS_UNTIL_TIRED then
    memory.loads = 0
    return "resting"
  end
  return "gathering"
end

local working = spar.brain {
  name = "working",
  interval = 0.5,
  think = function(worker, world)
    local memory = worker.memory
    if world.time >= (memory.done_at or math.huge) then
      memory.job, memory.done_at, worker.state = next_job(worker), nil, "walking"
      destinations.go(worker, destinations.any(world, JOBS[memory.job].place), 1)
    elseif not memory.done_at and destinations.has_arrived(worker) then
      local job = JOBS[memory.job]
      memory.done_at, worker.state = world.time + math.random(table.unpack(job.seconds)), memory.job
      worker:stop()
    end
    -- The more it believes, the further its voice carries.
    worker.traits.rumor.virulence = worker:level(rumor) * (memory.done_at and JOBS[memory.job].talk or TALK_ON_THE_WAY)
  end,
}

local villager =
  spar.robot { base = require "robots.pedestrian", name = "villager", body = { speed = 2.5 }, brain = working }

---@param world spar.World
---@param at spar.Point
---@return spar.Agent
local function add_villager(world, at)
  local worker = world:spawn(villager, { x = at.x, y = at.y })
  local gullibility, interest = 0.6 + math.random() * 0.8, 0.6 + math.random() * 0.8
  worker.memory = { job = "gathering", done_at = math.random() * 15, loads = math.random(0, 1) }
  worker.traits.rumor.susceptibility = gullibility * interest
  worker.state = "gathering"
  return worker
end

return spar.scenario {
  name = "rumor",
  map = "village",
  seconds = 150,
  params = { villagers = 60 },

  script = function(world)
    world:on("infection", function()
      world:count "rumor"
    end)
    world:draw_label({ x = 32, y = 37.8 }, "the pub", { group = "signs" })
    -- The gossip starts beside two workmates, and all three have a long day ahead.
    local field = destinations.any(world, "F")
    for index = 1, math.min(3, world.params.villagers) do
      local worker = add_villager(world, { x = field.x + ({ 0, -0.6, 0.6 })[index], y = field.y })
      worker.memory.loads, worker.memory.done_at = 0, 10 + math.random() * 5
      worker:expose(rumor, index == 1 and 1 or 0)
    end
    for _ = 4, world.params.villagers do
      add_villager(world, destinations.any(world, "F"))
    end
  end,
}
