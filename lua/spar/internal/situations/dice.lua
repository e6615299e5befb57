-- Random choices, from the stream of whoever is running.
local dice = {}

---@generic T
---@param list T[]
---@return T
function dice.any(list)
  return list[math.random(#list)]
end

---@param probability number
---@return boolean
function dice.chance(probability)
  return math.random() < probability
end

---@param weights table<string, number>
---@return string
function dice.weighted(weights)
  local total, last = 0, ""
  for _, weight in pairs(weights) do
    total = total + weight
  end
  local left = math.random() * total
  for name, weight in pairs(weights) do
    left, last = left - weight, name
    if left < 0 then
      break
    end
  end
  return last
end

return dice
