-- Takes a playtest's notes on what is done to the hero: each attack and its warning, stuns, and damage.
local spar = require "spar"
local controls = require "spar.controls"
local moves = require "players.moves"
local reaction_time = require "players.reaction_time"

local observer = {}

local NO_WAY_OUT = 0.5 -- seconds after dodging one enemy within which another's blow leaves no way out
local ROUNDING = 1.5 / 60 -- seconds by which a time in ticks may differ from the one that was written

---@class spar.AttackNotes all the attacks of one name
---@field action string
---@field thrown integer
---@field landed integer
---@field opening number seconds, summed over those that were thrown
---@field warning? number the shortest, in seconds
---@field unmeant? number the shortest of those that are not quick by design
---@field unmeant_at? integer its tick

---@class spar.ButtonNotes
---@field name string
---@field presses integer
---@field attacks boolean
---@field is_opaque boolean it only runs the project's own code
---@field is_guessed_at boolean and does not say when it is wanted
---@field manner? string of holding it

---What `spar playtest` is told of a fight. It is plain data.
---@class spar.PlaytestNotes
---@field reaction number seconds that a player needs
---@field team? string the hero's
---@field lost number the share of its health
---@field dealt number the shares of theirs that its enemies have lost
---@field gave_up? boolean
---@field idle_enemy? string the robot of an enemy who waits for a player's input
---@field has_goal? boolean it still had somewhere to go
---@field cast { robot: string, team: string?, relation: spar.Relation|"hero" }[]
---@field buttons spar.ButtonNotes[]
---@field attacks spar.AttackNotes[] in the order in which they were first met
---@field unwarned number the share of its health that scripts took with no attack
---@field held number the most seconds for which it was kept stunned
---@field held_at? integer
---@field cornered_at? integer

---One attack that is under way.
---@class spar.Throw
---@field foreseen? number its warning, as worked out when it began
---@field is_shot? boolean
---@field is_counted boolean
---@field is_meant boolean
---@field lead_in number seconds of wind-up before it was laid
---@field landed_from? integer the tick on which the last one that landed began

---@class spar.Watch
---@field hero spar.Agent
---@field world spar.World
---@field notes spar.PlaytestNotes
---@field named table<string, spar.AttackNotes>
---@field throws table<spar.Agent|spar.World, table<string, spar.Throw>> the latest of each name, by source
---@field begun table<spar.Agent, { action: spar.Action, tick: integer, pace: number }> the latest with a hook
---@field robots table<spar.Robot, table<string, true>> the teams on which each has been seen
---@field struck? spar.Event the latest blow on the hero
---@field dodged? spar.Event
---@field held_from number
---@field held_until number

---@param watch spar.Watch
---@param name string
---@return spar.AttackNotes
local function notes_on(watch, name)
  if not watch.named[name] then
    watch.named[name] = { action = name, thrown = 0, landed = 0, opening = 0 }
    table.insert(watch.notes.attacks, watch.named[name])
  end
  return watch.named[name]
end

---@param watch spar.Watch
---@param name string
---@param throw spar.Throw
---@param seconds number
local function note_warning(watch, name, throw, seconds)
  local attack = notes_on(watch, name)
  attack.warning = math.min(attack.warning or seconds, seconds)
  if not throw.is_meant and seconds < (attack.unmeant or math.huge) then
    attack.unmeant, attack.unmeant_at = seconds, watch.world.tick
  end
end

---@param watch spar.Watch
---@param source spar.Agent?
---@param name string
---@param throw spar.Throw
---@param opening number
local function note_throw(watch, source, name, throw, opening)
  local key = source or watch.world
  watch.throws[key] = watch.throws[key] or {}
  watch.throws[key][name] = throw
  if throw.foreseen then
    local attack = notes_on(watch, name)
    attack.thrown, attack.opening, throw.is_counted = attack.thrown + 1, attack.opening + opening, true
    note_warning(watch, name, throw, throw.foreseen)
  end
end

