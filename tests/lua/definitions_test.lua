local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

kit.test("an action reads back with its defaults", function()
  expect.equal({ table.unpack(spar.action({ name = "bare" }).layers) }, { 0, 1, 2 })
  local action = spar.action { name = "full", startup = 0.123, hit = { reach = 1 }, move = {} }
  local zeros = { "climax", "recovery", "cooldown", "resilience", "aggressiveness", "defensiveness", "cunning" }
  for _, field in ipairs(zeros) do
    expect.equal(action[field], 0, field)
  end
  expect.equal({ action.startup, action.weight, action.attack_weight, action.interruptible }, { 0.123, 1, 1, false })
  expect.equal(
    action.hit,
    { damage = 0, reach = 1, destabilization = 0, arc = 90, target_only = false, affects = "others" }
  )
  expect.equal(action.move, { direction = "toward", phase = "climax" })
  expect.equal(action.on_end, nil)
end)

kit.test("a robot, a brain and a scenario read back with their defaults", function()
  local robot = kit.dummy
  expect.equal(robot.body, { radius = 0.4, mass = 80, speed = 3, health = 100, resilience = 0, immortal = false })
  expect.equal(
    robot.personality,
    { aggressiveness = 0.5, defensiveness = 0.5, cunning = 0.5, lucidity = 0.5, reactivity = 0.5 }
  )
  expect.equal(robot.anchors, { gaps = { 0.5, 2, 5 }, points = { 6, 10, 14 } })
  expect.equal({ robot.layers, #robot.layers, robot.grid_weight, robot.brain }, { { 0 }, 1, 1, nil })
  expect.equal(robot.data.anything, nil)
  expect.equal(spar.brain({ name = "blank", think = print }).interval, 0.1)
  expect.equal(spar.scenario({ name = "blank", script = print }).seconds, 60)
end)

local MISTAKES = {
  { "action", { statup = 1 }, "unknown field 'statup'; did you mean 'startup'?" },
  { "action", { hit = { reach = 1, damgae = 1 } }, "unknown field 'hit.damgae'; did you mean 'damage'?" },
  { "action", { startup = "0.4" }, 'startup must be a number from 0 to 1000000000, not the string "0.4"' },
  { "action", { startup = -1 }, "not -1" },
  { "action", { startup = false }, "not false" },
  { "action", { weight = 0 / 0 }, "not NaN" },
  { "action", { weight = math.huge }, "not inf" },
  { "action", { hit = { damage = 1 } }, "hit.reach is missing" },
  { "action", { hit = { reach = 1, arc = 361 } }, "hit.arc must be a number from 0 to 360" },
  { "action", { move = { direction = "towards" } }, "did you mean 'toward'?" },
  { "action", { layers = { 3 } }, "layers[1] must be a whole number from 0 to 2" },
  { "action", { layers = 0 }, "layers must be a list" },
  { "action", { interruptible = 1 }, "must be true or false" },
  { "action", { base = kit.dummy }, 'base must be a definition made by spar.action, not robot "dummy"' },
  { "robot", { personality = { cunning = 0, 5 } }, "5 in personality has no field name; is there a comma" },
  { "robot", { personality = { lucidity = 1.5 } }, "personality.lucidity must be a number from 0 to 1" },
  { "robot", { personality = { aggression = 1 } }, "did you mean 'aggressiveness'?" },
  { "robot", { body = { radius = 0 } }, "body.radius must be" },
  { "robot", { brain = print }, "brain must be a definition made by spar.brain" },
  { "robot", { actions = { combat = { "slam" } } }, "actions.combat[1] must be a definition made by spar.action" },
  { "robot", { actions = { combat = { [2] = 1 } } }, "actions.combat has a gap: entry 1 is nil" },
  { "robot", { anchors = { gaps = { 1 } } }, "1 gaps and 3 counts of points" },
  { "robot", { color = "reddish" }, "color must be" },
  { "action", { startup = 1, guard = {} }, "climax needs a length" },
  { "action", { climax = 1, cancel_window = { from = 2 } }, "opens at 2 s, but it or the action is over by 1 s" },
  { "action", { climax = 1, cancel_window = { from = 0.8, to = 0.2 } }, "over by 0.2 s" },
  { "action", { climax = 1, phases = { startup = { invulnerable = true } } }, "startup has no length" },
  { "action", { head = {} }, "head needs at least one key" },
  { "action", { head = { { at = 1 }, { at = 0.5 } } }, "head[2].at must be later" },
  { "action", { projectile = {} }, "did you mean 'hit.projectile'?" },
  { "robot", { turn_rate = 90 }, "did you mean 'body.turn_rate'?" },
  { "overlay", { add = { health = 50 } }, "did you mean 'scale.health'?" },
  { "brain", {}, "think is missing" },
  { "scenario", { script = 3 }, "script must be a function" },
}

kit.test("each mistake is refused with its field and cause", function()
  for _, mistake in ipairs(MISTAKES) do
    mistake[2].name = "wrong"
    expect.error(function()
      spar[mistake[1]](mistake[2])
    end, mistake[3])
  end
end)

kit.test("a name is required, and has no dot, colon or equals sign", function()
  local specs = { {}, { name = "" }, { name = "a.b" }, { name = "a:b" }, { name = "a=b" }, { base = kit.dummy } }
  for _, spec in ipairs(specs) do
    expect.error(function()
      spar.robot(spec)
    end, "name")
  end
end)

kit.test("a definition is read-only all the way down, and knows its fields", function()
  local robot = kit.dummy
  local writes = {
    { robot, "name" },
    { robot.body, "speed" },
    { robot.layers, 1 },
    { robot.anchors.gaps, 4 },
    { spar, "robot" },
  }
  for _, write in ipairs(writes) do
    expect.error(function()
      write[1][write[2]] = 1
    end, "read-only")
    expect.error(function()
      rawset(write[1], write[2], 1)
    end, "read-only")
  end
  expect.error(function()
    return robot.body.sped
  end, "did you mean 'speed'?")
  expect.error(function()
    return spar.robto
  end, "did you mean 'robot'?")
end)

kit.test("changing the table afterwards changes nothing", function()
  local spec = { name = "kept", body = { speed = 1 }, data = { list = { 1 } } }
  local robot = spar.robot(spec)
  spec.body.speed, spec.data.list[1] = 2, 2
  expect.equal({ robot.body.speed, robot.data.list[1] }, { 1, 1 })
end)

kit.test("an equal definition is the first again, and a different one is refused", function()
  local function make(damage)
    return spar.action { name = "twin", hit = { reach = 1, damage = damage }, on_start = function() end }
  end
  assert(rawequal(make(1), make(1)))
  expect.error(function()
    make(2)
  end, "already defined differently")
  assert(spar.robot { name = "twin" } ~= make(1), "kinds have names of their own")
  assert(spar.robot { name = "dummy" } ~= kit.dummy, "files have names of their own")
end)

kit.test("base merges tables, replaces lists, and false removes", function()
  local a, b = spar.action { name = "a", hit = { reach = 2, damage = 5 }, on_end = print }, spar.action { name = "b" }
  local parent = spar.robot {
    name = "parent",
    body = { radius = 1, mass = 200 },
    layers = { 0, 1 },
    actions = { approach = { a }, combat = { a, b } },
    data = { kept = 1, nested = { x = 1, y = 2 }, gone = {} },
  }
  local child = spar.robot {
    name = "child",
    base = parent,
    body = { mass = 50 },
    layers = { 2 },
    actions = { combat = {} },
    data = { nested = { y = 3 }, gone = false },
  }
  expect.equal({ child.body.radius, child.body.mass, parent.body.mass }, { 1, 50, 200 })
  expect.equal({ child.layers, child.actions }, { { 2 }, { approach = { a }, combat = {} } })
  expect.equal(child.data, { kept = 1, nested = { x = 1, y = 3 } })
  expect.equal(spar.action({ name = "harder", base = a, hit = { damage = 9 } }).hit.reach, 2)
  local feint = spar.action { name = "feint", base = a, hit = false, on_end = false }
  expect.equal({ feint.hit, feint.on_end }, {})
  expect.equal(spar.robot({ name = "borrower", body = parent.body }).body.mass, 200)
end)
