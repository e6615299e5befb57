-- What the article on crowd epidemiology found, on average over 100 seeds of the shipped scenarios.
local spar = require "spar"
local expect = require "spar.expect"
local park, village = require "scenarios.park", require "scenarios.rumor"

-- The manual quotes these.
local function report(figure, low, high, label)
  print(("%s: %.3g"):format(label, figure))
  expect.between(figure, low, high, label)
end

local function mean(runs, metric)
  local sum = 0
  for _, run in ipairs(runs) do
    sum = sum + assert(run.metrics[metric], "a run has no metric " .. metric)
  end
  return sum / #runs
end

local function bounds_of(markers)
  local box = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  for _, at in ipairs(markers) do
    box.left, box.right = math.min(box.left, at.x - 0.5), math.max(box.right, at.x + 0.5)
    box.top, box.bottom = math.min(box.top, at.y - 0.5), math.max(box.bottom, at.y + 0.5)
  end
  box.area = (box.right - box.left) * (box.bottom - box.top)
  return box
end

local function is_in(box, at)
  return at.x >= box.left and at.x <= box.right and at.y >= box.top and at.y <= box.bottom
end

local function count_densities(world, pathogen, box, whole_area)
  world:metric("inside", 0)
  world:metric("elsewhere", 0)
  world:on("infection", function(event)
    if event.pathogen == pathogen then
      local inside = is_in(box, event)
      world:count(inside and "inside" or "elsewhere", 1 / (inside and box.area or whole_area - box.area))
    end
  end)
end

local SHOT, LAST = 2, 80
local ARMS = { [0] = "spread", "no spread", "no corpse" }

spar.test {
  name = "the park: panic reaches further with spread, the population dips and recovers, and the benches are hot",
  map = park.map,
  params = park.params,
  seeds = 300,
  seconds = LAST + 1,
  script = function(world)
    local arm, corpse, reach = ARMS[world.seed % 3], nil, 0
    local benches = bounds_of(world:markers "B")
    world.params.spread, world.params.shot_at = arm ~= "no spread", arm ~= "no corpse" and SHOT
    count_densities(world, "fear", benches, 80 * 60)
    world:on("death", function(event)
      corpse = event.agent
      assert(not is_in(benches, corpse))
    end)
    world:on("infection", function(event)
      reach = event.pathogen == "fear" and math.max(reach, event.agent:distance_to(corpse)) or reach
    end)
    local clock = spar.brain {
      name = "census",
      interval = 5,
      think = function()
        world:metric("people at " .. math.floor(world.time / 5) * 5, #world:agents() - 1)
        world:metric("reach", reach)
        -- Without spread, all is over when the corpse is gone.
        if world.time >= (arm == "no spread" and SHOT + world.params.corpse_seconds or LAST - 5) then
          world:finish()
        end
      end,
    }
    local unmoved = { susceptibility = 0 }
    local counter = spar.robot { name = "counter", brain = clock, traits = { fear = unmoved, curiosity = unmoved } }
    world:spawn(counter, { x = 1.5, y = 1.5 })
    park.script(world)
  end,
  check = function(runs)
    local arms = { spread = {}, ["no spread"] = {}, ["no corpse"] = {} }
    for _, run in ipairs(runs) do
      table.insert(arms[ARMS[run.seed % 3]], run)
    end
    local on, off, control = arms.spread, arms["no spread"], arms["no corpse"]
    -- A shot carries 6 m, and those it frightens are within that.
    report(mean(off, "reach"), 1, 6.1, "metres that fear reaches without spread")
    report(mean(on, "reach"), 4 * mean(off, "reach"), 100, "metres that it reaches with spread")

    local dip = 0
    for time = 5, LAST - 5, 5 do
      expect.between(mean(control, "people at " .. time), 0.97 * 350, 1.03 * 350, "the control's population")
      dip = math.max(dip, mean(control, "people at " .. time) - mean(on, "people at " .. time))
    end
    local left = mean(control, "people at " .. LAST - 5) - mean(on, "people at " .. LAST - 5)
    report(dip, 35, 350, "the dip, of a tenth at least")
    report(left, -10, dip / 4, "what is left of the dip at the end")
    expect.equal(mean(control, "fear"), 0)

    report(mean(on, "inside") / mean(on, "elsewhere"), 2, 1e6, "benches against elsewhere, per m²")
  end,
}

spar.test {
  name = "the village: a rumour stays rare until it reaches the pub",
  map = village.map,
  params = village.params,
  seeds = 100,
  seconds = 200,
  script = function(world)
    local rumor, pub = require("pathogens").rumor, bounds_of(world:markers "P")
    local infections = world:collect { kind = "infection" }
    count_densities(world, "rumor", pub, 64 * 40)
    village.script(world)
    local function is_told_in_the_pub()
      for _, guest in ipairs(world:near(32, 32, 8)) do
        if guest:is_infected(rumor) and is_in(pub, guest) then
          return true
        end
      end
    end
    assert(not is_told_in_the_pub())
    repeat
      world:wait(0.5)
    until is_told_in_the_pub()
    world:metric("before", #infections)
    world:metric("seconds before", world.time)
    world:wait(30)
    world:metric("after", #infections)
  end,
  check = function(runs)
    report(mean(runs, "seconds before"), 30, 200, "seconds before the pub")
    report(mean(runs, "before"), 1, 6, "of 60, before")
    report(mean(runs, "after"), 20, 60, "of 60, half a minute later")
    report(mean(runs, "inside") / mean(runs, "elsewhere"), 2, 1e6, "the pub against elsewhere, per m²")
  end,
}

spar.test {
  name = "the smaller side routs",
  params = require("scenarios.rout").params,
  seeds = 100, -- the larger side mostly stands, but now and then breaks as a whole
  seconds = 200,
  script = require("scenarios.rout").script,
  check = function(runs)
    local blue, red = mean(runs, "blue fled") / 24, mean(runs, "red fled") / 40
    print(("the share of red that fled: %.3g"):format(red))
    report(blue, math.max(0.25, 2 * red), 1, "the share of blue that fled")
  end,
}
