-- A chart's range of values, widened to round marks.
local figures = require "spar.internal.reports.figures"

---@alias spar.report.Scale { low: number, high: number, step: number }

local scale = {}

local LARGEST = 1e300

---@param values number[]
---@param marks integer about how many steps it should have
---@return spar.report.Scale
function scale.over(values, marks)
  if #values == 0 then
    return { low = 0, high = 1, step = 0.5 }
  end
  local low, high = LARGEST, -LARGEST
  for _, value in ipairs(values) do
    value = math.max(-LARGEST, math.min(value, LARGEST))
    low, high = math.min(low, value), math.max(high, value)
  end
  local is_flat = high - low < math.max(math.abs(high) * 1e-4, 1e-9)
  local pad = is_flat and math.max(math.abs(high) / 10, 1) or 0
  local rough = (high - low + 2 * pad) / marks
  local unit = 10 ^ figures.magnitude(rough)
  local step = unit * (rough > 5 * unit and 10 or rough > 2 * unit and 5 or rough > unit and 2 or 1)
  return { low = math.floor((low - pad) / step) * step, high = math.ceil((high + pad) / step) * step, step = step }
end

---@param range spar.report.Scale
---@param value number
---@param from number where its low end is drawn
---@param to number and its high end
---@return number
function scale.place(range, value, from, to)
  return from + (to - from) * math.max(0, math.min((value - range.low) / (range.high - range.low), 1))
end

---@param range spar.report.Scale
---@return number[]
function scale.marks(range)
  local marks, first = {}, math.floor(range.low / range.step + 0.5)
  for index = 0, math.floor((range.high - range.low) / range.step + 0.5) do
    marks[index + 1] = (first + index) * range.step
  end
  return marks
end

return scale
