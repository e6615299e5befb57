-- When the model player attacks, reloads or heals, and with which button.
local spar = require "spar"
local buttons = require "players.buttons"
local footwork = require "players.person.footwork"
local kit = require "players.person.kit"
local moves = require "players.moves"
local sight = require "players.person.sight"

local offence = {}

local PRESS_GAP = 0.15 -- seconds between two presses, at the least
local SAFE_EXPOSURE = 0.3 -- seconds for which a safe blow may leave it open
local PATIENCE = 4 -- seconds without attacking, after which its greed grows by one each second
local POTSHOTS = 1 -- a second, with a weapon that is not its main one
local POINTER_ERROR = 1 / 3 -- of the stick's
local SURE_REACH = 0.9 -- the share of a shot's reach, or of a lunge, that it relies on
local OVERHOLD = 1 -- seconds for which it keeps a full charge, waiting for its foe
local ARRIVED = 0.1 -- metres short of where it likes to stand, from which one who does not watch attacks
local LESSON = 3 -- misses in a row, after which it no longer trusts a blow against this foe

---A button that it keeps held.
---@class spar.Grip
---@field held table<string, true>
---@field ends number
---@field button? spar.ButtonFacts if it is being charged
---@field full_at? number
---@field against? spar.Telegraph if it is a guard
---@field resumes? spar.Grip the charge that is held behind that guard

---What it feels like doing at this glance.
---@class spar.Mood
---@field opening number seconds for which its foe is open
---@field leisure number seconds until its foe could be upon it
---@field restraint number it is greedy if this is under 1
---@field is_pressing boolean
---@field is_whimsical boolean
---@field takes_potshot boolean
---@field reserve? spar.Amounts what it keeps back, until it has had to defend itself for too long
---@field button? spar.ButtonFacts the best so far
---@field move? spar.MoveFacts
---@field worth number

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param gap number
---@return boolean
local function would_reach(mind, move, gap)
  local reach = move.is_ranged and SURE_REACH * move.reach * mind.scale
    or move.reach * mind.scale + SURE_REACH * (move.lunge + move.run) / 2
  return gap < reach and mind.gap >= move.least and (mind.has_line or move.is_lobbed)
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@return number seconds that a charge takes to arrive
local function run_up(mind, move)
  return move.run > 0 and math.max(mind.gap - move.reach, 0) / move.charge_speed or 0
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@return boolean
local function would_backfire(mind, move)
  local hit = move.hit
  return hit.affects == "all"
    and (
      move.is_lobbed and mind.gap < hit.reach + mind.radius
      or mind.agent:ally_in_the_way(move.action, mind.foe) ~= nil
    )
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@return boolean
local function would_be_wasted(mind, move)
  local guard, hit = mind.seen.guard, move.hit
  local is_blocked = guard
    and not (hit.unblockable or guard.cost)
    and hit.destabilization <= (guard.strength or math.huge)
  return is_blocked or mind.seen.is_immune or (mind.misses[move] or 0) >= LESSON and mind.seen.open_until <= mind.now
end

---@param mind spar.PlayerMind
---@param button spar.ButtonFacts
---@param move spar.MoveFacts
---@param staggers boolean
---@return number
local function worth_of(mind, button, move, staggers)
  local hit, seen =
    move.hit, --[[@as spar.Hit]]
    mind.seen
  local spread = hit.projectile and math.rad(hit.projectile.spread) * mind.gap or 0
  local victims = move.is_lobbed and #mind.world:near(seen.x, seen.y, hit.reach, { enemies_of = mind.agent })
    or math.min(2 * mind.foe_radius / spread, 1)
  return (kit.rate(button, move) * victims + 1e-3) * (staggers and 1 + (hit.stun or 0.3) or 1)
end