---@param action spar.Action
---@param lead_in number
---@return spar.Throw
local function new_throw(action, lead_in)
  return {
    is_counted = false,
    is_meant = action.data and action.data.quick_by_design and true or false,
    lead_in = lead_in,
  }
end

---@param hero spar.Agent
---@param move spar.MoveFacts
---@param distance number from where it is fired to the hero's centre
---@return number seconds
local function flight_of(hero, move, distance)
  local shot = move.hit.projectile
  return shot and math.min(math.max(distance - hero.radius - shot.radius, 0), move.hit.reach) / shot.speed or 0
end

---An action of one tick is over before its event is heard, so that one is found by its name.
---@param agent spar.Agent
---@param name string
---@return spar.Action?
local function action_begun(agent, name)
  local running = agent.action
  if running and running.name == name then
    return running
  end
  for _, list in ipairs { agent.robot.actions.combat, agent.robot.actions.approach } do
    for _, action in ipairs(list) do
      if action.name == name then
        return action
      end
    end
  end
end

---So that the report can say who fought, and which attacks were never seen.
---@param watch spar.Watch
---@param agent spar.Agent
local function note_robot(watch, agent)
  local robot, team = agent.robot, agent.team
  local teams = watch.robots[robot] or {}
  if not teams[team or ""] then
    local relation = agent == watch.hero and "hero" or watch.hero:relation_to(agent)
    watch.robots[robot], teams[team or ""] = teams, true
    if relation == "enemy" and controls.of(agent) and (agent.memory.player or "human") == "human" then
      watch.notes.idle_enemy = robot.name
    end
    table.insert(watch.notes.cast, { robot = robot.name, team = team, relation = relation })
    for _, action in ipairs(relation == "enemy" and robot.actions.combat or {}) do
      if moves.of[action].hit then
        notes_on(watch, action.name)
      end
    end
  end
end

---@param watch spar.Watch
---@param event spar.Event
local function on_action(watch, event)
  local hero, source = watch.hero, event.agent
  local action = source ~= hero and action_begun(source, event.action)
  if not action then
    return
  end
  local move, pace = moves.of[action], source.modifiers.duration
  watch.begun[source] = (action.on_climax or action.on_end) and { action = action, tick = event.tick, pace = pace }
    or nil
  if move.hit then
    local throw = new_throw(action, 0)
    if event.target == hero or not event.target and hero:relation_to(source) == "enemy" then
      throw.foreseen = move.startup * pace + flight_of(hero, move, hero:distance_to(source))
      throw.is_shot = move.shot_speed ~= nil
    end
    note_throw(watch, source, action.name, throw, action.recovery * pace)
  end
end

---A hazard that an action's hook lays, such as the fire that a shell leaves, has had that action's warning too.
---@param watch spar.Watch
---@param event spar.Event
---@return number seconds
local function lead_in_of(watch, event)
  local begun, struck = event.source and watch.begun[event.source], watch.struck
  if struck and struck.tick == event.tick and struck.source == event.source and struck.action ~= event.action then
    return struck.warning
  elseif not begun then
    return 0
  end
  local action, seconds = begun.action, (event.tick - begun.tick) / 60
  local function is_at(moment)
    return seconds > moment * begun.pace - ROUNDING and seconds < (moment + (action.hold or 0)) * begun.pace + ROUNDING
  end
  local is_hooked = action.on_climax and is_at(action.startup) or action.on_end and is_at(moves.of[action].length)
  return is_hooked and seconds + 1 / 60 or 0 -- a hook runs as its tick ends
end

