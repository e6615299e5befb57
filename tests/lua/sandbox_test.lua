local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"

local function keys_of(items, iterate)
  local keys = {}
  for key in iterate(items) do
    keys[#keys + 1] = key
  end
  return keys
end

local function by_next(items)
  return next, items
end

kit.test("pairs and next visit booleans, numbers, strings, then other keys as they were made", function(world)
  local order =
    { false, true, -3, 0.5, 1, 2, 10, math.maxinteger - 1, math.maxinteger, "", "10", "2", "B", "a", "a\0", "\xc3" }
  order[#order + 1] = print
  for _ = 1, 5 do
    order[#order + 1] = {}
    order[#order + 1] = function() end
    order[#order + 1] = world:spawn(kit.dummy)
    order[#order + 1] = coroutine.create(print)
  end
  local items = {}
  for index = #order, 1, -1 do
    items[order[index]] = index
  end
  for _, iterate in ipairs { pairs, by_next } do
    local keys = keys_of(items, iterate)
    expect.equal(#keys, #order)
    for index, key in ipairs(keys) do
      expect.equal(items[key], index)
    end
  end
end)

kit.test("a key cleared during pairs is skipped, and __pairs is honoured", function()
  local items, seen = { a = 1, b = 2, c = 3 }, {}
  for key in pairs(items) do
    seen[#seen + 1], items.b = key, nil
  end
  expect.equal(seen, { "a", "c" })
  local custom = setmetatable({}, {
    __pairs = function()
      return ipairs { "x" }
    end,
  })
  expect.equal(keys_of(custom, pairs), { 1 })
end)

kit.test("table.sort is stable", function()
  local items = {}
  for index = 1, 1000 do
    items[index] = { rank = math.random(10), index = index }
  end
  table.sort(items, function(a, b)
    return a.rank < b.rank
  end)
  expect.equal(#items, 1000)
  for index = 2, #items do
    local a, b = items[index - 1], items[index]
    assert(a.rank < b.rank or (a.rank == b.rank and a.index < b.index))
  end
  local words = { "b", "c", "a" }
  table.sort(words)
  expect.equal(words, { "a", "b", "c" })
end)

kit.test("math.random is even over its range", function()
  local counts = {}
  for _ = 1, 6000 do
    local face = math.random(-2, 3)
    counts[face] = (counts[face] or 0) + 1
    expect.between(math.random(), 0, 1)
  end
  expect.equal(keys_of(counts, pairs), { -2, -1, 0, 1, 2, 3 })
  for _, count in pairs(counts) do
    expect.near(count / 6000, 1 / 6, kit.margin(1 / 6, 6000))
  end
end)

spar.test {
  name = "each seed and each agent has a random stream of its own",
  seeds = 5,
  script = function(world)
    local brain = spar.brain {
      name = "gambler",
      think = function(agent)
        agent.memory.roll = agent.memory.roll or math.random()
      end,
    }
    local gambler = spar.robot { name = "gambler", brain = brain }
    math.randomseed(7)
    local undisturbed = math.random()
    math.randomseed(7)
    local red, blue = kit.pair(world, gambler, gambler)
    world:step()
    expect.equal(math.random(), undisturbed)
    world:metric("red", red.memory.roll)
    world:metric("blue", blue.memory.roll)
  end,
  check = function(runs)
    local rolls = {}
    for _, run in ipairs(runs) do
      rolls[run.metrics.red], rolls[run.metrics.blue] = true, true
    end
    expect.equal(#keys_of(rolls, pairs), 10)
  end,
}

kit.test("nothing shows an address", function(world)
  local first, second = {}, {}
  expect.equal(
    { tostring(first), ("%5d%% %s"):format(1, second), tostring(first) },
    { "table: #1", "    1% table: #2", "table: #1" }
  )
  expect.equal({ tostring(print), tostring(world:spawn(kit.dummy)) }, { "function: #5", "dummy #1" })
  expect.error(function()
    return ("%p"):format(first)
  end, "addresses differ")
end)

kit.test("scripts cannot reach outside, or lean on the garbage collector", function()
  for _, name in ipairs { "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" } do
    expect.error(function()
      return _G[name]
    end, "is not available")
  end
  expect.equal({ string.dump, ("").dump }, {})
  for _, name in ipairs { "spar.internal.core", "spar/internal/runtime", "/etc/passwd", "../kit", "a..b" } do
    assert(not pcall(require, name), name)
  end
  expect.error(function()
    setmetatable({}, { __gc = print })
  end, "not available")
end)

kit.test("a global may be read once it has been set", function()
  expect.error(function()
    return _G.tally
  end, "undeclared global 'tally'")
  _G.tally = nil
  expect.equal(_G.tally, nil)
end)

kit.test("coroutines work as in Lua", function()
  local counter = coroutine.wrap(function(a, b)
    local c = coroutine.yield(a + b, "first")
    error(c, 0)
  end)
  expect.equal({ counter(1, 2) }, { 3, "first" })
  expect.equal({ pcall(counter, "stop") }, { false, "stop" })
  expect.equal({ xpcall(error, string.upper, "oh") }, { false, "OH" })
end)

kit.test("each expectation can fail", function()
  for _, case in ipairs {
    { 'expected 2, got "2"', expect.equal, "2", 2 },
    { "expected 0.3, got 0.30000000000000004", expect.equal, 0.1 + 0.2, 0.3 },
    { "expected { 1, a = 2 }, got { 1 }", expect.equal, { 1 }, { 1, a = 2 } },
    { 'got robot "post"', expect.equal, kit.post, kit.dummy },
    { "speed: expected 1 give or take 0.1, got 1.2", expect.near, 1.2, 1, 0.1, "speed" },
    { "got NaN", expect.near, 0 / 0, 1, 0.1 },
    { "expected between 1 and 2, got nil", expect.between, false, 1, 2 },
  } do
    local passed, message = pcall(case[2], case[3] or nil, table.unpack(case, 4))
    assert(not passed and message:find(case[1], 1, true), message)
  end
  assert(not pcall(expect.error, function() end, "anything"))
end)
