-- The model player. It reads the hero's declared controls, and knows each move by what it does. Of the fight it knows
-- only what the screen shows, and that late. The stand-ins are this player with different numbers, and nobody has
-- measured those on people who play spar.
local spar = require "spar"
local defence = require "players.person.defence"
local footwork = require "players.person.footwork"
local kit = require "players.person.kit"
local moves = require "players.moves"
local offence = require "players.person.offence"
local sight = require "players.person.sight"
local specials = require "players.person.specials"
local travel = require "players.travel"

---All times are in seconds.
---@class spar.Skill
---@field reaction number from seeing something to pressing a button
---@field spread number the standard deviation of that
---@field choosing number what it takes longer when there are several answers to choose from
---@field unwatched number what it takes longer for an enemy that it is not facing
---@field timing number the standard deviation of a timed press, against an attack that is new to it
---@field aim number that of the stick, in degrees
---@field greed number how often a second it attacks an enemy who is not open
---@field pressure number how often a second it throws a blow that staggers, or is over, before an answer can come
---@field care number from 0 to 1: how well it keeps its distance, leads its shots, and saves stamina for a defence
---@field whim number the share of its choices that are not the best one
---@field watches boolean it reads its enemies: it defends itself, waits for openings and gets round shields
---@field chains boolean it cuts a move short to attack again, even if its foe is not reeling
---@field judges_space boolean it also walks out of blows, and waits for a lunge to arrive
---@field by_reactivity boolean it notices an attack as soon as the hero's `reactivity` allows
---@field only string|false a role or a button, if that is its only attack
---@field pause number|false for which it rests after each move, on average
local DEFAULTS = {
  reaction = 0,
  spread = 0,
  choosing = 0,
  unwatched = 0,
  timing = 0,
  aim = 0,
  greed = 0,
  pressure = 0,
  care = 0.7,
  whim = 0.1,
  watches = true,
  chains = true,
  judges_space = true,
  by_reactivity = false,
  only = false,
  pause = false,
}

---What the player has in mind. Lengths are in metres, and times in seconds.
---@class spar.PlayerMind
---@field agent spar.Agent
---@field world spar.World
---@field skill spar.Skill
---@field play function the player whose mind it is
---@field listener? true once it has added its handlers
---@field steady spar.Input what its hands do until the next glance
---@field next_glance integer a tick
---@field next_review number
---@field next_press number
---@field attacked_at number
---@field is_careless? boolean until its next attack
---@field side integer 1 or -1: the way that it turns from a wall
---@field grip? spar.Grip
---@field leap? spar.Leap the jumps still to make
---What it has seen:
---@field news table[] attacks that have begun since the last glance
---@field telegraphs spar.Telegraph[]
---@field sightings table<spar.Action, integer>
---@field misses table<spar.MoveFacts, integer> of each of its own blows, in a row
---@field wanted_at table<spar.ButtonFacts|spar.MoveFacts, number> the soonest that it would use each special
---@field counters_until number the end of the opening that a blow on its guard has left
---@field last_blow? spar.MoveFacts
---@field kind? string of the attacks so far, or "several"
---@field seen spar.Glimpse
---@field latest spar.Glimpse
---As of the last review:
---@field kit spar.Kit
---@field main? spar.MoveFacts
---@field keeps_off boolean its main attack is a long one
---@field distance number at which it likes to stand
---@field longest number beyond which no attack is worth a thought
---@field radius number
---@field speed number
---@field scale number of its reach
---@field pace number of its actions
---@field foe spar.Agent nil if it has none
---@field foe_radius number
---@field foe_speed number
---@field foe_poise number
---@field has_line boolean to its foe
---@field has_floor boolean all the way there, and no hazard
---As of this glance:
---@field now number
---@field elapsed number since the last
---@field wakes_at number when something is due, if that is before the next
---@field x number
---@field y number
---@field gap number to its foe's edge
---@field closing number the speed at which its foe comes nearer
---@field busy_for number until it can start a move
---@field rooted_for number until it can walk
---@field is_posing? boolean in the pose of a charge
---@field calm_for number until it must answer an attack
---@field is_wary boolean a blow is about to fall nearby
---@field is_unaware boolean of a hazard under it
---@field escape? spar.Input its way out of an attack
---@field must_move boolean

