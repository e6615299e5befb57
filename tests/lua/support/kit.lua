-- What many tests share.
local spar = require "spar"

local kit = {}

kit.dummy = spar.robot { name = "dummy" }
kit.post = spar.robot { name = "post", body = { health = 1e9, mass = 1e9, resilience = 1e6 } }

function kit.test(name, script)
  return spar.test { name = name, script = script }
end

-- Two dummies a metre apart, red facing blue.
function kit.pair(world, red_robot, blue_robot)
  return world:spawn(red_robot or kit.dummy, { x = 0, y = 0, team = "red" }),
    world:spawn(blue_robot or kit.dummy, { x = 1, y = 0, team = "blue" })
end

-- A list that gathers every event of one kind.
function kit.record(world, kind)
  local events = {}
  world:on(kind, function(event)
    events[#events + 1] = event
  end)
  return events
end

-- Half the width of a 99.9% interval for a share `p` seen over `n` trials.
function kit.margin(p, n)
  return 3.29 * math.sqrt(p * (1 - p) / n)
end

-- The mean of one metric over a test's runs.
function kit.mean(runs, name)
  local sum = 0
  for _, run in ipairs(runs) do
    sum = sum + (run.metrics[name] or 0)
  end
  return sum / #runs
end

-- The same robot, with so much health that no fight ends.
function kit.tough(robot, changes)
  changes = changes or {}
  changes.base, changes.name, changes.body = robot, changes.name or "tough " .. robot.name, { health = 1e6 }
  return spar.robot(changes)
end

return kit
