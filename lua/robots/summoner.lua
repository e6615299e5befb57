-- It fights through others. Each imp costs mana, and a blow during the long chant wastes it. The imps die with it.
local spar = require "spar"
local mercy = require "actions.mercy"
local moves = require "actions.moves"
local outbursts = require "actions.outbursts"
local strikes = require "actions.strikes"

local claw = spar.action {
  base = strikes.jab,
  name = "imp claw",
  startup = 0.4,
  range = { max = 1.3 },
  hit = { damage = 4 },
  available = mercy.allows,
  on_strike = mercy.note,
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
  on_climax = function(agent)
    local ahead = math.rad(agent.facing)
    local x, y = agent.x + 0.3 * math.cos(ahead), agent.y + 0.3 * math.sin(ahead)
    agent.world:spawn(imp, { x = x, y = y, team = agent.team }).memory.master = agent
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "summoner",
  body = { radius = 0.38, mass = 55, speed = 2.6, health = 80 },
  meters = { mana = { max = 100, regen = 15, color = "#56b4e9" } },
  layers = { 2 },
  actions = {
    approach = outbursts.with { moves.walk, moves.rush },
    combat = outbursts.with { summon, strikes.shove, moves.back_off, moves.circle_left, moves.circle_right },
  },
  on_death = function(agent)
    for _, servant in ipairs(imps_of(agent)) do
      servant:kill()
    end
  end,
}
