-- The player of `spar playtest`. It plays as `params.playtest` says, with notes in `world.memory["spar.playtest"]`.
-- That param is a player's name, as in "expert"; or "expert without roll"; or "repeat close light". With "try" in place
-- of "repeat", it gives up once the pattern has plainly failed. An exploit's test also gives `params.playtest_seconds`.
local buttons = require "players.buttons"
local observer = require "players.observer"
local pattern = require "players.pattern"
local reaction_time = require "players.reaction_time"

-- Loaded now, it need not be loaded for every fight.
require "players.person"

local TRIAL_LOSS = 0.3 -- a trial ends when it has lost this share of its health
local TRIAL_PATIENCE = 15 -- or when it has hurt nobody for this many seconds,
local FIRST_PATIENCE = 8 -- or for this many if it never has, and has come no nearer
local TRAVEL_PATIENCE = 4 -- times as long, while it has nobody to hurt
local LOOK = 15 -- ticks between looks at how a trial is going
local NEARER = 1 -- metres that count as coming nearer

---@class spar.Playtester
---@field notes spar.PlaytestNotes
---@field play fun(agent: spar.Agent, world: spar.World): spar.Input?
---@field verb? "try"|"repeat"
---@field health number the hero's, as last seen
---@field patience number ticks
---@field looks_at integer a tick
---@field nearest number metres: the least that it has been from an enemy
---@field ends number a tick
---@field counts table<string, { presses: integer }>

---@param agent spar.Agent
---@return spar.PlaytestNotes
local function new_notes(agent)
  local notes =
    { reaction = reaction_time, lost = 0, dealt = 0, unwarned = 0, held = 0, buttons = {}, cast = {}, attacks = {} }
  for index, each in ipairs(buttons.of(agent).list) do
    local button = each.button
    local manner = button.charge and "charge" or button.automatic and "automatic" or button.while_held and "while_held"
    notes.buttons[index] = {
      name = each.name,
      presses = 0,
      attacks = each.attacks ~= false,
      is_opaque = each.is_opaque,
      is_guessed_at = each.is_opaque and not button.wanted,
      manner = manner or nil,
    }
  end
  return notes
end

---An exploit's test sees only a run's metrics, so it is told the hero's team and its loss by those.
---@param hero spar.Agent
---@param world spar.World
---@param tester spar.Playtester
---@param health number
local function note_health(hero, world, tester, health)
  local notes = tester.notes
  notes.lost, notes.team = notes.lost + math.max(tester.health - health, 0) / hero.full_health, hero.team or notes.team
  tester.health = health
  if tester.verb == "repeat" then
    world:metric("playtest lost", notes.lost)
    world:metric(("playtest team %.49s"):format(notes.team or ""), 1)
  end
end

---@param hero spar.Agent
---@param world spar.World
---@param tester spar.Playtester
local function keep_score(hero, world, tester)
  local function note_damage(victim, damage)
    if victim ~= hero and damage > 0 and hero:relation_to(victim) == "enemy" then
      tester.notes.dealt, tester.patience = tester.notes.dealt + damage / victim.full_health, TRIAL_PATIENCE * 60
      tester.notes.team = hero.team or tester.notes.team
    end
  end
  world:on("hit", function(event)
    note_damage(event.target, event.damage)
  end)
  for kind, field in pairs { block = "damage", damage = "amount" } do
    world:on(kind, function(event)
      note_damage(event.agent, event[field])
    end)
  end
  world:on("death", function(event)
    if event.agent == hero then
      note_health(hero, world, tester, 0)
      if tester.ends < math.huge or tester.verb == "try" then
        tester.notes.gave_up = true
        world:finish()
      end
    end
  end)
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Playtester
local function begin(agent, world)
  local word, rest = tostring(world.params.playtest or "average"):match "^(%S+) *(.*)$"
  local verb = (word == "repeat" or word == "try") and word or nil
  local notes = world.memory["spar.playtest"] or new_notes(agent)
  local tester = {
    notes = notes,
    play = verb and pattern(rest) or require("players." .. word),
    verb = verb,
    health = agent.health,
    patience = FIRST_PATIENCE * 60,
    looks_at = 0,
    nearest = math.huge,
    ends = (world.params.playtest_seconds or math.huge) * 60,
    counts = {},
  }
  for _, button in ipairs(notes.buttons) do
    tester.counts[button.name] = button
  end
  world.memory["spar.playtest"], agent.memory.playtest = notes, tester
  agent.memory.without = rest:match "^without (%S+)" or agent.memory.without
  note_health(agent, world, tester, agent.health)
  keep_score(agent, world, tester)
  if verb ~= "try" then
    observer.watch(agent, world, notes)
  end
  return tester
end

---@param agent spar.Agent
---@param tester spar.Playtester
---@param tick integer
---@return boolean
local function has_failed(agent, tester, tick)
  if tick >= tester.looks_at then
    local enemy = agent.target
    local distance = enemy and agent:distance_to(enemy) or math.huge
    tester.looks_at, tester.patience = tick + LOOK, tester.patience - LOOK / (enemy and 1 or TRAVEL_PATIENCE)
    if distance < tester.nearest - NEARER then
      tester.nearest, tester.patience = distance, math.max(tester.patience, FIRST_PATIENCE * 60)
    end
  end
  return tester.patience <= 0 or tester.notes.lost > TRIAL_LOSS
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input?
return function(agent, world)
  local memory = agent.memory
  local tester, health = memory.playtest or begin(agent, world), agent.health
  tester.notes.has_goal = memory.goal ~= nil
  if health ~= tester.health then
    note_health(agent, world, tester, health)
  end
  if not tester.verb then
    local input = tester.play(agent, world) or {}
    local button = tester.counts[input.pressed and next(input.pressed) or false]
    if button then
      button.presses = button.presses + 1
    end
    return input
  end
  local input, tick = tester.play(agent, world), world.tick
  if tester.verb == "try" and has_failed(agent, tester, tick) or tick >= tester.ends then
    tester.notes.gave_up = true
    world:finish()
  end
  return input
end
