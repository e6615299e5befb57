local spar = require "spar"
local controls = require "spar.controls"
local footwork = require "actions.footwork"
local weapons = require "actions.weapons"

local function has_shotgun(agent)
  return agent.memory.shotgun
end

local function is_empty(agent)
  return agent:meter "mag" < 1
end

local function swap(agent)
  agent.memory.shotgun = not agent.memory.shotgun
end

local function hack(agent, world)
  local turret = world:near(agent.x, agent.y, 2.5, { robot = require "robots.turret", enemies_of = agent })[1]
  if turret then
    turret:set_team(agent.team)
  end
end

local function order(_, world)
  world.memory.order = world.memory.order == "hold" and "follow" or "hold"
end

local function go_down(agent)
  if agent.health == 0 and agent.team then
    agent:set_team(nil)
    agent:stagger(3600)
    agent.world.memory.casualty = agent
    agent.world:count "downs"
  end
end

return spar.robot {
  name = "diver",
  body = { speed = 4.5, health = 120, immortal = true },
  meters = { mag = { max = 24 }, grenades = { max = 3 } },
  data = { menace = 3 },
  on_hit = go_down,
  brain = controls.brain {
    name = "pilot",
    twin_stick = true,
    buttons = {
      {
        name = "fire",
        keys = { "mouse left", "pad rightshoulder" },
        action = weapons.round,
        automatic = true,
        branches = { { when = has_shotgun, action = weapons.pellets }, { when = is_empty, action = weapons.refill } },
      },
      { name = "grenade", keys = { "mouse right", "pad leftshoulder" }, action = weapons.grenade },
      { name = "slide", keys = { "Left Shift", "pad a" }, action = footwork.slide },
      { name = "reload", keys = { "R", "pad x" }, action = weapons.refill },
      { name = "swap", keys = { "Q", "pad y" }, help = "swap gun", call = swap },
      { name = "hack", keys = { "E", "pad b" }, call = hack },
      { name = "order", keys = { "Z", "pad dpup" }, help = "hold/follow", call = order },
    },
  },
}
