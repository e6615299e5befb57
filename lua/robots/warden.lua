-- The keep's boss. It begins with its fists, then calls down fire, and in the end does both in a rage.
local spar = require "spar"
local machine = require "spar.machine"
local moves = require "actions.moves"
local overlays = require "overlays"
local strikes = require "actions.strikes"
local weighted = require "spar.brains.weighted"

local crush = spar.action { base = strikes.slam, name = "warden's fist", startup = 0.6, hit = { damage = 16 } }

-- The floor splits along a line.
local fissure = spar.action {
  name = "fissure",
  startup = 0.8,
  climax = 0.15,
  recovery = 0.8,
  cooldown = 3,
  weight = 3,
  resilience = 4,
  range = { max = 5 },
  hit = { damage = 18, destabilization = 5, reach = 5, width = 1.2, unblockable = true },
}

local meteor = spar.action {
  name = "meteor",
  startup = 1.1,
  climax = 2,
  hit = { damage = 7, every = 0.5, reach = 1.3, arc = 360, unblockable = true },
}

local fighting ---@type spar.Brain

---One falls on its target, and one somewhere near.
---@type spar.Think
local function rain_fire(agent, world)
  local target, memory = agent.target, agent.memory
  if target and agent.time >= (memory.next_meteor or 0) then
    memory.next_meteor = agent.time + fighting.data.meteor_seconds
    world:hazard(meteor, { x = target.x, y = target.y, source = agent })
    local x, y = target.x + 8 * math.random() - 4, target.y + 8 * math.random() - 4
    if world:is_clear(target.x, target.y, x, y) then
      world:hazard(meteor, { x = x, y = y, source = agent })
    end
  end
end

---@param share number
---@return spar.Condition
local function health_below(share)
  return function(agent)
    return agent.health < share * agent.full_health
  end
end

---@type spar.Enter
local function fly_into_a_rage(agent)
  agent:add_overlay(overlays.enraged)
end

fighting = machine.brain {
  name = "warden's phases",
  initial = "fists",
  data = { meteor_seconds = 4 },
  states = {
    fists = { brain = weighted, transitions = { { to = "fire", when = health_below(0.7) } } },
    fire = { brain = weighted, think = rain_fire, transitions = { { to = "rage", when = health_below(0.3) } } },
    rage = { brain = weighted, think = rain_fire, enter = fly_into_a_rage },
  },
}

return spar.robot {
  base = require "robots.fighter",
  name = "warden",
  look = {
    body = { "cape", "hulk" },
    head = "crown",
    right = "staff",
    left = "gauntlet",
    arms = 0.4,
    colors = { glow = "#ffb347" },
  },
  body = { health = 200 },
  overlays = { overlays.giant },
  brain = fighting,
  actions = { combat = { crush, fissure, strikes.sweep, moves.step_in } },
}
