-- It can only parry. The same button ripostes while its enemy reels.
local spar = require "spar"
local controls = require "spar.controls"

local deflect = spar.action {
  name = "deflect",
  climax = 0.2,
  recovery = 0.25,
  guard = { arc = 200, parry = 0.2, stun = 1.1 },
}
local riposte = spar.action {
  name = "riposte",
  startup = 0.15,
  climax = 0.05,
  recovery = 0.4,
  hit = { damage = 30, reach = 2.2, arc = 60 },
}

local function is_enemy_reeling(agent)
  return agent.target and agent.target.phase == "stunned"
end

return spar.robot {
  name = "duellist",
  body = { speed = 3.5, health = 120, stun_limit = 0.8 },
  brain = controls.brain {
    name = "duellist's controls",
    aim_assist = 3,
    buttons = { { name = "parry", action = deflect, branches = { { when = is_enemy_reeling, action = riposte } } } },
  },
}
