-- A park, and a sniper. Click to fire a shot. Press 4, 5 and 6 for ranges, who infected whom, and the heat map.
--
--   spar play park --set params.spread=false      only shots and corpses frighten anyone
--   spar play park --set params.shot_at=false     nothing happens unless you fire
local spar = require "spar"
local destinations = require "crowds.destinations"
local pathogens = require "pathogens"
local sniper = require "crowds.sniper"
local visitors = require "crowds.visitors"

local GROUP_SIZES = { 1, 1, 1, 1, 2, 2, 3 }
local ARRIVALS = 5 -- groups a second that come in while the park is less than full

---@param world spar.World
---@param at spar.Point
---@return spar.Agent
local function add_person(world, at)
  local roll = math.random()
  local robot = roll < 0.04 and visitors.hider or roll < 0.4 and visitors.screamer or visitors.walker
  local person = world:spawn(robot, { x = at.x + math.random() * 2 - 1, y = at.y + math.random() * 2 - 1 })
  if not world.params.spread then
    person.traits.fear.virulence, person.traits.curiosity.virulence = 0, 0
  end
  return person
end

---@param world spar.World
---@param at spar.Point
local function add_group(world, at)
  local leader = add_person(world, at)
  for _ = 2, GROUP_SIZES[math.random(#GROUP_SIZES)] do
    add_person(world, at).memory.leader = leader
  end
end

---@param world spar.World
local function start_a_show(world)
  local at = destinations.any(world, "P")
  world:emitter(pathogens.curiosity, {
    x = at.x,
    y = at.y,
    fraction = 0.4,
    virulence = 1.6,
    seconds = 10,
    payload = { x = at.x, y = at.y, ends = world.time + 10 },
  })
  world:draw_label({ x = at.x, y = at.y + 1.5 }, "juggler", { color = pathogens.curiosity.color, seconds = 10 })
end

return spar.scenario {
  name = "park",
  map = "park",
  seconds = 120,
  params = { people = 350, spread = true, shot_at = 20, corpse_seconds = 30 },

  script = function(world)
    local params, has_shot = world.params, false
    world:control("click", "fire a shot")
    world:on("infection", function(event)
      world:count(event.pathogen)
    end)
    world:metric("fear", 0)
    for _, seat in ipairs(world:markers "B") do
      world:draw_circle(seat, 0.5, { color = "#b08050", filled = true, group = "benches" })
    end
    while #world:agents() < params.people do
      add_group(world, { x = 3 + math.random() * 74, y = 3 + math.random() * 54 })
    end

    while true do
      if math.random() < ARRIVALS / 60 and #world:agents() < params.people then
        add_group(world, destinations.any(world, "G"))
      end
      if world.tick % (25 * 60) == 5 * 60 then
        start_a_show(world)
      end
      if params.shot_at and not has_shot and world.time >= params.shot_at then
        local mark = destinations.any(world, "S")
        local aim = world:nearest(mark.x, mark.y) or mark
        has_shot = true
        sniper.shoot(world, { x = aim.x, y = aim.y }, params.corpse_seconds)
      end
      local click = world.input.aim
      if click then
        sniper.shoot(world, click, params.corpse_seconds)
      end
      world:step()
    end
  end,
}
