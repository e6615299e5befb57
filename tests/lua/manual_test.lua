-- Where determinism allows, Lua behaves as its reference manual says, so that ordinary libraries work.
local expect = require "spar.expect"
local kit = require "support.kit"

kit.test("what portable code probes for is nil, and in a lib folder anything is", function()
  for name in ("unpack loadstring setfenv jit love class_commons common"):gmatch "%S+" do
    expect.equal(_G[name], nil, name)
  end
  expect.equal(require "support.lib.borrowed"(), {})
  expect.error(function()
    return _G.some_engine
  end, "undeclared global")
end)

kit.test("a weak table keeps its entries, whenever it was made weak", function()
  local late = {}
  local tables = { setmetatable({}, { __mode = "kv" }), setmetatable({}, late) }
  late.__mode = "kv"
  for _, weak in ipairs(tables) do
    weak[{}], weak[1] = {}, {}
  end
  -- Far more garbage than the memory limit, so it has been collected.
  local megabyte = ("x"):rep(1e6)
  for index = 1, 400 do
    tables.garbage = megabyte .. index
  end
  for _, weak in ipairs(tables) do
    expect.equal({ getmetatable(weak).__mode, weak[1], (next(weak, 1)) }, { "kv", {}, {} })
  end
end)

kit.test("functions in `string` are methods, and replacing one disturbs nothing of spar's", function()
  _G.string.twice = function(text)
    return text .. text
  end
  expect.equal({ ("a"):twice(), getmetatable("").__index == string }, { "aa", true })
  local find = string.find
  _G.string.find = function() end
  local found, loaded = ("a"):find "a", pcall(require, "../lua/support/kit")
  _G.string.find = find
  expect.equal({ found = found, loaded = loaded }, { loaded = false })
  expect.error(function()
    getmetatable("").__mod = print
  end, "cannot be changed")
end)

kit.test("the iterator of pairs goes on from the key that it is given", function()
  local items = { a = 1, b = 2, c = 3 }
  local step, state = pairs(items)
  expect.equal({ step(state, "b") }, { "c", 3 })
  expect.equal({ step(state, nil), step(state, nil), step(state, "a"), (step(state, "a")) }, { "a", "a", "b", "b" })
  expect.equal({ step({ z = 9 }, nil) }, { "z", 9 })
  expect.equal(step(state, "c"), nil)
end)

kit.test("__pairs may wait", function(world)
  local slow = setmetatable({}, {
    __pairs = function()
      world:step(3)
      return ipairs { "x" }
    end,
  })
  for _, value in pairs(slow) do
    world.memory.seen = value .. world.tick
  end
  expect.equal(world.memory.seen, "x3")
end)

kit.test("randomseed uses all of both arguments, and returns what repeats the stream", function()
  local draws = {}
  for _, seed in ipairs { { 1 }, { 1, 1 }, { 1, 2 }, { 2, 1 }, { math.maxinteger }, { math.maxinteger - 1 }, {} } do
    local first, second = math.randomseed(table.unpack(seed))
    local draw = math.random(0)
    expect.equal({ first, second, draws[draw] }, { seed[1] or first, seed[2] or 0 })
    draws[draw] = true
    math.randomseed(first, second)
    expect.equal(math.random(0), draw)
  end
end)

kit.test("tostring gives __name, and the standard libraries can be required", function()
  expect.equal(tostring(setmetatable({}, { __name = "Sword" })), "Sword: #1")
  for name in ("coroutine math string table utf8 _G"):gmatch "%S+" do
    assert(rawequal(require(name), _G[name]), name)
  end
  assert(rawequal(require "/support/kit", kit))
end)

kit.test("powers that a float can hold are exact", function()
  for base = -30, 30 do
    local product = 1
    for exponent = 0, 10 do
      expect.equal(base ^ exponent, product)
      product = product * base
    end
  end
  expect.equal({ 10 ^ -3, 10 ^ 22, 2 ^ -1074, 16 ^ 0.25, 0 ^ -1 }, { 1e-3, 1e22, 5e-324, 2, math.huge })
end)