---The hardest blow that there is time for. With no opening, it is now and then the quickest.
---@param mind spar.PlayerMind
---@param mood spar.Mood
---@param button spar.ButtonFacts
---@param move spar.MoveFacts
---@param held number seconds for which it must be charged
local function consider(mind, mood, button, move, held)
  local hit = move.hit
  local is_rooted = not move.walks or held > 0 and button.button.charge.pose ~= nil
  local closing = held > 0 and (mind.closing + (is_rooted and button.button.charge.pose and 0 or mind.speed)) * held
    or 0
  local fleeing = mind.skill.watches and not move.is_ranged and math.max(-mind.closing, 0) * move.startup or 0
  if
    not hit
    or not would_reach(mind, move, mind.gap + fleeing - math.max(closing, 0))
    or is_rooted and mind.must_move
  then
    return
  end
  local lands, staggers = (held + move.startup) * mind.pace + run_up(mind, move), hit.destabilization > mind.foe_poise
  local busy = (held + (button.button.while_held and move.startup + move.action.recovery or move.busy)) * mind.pace
  local exposure = staggers and math.max(lands, busy - lands - (hit.stun or 0)) or busy
  local fits = lands < mood.opening and (exposure < mood.opening + SAFE_EXPOSURE or mind.is_careless)
  local is_safe = (staggers and exposure or (held + move.length) * mind.pace) < SAFE_EXPOSURE
    and not mind.seen.is_attacking
  local is_called_for = fits or mood.is_pressing and is_safe
  if move.is_long or held > 0 then
    local is_to_hand = held > 0 or mind.keeps_off or mood.takes_potshot
    is_called_for = is_called_for or is_to_hand and (not is_rooted or exposure < mood.leisure + SAFE_EXPOSURE)
  end
  is_called_for = is_called_for and not would_be_wasted(mind, move)
  -- The longer a blow would leave it open, the less often a careful player chances it.
  local is_greedy = mood.restraint < 1 - mind.skill.care * math.max(1 - SAFE_EXPOSURE / exposure, 0)
  if not (is_called_for or is_greedy) or busy > mind.calm_for or mind.is_wary and is_rooted then
    return
  end
  local worth = mood.is_whimsical and math.random()
    or is_called_for and worth_of(mind, button, move, staggers)
    or 1e-4 / (lands + 0.1 + (move.safe_from and move.action.cooldown or 0))
  if worth > mood.worth and moves.can_pay(mind.agent, move, mood.reserve) and not would_backfire(mind, move) then
    local is_ready, refusal = mind.agent:can_act(move.action, mind.foe)
    if is_ready or refusal == "unavailable" and move.action.available == nil then
      mood.button, mood.move, mood.worth = button, move, worth
    end
  end
end

---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@param input spar.Input
local function take_aim(mind, move, input)
  local seen, skill = mind.seen, mind.skill
  mind.agent.target = mind.foe
  local flight = move.shot_speed and mind.gap / move.shot_speed or run_up(mind, move)
  local lead = move.is_long and skill.care * (move.startup + flight) or 0
  local spot = { x = seen.x + seen.vx * lead, y = seen.y + seen.vy * lead }
  if move.is_ranged or mind.kit.set.is_twin_stick then
    local dx, dy = spot.x - mind.x, spot.y - mind.y
    local off = math.rad(sight.scatter(skill.aim * POINTER_ERROR))
    local cos, sin = math.cos(off), math.sin(off)
    input.pointer = { x = mind.x + dx * cos - dy * sin, y = mind.y + dx * sin + dy * cos }
  else
    local stick = footwork.stick(mind, spot, sight.scatter(skill.aim))
    input.x, input.y = stick.x, stick.y
  end
end

---It lets go once the charge is full and its foe is in reach, or if its pose would keep it from a defence.
---@param mind spar.PlayerMind
---@param input spar.Input
---@param grip spar.Grip
local function go_on_charging(mind, input, grip)
  local charge = grip.button.button.charge --[[@as spar.Charge]]
  local move = grip.button.charged --[[@as spar.MoveFacts]]
  if charge.pose and mind.agent.action ~= charge.pose or mind.agent.phase == "stunned" then
    grip.full_at = mind.now + charge.seconds + 1 / 60
  elseif
    mind.is_posing and (mind.must_move or mind.busy_for > 0 and mind.calm_for < mind.busy_for + PRESS_GAP)
    or mind.now >= grip.full_at
      and (mind.busy_for == 0 or mind.is_posing)
      and (would_reach(mind, move, mind.gap) or mind.now > grip.full_at + OVERHOLD)
  then
    mind.grip = nil
  end
  mind.wakes_at = math.min(mind.wakes_at, grip.full_at > mind.now and grip.full_at or math.huge)
  if not mind.grip or charge.pose then
    take_aim(mind, move, input)
  end
end

---@param mind spar.PlayerMind
---@param gain { meter: string, amount: number }
---@param is_safe boolean
---@return boolean
local function needs(mind, gain, is_safe)
  local agent, care = mind.agent, mind.skill.care
  if gain.meter == "health" then
    local health, full = agent.health, agent.full_health
    return health < kit.LOW_HEALTH * full and (is_safe or math.random() < mind.skill.greed * mind.elapsed)
      or is_safe and care * (full - health) >= math.min(gain.amount, full / 2)
  end
  local meter, left = agent.robot.meters[gain.meter], agent:meter(gain.meter)
  for _, cost in ipairs(mind.main and mind.main.costs or {}) do
    if cost.meter == gain.meter and left < cost.amount + (mind.kit.reserve[cost.meter] or 0) then
      return is_safe or meter.regen == 0
    end
  end
  local is_lull = not (mind.foe and mind.has_line)
  return is_safe and left < meter.max * (is_lull and care or 0.25) and (meter.regen == 0 or not is_lull)
end

