-- How the model player answers the attacks that it has seen in time.
local spar = require "spar"
local answers = require "players.person.answers"
local footwork = require "players.person.footwork"
local moves = require "players.moves"
local rules = require "spar.rules"
local sight = require "players.person.sight"

local defence = {}

local BERTH = 0.25 -- metres outside a hitbox at which it feels safe
local CAUTION = 1.2 -- metres outside one within which it comes no nearer
local WARY = 0.6 -- seconds before a blow from which it does so
local TOO_LATE = 0.1 -- seconds after a blow at which it no longer presses
local GUARD_MARGIN = 0.2 -- seconds for which it keeps a guard up after a blow should be over
local PAST = 50 -- degrees from an attacker, for a dodge that ends beside or behind it
local BACK = 130 -- and for one that gets away

---@alias spar.Leap { button: spar.ButtonFacts, made: integer, wanted: integer, at: number }

---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@return number metres to walk to be out of it, or below 0 those by which the hero is clear
---@return number degrees from the attacker in which the way out lies
---@return number seconds until it would land
local function measure(mind, telegraph)
  local move, dx, dy = telegraph.move, mind.x - telegraph.x, mind.y - telegraph.y
  local cos, sin, seconds = math.cos(telegraph.facing), math.sin(telegraph.facing), telegraph.due - mind.now
  local across, lunge = dy * cos - dx * sin, telegraph.is_in_person and move.lunge or 0
  local outward, sideways = moves.depth(move, dx * cos + dy * sin, across, mind.radius + BERTH, telegraph.reach + lunge)
  local is_aiming = telegraph.is_in_person
    and seconds > 0
    and (move.tracks or move.shot_speed and move.hit.projectile.lead > 0)
  local gap = math.sqrt(dx * dx + dy * dy) - mind.radius
  if telegraph.arrives then
    return 2 * mind.radius, across > 0 and -90 or 90, telegraph.arrives - mind.now
  elseif move.shot_speed then
    local depth = seconds < 0 and -math.huge or math.min(outward, is_aiming and 2 * mind.radius or sideways)
    return depth, across > 0 and -90 or 90, seconds + gap / move.shot_speed
  elseif move.charge_speed > 0 and telegraph.is_in_person and mind.skill.judges_space then
    seconds = math.max(seconds, 0) + math.min(math.max(gap - telegraph.reach, 0) / move.charge_speed, move.climax)
  end
  if is_aiming and sideways > -CAUTION or outward < sideways then
    return outward, 180, seconds
  end
  return sideways, across > 0 and -90 or 90, seconds
end

---Through a shot, past a blow, and away from one that it knows to have another behind it.
---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@param way_out number degrees
---@return number degrees from the attacker
local function way_to_dodge(mind, telegraph, way_out)
  local move = telegraph.move
  if mind.keeps_off or not (telegraph.is_in_person or move.shot_speed) then
    return way_out
  elseif move.shot_speed then
    return 0
  end
  local has_sequel = telegraph.is_known and move.action.followed_by and mind.skill.judges_space
  return (has_sequel or mind.kit.without == "flanking") and BACK or PAST
end

---A careful player who has seen a combo before keeps its guard up to the end.
---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@return number seconds from the end of this blow to that of the last
local function rest_of_combo(mind, telegraph)
  local action, seconds = telegraph.move.action, 0
  local begins = action.recovery
  for _, sequel in ipairs(telegraph.is_known and telegraph.is_in_person and action.followed_by or {}) do
    local move = moves.of[sequel]
    seconds, begins = move.hit and begins + move.startup + move.climax or seconds, begins + move.length
  end
  return seconds * mind.skill.care
end

---A charge stays held behind the guard, since letting it go would throw a blow in the guard's place. The time
---there does not count as waiting with a full charge.
---@param mind spar.PlayerMind
---@param button spar.ButtonFacts
---@param telegraph spar.Telegraph
---@param ends number
local function raise_guard(mind, button, telegraph, ends)
  local grip, held = mind.grip, { [button.name] = true }
  local charge = grip and (grip.button and grip or grip.resumes)
  if charge then
    local wait = math.max(ends - charge.full_at, 0)
    held[charge.button.name], charge.full_at, charge.ends = true, charge.full_at + wait, charge.ends + wait
  end
  mind.grip = { held = held, ends = ends, against = telegraph, resumes = charge }
end

