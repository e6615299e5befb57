-- When the model player presses a button whose effect it cannot read, because that is the project's own code.
local spar = require "spar"
local buttons = require "players.buttons"
local footwork = require "players.person.footwork"
local kit = require "players.person.kit"
local moves = require "players.moves"
local sight = require "players.person.sight"

local specials = {}

local PRESS_GAP = 0.15 -- seconds between two presses, at the least
local SAFE_EXPOSURE = 0.3 -- seconds for which a move may leave it open
local SPECIAL_GAP = 5 -- seconds before it uses the same one again unasked
local NEAR = 6 -- metres beyond where it likes to stand, within which a special is worth using

---It sees that as late as it sees anything else.
---@param mind spar.PlayerMind
---@param button spar.ButtonFacts
---@return boolean
local function is_wanted(mind, button)
  local skill = mind.skill
  local due = mind.wanted_at[button] ---@type number?
  if not button.button.wanted(mind.agent, mind.world) then
    due = nil
  elseif not due then
    due = mind.now + skill.reaction + sight.scatter(skill.spread)
  end
  mind.wanted_at[button] = due
  return due ~= nil and mind.now >= due
end

---What comes back is used when there is time, or out of greed. What does not is kept until things look bad.
---@param mind spar.PlayerMind
---@param move spar.MoveFacts
---@return boolean
local function is_worth_a_try(mind, move)
  local agent = mind.agent
  for _, cost in ipairs(move.costs) do
    if not mind.kit.renews[cost.meter] and agent.health > kit.LOW_HEALTH * agent.full_health then
      return false
    end
  end
  local busy, is_in_the_fight = move.busy * mind.pace, mind.foe and mind.has_line and mind.gap < mind.distance + NEAR
  if not is_in_the_fight or mind.is_wary or mind.must_move or busy > mind.calm_for then
    return false
  end
  return mind.now >= (mind.wanted_at[move] or 0)
    and moves.can_pay(agent, move, mind.kit.reserve)
    and (busy < sight.leisure(mind) + SAFE_EXPOSURE or math.random() < mind.skill.greed * mind.elapsed)
end

---@param mind spar.PlayerMind
---@param button spar.ButtonFacts
---@param input spar.Input
local function press(mind, button, input)
  local foe = mind.foe
  if foe and not mind.must_move then
    local stick = footwork.stick(mind, mind.seen, sight.scatter(mind.skill.aim))
    input.x, input.y, mind.agent.target = stick.x, stick.y, foe
  end
  input.pointer = foe and { x = mind.seen.x, y = mind.seen.y }
  input.pressed, mind.next_press, mind.wanted_at[button] = { [button.name] = true }, mind.now + PRESS_GAP, nil
end

---@param mind spar.PlayerMind
---@param input spar.Input
---@return boolean has_pressed
function specials.play(mind, input)
  local is_free = mind.busy_for == 0 and not mind.grip and mind.now >= mind.next_press
  local may_guess = is_free
  for _, button in ipairs(mind.kit.specials) do
    local move = buttons.next_move(mind.agent, button)
    local is_due
    if button.button.wanted then
      is_due = is_wanted(mind, button)
      may_guess = may_guess and not mind.wanted_at[button]
    else
      is_due = may_guess and move and is_worth_a_try(mind, move)
    end
    if is_due and is_free and (not move or mind.agent:can_act(move.action, mind.foe)) then
      press(mind, button, input)
      if move then
        mind.wanted_at[move] = mind.now + SPECIAL_GAP
      end
      return true
    end
  end
  return false
end

return spar.strict(specials)