local GLANCE = 3 -- ticks from one look at the screen to the next, unless something is due sooner
local REVIEW = 0.25 -- seconds from one choice of its foe and its weapon to the next
local WIDEST_CHARGE = 6 -- metres beyond its reach from which it may begin to charge a blow

---@param mind spar.PlayerMind
local function review_hero(mind)
  local agent, old = mind.agent, mind.kit
  local scale = agent.modifiers
  mind.kit = kit.of(agent, mind.skill, old)
  mind.radius, mind.speed = agent.radius, math.max(agent.robot.body.speed * scale.speed, 0.01)
  mind.scale, mind.pace = scale.reach, scale.duration
  if mind.kit ~= old or mind.kit.varies then
    mind.main, mind.longest = kit.main_attack(agent, mind.kit), 0
    for _, button in ipairs(mind.kit.attacks) do
      for _, move in ipairs(button.moves) do
        mind.longest = math.max(mind.longest, 2 * move.reach + move.lunge + (button.charged and WIDEST_CHARGE or 0))
      end
    end
  end
  mind.keeps_off = mind.main ~= nil and mind.main.is_long
  mind.distance = footwork.distance_for(mind.main, mind.scale)
end

---@param mind spar.PlayerMind
local function review_foe(mind)
  local agent, world = mind.agent, mind.world
  local foe = travel.foe(agent, world, mind.main and mind.main.is_ranged) --[[@as spar.Agent]]
  if foe ~= mind.foe then
    mind.foe, mind.seen, mind.misses = foe, nil, {}
  end
  if foe then
    local body, scale = foe.robot.body, foe.modifiers
    mind.foe_radius, mind.foe_speed = foe.radius, math.max(body.speed * scale.speed, 0.01)
    mind.foe_poise = body.resilience + scale.resilience
    mind.has_floor = agent:is_clear(mind.x, mind.y, foe.x, foe.y, math.min(mind.radius, mind.foe_radius) - 0.05)
    mind.has_line = mind.has_floor or agent:has_line_to(foe)
  end
end

---@param mind spar.PlayerMind
local function feel_the_hero(mind)
  local agent = mind.agent
  local left = agent.time_left
  local action = left > 0 and agent.action
  local move = action and moves.of[action]
  mind.x, mind.y, mind.busy_for, mind.rooted_for = agent.x, agent.y, left, left
  local grip = mind.grip
  mind.is_posing = grip and grip.button and action == grip.button.button.charge.pose
  if move then
    -- What a button holds up gives way to another. A pose may have to be let go, which throws a blow.
    local is_loose = move.action.interruptible or grip and not grip.button and agent.phase ~= "recovery"
    local busy = grip and mind.is_posing and grip.button.moves[1].busy * mind.pace
      or left - (move.length - move.busy) * mind.pace
    mind.busy_for = is_loose and 0 or math.max(busy - 0.5 / 60, 0)
    mind.rooted_for = move.walks and 0 or left
  end
  if left > 0 and mind.skill.pause then
    mind.next_press = mind.now + left + (agent.memory.pause or mind.skill.pause) * (0.5 + math.random())
  end
  mind.wakes_at = mind.busy_for > 0 and mind.now + mind.busy_for or math.huge
end

