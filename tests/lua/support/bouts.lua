-- Many bouts in one world, far apart on open ground, in which nobody falls. Each adds to the tally of its arm.
local spar = require "spar"
local expect = require "spar.expect"
local hero = require "robots.hero"
local partner = require "robots.partner"

local bouts = {}

local SECONDS, GLANCE = 40, 6

-- Like the partner, but its start-ups span the time that robots take to notice them. It pauses at random, so that
-- nobody falls into step with it.
local swings = {}
for index, startup in ipairs { 0.12, 0.2, 0.28, 0.36, 0.44 } do
  swings[index] = spar.action {
    name = "swing " .. index,
    base = partner.actions.combat[1],
    startup = startup,
    cooldown = 0,
  }
end
swings[#swings + 1] = spar.action { name = "pause", climax = 0.4, interruptible = true, weight = 6 }
local flurrier = spar.robot { name = "flurrier", base = partner, actions = { combat = swings } }

local function spawn_opponent(world, name, x)
  local place = { x = x + 6, y = math.random(), team = "blue", facing = 180 }
  if name == "masher" then
    local agent = world:spawn(hero, place)
    agent.memory.player = name
    return agent
  end
  return world:spawn(name == "flurrier" and flurrier or require("robots." .. name), place)
end

local function listen(world, tally_of, tally_against)
  world:on("action", function(event)
    local tally, action = tally_of[event.agent], event.agent.action
    if tally then
      tally["starts " .. event.action] = (tally["starts " .. event.action] or 0) + 1
    end
    if action and action.hit then
      local counter, name = tally or tally_against[event.agent], tally and "attacks" or "attacks faced"
      counter[name] = counter[name] + 1
    end
  end)
  world:on("hit", function(event)
    local victim, attacker = tally_of[event.target], tally_of[event.agent]
    event.target:heal(math.huge)
    if victim then
      victim.landed, victim.taken = victim.landed + 1, victim.taken + event.damage
    else
      attacker.dealt = attacker.dealt + event.damage
    end
  end)
  for _, kind in ipairs { "dodge", "block", "parry" } do
    world:on(kind, function(event)
      local tally = tally_of[event.agent]
      event.agent:heal(math.huge)
      if tally then
        tally.avoided = tally.avoided + 1
      end
    end)
  end
end

-- Each arm is { robot, personality }, and fights `count` bouts against the opponent.
function bouts.fight(world, arms, opponent_name, count)
  local all, tallies, tally_of, tally_against = {}, {}, {}, {}
  for index, arm in ipairs(arms) do
    local tally = { attacks = 0, ["attacks faced"] = 0, landed = 0, avoided = 0, dealt = 0, taken = 0, sideways = 0 }
    for _ = 1, count do
      local agent = world:spawn(arm.robot, { x = 1000 * #all, team = "red", personality = arm.personality })
      local opponent = spawn_opponent(world, opponent_name, agent.x)
      all[#all + 1], tally_of[agent], tally_against[opponent] = { agent, opponent, tally }, tally, tally
    end
    tallies[index] = tally
  end
  listen(world, tally_of, tally_against)
  for _ = 1, SECONDS * 60 / GLANCE do
    world:step(GLANCE)
    for _, bout in ipairs(all) do
      local agent, opponent, tally = bout[1], bout[2], bout[3]
      local across = math.abs((opponent.x - agent.x) * agent.vy - (opponent.y - agent.y) * agent.vx)
      tally.sideways = tally.sideways + across / agent:distance_to(opponent) * GLANCE / 60
    end
  end
  for _, tally in ipairs(tallies) do
    tally.minutes = count * SECONDS / 60
  end
  return tallies
end

-- Half the sum of the differences between two mixes of actions.
function bouts.shift(first, second)
  local differences = {}
  for sign, tally in pairs { [1] = first, [-1] = second } do
    local total = 0
    for key, count in pairs(tally) do
      total = total + (key:find "^starts " and count or 0)
    end
    for key, count in pairs(tally) do
      differences[key] = key:find "^starts " and (differences[key] or 0) + sign * count / total or nil
    end
  end
  local sum = 0
  for _, difference in pairs(differences) do
    sum = sum + math.abs(difference)
  end
  return sum / 2
end

local VALUES = { 0.1, 0.3, 0.5, 0.7, 0.9 }

-- For each trait: its measure, whether that should fall as the trait rises, and enough bouts to tell neighbours apart.
local MEASURES = {
  aggressiveness = { "attacks", "minutes", bouts = 16 },
  defensiveness = { "landed", "attacks faced", falls = true, bouts = 64 },
  cunning = { "sideways", "minutes", bouts = 100 },
  reactivity = { "avoided", "attacks faced", bouts = 80 },
  lucidity = { "dealt", "taken", bouts = 64 },
}

function bouts.test_trait(name, trait, opponent, least_shift)
  local measure = MEASURES[trait]
  spar.test {
    name = ("the %s's %s shows against the %s"):format(name, trait, opponent),
    script = function(world)
      local arms, figures = {}, {}
      for index, value in ipairs(VALUES) do
        arms[index] = { robot = require("robots." .. name), personality = { [trait] = value } }
      end
      local tallies = bouts.fight(world, arms, opponent, measure.bouts)
      for index, tally in ipairs(tallies) do
        figures[index] = tally[measure[1]] / tally[measure[2]]
      end
      local shift = bouts.shift(tallies[1], tallies[#VALUES])
      print(
        ("%s %s %s: shift %.2f; %.3g %.3g %.3g %.3g %.3g"):format(name, trait, opponent, shift, table.unpack(figures))
      )

      local function rise(from, to)
        return measure.falls and figures[from] / figures[to] or figures[to] / figures[from]
      end
      expect.between(shift, least_shift, 1, "the share of actions that change")
      expect.between(rise(1, #VALUES), 1.5, math.huge, "the factor on its measure")
      for index = 2, #VALUES do
        assert(rise(index - 1, index) > 1, ("it turns back at %g"):format(VALUES[index]))
      end
    end,
  }
end

return bouts