---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@param answer spar.Answer
---@param way_out number degrees
---@return spar.Input
local function press(mind, telegraph, answer, way_out)
  local button = answer.button --[[@as spar.ButtonFacts]]
  local move = answer.move --[[@as spar.MoveFacts]]
  local input, wobble = {}, sight.scatter(mind.skill.aim)
  if answer.kind == "jump" then
    mind.leap = answer.jumps > 1 and { button = button, made = 1, wanted = answer.jumps, at = mind.now } or nil
  elseif answer.kind == "dodge" or answer.kind == "dash" then
    local degrees = answer.kind == "dash" and way_out or way_to_dodge(mind, telegraph, way_out)
    input = footwork.launch(mind, move, telegraph, degrees, wobble)
  else
    input = footwork.stick(mind, telegraph, wobble)
    input.pointer = { x = telegraph.x, y = telegraph.y }
    mind.agent.target = telegraph.source and telegraph.source.alive and telegraph.source or nil
  end
  if button.button.while_held then
    local ends = math.min(mind.now + telegraph.move.climax, telegraph.ends) + answer.lead + GUARD_MARGIN
    raise_guard(mind, button, telegraph, ends + rest_of_combo(mind, telegraph))
  elseif mind.grip and not mind.grip.button then
    mind.grip = mind.grip.resumes
  end
  input.pressed = { [button.name] = true }
  return input
end

---@param mind spar.PlayerMind
---@param leap spar.Leap
---@return spar.Input?
local function jump_again(mind, leap)
  local top = leap.at + leap.button.button.jumps[leap.made] / rules.gravity - 1 / 60
  mind.wakes_at = math.min(mind.wakes_at, top)
  if mind.now >= top then
    leap.made, leap.at = leap.made + 1, mind.now
    mind.leap = leap.made < leap.wanted and leap or nil
    return { pressed = { [leap.button.name] = true } }
  end
end

---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph that would hit the hero where it stands
---@param depth number
---@param way_out number
---@param seconds number as the player judges them
---@return spar.Input?
local function answer(mind, telegraph, depth, way_out, seconds)
  if telegraph.answer == nil then
    telegraph.answer = answers.choose(mind, telegraph, seconds, depth) or false
  end
  local chosen = telegraph.answer
  if not chosen then
    return nil
  elseif chosen.kind == "walk" then
    mind.escape = mind.escape or footwork.stick(mind, telegraph, footwork.with_room(mind, telegraph, way_out, depth))
  elseif seconds > chosen.lead or mind.busy_for > 0 then
    mind.wakes_at = math.min(mind.wakes_at, mind.now + math.max(seconds - chosen.lead, mind.busy_for))
    mind.calm_for = math.min(mind.calm_for, seconds - chosen.lead)
  elseif seconds > -TOO_LATE then
    telegraph.answered_at = mind.now
    return press(mind, telegraph, chosen, way_out)
  end
end

---One that goes on firing, or that a blow has failed to stop, needs another answer.
---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@param seconds number
local function think_again(mind, telegraph, seconds)
  local is_over = mind.busy_for == 0 and mind.now > telegraph.answered_at + mind.skill.reaction
  if
    is_over
    and (telegraph.arrives or telegraph.answer.kind == "strike" and seconds > 0 and telegraph.source.phase == "startup")
  then
    telegraph.answer, telegraph.answered_at, telegraph.is_known = nil, nil, false
  end
end

---Also sets the mind's `calm_for`, `is_wary`, `is_unaware` and `escape`.
---@param mind spar.PlayerMind
---@return spar.Input? a press, if one is due
function defence.play(mind)
  local input = mind.leap and jump_again(mind, mind.leap)
  for _, telegraph in ipairs(mind.telegraphs) do
    local depth, way_out, seconds = measure(mind, telegraph)
    seconds = seconds + telegraph.slip
    if mind.now < telegraph.seen_at then
      mind.wakes_at = math.min(mind.wakes_at, telegraph.seen_at)
      mind.is_unaware = mind.is_unaware or depth > 0 and not telegraph.is_in_person and not telegraph.move.shot_speed
    elseif depth > -CAUTION then
      mind.is_wary = mind.is_wary or seconds < WARY and not telegraph.move.shot_speed
      if telegraph.answered_at then
        think_again(mind, telegraph, seconds)
      end
      if depth > 0 and not telegraph.answered_at then
        input = input or answer(mind, telegraph, depth, way_out, seconds)
      end
    end
  end
  return input
end

return spar.strict(defence)