---@param mind spar.PlayerMind
local function look(mind)
  local foe = mind.foe
  if mind.now >= mind.next_review or foe and not foe.alive then
    mind.next_review = mind.now + REVIEW
    review_hero(mind)
    review_foe(mind)
    foe = mind.foe
  end
  local litter = mind.skill.watches and sight.watch(mind) or mind.news
  if foe then
    sight.glimpse(mind, foe, litter)
    local seen = mind.seen
    local dx, dy = mind.x - seen.x, mind.y - seen.y
    local apart = math.max(math.sqrt(dx * dx + dy * dy), 1e-6)
    mind.gap, mind.closing = math.max(apart - mind.foe_radius, 0), (dx * seen.vx + dy * seen.vy) / apart
  end
end

---Where to walk, keeping out of the hazards that it has had time to see.
---@param mind spar.PlayerMind
---@return spar.Input
local function walk(mind)
  local agent = mind.agent
  local input = mind.escape or mind.foe and footwork.play(mind) or travel.onward(agent, mind.world)
  local x, y = input.x or 0, input.y or 0
  mind.must_move = mind.escape ~= nil
  if not mind.is_unaware then
    input.x, input.y = agent:detour(x, y)
    mind.must_move = mind.must_move or (input.x ~= x or input.y ~= y) and not agent:is_safe_at(mind.x, mind.y)
  end
  return input
end

---@param mind spar.PlayerMind
---@param tick integer
---@return spar.Input
local function glance(mind, tick)
  mind.elapsed, mind.now = math.min(tick / 60 - mind.now, GLANCE / 60), tick / 60
  mind.calm_for, mind.is_wary, mind.is_unaware, mind.escape = math.huge, false, false, nil
  feel_the_hero(mind)
  look(mind)
  if mind.grip and mind.now >= mind.grip.ends then
    mind.grip = mind.grip.resumes
  end
  local input = (mind.telegraphs[1] or mind.leap) and defence.play(mind)
  local steady = mind.steady
  if not input and mind.busy_for > GLANCE / 60 and mind.rooted_for > 0 and not mind.is_posing then
    input = steady
  elseif not input then
    input = walk(mind)
    steady = { x = input.x, y = input.y, pointer = steady.pointer }
    if not specials.play(mind, input) then
      offence.play(mind, input)
    end
  else
    steady = { pointer = input.pointer }
  end
  steady.held, steady.pointer = mind.grip and mind.grip.held, input.pointer or steady.pointer
  input.held, mind.steady = steady.held, steady
  mind.next_glance = input.pressed and tick + 1
    or math.min(tick + GLANCE, math.max(mind.wakes_at * 60 - 0.01, tick + 1))
  return input
end

---@param agent spar.Agent
---@param world spar.World
---@param skill spar.Skill
---@return spar.PlayerMind
local function pick_up_the_controller(agent, world, skill)
  local now = world.time
  local mind = agent.memory.person or { agent = agent, world = world, side = 1, sightings = {}, misses = {} }
  mind.skill, mind.kit, mind.steady, mind.news, mind.telegraphs = skill, nil, {}, {}, {}
  mind.wanted_at, mind.counters_until = {}, 0
  mind.now, mind.attacked_at, mind.next_glance, mind.next_review, mind.next_press, mind.pace = now, now, 0, 0, 0, 1
  agent.memory.person = mind
  return mind
end

---@param numbers table those of a spar.Skill that differ from the defaults
---@return fun(agent: spar.Agent, world: spar.World): spar.Input
return function(numbers)
  local skill = {}
  for name, default in pairs(DEFAULTS) do
    skill[name] = default
  end
  for name, value in pairs(numbers) do
    if DEFAULTS[name] == nil then
      spar.fail(nil, ("a player has no number '%s'; see players/person.lua"):format(name))
    end
    skill[name] = value
  end
  local function play(agent, world)
    local mind, tick = agent.memory.person, world.tick
    if not mind or mind.play ~= play then
      mind = pick_up_the_controller(agent, world, skill)
      mind.play = play
    end
    if not mind.listener and skill.watches then
      mind.listener = sight.listen(mind)
    end
    return tick >= mind.next_glance and glance(mind, tick) or mind.steady
  end
  return play
end
