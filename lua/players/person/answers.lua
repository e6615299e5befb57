-- The ways to answer an attack, each with the chance that it works: strike first, parry, block, jump, dodge or walk.
local spar = require "spar"
local buttons = require "players.buttons"
local moves = require "players.moves"
local rules = require "spar.rules"

local answers = {}

local EARLIEST = 0.25 -- seconds before it is needed that a long defence is begun
local SLOPPINESS = 0.03 -- seconds of slack that even a perfect press wants
local LONG_SHOT = 0.1 -- the chance that a dodge which is too short carries the hero clear
local LAST_RESORT = 0.05 -- the chance of walking out of what seems too near
local PARRY_BONUS = 1.25 -- a parry also opens the attacker up, and a held guard also stops the rest of a combo
local BLOCK_PENALTY = 0.85 -- and a block does not
local WALK_PENALTY = 0.6 -- for a hero who must then walk back in
local PINNED = 6 -- seconds without attacking, after which it would rather take a blow than pay for another defence
local SHOT_PASSES = 0.06 -- seconds that a shot takes to go through a body

---@class spar.Answer
---@field kind "strike"|"guard"|"jump"|"dodge"|"dash"|"walk"
---@field worth number
---@field lead number seconds before the blow at which to press
---@field button? spar.ButtonFacts
---@field move? spar.MoveFacts
---@field jumps? integer

---What there is to answer.
---@class spar.Question
---@field mind spar.PlayerMind
---@field telegraph spar.Telegraph
---@field hit spar.Hit
---@field seconds number until it lands
---@field way_out number metres
---@field best? spar.Answer

---People do not always give the same answer, even if one is a little better.
---@param question spar.Question
---@param answer spar.Answer
local function offer(question, answer)
  local whim = question.mind.skill.whim
  answer.worth = answer.worth * (whim > 0 and 1 + 4 * whim * math.random() or 1)
  if answer.worth > (question.best and question.best.worth or 0) then
    question.best = answer
  end
end

---@param question spar.Question
---@param slack number seconds
---@return number
local function chance_with(question, slack)
  return slack > 0 and slack / (slack + SLOPPINESS + question.mind.skill.timing) or 0
end

---How to lay a move's window over the blow.
---@param question spar.Question
---@param from number seconds after the press at which the window opens
---@param to number
---@param lasts number seconds of the blow that it must cover
---@param wait number seconds until the press can be made
---@return number chance
---@return number lead
local function fit(question, from, to, lasts, wait)
  local slack = math.min(to - lasts, question.seconds - wait) - from
  return chance_with(question, slack + 1 / 60), from + math.min(math.max(to - lasts - from, 0) / 2, EARLIEST)
end

---@param question spar.Question
---@return number seconds for which the hitbox is out
local function duration_of(question)
  local move = question.telegraph.move
  return move.shot_speed and SHOT_PASSES or move.climax
end

---Each further jump is made at the top of the one before.
---@param question spar.Question
---@param button spar.ButtonFacts
local function offer_jump(question, button)
  local height, time, gravity = 0, 0, rules.gravity
  for count, speed in ipairs(question.hit.height and button.button.jumps or {}) do
    local spare = speed * speed - 2 * gravity * (question.hit.height - height)
    if spare > 0 then
      local from, to = time + (speed - math.sqrt(spare)) / gravity, time + (speed + math.sqrt(spare)) / gravity
      local chance, lead = fit(question, from, to, duration_of(question), question.mind.busy_for)
      if chance > 0 then
        return offer(question, { kind = "jump", worth = chance, lead = lead, button = button, jumps = count })
      end
    end
    height, time = height + speed * speed / (2 * gravity), time + speed / gravity
  end
end

---@param question spar.Question
---@param button spar.ButtonFacts
---@param move spar.MoveFacts
---@param wait number
local function offer_guard(question, button, move, wait)
  local guard, hit, from =
    move.guard, --[[@as spar.Guard]]
    question.hit,
    move.startup
  local holds = hit.destabilization <= (guard.strength or math.huge)
  if guard.parry > 0 then
    local chance, lead = fit(question, from, from + math.min(guard.parry, move.climax), 0, wait)
    local bonus = question.mind.kit.attacks[1] and not question.telegraph.move.is_ranged and PARRY_BONUS or 1
    offer(
      question,
      { kind = "guard", worth = math.max(chance, LAST_RESORT) * bonus, lead = lead, button = button, move = move }
    )
  end
  local lasts = button.button.while_held and math.huge or move.climax
  if holds and lasts > guard.parry then
    local chance, lead = fit(question, from, from + lasts, 0, wait)
    local outlasts = lasts == math.huge and question.telegraph.is_known and question.telegraph.move.action.followed_by
    local worth = chance * (1 - guard.leak) * (outlasts and PARRY_BONUS or BLOCK_PENALTY)
    offer(question, { kind = "guard", worth = worth, lead = lead, button = button, move = move })
  end