---@param mind spar.PlayerMind
---@param leisure number
---@return spar.ButtonFacts?
local function refill(mind, leisure)
  local is_settled = not (mind.must_move or mind.is_wary)
  for _, button in ipairs(mind.kit.refills) do
    local move = buttons.next_move(mind.agent, button)
    if move and not move.hit and (move.walks or is_settled) and move.startup < mind.calm_for then
      for _, gain in ipairs(move.restores) do
        if needs(mind, gain, move.startup < leisure) and mind.agent:can_act(move.action) then
          return button
        end
      end
    end
  end
end

---@param mind spar.PlayerMind
---@param opening number
---@param leisure number
---@return spar.Mood
local function choose_blow(mind, opening, leisure)
  local skill, elapsed = mind.skill, mind.elapsed
  local impatience = math.max(mind.now - mind.attacked_at - PATIENCE, 0)
  local greed = skill.greed + impatience * (mind.seen.is_attacking and 0 or 1)
  local mood = {
    opening = opening,
    leisure = leisure,
    restraint = math.random() / (greed * elapsed),
    is_pressing = math.random() < skill.pressure * elapsed,
    is_whimsical = math.random() < skill.whim,
    takes_potshot = math.random() < POTSHOTS * elapsed,
    reserve = impatience == 0 and mind.kit.reserve or nil,
    worth = 0,
  }
  for _, button in ipairs(mind.kit.attacks) do
    local move = buttons.next_move(mind.agent, button)
    if move then
      consider(mind, mood, button, move, 0)
    end
    if button.charged then
      consider(mind, mood, button, button.charged, button.button.charge.seconds + 1 / 60)
    end
  end
  return mood
end

---@param mind spar.PlayerMind
---@param button spar.ButtonFacts
---@param move spar.MoveFacts
---@param input spar.Input
local function attack(mind, button, move, input)
  local declared, pressed = button.button, { [button.name] = true }
  take_aim(mind, move, input)
  input.pressed, mind.attacked_at, mind.is_careless = pressed, mind.now, math.random() > mind.skill.care
  mind.last_blow, mind.misses[move] =
    move, mind.skill.watches and not move.shot_speed and (mind.misses[move] or 0) + 1 or nil
  mind.next_press = mind.now + (declared.automatic and 0 or PRESS_GAP)
  if move == button.charged then
    local full_at = mind.now + declared.charge.seconds + 1 / 60
    mind.grip = { held = pressed, button = button, full_at = full_at, ends = full_at + 3 * OVERHOLD }
  elseif declared.while_held then
    mind.grip = { held = pressed, ends = mind.now + math.min(move.startup + move.climax, move.startup + OVERHOLD) }
  end
end

---A careful shooter gets away from a foe who is upon it, before it reloads.
---@param mind spar.PlayerMind
---@param input spar.Input
---@return boolean has_pressed
local function make_room(mind, input)
  for _, button in ipairs(mind.kit.defences) do
    local move = buttons.next_move(mind.agent, button)
    if move and move.travel > 0 and not move.hit and mind.agent:can_act(move.action) then
      local way = footwork.launch(mind, move, mind.seen, 180, 0)
      input.x, input.y, input.aim, input.pressed = way.x, way.y, way.aim, { [button.name] = true }
      mind.is_careless = true
      return true
    end
  end
  return false
end

---Adds any press to what the hands are doing.
---@param mind spar.PlayerMind
---@param input spar.Input
function offence.play(mind, input)
  local foe, grip = mind.foe, mind.grip
  if grip and grip.button and foe then
    return go_on_charging(mind, input, grip)
  elseif grip and not grip.against and mind.must_move then
    mind.grip = nil
  end
  local chains = mind.skill.chains or foe and foe.phase == "stunned"
  if grip or mind.busy_for > 0 or not chains and mind.rooted_for > 0 or mind.now < mind.next_press then
    return
  end
  local opening = foe and math.max(mind.seen.open_until - mind.now, mind.counters_until - mind.now, 0) or 0
  local leisure = sight.leisure(mind)
  local button = mind.kit.refills[1] and refill(mind, leisure)
  if button and leisure < SAFE_EXPOSURE and mind.keeps_off and not mind.is_careless and make_room(mind, input) then
    return
  elseif button then
    input.pressed, mind.next_press = { [button.name] = true }, mind.now + PRESS_GAP
    local declared = button.button
    mind.grip = declared.while_held and { held = input.pressed, ends = mind.now + button.moves[1].length } or nil
  elseif foe and mind.gap < (mind.skill.watches and mind.longest or mind.distance + ARRIVED) then
    local mood = choose_blow(mind, opening, leisure)
    if mood.button then
      attack(mind, mood.button, mood.move --[[@as spar.MoveFacts]], input)
    end
  else
    mind.attacked_at = mind.now
  end
end

return spar.strict(offence)