---A hazard that is laid elsewhere warns the hero until it walks in, which only a blow can tell.
---@param watch spar.Watch
---@param event spar.Event
local function on_hazard(watch, event)
  local hero, source = watch.hero, event.source
  local hazard = event.hazard --[[@as spar.HazardFacts]]
  local move = moves.of[hazard.action]
  if not move.hit or source == hero or source and move.hit.affects ~= "all" and hero:relation_to(source) == "ally" then
    return
  end
  local throw = new_throw(hazard.action, lead_in_of(watch, event))
  local dx, dy, cos, sin =
    hero.x - hazard.x, hero.y - hazard.y, math.cos(math.rad(hazard.facing)), math.sin(math.rad(hazard.facing))
  local depth = math.min(moves.depth(move, dx * cos + dy * sin, dy * cos - dx * sin, hero.radius, move.hit.reach))
  if depth > 0 and watch.world:has_line(hazard.x, hazard.y, hero.x, hero.y) then
    throw.foreseen = throw.lead_in
      + math.max(move.startup - hazard.age, 0)
      + flight_of(hero, move, math.sqrt(dx * dx + dy * dy))
  end
  note_throw(watch, source, hazard.action.name, throw, 0)
end

---@param watch spar.Watch
---@param event spar.Event an attack's contact with the hero
local function on_blow(watch, event)
  local name = event.action --[[@as string]]
  local throws = watch.throws[event.source or watch.world]
  local throw = throws and throws[name] or { is_counted = false, is_meant = false, lead_in = 0 }
  local attack, seconds = notes_on(watch, name), throw.lead_in + event.warning
  if not throw.is_shot and seconds < (throw.foreseen or math.huge) - ROUNDING then
    note_warning(watch, name, throw, seconds)
  end
  local began = event.tick - math.floor(event.warning * 60 + 0.5)
  if throw.landed_from ~= began then
    attack.thrown = attack.thrown + (throw.is_counted and 0 or 1)
    attack.landed = attack.landed + (event.outcome == "hit" and 1 or 0)
    throw.landed_from = began
  end
  local dodged = watch.dodged
  if
    event.outcome == "hit"
    and dodged
    and dodged.source ~= event.source
    and event.tick - dodged.tick < NO_WAY_OUT * 60
  then
    watch.notes.cornered_at = event.tick
  end
  watch.struck = event
end

---A gap between two stuns is no release if it is too short to act in.
---@param watch spar.Watch
local function on_stun(watch)
  local now, notes = watch.world.time, watch.notes
  watch.held_from = now - watch.held_until < reaction_time and watch.held_from or now
  watch.held_until = now + watch.hero.time_left
  if watch.held_until - watch.held_from > notes.held then
    notes.held, notes.held_at = watch.held_until - watch.held_from, math.floor(watch.held_from * 60)
  end
end

---@param hero spar.Agent
---@param world spar.World
---@param notes spar.PlaytestNotes
function observer.watch(hero, world, notes)
  ---@type spar.Watch
  local watch = {
    hero = hero,
    world = world,
    notes = notes,
    named = {},
    throws = {},
    begun = {},
    robots = {},
    held_from = 0,
    held_until = -math.huge,
  }
  for _, attack in ipairs(notes.attacks) do
    watch.named[attack.action] = attack
  end
  note_robot(watch, hero)
  for _, agent in ipairs(world:agents()) do
    note_robot(watch, agent)
  end
  for _, kind in ipairs { "spawn", "become" } do
    world:on(kind, function(event)
      note_robot(watch, event.agent)
    end)
  end
  world:on("action", function(event)
    on_action(watch, event)
  end)
  world:on("hazard_start", function(event)
    if event.hazard then
      on_hazard(watch, event)
    end
  end)
  world:on("attack_contact", function(event)
    local source = event.source
    local is_kindness = source and event.damage == 0 and hero:relation_to(source) == "ally"
    if event.agent == hero and source ~= hero and not is_kindness then
      on_blow(watch, event)
    end
  end)
  world:on("dodge", function(event)
    watch.dodged = event.agent == hero and hero.phase ~= "idle" and event or watch.dodged
  end)
  world:on("stagger", function(event)
    if event.agent == hero and hero.phase == "stunned" and hero.health > 0 then
      on_stun(watch)
    end
  end)
  world:on("damage", function(event)
    if event.agent == hero and event.source ~= hero then
      notes.unwarned = notes.unwarned + event.amount / hero.full_health
    end
  end)
end

return spar.strict(observer)