end

---@param question spar.Question
---@param button spar.ButtonFacts
---@param move spar.MoveFacts
local function offer_move(question, button, move)
  local mind = question.mind
  local wait = math.max(mind.busy_for, mind.agent:cooldown(move.action))
  if move.guard and not question.hit.unblockable then
    offer_guard(question, button, move, wait)
  end
  if move.safe_from then
    local chance, lead = fit(question, move.safe_from, move.safe_to, duration_of(question), wait)
    local worth = math.max(chance, move.travel > 0 and wait < question.seconds and LONG_SHOT or 0)
    lead = chance > 0 and lead or move.safe_from + SLOPPINESS + mind.skill.timing
    offer(question, {
      kind = chance == 0 and mind.skill.judges_space and "dash" or "dodge",
      worth = worth,
      lead = lead,
      button = button,
      move = move,
    })
  end
  if move.travel > question.way_out and not move.hit and (mind.skill.judges_space or not move.safe_from) then
    local needed = move.startup + (move.stops - move.startup) * question.way_out / move.travel
    local worth = chance_with(question, question.seconds - wait - needed) * WALK_PENALTY
    worth = math.max(worth, not move.safe_from and wait + move.startup < question.seconds and LONG_SHOT or 0)
    offer(question, { kind = "dash", worth = worth, lead = needed + EARLIEST, button = button, move = move })
  end
end

---A blow that would land first, and is heavy enough to stop an attack that the player knows.
---@param question spar.Question
---@return spar.Answer?
local function interruption(question)
  local mind, telegraph = question.mind, question.telegraph
  local agent, theirs = mind.agent, telegraph.move
  local enemy = telegraph.source --[[@as spar.Agent]]
  local poise = enemy.robot.body.resilience + enemy.modifiers.resilience + theirs.poise
  local gap, seconds = agent:distance_to(enemy) - enemy.radius, telegraph.due + telegraph.slip - mind.now
  for _, button in ipairs(mind.kit.attacks) do
    local move = buttons.next_move(agent, button)
    if move and move.hit and move.hit.destabilization > poise and gap < move.reach and gap >= move.least then
      local lands = move.startup + (move.shot_speed and gap / move.shot_speed or 0) + SLOPPINESS
      if lands < seconds and moves.can_pay(agent, move) and agent:cooldown(move.action) == 0 then
        return { kind = "strike", worth = 1, lead = math.huge, button = button, move = move }
      end
    end
  end
end

---Whether this defence goes on using up what it needs to strike back.
---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@return boolean
local function keeps_it_pinned(mind, move)
  if not mind.main or mind.now - mind.attacked_at < PINNED or moves.can_pay(mind.agent, mind.main) then
    return false
  end
  for _, cost in ipairs(move.costs[1] and move.costs or move.block_costs) do
    if mind.main.action.cost[cost.meter] and mind.agent.robot.meters[cost.meter].regen > 0 then
      return true
    end
  end
  return false
end

---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@param seconds number until it lands
---@param way_out number metres
---@return spar.Answer?
function answers.choose(mind, telegraph, seconds, way_out)
  local hit = telegraph.move.hit
  local question = { mind = mind, telegraph = telegraph, hit = hit, seconds = seconds, way_out = way_out }
  local can_be_stopped = telegraph.is_in_person and telegraph.is_known and telegraph.move.safe_from ~= 0
  local is_free = mind.busy_for == 0 and mind.agent:is_safe_at(mind.x, mind.y)
  local blow = can_be_stopped and is_free and interruption(question)
  if blow and math.random() >= 2 * mind.skill.whim then
    return blow
  end
  for _, button in ipairs(mind.kit.defences) do
    local move = buttons.next_move(mind.agent, button)
    if not move then
      offer_jump(question, button)
    elseif moves.can_pay(mind.agent, move) and not keeps_it_pinned(mind, move) then
      offer_move(question, button, move)
    end
  end
  if mind.skill.judges_space or not telegraph.source or not (telegraph.is_in_person or telegraph.move.shot_speed) then
    local chance = chance_with(question, seconds - mind.rooted_for - way_out / mind.speed)
    local costs_nothing = mind.keeps_off or not telegraph.is_in_person and not telegraph.move.shot_speed
    offer(
      question,
      { kind = "walk", worth = math.max(chance * (costs_nothing and 1 or WALK_PENALTY), LAST_RESORT), lead = math.huge }
    )
  end
  return blow and not (question.best and question.best.worth > 0.5) and blow or question.best
end

return spar.strict(answers)
