-- It fights through others. Each imp costs mana, and a blow during the long chant wastes it. The imps die with it.
local spar = require "spar"
local moves = require "actions.moves"
local strikes = require "actions.strikes"

local claw = spar.action {
  base = strikes.jab,
  name = "imp claw",
  startup = 0.4,
  hit = { damage = 4 },
}

local imp = spar.robot {
  base = require "robots.thug",
  name = "imp",
  body = { radius = 0.26, mass = 25, speed = 4, health = 8 },
  actions = { combat = { claw } },
}

---@param agent spar.Agent
---@return spar.Agent[]
local function imps_of(agent)
  local imps = {}
  for _, other in ipairs(agent.world:agents { robot = imp }) do
    imps[#imps + 1] = other.memory.master == agent and other or nil
  end
  return imps
end

---@param agent spar.Agent
local function conjure_imp(agent)
  local ahead = math.rad(agent.facing)
  local x, y = agent.x + 0.3 * math.cos(ahead), agent.y + 0.3 * math.sin(ahead)
  agent.world:spawn(imp, { x = x, y = y, team = agent.team }).memory.master = agent
end

local summon = spar.action {
  name = "summon imp",
  startup = 1.2,
  recovery = 0.3,
  cost = { mana = 50 },
  weight = 12,
  considerations = {
    {
      name = "imps",
      input = function(agent)
        return #imps_of(agent)
      end,
      to = 3,
      invert = true,
    },
  },
  on_climax = conjure_imp,
}

-- Caught at close quarters, it slips away as smoke, and leaves two imps where it stood.
local vanish = spar.action {
  name = "vanish in smoke",
  climax = 0.5,
  cooldown = 3,
  priority = 1,
  range = { max = 1.6 },
  phases = { climax = { invulnerable = true, move = { direction = 120, speed = 10 } } },
  available = function(agent)
    return #imps_of(agent) < 2, "it has imps to hide behind"
  end,
  on_start = function(agent)
    conjure_imp(agent)
    conjure_imp(agent)
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "summoner",
  body = { radius = 0.38, mass = 55, speed = 2.6, health = 80 },
  meters = { mana = { max = 100, regen = 15, color = "#56b4e9" } },
  layers = { 2 },
  actions = {
    combat = { summon, vanish, strikes.shove, moves.back_off, moves.circle_left, moves.circle_right },
  },
  on_death = function(agent)
    for _, servant in ipairs(imps_of(agent)) do
      servant:kill()
    end
  end,
}
