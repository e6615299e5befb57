-- How much a robot wants to do an action:
--
--   weight = (P + a (A + Pv L) + d (D + Pd L) + C c + Q) AC
--
--   P, a, d, c   the action's weight, aggressiveness, defensiveness and cunning
--   A, D, C, L   the robot's aggressiveness, defensiveness, cunning and lucidity
--   Pv           the seconds for which the target is committed to its own action, or stunned
--   Pd           1 inside a danger box that the robot has noticed, else 0
--   Q            for each quirk, the robot's value times the action's; 0 without quirks
--   AC           "attack cancel": whether attacking into that danger looks wise
--
-- To change it, copy this file to lua/spar/formula.lua in your project, or give one robot a `formula`.
local formula = {}

---@type spar.Situation
local CALM = {}

---AC, for an attack weighed inside a danger box.
---@param action spar.Action
---@param personality spar.Personality
---@param situation spar.Situation
---@param danger spar.Threat
---@return number factor
---@return string outlook
local function attack_cancel(action, personality, situation, danger)
  -- A muddled robot misjudges how long it has.
  local misjudgement = danger.time_left * (situation.noise or 0) * (1 - personality.lucidity)
  local time_to_spare = danger.time_left + misjudgement - action.startup * (situation.duration or 1)
  if time_to_spare > 0 then
    return 1 + time_to_spare + personality.aggressiveness, "strikes first"
  end

  -- The blow would fall during its own start-up.
  local startup = action.phases and action.phases.startup
  local resilience = (situation.resilience or 0) + (startup and startup.resilience or action.resilience)
  if resilience >= danger.destabilization then
    return 1 + personality.aggressiveness - personality.defensiveness, "takes the hit"
  end

  return 1 - personality.defensiveness, "would be staggered"
end

---@param action spar.Action
---@param personality spar.Personality
---@param situation? spar.Situation
---@return number weight
---@return spar.Terms? terms
function formula.weight(action, personality, situation)
  situation = situation or CALM
  local danger, lucidity = situation.danger, personality.lucidity

  local aggression = action.aggressiveness * (personality.aggressiveness + (situation.vulnerability or 0) * lucidity)
  local defence = action.defensiveness * (personality.defensiveness + (danger and lucidity or 0))
  local cunning = action.cunning * personality.cunning
  local quirks = situation.quirks or 0
  local bracket = action.weight + aggression + defence + cunning + quirks

  local cancel, outlook = 1, nil
  if danger and action.hit then
    cancel, outlook = attack_cancel(action, personality, situation, danger)
  end

  -- Each is held at 0 on its own, or two reasons against would multiply into one for.
  local weight = (bracket < 0 or cancel < 0) and 0 or bracket * cancel
  if situation.explain == false then
    return weight
  end
  return weight,
    {
      base = action.weight,
      aggressiveness = aggression,
      defensiveness = defence,
      cunning = cunning,
      quirks = quirks ~= 0 and quirks or nil,
      attack_cancel = cancel,
      outlook = outlook,
    }
end

return formula
