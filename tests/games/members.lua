-- Uses every function of the LÖVE module, and prints members.txt. Members.cs does the same through the C# binding.
local libspar = require "libspar"

local post = [[local spar = require "spar" print "loaded é"
spar.action { name = "poke", startup = 0.5, climax = 0.1,
  hit = { damage = 10, reach = 2, arc = 90 }, data = { sound = "swish" } }
return spar.robot { name = "post", body = { health = 100, speed = 3, radius = 0.5 } }]]

local function say(...)
  print(table.concat({ ... }, " "))
end

local function steps(world, ticks)
  for _ = 1, ticks do
    assert(world:step())
  end
end

local whole = assert(libspar.open { scenario = "matchup", seed = 7 })
while not whole:winner() do
  assert(whole:step())
end
say("hash", whole:hash(), whole:tick() > 0 and "ended")
whole:close()

local world = assert(libspar.open {
  live = true,
  load = function(path)
    return path == "lua/robots/post.lua" and post or nil
  end,
})
local red, blue = world:spawn("post", "red", 0, 0), world:spawn("post", "blue", 1.5, 20)
world:set_host_moved(red, true)
world:set_host_judged(red, true)
world:set_pose(red, 1, 2, 90)
local state = world:get_agent(red)
say("pose", state.x, state.y, state.facing, state.health, state.robot, state.team)
world:run_lua(red, "it:move_to(value, 2)", 9)
steps(world, 2)
state = world:get_agent(red)
say("wish", state.wish_x, state.wish_y, "goal", state.goal_x, state.goal_y)
world:act(red, "poke", blue)
local _, message, kind = world:act(red, "poke")
say(kind, message)
steps(world, 15)
local attack = world:get_attacks()[1]
say(attack.source == red and "attack", attack.action, attack.reach, attack.arc, attack.time_left, attack.phase)
state = world:get_agent(red)
say("acting", state.action, state.progress, state.phase)
local saved = world:save()
world:report_hit(red, blue)
world:emit(red, "bell", 7)
world:step()
local events = world:get_events()
for index, event in ipairs(events) do
  if event.kind == "hit" and event.target == blue then
    say("hit", event.action, event.amount, ("%.1f"):format(event.x), world:get_detail(index, "action.data.sound"))
  end
end
say("own", events[#events].kind, world:get_detail(#events, "value"))
world:set(red, "memory.word", "é")
world:set(red, "personality.cunning", 0.25)
world:set(red, "target", { agent = blue })
local target = world:get(red, "target").agent == blue and "target"
local alive = tostring(world:get(red, "alive"))
say("values", world:get(red, "memory.word"), world:get(red, "personality.cunning"), target, alive)
world:damage(blue, 5, red)
local hurt = world:get(blue, "health")
world:restore(saved)
say("health", hurt, world:get(blue, "health"))
assert(world:remove(blue) and world:forget(saved) and #world:get_agents() == 1)
say((select(3, world:restore(saved))))
world:set_input(1, 0, { "light" })
say("input", world:run_lua(nil, "world.input.held.light and world.input.x"), "due", (world:due(0.05)))
world:set_pointer(3, 4)
world:set_right_stick(0, -1)
say("aim", world:run_lua(nil, "world.input.pointer.y + world.input.right_stick.y"))
world:set_pointer()
say("pointer", world:run_lua(nil, "world.input.pointer and 1 or 0"))
world:preload "robots.archer"
world:define("stock", function(agent, wanted)
  return { count = wanted.least + agent.agent, names = { "salve" } }
end)
local stock = world:run_lua(red, "world.game.stock(it, value)", { least = 2 })
say("stock", stock.count, stock.names[1])
world:define("jam", function()
  error "jammed"
end)
say((select(2, world:run_lua(nil, "world.game.jam()")):match "jammed"), tostring(world:is_halted()))
world:set_height(red, 2)
world:end_phase(red)
say("body", world:get(red, "height"), world:get_agent(red).phase)
local whole_save, twin = world:serialize(), world:deserialize(world:serialize(red))
say("twin", world:get(twin, "height"), #world:get_agents())
world:deserialize(whole_save)
say("loaded", #world:get_agents(), (select(3, world:deserialize "nonsense")))

local yard = assert(libspar.open { grid = ("........\n"):rep(3), cell_size = 2 })
local archer = yard:spawn("robots.archer", "red", 1, 3)
yard:set_cell(7, 0, true)
yard:run_lua(
  archer,
  "it:act(require('spar').action { name = 'dart', hit = { damage = 1, reach = 9, projectile = { speed = 9 } } }, 0)"
)
while not yard:get_attacks()[1] do
  steps(yard, 1)
end
local shot = yard:get_attacks()[1].id
say("shot", shot, tostring(yard:end_shot(shot)), (select(2, yard:end_hazard(shot))))
steps(yard, 1)
for _, event in ipairs(yard:get_events()) do
  if event.kind == "shot_end" then
    say("ended", event.id, event.name)
  end
end
yard:close()
post = "return {"
_, message, kind = world:reload()
say(kind, "at line", message:match "post%.lua:(%d+)")
world:close()
os.exit(0)
