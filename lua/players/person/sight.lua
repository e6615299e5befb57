-- What the model player knows of the fight: only what the screen shows, and that late.
local spar = require "spar"
local moves = require "players.moves"
local rules = require "spar.rules"

local sight = {}

local SCREEN = 20 -- metres within which it sees an attack begin, and a shot fly
local PRACTISED_ERROR = 0.5 -- the share of its error of timing that is left after much practice
local QUICKEST = 0.1 -- seconds that nobody's reaction beats
local CREEPING_SPEED = 3 -- metres a second, below which a shot is a thing to walk round
local GRAZE = 0.15 -- metres by which a shot may seem to miss, and still worry it
local HALF_A_GLANCE = 0.025 -- seconds
local STRIKING_DISTANCE = 1.5 -- metres from which it expects an enemy to attack
local NONE = {}

---An attack that has begun on the screen.
---@class spar.Telegraph: spar.Point where it comes from
---@field move spar.MoveFacts
---@field source? spar.Agent
---@field is_in_person boolean it moves with its source, and ends if that is stopped
---@field facing number radians
---@field reach number
---@field is_known boolean whether the player has seen this attack before
---@field delay number seconds that the player takes over it
---@field seen_at number when the player can first act on it
---@field due number when its climax usually begins
---@field slip number seconds by which the player misjudges that
---@field ends number when the player stops minding it
---@field arrives? number when the next of its shots in flight would strike
---@field answer? spar.Answer|false
---@field answered_at? number

---The foe, as it was at one glance.
---@class spar.Glimpse: spar.Point
---@field at number
---@field vx number
---@field vy number
---@field open_until number
---@field facing? number radians, while it guards
---@field guard? spar.Guard that it holds against the hero
---@field is_attacking? boolean
---@field is_immune? boolean
---@field litter spar.Shot[] those that are slow enough to walk round
---@field next? spar.Glimpse

---@param deviation number
---@return number
function sight.scatter(deviation)
  if deviation == 0 then
    return 0
  end
  return deviation * math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random())
end

---It has been waiting for this, so it needs no time to react: it lowers its guard, and may strike back.
---@param mind spar.PlayerMind
---@param grip spar.Grip
---@param event spar.Event
local function feel_the_block(mind, grip, event)
  local move, source, now = grip.against.move, event.source, mind.world.time
  if move.action.name == event.action and not (move.hit.every or move.action.followed_by) then
    grip.ends = math.min(grip.ends, now)
    if source and source == mind.foe and source.action == move.action then
      mind.counters_until = now + source.time_left + mind.skill.care * move.startup
    end
  end
end

---@param mind spar.PlayerMind
---@param action spar.Action
---@param event spar.Event
---@param source spar.Agent?
local function note(mind, action, event, source)
  local agent, hit = mind.agent, action.hit or {}
  local is_spared = source and hit.affects ~= "all" and (source == agent or agent:relation_to(source) == "ally")
  if moves.of[action].hit and not is_spared and mind.world.time - mind.now < 1 then
    table.insert(mind.news, { action = action, source = source, hazard = event.hazard, at = event.tick / 60 })
    mind.next_glance = 0
  end
end

-- They only take a note, so that all of the player's chances are drawn in the hero's own thoughts. A game can save
-- them, since the module returns them.
---@type table<string, fun(event: spar.Event, mind: spar.PlayerMind)>
sight.HANDLERS = {
  action = function(event, mind)
    local agent, source = mind.agent, event.agent
    local action = source ~= agent and source.action
    local hit = action and action.hit
    if
      action
      and hit
      and agent.alive
      and (not hit.target_only or event.target == agent)
      and agent:distance_to(source) < SCREEN
    then
      note(mind, action, event, source)
    end
  end,
  hit = function(event, mind)
    if event.source == mind.agent and mind.last_blow then
      mind.misses[mind.last_blow] = nil
    end
  end,
  block = function(event, mind)
    if event.agent == mind.agent and mind.grip and mind.grip.against then
      feel_the_block(mind, mind.grip, event)
    end
  end,
  hazard_start = function(event, mind)
    if event.hazard and mind.agent.alive then
      note(mind, event.hazard.action, event, event.source)
    end
  end,
}

---@param mind spar.PlayerMind
---@return true
function sight.listen(mind)
  for kind, handler in pairs(sight.HANDLERS) do
    mind.world:on(kind, handler, mind)
  end
  return true
end

