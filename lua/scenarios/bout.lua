-- The hero against one kind of robot, in the open. `spar playtest ROBOT` has its fights here.
--
--   spar play bout --set params.enemy=archer --set params.count=3
--   spar run bout --set params.player=expert
local spar = require "spar"

---@param name string under `robots`, or a file such as "lua/enemies/ogre.lua"
---@return spar.Robot
local function robot_of(name)
  local file = name:match "^lua/(.*)%.lua$"
  return (require(file and file:gsub("/", ".") or "robots." .. name))
end

return spar.scenario {
  name = "bout",
  map = "pit",
  seconds = 120,
  params = { enemy = "brute", count = 1, hero = "hero", player = "human" },

  script = function(world)
    local hero_robot, enemy_robot = robot_of(world.params.hero), robot_of(world.params.enemy)
    local start, gate = world:markers("H")[1], world:markers("E")[2]
    world:spawn(hero_robot, { x = start.x, y = start.y, team = "blue" }).memory.player = world.params.player
    -- A person has time to find the keys.
    if world.params.player == "human" then
      world:wait(2)
    end
    for _ = 1, world.params.count do
      world:spawn(enemy_robot, { x = gate.x, y = gate.y + 2 * math.random() - 1, facing = 180, team = "red" })
    end
  end,
}
