-- Meters. Every swing and every block costs stamina, so it fights in bursts, and a guard that runs dry is broken.
-- No one blow staggers it, but enough of them wear down its poise.
local spar = require "spar"
local moves = require "actions.moves"

local swing = spar.action {
  name = "longsword swing",
  startup = 0.5,
  climax = 0.1,
  recovery = 0.4,
  cost = { stamina = 35 },
  aggressiveness = 6,
  range = { max = 1.7 },
  hit = { damage = 18, destabilization = 4, reach = 1.9, arc = 110, drain = { poise = 35 } },
}

-- For one who circles or rolls on cue: it follows them with the blade held high, and spends most of its stamina.
local overhead = spar.action {
  base = swing,
  name = "held overhead",
  hold = 0.5,
  cooldown = 4,
  cost = { stamina = 60 },
  hit = { damage = 24, reach = 2.4 },
  phases = { startup = { turn = 360, move = { speed = 2, stop_short = 0.3 } } },
}

local shield = spar.action {
  name = "kite shield",
  climax = 0.6,
  defensiveness = 2,
  range = { max = 3 },
  guard = { cost = { stamina = 25 } },
}

-- It is all recovery, so this is when to strike.
local rest = spar.action {
  name = "catch breath",
  recovery = 1,
  weight = 12,
  move = { direction = "away", speed = 1, phase = "recovery" },
  considerations = { { input = "stamina", from = 0.1, to = 0.6, invert = true } },
}

---@param agent spar.Agent
---@param source spar.Agent? nil if it has only tired itself out
local function break_guard(agent, source)
  if source then
    agent:stagger(1.2)
  end
end

---Not again for a few seconds, or the blows that fall on it meanwhile would keep it down for good.
---@param agent spar.Agent
local function break_poise(agent)
  if agent.time >= (agent.memory.steady_until or 0) then
    agent.memory.steady_until = agent.time + 5
    agent:stagger(1.5)
  end
  agent:set_meter("poise", math.huge)
end

return spar.robot {
  base = require "robots.fighter",
  name = "knight",
  look = { body = { "cape", "armour" }, head = "plume", right = "sword", left = "shield" },
  body = { radius = 0.48, mass = 150, speed = 2.4, health = 120, resilience = 8 },
  meters = {
    stamina = { max = 100, regen = 30, delay = 1, color = "#1fb68b", on_empty = break_guard },
    poise = { max = 60, regen = 20, delay = 3, color = "#f0e442", on_empty = break_poise },
  },
  actions = {
    approach = { moves.walk },
    combat = { swing, overhead, shield, rest, moves.step_in },
  },
}
