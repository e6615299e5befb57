-- Each field of spar.controls, beside a hero that lacks it.
local spar = require "spar"
local controls = require "spar.controls"
local expect = require "spar.expect"
local kit = require "support.kit"
local machine = require "spar.machine"
local puppet = require "players.puppet"

-- Each lasts 30 ticks.
local function blow(name)
  return spar.action {
    name = name,
    startup = 0.1,
    climax = 0.1,
    recovery = 0.3,
    hit = { damage = 1, reach = 2, arc = 10 },
  }
end

local one, two, three = blow "one", blow "two", blow "three"
local dash = spar.action { name = "dash", climax = 0.25, move = { speed = 8 } }
local block = spar.action { name = "block", climax = 5, guard = { parry = 0.1 } }
local gun = spar.action { name = "gun", recovery = 0.2, hit = { damage = 1, reach = 20, projectile = { speed = 60 } } }
local lob = spar.action { name = "lob", startup = 0.2, range = { max = 8 }, hit = { at = "target", reach = 1 } }

local made = 0

local function robot_with(fields)
  made = made + 1
  fields.name = "hands " .. made
  return spar.robot { name = "hero " .. made, body = { speed = 4 }, brain = controls.brain(fields) }
end

-- Heroes stand far apart, so that several can be tried in one world.
local function play(world, fields, inputs)
  local hero = world:spawn(robot_with(fields), { y = 100 * #world:agents { team = "blue" }, team = "blue" })
  local started = {}
  hero.memory.player, hero.memory.inputs = "scripted", inputs
  world:on("action", function(event)
    started[#started + 1] = event.agent == hero and event.action .. " " .. event.tick or nil
  end)
  return started, hero
end

local function only(button, fields)
  fields = fields or {}
  button.name, fields.buttons = "go", { button }
  return fields
end

local function taps(...)
  local inputs = {}
  for index, at in ipairs { ... } do
    inputs[index] = { at = at, press = "go" }
  end
  return inputs
end

local function held(from, to)
  return { { at = from, hold = "go" }, { at = to, release = "go" } }
end

local function beside(hero, x, y, team)
  return hero.world:spawn(kit.post, { x = hero.x + x, y = hero.y + y, team = team or "red" })
end

kit.test("buffer: a press waits that long for its chance, and no longer", function(world)
  local patient = play(world, only({ action = one }, { buffer = 0.35 }), taps(0, 0.2))
  local hasty = play(world, only({ action = one }, { buffer = 0.25 }), taps(0, 0.2))
  world:wait(2)
  expect.equal({ patient, hasty }, { { "one 0", "one 30" }, { "one 0" } })
end)

kit.test("combo: each press gives the next, even of a repeated action, and then it starts again", function(world)
  local started = play(world, only { combo = { one, one, two } }, taps(0, 0.5, 1, 1.5))
  world:wait(2)
  expect.equal(started, { "one 0", "one 30", "two 60", "one 90" })
end)

kit.test("combo_grace: the combo stays open that long, unless a stagger breaks it", function(world)
  local open = play(world, only({ combo = { one, two } }, { combo_grace = 0.6 }), taps(0, 1))
  local closed = play(world, only { combo = { one, two } }, taps(0, 1))
  local broken, hero = play(world, only({ combo = { one, two } }, { combo_grace = 0.6 }), taps(0, 1))
  world:wait(0.6)
  hero:stagger(0.1)
  world:wait(1)
  expect.equal({ open[2], closed[2], broken[2] }, { "two 60", "one 60", "one 60" })
end)

kit.test("branches: one is taken after its action, or when its function says so", function(world)
  local function is_angry(agent)
    return agent.memory.is_angry
  end
  local function fields()
    local branches = { { after = one, action = three }, { when = is_angry, action = dash } }
    return { buttons = { { name = "lead", action = one }, { name = "go", action = two, branches = branches } } }
  end
  local following = play(world, fields(), { { at = 0, press = "lead" }, { at = 0.5, press = "go" } })
  local late = play(world, fields(), { { at = 0, press = "lead" }, { at = 1, press = "go" } })
  local angry, hero = play(world, fields(), taps(0))
  hero.memory.is_angry = true
  world:wait(2)
  expect.equal({ following[2], late[2], angry[1] }, { "three 30", "two 60", "dash 0" })
end)

kit.test("charge: it acts as it is let go, with the charged action from its seconds on", function(world)
  local function charged(inputs)
    return (play(world, only { action = one, charge = { seconds = 0.5, action = two } }, inputs))
  end
  local full, short, tapped = charged(held(0, 0.5)), charged(held(0, 29 / 60)), charged(taps(0))
  local plain = play(world, only { action = one }, held(0, 0.5))
  world:wait(2)
  expect.equal({ full, short, tapped, plain }, { { "two 30" }, { "one 29" }, { "one 0" }, { "one 0" } })
end)

kit.test("charge.pose: it roots the hero, comes loose as it ends, and a stagger loses the charge", function(world)
  local pose = spar.action { name = "pose", climax = 1 }
  local function charged(inputs, posing)
    inputs[3] = { at = 0, move = { 1, 0 } }
    return play(world, only { action = one, charge = { seconds = 0.5, action = two, pose = posing } }, inputs)
  end
  local let_go, rooted = charged(held(0, 0.7), pose)
  local kept = charged(held(0, 2), pose)
  local lost, struck = charged(held(0, 0.7), pose)
  local _, free = charged(held(0, 0.7), nil)
  world:wait(0.3)
  struck:stagger(0.1)
  world:wait(0.2)
  expect.near(rooted.x, 0)
  expect.near(free.x, 2)
  world:wait(2)
  expect.equal({ let_go, kept }, { { "pose 0", "two 42" }, { "pose 0", "two 59" } })
  expect.equal(lost, { "pose 0", "pose 24", "one 42" })
end)

kit.test("automatic: it acts again while it is held, and gives way to a press", function(world)
  local automatic = play(world, only { action = one, automatic = true }, held(0, 1.2))
  local single = play(world, only { action = one }, held(0, 1.2))
  local reload = spar.action { name = "reload", startup = 0.5, interruptible = true }
  local buttons = { { name = "go", action = one, automatic = true }, { name = "load", action = reload } }
  local both = play(world, { buttons = buttons }, { { at = 0, hold = "go" }, { at = 0.4, press = "load" } })
  world:wait(1.4)
  expect.equal({ automatic, single }, { { "one 0", "one 30", "one 60" }, { "one 0" } })
  expect.equal(both, { "one 0", "reload 30", "one 60" })
end)

kit.test("while_held: a guard ends with the hold, but outlasts a tap by its parry window", function(world)
  local _, holder = play(world, only { action = block, while_held = true }, held(0, 1))
  local _, tapper = play(world, only { action = block, while_held = true }, taps(0))
  local _, plain = play(world, only { action = block }, held(0, 1))
  local again, struck = play(world, only { action = block, while_held = true }, held(0, 3))
  local up = { [holder] = 0, [tapper] = 0 }
  for _ = 1, 90 do
    world:step()
    for hero, ticks in pairs(up) do
      up[hero] = ticks + (hero.action == block and 1 or 0)
    end
  end
  expect.equal({ up[tapper], up[holder] }, { 6, 60 })
  expect.equal(plain.action, block)
  struck:stagger(0.5)
  world:wait(1)
  expect.equal(again, { "block 0", "block 120" })
end)

kit.test(
  "a held guard has no holes and one parry, recovers, keeps its facing, and gives way to a press",
  function(world)
    local shield = spar.action { name = "shield", climax = 0.2, recovery = 0.5, walk = 1, guard = { parry = 0.1 } }
    local buttons = { { name = "go", action = shield, while_held = true }, { name = "use", action = one } }
    local inputs = held(0, 2)
    inputs[3], inputs[4], inputs[5] = { at = 1, move = { -1, 0 } }, { at = 3, hold = "go" }, { at = 4, press = "use" }
    local started, hero = play(world, { buttons = buttons }, inputs)
    for _ = 1, 119 do
      world:step()
      expect.equal({ hero.phase, hero.facing }, { "climax", 0 })
    end
    world:wait(0.4)
    expect.equal(hero.phase, "recovery")
    world:wait(2.5)
    expect.equal(started, { "shield 0", "shield 180", "one 240", "shield 270" })
  end
)

kit.test("a stun loses a charge that has no pose, and keeps a call waiting", function(world)
  local charging, calls = { action = one, charge = { seconds = 0.7, action = two } }, 0
  local started, hero = play(world, only(charging), held(0, 1))
  local function count()
    calls = calls + 1
  end
  local _, caller = play(world, only { call = count }, taps(0.55, 1.2))
  world:wait(0.5)
  hero:stagger(0.3)
  caller:stagger(0.3)
  world:wait(1)
  expect.equal({ started, calls }, { { "one 60" }, 1 })
end)

kit.test("a shot that the mouse aims is helped only by its own button", function(world)
  local inputs = { { at = 0, pointer = { 5, 0 }, press = "go" } }
  local _, hero = play(world, only({ action = gun }, { aim_assist = 3 }), inputs)
  local _, helped =
    play(world, only { action = gun, aim_assist = 3 }, { { at = 0, pointer = { 5, 100 }, press = "go" } })
  local near, other = beside(hero, 1, 1), beside(helped, 1, 1)
  world:wait(0.5)
  expect.equal({ near.attacker == hero, other.attacker == helped }, { false, true })
end)

kit.test("jumps: there is one for each speed", function(world)
  local _, single = play(world, only { jumps = { 6 } }, taps(0, 0.3))
  local _, double = play(world, only({ jumps = { 6, 4 } }), taps(0, 0.3))
  world:wait(0.5)
  expect.near(single.height, 0.5)
  expect.near(double.height, 1.3)
end)

kit.test("call: it is made at once, spares a waiting press, and is made again after false", function(world)
  local calls, tries = {}, 0
  local function note(agent, _, input)
    calls[#calls + 1] = { agent.action, world.tick, input.pressed.use }
  end
  local inputs = taps(0, 0.4)
  inputs[3] = { at = 0.45, press = "use" }
  local started = play(world, { buttons = { { name = "go", action = one }, { name = "use", call = note } } }, inputs)
  local function third_time()
    tries = tries + 1
    return tries == 3
  end
  play(world, only { call = third_time }, taps(0))
  world:step()
  expect.equal(tries, 1)
  world:wait(1)
  expect.equal({ calls, started, tries }, { { { one, 27, true } }, { "one 0", "one 30" }, 3 })
end)

-- The way that a hero faces once it has attacked, with someone 2 m off at 45 degrees.
local function facing_after(world, fields, step, team)
  step.at, step.press = world.time, "go"
  local _, hero = play(world, fields, { step, { at = world.time + 0.05, move = { 0, 0 } } })
  beside(hero, 2 ^ 0.5, 2 ^ 0.5, team)
  world:step()
  return math.floor(hero.facing + 0.5)
end

kit.test("aim_assist: an attack goes for an enemy that is near enough, and for nobody else", function(world)
  world:set_relation("blue", "grey", "neutral")
  expect.equal(facing_after(world, only({ action = one }, { aim_assist = 1.7 }), {}), 45)
  expect.equal(facing_after(world, only({ action = one }, { aim_assist = 1.5 }), {}), 0)
  expect.equal(facing_after(world, only { action = one }, {}), 0)
  expect.equal(facing_after(world, only({ action = one, aim_assist = 3 }, { aim_assist = 1 }), {}), 45)
  expect.equal(facing_after(world, only({ action = one }, { aim_assist = 3 }), {}, "grey"), 0)
  expect.equal(facing_after(world, only({ action = one }, { aim_assist = 3 }), { right_stick = { 1, 0 } }, "grey"), 0)
  expect.equal(facing_after(world, only({ action = dash }, { aim_assist = 3 }), { move = { 0, 1 } }), 90)
end)

kit.test("aim_arc: the enemy must be that near to where the player points", function(world)
  for _, stick in ipairs { "move", "right_stick" } do
    expect.equal(facing_after(world, only({ action = one }, { aim_assist = 3 }), { [stick] = { 1, 0 } }), 45)
    expect.equal(
      facing_after(world, only({ action = one }, { aim_assist = 3, aim_arc = 80 }), { [stick] = { 1, 0 } }),
      0
    )
  end
end)

kit.test("an exact aim picks the enemy that it points at, though another is nearer", function(world)
  local _, hero =
    play(world, only({ action = one }, { aim_assist = 3 }), { { at = 0, right_stick = { 1, 0.1 }, press = "go" } })
  local near, meant = beside(hero, 1, 1), beside(hero, 2, 0)
  world:wait(0.5)
  expect.equal({ near.attacker, meant.attacker }, { nil, hero })
end)

kit.test("aim assist does not take away an attack whose range the enemy is beyond", function(world)
  local short = spar.action { base = one, name = "short", range = { max = 1 } }
  expect.equal(facing_after(world, only({ action = short }, { aim_assist = 3 }), {}), 45)
end)

kit.test("a shot goes to the pointer, and a blow does so only for a twin-stick hero", function(world)
  local function facing_with(fields)
    local y = 100 * #world:agents { team = "blue" }
    return facing_after(world, fields, { pointer = { 0, y - 5 } }) % 360
  end
  expect.equal(facing_with(only { action = gun }), 270)
  expect.equal(facing_with(only { action = one }), 0)
  expect.equal(facing_with(only({ action = one }, { twin_stick = true })), 270)
end)

kit.test("a lob lands at the pointer, past any enemy, and no further than its range", function(world)
  local function spot(step)
    step.at, step.press = world.time, "go"
    local _, hero = play(world, only({ action = lob }, { aim_assist = 3 }), { step })
    beside(hero, step.right_stick and -2 or 2, 0)
    world:step()
    return hero.aimed_at.x
  end
  expect.near(spot { pointer = { 5, 0 } }, 5)
  expect.near(spot { pointer = { 50, 100 } }, 8, 0.001)
  expect.near(spot { right_stick = { 1, 0 } }, 8, 0.001)
end)

kit.test("twin_stick: it walks one way, and faces and fires another", function(world)
  local rifle = spar.action { base = gun, name = "rifle", walk = 0.5 }
  local function run(fields, aim, to)
    local steps = { { at = 0, move = { 1, 0 }, [aim] = to }, { at = 0.5, hold = "go" }, { at = 1, move = { -1, 0 } } }
    return select(2, play(world, fields, steps))
  end
  local by_mouse = run(only({ action = rifle, automatic = true }, { twin_stick = true }), "pointer", { -9, 0 })
  local by_stick = run(only({ action = rifle, automatic = true }, { twin_stick = true }), "right_stick", { 0, 1 })
  local plain = run(only { action = gun, automatic = true }, "right_stick", { 0, 1 })
  local mark = beside(by_mouse, -9, 0)
  world:wait(0.5)
  expect.equal({ by_mouse.facing % 360, by_stick.facing, plain.facing }, { 180, 90, 0 })
  world:wait(0.75)
  expect.near(by_stick.x, 2 + 1 - 0.5)
  expect.near(plain.x, 2)
  expect.equal({ by_stick.facing, mark.attacker }, { 90, by_mouse })
end)

kit.test("a brain of controls may be one state of a machine", function(world)
  local brain = machine.brain {
    name = "phases",
    interval = 0,
    initial = "playing",
    states = { playing = { brain = robot_with(only { action = one }).brain } },
  }
  local hero = world:spawn(spar.robot { name = "nested", brain = brain })
  hero.memory.player, hero.memory.inputs = "scripted", taps(0)
  world:step()
  expect.equal({ hero.action, controls.of(hero) }, { one })
end)

kit.test("two presses on one tick both count, whether the hero is free or busy", function(world)
  local function fields()
    local buttons = { { name = "go", action = one }, { name = "use", action = two }, { name = "hop", jumps = { 5 } } }
    return { buffer = 1, buttons = buttons }
  end
  local free = play(world, fields(), { { at = 0, press = "go" }, { at = 0, press = "use" } })
  local both = { { at = 0, press = "use" }, { at = 0.4, press = "go" }, { at = 0.4, press = "use" } }
  local busy = play(world, fields(), both)
  local apart = play(world, fields(), { both[1], both[2], { at = 0.42, press = "use" } })
  local leaping, leaper = play(world, fields(), { { at = 0, press = "go" }, { at = 0, press = "hop" } })
  expect.eventually(world, function()
    return leaper.height > 0
  end, 0.6)
  world:wait(2)
  expect.equal(free, { "one 0", "two 30" })
  expect.equal(busy, { "two 0", "one 30", "two 60" })
  expect.equal(apart, { "two 0", "two 30" })
  expect.equal(leaping, { "one 0" })
end)

kit.test("the scripted player's mistakes are named", function(world)
  local hero = world:spawn(robot_with(only { action = one }))
  for mistake, step in pairs {
    ["unknown field 'hlod'"] = { at = 0, hlod = "go" },
    ["cannot press 'light'; the buttons are go"] = { at = 9, press = "light" },
    ["cannot hold 'og'"] = { at = 0, hold = "og" },
    ["cannot release 'og'"] = { at = 0, release = "og" },
    ["its pointer as two numbers"] = { at = 0, pointer = 3 },
  } do
    hero.memory.inputs = { step }
    expect.error(function()
      require("players.hands").ask("scripted", hero, world)
    end, mistake)
  end
end)

kit.test("each mistake in the controls is refused with its cause", function()
  local charge = { seconds = 1, action = two }
  for mistake, fields in pairs {
    ["did you mean 'buffer'"] = { bufer = 1 },
    ["buffer must be a number"] = { buffer = -1 },
    ["unknown field 'interval'"] = { interval = 1 },
    ["did you mean 'Space'"] = only { keys = { "space" } },
    ["did you mean 'pad lefttrigger'"] = only { keys = { "pad left trigger" } },
    ["cannot be 'W', which walks"] = only { keys = { "W" } },
    ["buttons[1].action must be a definition"] = only { action = "one" },
    ["both action and combo"] = only { action = one, combo = { one } },
    ["both charge and automatic"] = only { charge = charge, automatic = true },
    ["charge.seconds is missing"] = only { charge = { action = one } },
    ["pose is over before the charge is full"] = only { charge = { seconds = 1, action = one, pose = dash } },
    ["while_held needs an action"] = only { jumps = { 6 }, while_held = true },
    ["needs `after`, `when` or both"] = only { branches = { { action = one } } },
    ["which no button starts"] = only { branches = { { after = two, action = one } } },
    ["name must be one word"] = { buttons = { { name = "big blow" } } },
    ["two buttons are named 'a'"] = { buttons = { { name = "a" }, { name = "a" } } },
    ["the button 'a' already has"] = { buttons = { { name = "a", keys = { "J" } }, { name = "b", keys = { "J" } } } },
    ["too long"] = only { help = ("word "):rep(500) },
    ["has no such meter"] = only { action = spar.action { name = "dear", cost = { mana = 1 } } },
  } do
    expect.error(function()
      robot_with(fields)
    end, mistake)
  end
end)

kit.test("taking control gives a robot buttons for its own moves, and leaves a hero its own", function(world)
  local brute = world:spawn(require "robots.brute", { team = "red" })
  local hero = world:spawn(robot_with(only { action = one }), { x = 50 })
  puppet.take(brute)
  brute.memory.player, brute.memory.inputs = "scripted", { { at = 0, press = "heavy" } }
  world:step()
  expect.equal(brute.action.name, "slam")
  puppet.take(hero)
  expect.equal({ brute.robot, brute.memory.player }, { require "robots.brute" })
  expect.equal(controls.of(hero).buttons[1].name, "go")
end)

-- The shipped hero, with every button under another name.
local stranger_buttons = {}
for index, button in ipairs(require("robots.hero").brain.buttons) do
  stranger_buttons[index] = {}
  for field, value in pairs(button) do
    stranger_buttons[index][field] = field == "name" and "my_" .. value or value
  end
end
local stranger = spar.robot {
  base = require "robots.hero",
  name = "stranger",
  brain = controls.brain { base = require("robots.hero").brain, name = "strange", buttons = stranger_buttons },
}

for _, player in ipairs { "expert", "dodger", "masher", "heavy_only", "pattern" } do
  kit.test(("the stand-in %s plays a hero the same, whatever its buttons are called"):format(player), function(world)
    local function moves_of(robot)
      local started, from = {}, world.tick
      local hero, enemy = world:spawn(robot, { team = "blue" }), world:spawn(kit.post, { x = 1.4, team = "red" })
      hero.memory.player = player == "pattern" and require "players.pattern" "light roll jump close heavy" or player
      world:on("action", function(event)
        started[event.action] = event.agent == hero or started[event.action]
      end)
      while world.tick < from + 900 do
        world:wait(2.5)
        enemy:act(spar.action { name = "swing", startup = 0.6, recovery = 1.8, hit = { reach = 3, arc = 360 } }, hero)
      end
      hero:remove()
      enemy:remove()
      return { light = started.light, heavy = started.heavy or started.finisher, roll = started.roll }
    end
    local own = moves_of(require "robots.hero")
    assert(next(own))
    expect.equal(moves_of(stranger), own)
  end)
end

spar.test {
  name = "a player like a person keeps a held guard up until the blow has fallen",
  seeds = 5,
  script = function(world)
    local swing = spar.action { name = "swing", startup = 0.9, hit = { damage = 5, reach = 3, arc = 360 } }
    local blocks = world:collect { kind = "block" }
    local hero = world:spawn(robot_with(only { action = block, while_held = true }), { team = "blue" })
    local enemy = beside(hero, 1.4, 0)
    hero.memory.player = "expert"
    for _ = 1, 3 do
      world:wait(2)
      enemy:act(swing, hero)
    end
    world:wait(2)
    expect.equal({ #blocks, hero.health, hero.action }, { 3, 100 })
  end,
}