---Whether the attacks that it has seen so far call for more than one kind of answer.
---@param mind spar.PlayerMind
---@param hit spar.Hit
---@return boolean
local function has_choice(mind, hit)
  local kind = mind.kit.can_jump and hit.height and "low"
    or mind.kit.can_guard and hit.unblockable and "unblockable"
    or "plain"
  mind.kind = (mind.kind or kind) == kind and kind or "several"
  return mind.kind == "several"
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param from spar.Point|spar.Agent
---@return number seconds
local function delay_for(mind, move, from)
  local agent, skill = mind.agent, mind.skill
  if skill.by_reactivity then
    return (1 - agent.personality.reactivity) * rules.slowest_notice
  end
  local facing = math.rad(agent.facing)
  local is_behind = (from.x - mind.x) * math.cos(facing) + (from.y - mind.y) * math.sin(facing) < -mind.radius
  local choosing = has_choice(mind, move.hit) and skill.choosing or 0
  return math.max(
    skill.reaction + choosing + (is_behind and skill.unwatched or 0) + sight.scatter(skill.spread),
    QUICKEST
  )
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param source spar.Agent?
---@param from spar.Point|spar.Agent
---@param began number
---@return spar.Telegraph
local function add_telegraph(mind, move, source, from, began)
  local sightings = mind.sightings[move.action] or 0
  mind.sightings[move.action] = sightings + 1
  local delay = delay_for(mind, move, from)
  local telegraph = {
    move = move,
    source = source,
    is_in_person = from == source,
    x = from.x,
    y = from.y,
    facing = 0,
    reach = move.hit.reach,
    is_known = sightings > 0 or mind.skill.by_reactivity,
    delay = delay,
    seen_at = began + delay,
    due = began,
    slip = sight.scatter(mind.skill.timing * (PRACTISED_ERROR + (1 - PRACTISED_ERROR) / (1 + sightings))),
    ends = began,
  }
  table.insert(mind.telegraphs, telegraph)
  return telegraph
end

---It goes by the usual start-up, so a held one fools it.
---@param mind spar.PlayerMind
---@param news { action: spar.Action, source: spar.Agent, hazard: spar.HazardFacts?, at: number }
local function notice(mind, news)
  local move, source, hazard = moves.of[news.action], news.source, news.hazard
  if move.shot_speed and move.shot_speed < CREEPING_SPEED then
    return
  end
  local from = hazard or move.is_lobbed and source.aimed_at or source --[[@as spar.Point]]
  local telegraph, scale = add_telegraph(mind, move, source, from, news.at), not hazard and source.modifiers
  local pace = scale and scale.duration or 1
  telegraph.facing = math.rad((hazard or source).facing)
  telegraph.reach = telegraph.reach * (scale and scale.reach or 1)
  telegraph.due = news.at + move.startup * pace - (hazard and hazard.age or 0)
  -- Once a hazard lies there, it is a thing to walk round.
  local lasts = telegraph.is_in_person and move.climax * pace + (move.action.hold or 0) or math.min(move.climax, 0.2)
  telegraph.ends = telegraph.due + lasts + 2 * HALF_A_GLANCE
end

---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph which is made in person
local function follow(mind, telegraph)
  local source = telegraph.source --[[@as spar.Agent]]
  local phase = source.action == telegraph.move.action and source.phase
  if phase == "startup" or phase == "climax" then
    telegraph.x, telegraph.y, telegraph.facing = source.x, source.y, math.rad(source.facing)
    -- It sees in the end that it has answered a held start-up too soon.
    if phase == "startup" and telegraph.answered_at and mind.now > telegraph.due + telegraph.delay then
      telegraph.due, telegraph.answer, telegraph.answered_at = mind.now + QUICKEST, nil, nil
    end
  else
    local is_feint = mind.now < telegraph.due and source.alive and source.phase ~= "stunned"
    telegraph.ends = math.min(telegraph.ends, mind.now + (is_feint and telegraph.delay or 0))
  end
end

