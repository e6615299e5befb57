-- Numbers as people read them: a share in per cent, and anything else to about four digits.
local figures = {}

---@param ticks integer
---@return string
function figures.seconds(ticks)
  return ("%.2f s"):format(ticks / 60)
end

---@param count integer
---@param noun string
---@return string such as "1 run" or "2 runs"
function figures.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param words string[] at least one
---@return string such as "a, b and c"
function figures.listed(words)
  return words[2] and table.concat(words, ", ", 1, #words - 1) .. " and " .. words[#words] or words[1]
end

---@param number number more than 0
---@return integer exponent of its first digit
function figures.magnitude(number)
  return tonumber(("%.15e"):format(number):match "e(.*)") --[[@as integer]]
end

---@param size number decides the decimals, so that the ends of an interval get as many as its middle
---@param is_change boolean?
---@return string
local function conversion_for(size, is_change)
  if size >= 1e12 or (size > 0 and size < 1e-4) then
    return ".4g"
  end
  return (".%df"):format(size == 0 and 0 or math.max((is_change and 2 or 3) - figures.magnitude(size), 0))
end

---@param estimate spar.report.Estimate
---@param is_share boolean
---@param is_change? boolean
---@return string value such as "54.2%"
---@return string? interval such as "50.1 to 58.1"
function figures.parts(estimate, is_share, is_change)
  local value, low, high = estimate.value, estimate.low, estimate.high
  if not value then
    return "-"
  end
  local bounded = low and high and low < high
  local size = bounded and math.max(math.abs(low or 0), math.abs(high or 0)) or math.abs(value)
  local format = (is_change and "%+" or "%") .. (is_share and ".1f" or conversion_for(size, is_change))
  local scale, unit = is_share and 100 or 1, not is_share and "" or is_change and " points" or "%"
  return format:format(value * scale) .. unit,
    bounded and format:format(low * scale) .. " to " .. format:format(high * scale) or nil
end

---@param estimate spar.report.Estimate
---@param is_share boolean
---@param is_change? boolean
---@return string such as "54.2% (50.1 to 58.1)", or for a change "+4.2 points (-0.1 to +8.1)"
function figures.estimate(estimate, is_share, is_change)
  local value, interval = figures.parts(estimate, is_share, is_change)
  return interval and ("%s (%s)"):format(value, interval) or value
end

return figures
