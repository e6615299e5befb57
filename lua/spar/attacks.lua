-- What every brain has to know of an attack before it picks one.
local attacks = {}

---How far off a target's edge may be. An attack that lands where its target stands is bound only by its range.
---@param action spar.Action
---@return number
function attacks.reach(action)
  local hit = action.hit --[[@as spar.Hit]]
  return not hit.at and hit.reach or action.range and action.range.max or math.huge
end

---@param agent spar.Agent
---@param action spar.Action
---@return boolean
function attacks.can_pay(agent, action)
  if action.cost then
    for meter, amount in pairs(action.cost) do
      -- The core allows as much for rounding.
      if agent:meter(meter) + 1e-9 < amount then
        return false
      end
    end
  end
  return true
end

return attacks
