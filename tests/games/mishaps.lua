-- What can go wrong between a game and the LuaJIT module. It prints mishaps.txt, as Mishaps.cs does for C#.
local libspar = require "libspar"

local function say(...)
  print(table.concat({ ... }, " "))
end

local function raised(action, ...)
  local succeeded, message = pcall(action, ...)
  return not succeeded and message:match "%a+ slipped" or "nothing"
end

local FILES = {
  ["lua/robots/brute.lua"] = "return require('spar').robot { name = 'own' }",
  ["game.tiled-project"] = '{"propertyTypes": [{"name": "Crate", "members": [{"name": "solid", "value": true}]}]}',
  ["tilesets/stone.tsx"] = "<tileset/>",
  ["maps/pen.tmx"] = [[<map width="4" height="1" tilewidth="1" tileheight="1">
    <tileset source="./../tilesets//stone.tsx"/>
    <objectgroup><object type="Crate" x="2" width="1" height="1"/></objectgroup></map>]],
}
local slipping, logged = nil, {}

local function options(given)
  given.load = function(path)
    assert(slipping ~= "load", "load slipped")
    return FILES[path]
  end
  given.log = function(line)
    assert(slipping ~= "log", "log slipped")
    logged[#logged + 1] = line
  end
  return given
end

local function list(folder)
  assert(slipping ~= "list", "list slipped")
  return folder == "" and { "maps", "game.tiled-project" } or nil
end

local world = assert(libspar.open(options {}))
local id = world:run_lua(nil, "world:spawn(require 'robots.archer', { x = 0, y = 0 }).id")
say("id", world:get_agent(id).robot)
slipping = "log"
say(raised(world.run_lua, world, nil, "print 'hello'"))
slipping = "load"
say(raised(world.spawn, world, "robots.brute", "red", 5, 5))
slipping = nil
assert(world:step())
say("then", world:get_agent(assert(world:spawn("robots.brute", "red", 5, 5))).robot)
world:close()

world = assert(libspar.open(options { record = "fight.spar" }))
assert(world:set(nil, "memory.word", "a\0b"))
say("nul", #world:get(nil, "memory.word"), world:run_lua(nil, "#value", "\0\0"), (select(3, world:get(nil, "tick\0s"))))
world:run_lua(nil, "print(world.memory.word)")
say("logged", logged[#logged])
id = assert(world:run_lua(nil, "world:spawn(require 'robots.brute', { x = #world.memory.word, y = 0 }).id"))
slipping = "load"
say(raised(world.reload, world))
slipping = nil
assert(world:step())
say("kept", world:get_agent(id).robot)
world:close()

for _, name in ipairs { "load", "list" } do
  slipping = name
  say(raised(libspar.open, options { map = "pen", list = list }))
end
slipping = nil
for _, given in ipairs { { map = "pen", list = list }, { map = "pen" } } do
  logged = {}
  world = assert(libspar.open(options(given)))
  local is_solid = not world:run_lua(nil, "world:has_line(0.5, 0.5, 3.5, 0.5)")
  say("crate", is_solid and "solid" or "open", table.concat(logged):find "tiled%-project" and "warned" or "quiet")
  world:close()
end
