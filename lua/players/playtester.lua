-- The player of `spar playtest`. It plays as `params.playtest` says, and takes notes as metrics. That is a player's
-- name, as in "expert"; or "expert without roll"; or "repeat close light". With "try" in place of "repeat", it gives
-- up once the pattern has plainly failed.
local buttons = require "players.buttons"
local hands = require "players.hands"
local pattern = require "players.pattern"
local reaction_time = require "players.reaction_time"

local NO_WAY_OUT = 0.5 -- seconds after dodging one enemy within which another's blow leaves no way out
local TRIAL_LOSS = 0.3 -- a trial ends when it has lost this share of its health
local TRIAL_PATIENCE = 15 -- or when it has hurt nobody for this many seconds

---@param world spar.World
---@param what string
---@param action string
---@param amount? number
local function count(world, what, action, amount)
  world:count(("playtest %s %s"):format(what, action:sub(1, 40)), amount)
end

---@param world spar.World
---@param hero spar.Agent
---@param enemy spar.Agent
---@param action spar.Action the attack that it has just begun
local function note_attack(world, hero, enemy, action)
  local pace = enemy.modifiers.duration
  local shot, gap = action.hit.projectile, math.max(hero:distance_to(enemy) - hero.radius - enemy.radius, 0)
  count(world, "thrown", action.name)
  count(
    world,
    "warning",
    action.name,
    action.startup * pace + (shot and math.min(gap, action.hit.reach) / shot.speed or 0)
  )
  count(world, "opening", action.name, action.recovery * pace)
  count(world, "meant", action.name, action.data and action.data.quick_by_design and 1 or 0)
end

---An action of one tick is over before its event is heard, so that one is found by its name.
---@param agent spar.Agent
---@param name string
---@return spar.Action?
local function action_begun(agent, name)
  if agent.action and agent.action.name == name then
    return agent.action
  end
  for _, action in ipairs(agent.robot.actions.combat) do
    if action.name == name then
      return action
    end
  end
end

---@param world spar.World
---@param hero spar.Agent who has just been staggered
---@param notes table
local function note_stun(world, hero, notes)
  local now = world.time
  -- A gap between two stuns is no release if it is too short to act in.
  notes.held_from = now - notes.held_until < reaction_time and notes.held_from or now
  notes.held_until = now + hero.time_left
  if notes.held_until - notes.held_from > notes.longest_held then
    notes.longest_held = notes.held_until - notes.held_from
    world:metric("playtest held", notes.longest_held)
    world:metric("playtest held at", math.floor(notes.held_from * 60))
  end
end

---@param world spar.World
---@param hero spar.Agent
---@param notes table
local function take_notes(world, hero, notes)
  world:metric("playtest team " .. (hero.team or ""), 1)
  world:metric("playtest reaction", reaction_time)
  world:on("action", function(event)
    local enemy = event.agent --[[@as spar.Agent]]
    local action = enemy.team ~= hero.team and action_begun(enemy, event.action)
    if action and action.hit then
      note_attack(world, hero, enemy, action)
    end
  end)
  world:on("dodge", function(event)
    if event.agent == hero and hero.phase ~= "idle" then
      notes.dodged, notes.dodged_at = event.source, world.time
    end
  end)
  world:on("hit", function(event)
    local victim = event.target --[[@as spar.Agent]]
    if event.source == hero then
      world:count("playtest dealt", event.damage / victim.full_health)
      notes.hurt_at = world.time
    elseif victim == hero then
      count(world, "landed", event.action)
      world:metric("playtest struck at " .. event.action:sub(1, 40), world.tick)
      if notes.dodged and notes.dodged ~= event.source and world.time - notes.dodged_at < NO_WAY_OUT then
        world:metric("playtest cornered at", world.tick)
      end
    end
  end)
  world:on("stagger", function(event)
    if event.agent == hero and hero.phase == "stunned" then
      note_stun(world, hero, notes)
    end
  end)
  world:on("death", function(event)
    if event.agent == hero then
      world:count("playtest lost", notes.health / hero.full_health)
    end
  end)
end

---@param world spar.World
---@param hero spar.Agent
---@param notes table
local function note_health(world, hero, notes)
  local health = hero.health
  if health < notes.health then
    world:count("playtest lost", (notes.health - health) / hero.full_health)
  end
  notes.health = health
end

---@param agent spar.Agent
---@param world spar.World
---@return table notes
local function begin(agent, world)
  local word, rest = tostring(world.params.playtest or "average"):match "^(%S+) *(.*)$"
  local notes = {
    player = (word == "repeat" or word == "try") and pattern(rest) or word,
    without = rest:match "^without (%S+)",
    is_trial = word == "try",
    health = agent.health,
    hurt_at = world.time,
    held_until = -math.huge,
    longest_held = 0,
  }
  take_notes(world, agent, notes)
  return notes
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.Input
return function(agent, world)
  local notes = agent.memory.playtest or begin(agent, world)
  agent.memory.playtest = notes
  note_health(world, agent, notes)
  if
    notes.is_trial
    and (notes.health < (1 - TRIAL_LOSS) * agent.full_health or world.time - notes.hurt_at > TRIAL_PATIENCE)
  then
    world:finish()
  end
  local input = hands.ask(notes.player, agent, world)
  local is_denied = notes.without and input.pressed and input.pressed[buttons.for_word(agent, notes.without)]
  return is_denied and { x = input.x, y = input.y } or input
end
