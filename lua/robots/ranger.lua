-- A hero with a gun, for two sticks or for the keys and the mouse. It walks one way and aims another.
local spar = require "spar"
local controls = require "spar.controls"
local guns = require "actions.guns"

local dive = spar.action {
  name = "dive",
  climax = 0.3,
  recovery = 0.1,
  cooldown = 0.5,
  phases = { climax = { move = { speed = 9 }, invulnerable = true } },
}

---@param agent spar.Agent
---@return boolean
local function is_empty(agent)
  return agent:meter "ammo" < guns.rifle.cost.ammo
end

return spar.robot {
  name = "ranger",
  color = "#f0e442",
  look = { body = { "cape", "slim" }, head = "hat", right = "rifle" },
  body = { speed = 4.2, health = 150, stun_limit = 0.8 },
  meters = { ammo = { max = 24 }, grenades = { max = 3 } },
  anchors = { gaps = { 0.5, 4, 8 } }, -- metres at which its enemies stand round it

  brain = controls.brain {
    name = "ranger's controls",
    twin_stick = true,
    buttons = {
      {
        name = "fire",
        keys = { "mouse left", "J", "pad righttrigger" },
        action = guns.rifle,
        automatic = true,
        branches = { { when = is_empty, action = guns.reload } },
      },
      { name = "shotgun", keys = { "mouse right", "K", "pad rightshoulder" }, action = guns.shotgun },
      { name = "grenade", keys = { "Q", "pad lefttrigger" }, action = guns.grenade },
      { name = "reload", keys = { "R", "pad x" }, action = guns.reload },
      { name = "dive", keys = { "Space", "pad a" }, action = dive },
    },
  },
}
