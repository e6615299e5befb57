-- What can befall a situation.

---@class spar.internal.Scene a situation that is being played
---@field world spar.World
---@field robot spar.Robot
---@field cast spar.Cast
---@field agents table<integer, spar.Agent> by their places in the situation, once they have come
---@field lead spar.Agent? the first of the robot's agents that lives

local STUN_SECONDS = 1.5

---@param scene spar.internal.Scene
---@param mishap spar.situations.Mishap
---@return number x
---@return number y where the robot stands, unless it names a place
local function place_of(scene, mishap)
  local at = mishap.x and mishap or scene.lead or {}
  return at.x or 0, at.y or 0
end

---@alias spar.internal.Befall fun(scene: spar.internal.Scene, mishap: spar.situations.Mishap, agent: spar.Agent)

---@type table<string, { needs: string?, befall: spar.internal.Befall }>
local mishaps = {}

---@param what string
---@param needs string? the field that it cannot do without
---@param befall spar.internal.Befall
local function define(what, needs, befall)
  mishaps[what] = { needs = needs, befall = befall }
end

define("die", "whom", function(_, _, agent)
  agent:kill()
end)

define("vanish", "whom", function(_, _, agent)
  agent:remove()
end)

define("defect", "whom", function(_, mishap, agent)
  agent:set_team(mishap.team)
end)

define("hurt", "whom", function(_, mishap, agent)
  agent:damage(agent.health * (mishap.share or 0.5))
end)

define("stun", "whom", function(_, mishap, agent)
  agent:stagger(mishap.seconds or STUN_SECONDS)
end)

define("teleport", "whom", function(scene, mishap, agent)
  agent:teleport(place_of(scene, mishap))
end)

define("noise", nil, function(scene, mishap, agent)
  local x, y = place_of(scene, mishap)
  scene.world:noise(x, y, { source = agent })
end)

define("fire", nil, function(scene, mishap)
  local x, y = place_of(scene, mishap)
  scene.world:hazard(scene.cast.fire(mishap.seconds or 3), { x = x, y = y })
end)

define("shut", "door", function(scene, mishap)
  scene.world:set_solid(mishap.door, true)
end)

define("open", "door", function(scene, mishap)
  scene.world:set_solid(mishap.door, false)
end)

define("truce", nil, function(scene)
  scene.world:set_relation("red", "blue", "neutral")
end)

return mishaps
