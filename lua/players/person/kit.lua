-- What the model player makes of the hero's buttons: which it may use, and how it means to fight with them.
local spar = require "spar"
local buttons = require "players.buttons"
local moves = require "players.moves"

local kit = {}

kit.LOW_HEALTH = 0.35 -- the share of its health below which it takes risks to heal

local RANGED_BONUS = 1.5 -- how much more a weapon is worth if it keeps the hero out of reach
local QUICKEST_PRESS = 0.15 -- seconds from one press to the next
local UNREADABLE = "a model player cannot fight with '%s', because no button declares an attack; give the button '%s' "
  .. "an action with a hit, or say when to press it with wanted = function(agent, world)"
local SKILLS = { light = true, heavy = true, roll = true, jump = true, flanking = true, cornering = true }

---@class spar.Kit
---@field set spar.Moveset that it was made from
---@field without? string likewise
---@field attacks spar.ButtonFacts[]
---@field defences spar.ButtonFacts[]
---@field refills spar.ButtonFacts[]
---@field specials spar.ButtonFacts[] those that say when they are wanted, and then those that it guesses at
---@field reserve spar.Amounts what it keeps back for one defence
---@field renews table<string, boolean> the meters that come back, by themselves or by a button
---@field varies? boolean its main attack may change
---@field can_jump boolean
---@field can_guard boolean

---@param agent spar.Agent
---@param own spar.Kit
---@param button spar.ButtonFacts
---@param care number
local function add_defence(agent, own, button, care)
  local defends = button.button.jumps ~= nil
  for _, move in ipairs(button.moves) do
    if move.guard or move.safe_from or move.travel > 0 and not move.hit then
      defends, own.can_guard = true, own.can_guard or move.guard ~= nil
      for _, cost in ipairs(move.hit and {} or move.costs[1] and move.costs or move.block_costs) do
        local meter = agent.robot.meters and agent.robot.meters[cost.meter]
        local kept = meter and meter.regen > 0 and math.min(care * cost.amount, meter.max / 2) or 0
        own.reserve[cost.meter] = math.max(own.reserve[cost.meter] or 0, kept)
      end
    end
  end
  own.defences[#own.defences + 1] = defends and button or nil
  own.can_jump = own.can_jump or button.button.jumps ~= nil
end

---One that does nothing else comes before one that also attacks.
---@param own spar.Kit
---@param button spar.ButtonFacts
local function add_refill(own, button)
  local refills = false
  for _, move in ipairs(button.moves) do
    for _, gain in ipairs(move.restores) do
      refills, own.renews[gain.meter] = refills or not move.hit, true
    end
  end
  if refills then
    table.insert(own.refills, button.attacks and #own.refills + 1 or 1, button)
  end
end

---@param agent spar.Agent
---@param own spar.Kit
local function weigh_attacks(agent, own)
  for _, button in ipairs(own.attacks) do
    for _, branch in ipairs(button.button.branches or {}) do
      own.varies = own.varies or branch.when ~= nil
    end
    for _, move in ipairs(button.moves) do
      for _, cost in ipairs(move.costs) do
        own.varies = own.varies or not own.renews[cost.meter]
        -- An attack that takes most of a meter could never be thrown if much were kept back.
        local spare = agent.robot.meters[cost.meter].max - cost.amount
        own.reserve[cost.meter] = math.max(math.min(own.reserve[cost.meter] or 0, spare), 0)
      end
    end
  end
end

---If the attack is hidden in a button that it would never press, it would lose without having fought.
---@param agent spar.Agent
---@param set spar.Moveset
local function insist_on_an_attack(agent, set)
  local hidden
  for _, button in ipairs(set.list) do
    if button.attacks or button.is_special then
      return
    end
    hidden = hidden or button.is_opaque and button
  end
  if hidden then
    spar.fail(agent.robot, UNREADABLE:format(agent.robot.name, hidden.name))
  end
end

---@param agent spar.Agent
---@param skill spar.Skill
---@param old spar.Kit? which is kept if nothing has changed
---@return spar.Kit
function kit.of(agent, skill, old)
  local set, without = buttons.of(agent), agent.memory.without or nil
  if old and old.set == set and old.without == without then
    return old
  elseif without and not (set.by_word[without] or SKILLS[without]) then
    error(("the player has no skill '%s' to go without, and the hero has no such button"):format(without), 0)
  end
  insist_on_an_attack(agent, set)
  local own = { set = set, without = without, attacks = {}, defences = {}, refills = {}, reserve = {}, renews = {} }
  own.specials = {}
  local asked = 0
  for name, meter in pairs(agent.robot.meters or {}) do
    own.renews[name] = meter.regen > 0
  end
  for _, button in ipairs(set.list) do
    if button ~= set.by_word[without] then
      local is_allowed = not skill.only or button == set.by_word[skill.only]
      own.attacks[#own.attacks + 1] = button.attacks and is_allowed and button or nil
      add_defence(agent, own, button, skill.care)
      add_refill(own, button)
      if button.is_special and not skill.only then
        table.insert(own.specials, button.button.wanted and asked + 1 or #own.specials + 1, button)
        asked = asked + (button.button.wanted and 1 or 0)
      end
    end
  end
  weigh_attacks(agent, own)
  return own
end

---@param button spar.ButtonFacts
---@param move spar.MoveFacts
---@return number the damage that it does in a second, while it lasts
function kit.rate(button, move)
  local held = move == button.charged and button.button.charge.seconds or 0
  return move.damage / math.max(held + move.busy, button.button.automatic and 1 / 60 or QUICKEST_PRESS)
end

---@param agent spar.Agent
---@param own spar.Kit
---@param move spar.MoveFacts
---@return boolean
local function is_spent(agent, own, move)
  for _, cost in ipairs(move.costs) do
    if not own.renews[cost.meter] and not moves.can_pay(agent, move) then
      return true
    end
  end
  return false
end

---The attack that does the most in the long run, and so decides how near the player stands.
---@param agent spar.Agent
---@param own spar.Kit
---@return spar.MoveFacts?
function kit.main_attack(agent, own)
  local best, most = nil, -1
  for _, button in ipairs(own.attacks) do
    local tap = button.button.combo and button.moves[1] or buttons.next_move(agent, button)
    local usual = tap and tap.hit and tap or button.attacks --[[@as spar.MoveFacts]]
    for _, move in ipairs { usual, button.charged } do
      local rate = math.min(kit.rate(button, move), move.damage / (move.busy + move.action.cooldown + 1e-6))
      local worth = rate * (move.is_long and RANGED_BONUS or 1)
      if move.hit and worth > most and not is_spent(agent, own, move) then
        best, most = move, worth
      end
    end
  end
  return best
end

return spar.strict(kit)
