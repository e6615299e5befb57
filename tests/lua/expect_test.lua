-- Expectations on events, and world:collect.
local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local jab = spar.action { name = "jab", startup = 0.2, hit = { damage = 7, destabilization = 1, reach = 2, arc = 360 } }

local function refuses(text, fn, ...)
  local arguments = table.pack(...)
  expect.error(function()
    fn(table.unpack(arguments, 1, arguments.n))
  end, text)
end

kit.test("the next event that matches is returned as soon as it has come", function(world)
  local red, blue = kit.pair(world)
  red:act(jab, blue)
  local hit = expect.event(world, { kind = "hit", action = "jab", target = blue }, 1)
  expect.equal({ hit.agent, hit.damage, hit.tick, world.tick }, { red, 7, 12, 13 })
  refuses("within 0.5 s, but none came", expect.event, world, { kind = "hit" }, 0.5)
  expect.equal(world.tick, 43)
end)

kit.test("events of one tick are expected one after another, each once", function(world)
  local red, blue = kit.pair(world)
  local green = world:spawn(kit.dummy, { x = -1, team = "green" })
  local hits = world:collect { kind = "hit" }
  red:act(jab, blue)
  local first, second = expect.event(world, { kind = "hit" }, 1), expect.event(world, { kind = "hit" }, 1)
  expect.equal({ first, second, second.tick }, { hits[1], hits[2], first.tick })
  refuses("expected no event", expect.no_event, world, { kind = "stagger", agent = green }, 1)
  expect.no_event(world, { kind = "hit" }, 1)
end)

kit.test("what has just been ordered is seen, even in no time", function(world)
  local red = kit.pair(world)
  red:add_overlay(spar.overlay { name = "glow" })
  refuses('overlay = "glow"', expect.no_event, world, { kind = "overlay" }, 0)
  red.state = "alarm"
  expect.event(world, { kind = "state", to = "alarm" }, 0)
  world:emit("alarm", { level = 2, at = { 1, 2 } })
  expect.event(world, { kind = "alarm", level = 2, at = { 1, 2 } }, 0)
end)

kit.test("a list fills with what matches, by name, definition or robot", function(world)
  local red, post = kit.pair(world, nil, kit.post)
  world:step()
  local lists = {
    world:collect { kind = "hit", action = jab, target = kit.post },
    world:collect { kind = "hit", target = kit.dummy },
    world:collect { action = "jab", agent = red },
    world:collect { kind = "spawn" },
    world:collect { kind = "decision" },
    world:collect { note = 1 },
  }
  for _ = 1, 3 do
    red:act(jab, post)
    red:explain { note = 1 }
    world:wait(1)
  end
  expect.equal({ #lists[1], #lists[2], #lists[3], #lists[4], #lists[5], #lists[6] }, { 3, 0, 6, 0, 3, 0 })
end)

kit.test("a pattern that could never match is refused", function(world)
  local red = kit.pair(world)
  for text, pattern in pairs {
    ["did you mean 'hit'"] = { kind = "hits" },
    ["did you mean 'action'"] = { kind = "hit", acton = "jab" },
    ["a stagger event has no field 'target'"] = { kind = "stagger", target = red },
    ["target must be an agent"] = { kind = "hit", target = 2 },
    ["no robot of that name"] = { kind = "hit", target = "blue" },
    ["action must be a name"] = { kind = "hit", action = red },
    ["no action is named 'jabb'; did you mean 'jab'?"] = { kind = "hit", action = "jabb" },
    ["did you mean 'staggered'"] = { kind = "cancel", reason = "stagered" },
    ["no outcome is 'blocked'"] = { kind = "attack_contact", outcome = "blocked" },
    ["a pattern is a table"] = "hit",
  } do
    refuses(text, expect.no_event, world, pattern, 0.1)
  end
  refuses("give the world, a pattern and the seconds", expect.no_event, world, { kind = "hit" })
end)

kit.test("a misspelt state or robot is refused, but not a state that a plain brain may write", function(world)
  local mind = require("spar.machine").brain { name = "batting", states = { swing = {} } }
  local batter = world:spawn(require("spar").robot { name = "batter", brain = mind })
  refuses("did you mean 'swing'?", expect.no_event, world, { kind = "state", to = "swnig" }, 0.1)
  refuses("did you mean 'swing'?", expect.no_event, world, { kind = "state", from = "swin" }, 0.1)
  refuses("did you mean 'batter'?", expect.no_event, world, { kind = "become", to = "bater" }, 0.1)
  expect.no_event(world, { kind = "state", to = "swing" }, 0.1)
  expect.no_event(world, { kind = "state", to = "sting" }, 0.1)
  batter.state = "sting"
end)

kit.test("a pattern can name every field that a fight's events have", function(world)
  local events = world:collect {}
  world:spawn(require "robots.knight", { x = -2, team = "red" })
  world:spawn(require "robots.fencer", { x = 2, team = "blue" })
  world:wait_for_winner(30)
  local kinds = {}
  for _, event in ipairs(events) do
    kinds[event.kind] = event
  end
  assert(kinds.hit and kinds.stagger and kinds.danger)
  for _, event in pairs(kinds) do
    world:collect(event)
  end
end)
