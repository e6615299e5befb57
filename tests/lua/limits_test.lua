-- Each limit in the manual takes its own figure, and refuses the next.
local spar = require "spar"
local expect = require "spar.expect"
local machine = require "spar.machine"
local tree = require "spar.tree"

local dummy = spar.robot { name = "dummy" }

---@param what string
---@param most integer
---@param complaint string
---@param try fun(count: integer, world: spar.World, name: string)
local function limit(what, most, complaint, try)
  spar.test {
    name = ("%s: at most %d"):format(what, most),
    script = function(world)
      try(most, world, "fits")
      expect.error(function()
        try(most + 1, world, "too much")
      end, complaint)
    end,
  }
end

---@param levels integer
---@param innermost any
---@param wrap fun(inner: any): any
local function nest(levels, innermost, wrap)
  for _ = 2, levels do
    innermost = wrap(innermost)
  end
  return innermost
end

---@param count integer
---@param make fun(index: integer): any
---@return table
local function named(count, make)
  local all = {}
  for index = 1, count do
    all["n" .. index] = make(index)
  end
  return all
end

local function boxed(inner)
  return { inner }
end

limit("levels of a tree", 32, "32 levels", function(levels, _, name)
  tree.brain { name = name, root = nest(levels, tree.wait(1), tree.invert) }
end)

limit("levels of a machine", 32, "32 levels", function(levels, _, name)
  local top = nest(levels, {}, function(inner)
    return { states = { inner = inner } }
  end)
  machine.brain { name = name, states = { top = top } }
end)

limit("transitions in a thought", 100, "100", function(count, world, name)
  local states = named(count + 1, function(index)
    return { transitions = index <= count and { { to = "n" .. index + 1 } } or nil }
  end)
  local agent = world:spawn(dummy)
  machine.brain({ name = name, initial = "n1", states = states }).think(agent, world, "spawn")
  expect.equal(agent.state, "n" .. count + 1)
end)

limit("levels of tables in a definition", 1000, "1000 levels", function(levels, _, name)
  spar.robot { name = name, data = nest(levels, {}, boxed) }
end)

limit("quirks", 64, "limit is 64", function(count, _, name)
  spar.robot { name = name, quirks = named(count, math.abs) }
end)

limit("meters", 6, "limit is 6", function(count, _, name)
  local meters = named(count, function()
    return { max = 1 }
  end)
  spar.robot { name = name, meters = meters }
end)

limit("bytes of a definition's name", 64, "64", function(length)
  spar.robot { name = ("x"):rep(length) }
end)

limit("bytes of a metric's name", 64, "64", function(length, world)
  world:metric(("x"):rep(length), 1)
end)

limit("teams", 10000, "limit is 10000", function(count, world)
  for index = count == 10000 and 1 or count, count do
    world:spawn(dummy, { team = "t" .. index }):remove()
  end
end)

limit("hazards", 10000, "limit is 10000", function(count, world)
  for _ = #world:hazards() + 1, count do
    world:hazard(require("actions.strikes").jab, {})
  end
end)

limit("metres from the origin", 1000000, "1000000", function(x, world)
  world:spawn(dummy, { x = -x })
end)

limit("metres a second", 1000, "1000", function(speed, _, name)
  spar.robot { name = name, body = { speed = speed } }
end)

limit("metres of radius", 100, "100", function(radius, _, name)
  spar.robot { name = name, body = { radius = radius } }
end)