---@param mind spar.PlayerMind
---@param shot spar.Shot
---@param radius number the shot's
---@param vx number the hero's
---@param vy number
---@return number? seconds until it would strike
local function time_to_strike(mind, shot, radius, vx, vy)
  local dx, dy, ux, uy = mind.x - shot.x, mind.y - shot.y, shot.vx - vx, shot.vy - vy
  local speed, contact = math.sqrt(ux * ux + uy * uy), mind.radius + radius
  local ahead = (dx * ux + dy * uy) / speed
  return ahead > 0 and math.abs(dx * uy - dy * ux) / speed < contact + GRAZE and (ahead - contact) / speed or nil
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param shot spar.Shot
---@return spar.Telegraph the one that it came from, which is new if the player saw no start-up
local function telegraph_of(mind, move, shot)
  for _, telegraph in ipairs(mind.telegraphs) do
    if telegraph.move == move and telegraph.source == shot.source and telegraph.due <= mind.now + HALF_A_GLANCE then
      return telegraph
    end
  end
  return add_telegraph(mind, move, shot.source, shot, mind.now)
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param shot spar.Shot
local function follow_shot(mind, move, shot)
  local radius, telegraph = move.hit.projectile.radius or 0, telegraph_of(mind, move, shot)
  local seconds = time_to_strike(mind, shot, radius, mind.agent.vx, mind.agent.vy)
    or time_to_strike(mind, shot, radius, 0, 0)
  telegraph.is_in_person, telegraph.ends = false, math.max(telegraph.ends, mind.now + QUICKEST)
  if seconds and mind.now + seconds < (telegraph.arrives or math.huge) then
    telegraph.x, telegraph.y, telegraph.facing = shot.x, shot.y, math.atan(shot.vy, shot.vx)
    telegraph.arrives = mind.now + seconds
  end
end

---Brings what it knows of the attacks up to date.
---@param mind spar.PlayerMind
---@return spar.Shot[] litter
function sight.watch(mind)
  local telegraphs, litter = mind.telegraphs, NONE
  for index = 1, #mind.news do
    notice(mind, mind.news[index])
    mind.news[index] = nil
  end
  for index = #telegraphs, 1, -1 do
    local telegraph = telegraphs[index]
    telegraph.arrives = nil
    if mind.now > telegraph.ends then
      table.remove(telegraphs, index)
    elseif telegraph.is_in_person then
      follow(mind, telegraph)
    end
  end
  local shots = mind.world:projectiles(mind.agent, SCREEN)
  for index = 1, #shots do
    local shot = shots[index]
    local move = moves.of[shot.action]
    if move.shot_speed and move.shot_speed >= CREEPING_SPEED then
      follow_shot(mind, move, shot)
    elseif move.shot_speed then
      litter = litter == NONE and {} or litter
      litter[#litter + 1] = shot
    end
  end
  return litter
end

---@param mind spar.PlayerMind
---@param glimpse spar.Glimpse
---@param foe spar.Agent
---@param phase spar.Phase
local function read_stance(mind, glimpse, foe, phase)
  local action, free_at = foe.action, mind.now + foe.time_left
  local move = action and moves.of[action]
  if phase == "recovery" or phase == "stunned" then
    glimpse.open_until = free_at
  elseif move and move.guard then
    local facing = math.rad(foe.facing)
    local aside = math.atan(mind.y - foe.y, mind.x - foe.x) - facing
    local is_faced = math.cos(aside) >= math.min(math.cos(math.rad(move.guard.arc / 2)), 0)
    glimpse.facing, glimpse.open_until, glimpse.guard = facing, free_at, is_faced and move.guard or nil
  elseif move then
    glimpse.is_attacking = move.hit ~= nil
    glimpse.is_immune = move.safe_from and (move.action.phases[phase] or NONE).invulnerable
  end
end

---Takes a glimpse of the foe, and sets `mind.seen` to the one that has sunk in.
---@param mind spar.PlayerMind
---@param foe spar.Agent
---@param litter spar.Shot[]
function sight.glimpse(mind, foe, litter)
  local lag, vx, vy, phase = mind.skill.reaction, foe.vx, foe.vy, foe.phase
  -- It allows for its own lateness by following a steady movement on.
  local ahead = mind.seen and phase ~= "stunned" and lag or 0
  local glimpse = {
    at = mind.now,
    x = foe.x + vx * ahead,
    y = foe.y + vy * ahead,
    vx = vx,
    vy = vy,
    open_until = 0,
    litter = litter,
    next = nil,
  }
  if phase ~= "idle" and mind.skill.watches then
    read_stance(mind, glimpse, foe, phase)
  end
  local seen = mind.seen or glimpse
  if seen ~= glimpse then
    mind.latest.next = glimpse
  end
  while seen.next and seen.next.at <= mind.now - lag + HALF_A_GLANCE do
    seen = seen.next --[[@as spar.Glimpse]]
  end
  mind.seen, mind.latest = seen, glimpse
end

---@param mind spar.PlayerMind
---@return number seconds until its foe could be upon it
function sight.leisure(mind)
  return mind.foe
      and math.max(mind.seen.open_until - mind.now, 0) + math.max(mind.gap - STRIKING_DISTANCE, 0) / mind.foe_speed
    or math.huge
end

return spar.strict(sight)
