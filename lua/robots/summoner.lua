-- It fights through others. Each imp costs mana, and a blow during the long chant wastes it.
-- Its servants die with it, and change sides with it.
local spar = require "spar"
local moves = require "actions.moves"
local strikes = require "actions.strikes"
local thug = require "robots.thug"

local claw = spar.action {
  base = strikes.jab,
  name = "imp claw",
  startup = 0.4,
  hit = { damage = 4 },
}

---One that a script has moved to another team has been won over, and is free.
---@param servant spar.Agent
---@return spar.Agent?
local function master_of(servant)
  local memory = servant.memory
  if memory.master and servant.team ~= memory.sworn_to and servant.team ~= memory.master.team then
    memory.master = nil
  end
  return memory.master
end

local serving = spar.brain {
  base = thug.brain,
  name = "serving",
  think = function(agent, world, reason)
    local master = master_of(agent)
    if master and not master.alive then
      agent:kill()
      return
    elseif master then
      agent:set_team(master.team)
      agent.memory.sworn_to = master.team
    end
    thug.brain.think(agent, world, reason)
  end,
}

local imp = spar.robot {
  base = thug,
  name = "imp",
  look = { body = { "wings", "slim" }, head = "horns", right = "claws", left = "claws", colors = { skin = "#c9524a" } },
  brain = serving,
  body = { radius = 0.26, mass = 25, speed = 4, health = 8 },
  actions = { combat = { claw } },
}

-- The fiend is bound only until it has drawn blood.
local maul = spar.action {
  base = claw,
  name = "fiend's maul",
  hold = 0.5,
  recovery = 0.5,
  hit = { damage = 28, reach = 2.2, arc = 200 },
  phases = { startup = { turn = 720, move = { speed = 4, stop_short = 0.2 } } },
  on_strike = function(agent)
    if agent then
      agent:kill()
    end
  end,
}

local fiend = spar.robot {
  base = imp,
  name = "fiend",
  look = { body = { "wings", "hulk" } },
  body = { radius = 0.45, mass = 120, health = 45, resilience = 8 },
  actions = { combat = { maul } },
}

---@param agent spar.Agent
---@return spar.Agent[]
local function servants_of(agent)
  local servants = {}
  for _, other in ipairs(agent.memory.servants or {}) do
    servants[#servants + 1] = other.alive and master_of(other) == agent and other or nil
  end
  return servants
end

---@param agent spar.Agent
---@param robot spar.Robot
local function conjure(agent, robot)
  local ahead = math.rad(agent.facing)
  local x, y = agent.x + 0.3 * math.cos(ahead), agent.y + 0.3 * math.sin(ahead)
  local servant = agent.world:spawn(robot, { x = x, y = y, team = agent.team })
  servant.memory.master, servant.memory.sworn_to = agent, agent.team
  agent.memory.servants = { servant, table.unpack(servants_of(agent)) }
end

---@param agent spar.Agent
local function dismiss_servants(agent)
  for _, servant in ipairs(servants_of(agent)) do
    servant:kill()
  end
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
        return #servants_of(agent)
      end,
      to = 3,
      invert = true,
    },
  },
  available = function(agent)
    local servant = servants_of(agent)[1]
    return not servant or servant.robot == imp, "the fiend takes all its strength"
  end,
  on_climax = function(agent)
    conjure(agent, imp)
  end,
}

-- Hurt and caught at close quarters, it slips away as smoke, and trades its imps for a fiend.
local vanish = spar.action {
  name = "vanish in smoke",
  climax = 0.5,
  cooldown = 30,
  priority = 1,
  range = { max = 1.6 },
  phases = { climax = { invulnerable = true, move = { direction = 120, speed = 10 } } },
  available = function(agent)
    return agent.health < agent.full_health, "it is unhurt"
  end,
  on_start = function(agent)
    dismiss_servants(agent)
    conjure(agent, fiend)
  end,
}

return spar.robot {
  base = require "robots.fighter",
  name = "summoner",
  look = { body = "robe", head = "pointed_hat", right = "staff", left = "book", colors = { accent = "#8d5fd3" } },
  body = { radius = 0.38, mass = 55, speed = 2.6, health = 80 },
  meters = { mana = { max = 100, regen = 15, color = "#56b4e9" } },
  layers = { 2 },
  actions = {
    combat = { summon, vanish, moves.back_off, moves.circle_left, moves.circle_right },
  },
  on_death = dismiss_servants,
}
