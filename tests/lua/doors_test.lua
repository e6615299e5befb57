local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local function test(name, script)
  spar.test { name = name, map = "../maps/barred.txt", script = script }
end

test("a walker finds a new way when a door closes, and the short one when it opens", function(world)
  local agent, lowest = world:spawn(kit.dummy, world:markers("A")[1]), 0
  local function walk_to(x)
    lowest = 0
    assert(world:wait_until(function()
      lowest = math.max(lowest, agent.y)
      return agent.x == x
    end, 10))
    return lowest
  end
  agent:move_to(13.5, 2.5)
  world:wait(0.5)
  world:set_solid("D", true)
  expect.between(walk_to(13.5), 7, 8)
  agent:move_to(2.5, 2.5)
  world:step()
  world:set_solid(world:zone "D", false)
  expect.between(walk_to(2.5), 2, 3)
end)

test("one door may close before another opens, but with no way at all the walker stops", function(world)
  local agent = world:spawn(kit.dummy, world:markers("A")[1])
  world:set_solid("E", true)
  agent:move_to(13.5, 2.5)
  world:set_solid("D", true)
  expect.equal(world:path(2.5, 2.5, 13.5, 2.5), nil)
  world:set_solid("E", false)
  world:wait(8)
  expect.equal(agent.x, 13.5)
  agent:move_to(2.5, 2.5)
  world:set_solid("E", true)
  world:wait(1)
  expect.equal({ agent.x, agent:move_to(2.5, 2.5) }, { 13.5, false, "unreachable" })
end)

test("whoever stands in a closing door is put aside, to the nearer side", function(world)
  local left, right = world:spawn(kit.dummy, { x = 7.3, y = 2.5 }), world:spawn(kit.dummy, { x = 7.7, y = 3.5 })
  world:set_solid("D", true)
  expect.near(left.x, 6.6, 1e-3)
  expect.near(right.x, 8.4, 1e-3)
  left:walk(1, 0)
  world:wait(1)
  expect.near(left.x, 6.6, 1e-3)
  expect.equal({ left.health, right.health }, { 100, 100 })
end)

test("sight, shots, contagion and noise follow a door at once", function(world)
  local red, blue = world:spawn(kit.dummy, { x = 6, y = 3, team = "red" }), world:spawn(kit.dummy, { x = 9, y = 3 })
  local shot = spar.action { name = "shot", hit = { damage = 1, reach = 9, projectile = { speed = 10 } } }
  local bug = spar.pathogen { name = "bug", memory = 0 }
  red:expose(bug, 1)
  for _, is_open in ipairs { false, true } do
    red:act(shot, blue)
    world:step()
    world:set_solid("D", not is_open)
    blue:expose(bug, -1)
    expect.equal({ red:can_see(blue), #world:noise(6, 3, { radius = 4, source = red }) == 1 }, { is_open, is_open })
    world:wait(1)
    expect.equal({ blue.health < 100, blue:level(bug) > 0 }, { is_open, is_open })
  end
end)

spar.test {
  name = "a zone of a Tiled map closes just its own ground",
  map = "old_keep",
  script = function(world)
    local function floor()
      local metres = 0
      for cell = 0, 42 * 24 - 1 do
        local x, y = cell % 42 + 0.5, math.floor(cell / 42) + 0.5
        metres = metres + (world:is_clear(x, y, x, y, 0.4) and 1 or 0)
      end
      return metres
    end
    local before = floor()
    world:set_solid("hall gate", true)
    world:set_solid("shrine", true)
    expect.equal(floor(), before - 2 - 4)
    world:set_solid("hall gate", false)
    expect.equal(floor(), before - 4)
    expect.error(function()
      world:set_solid("hall gat", true)
    end, "did you mean 'hall gate'?")
    expect.error(function()
      world:set_solid("start", true)
    end, "is a point or a line, not an area")
    expect.error(function()
      world:set_solid "shrine"
    end, "must be true or false, not nil")
  end,
}
