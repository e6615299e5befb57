-- The curves and the histogram of a sweep's page, as SVG. Colour never carries a meaning alone: lines differ in their
-- markers too.
local figures = require "spar.internal.reports.figures"
local scale = require "spar.internal.reports.scale"
local svg = require "spar.internal.reports.markup"
local sweep = require "spar.internal.reports.sweep"

local charts = {}

local WIDTH = 480 -- of the picture, in SVG units
local HEIGHT = 270
local LEFT = 54 -- the edges of the plot within it
local RIGHT = WIDTH - 18
local TOP = 12
local BOTTOM = HEIGHT - 46
local LABELS_MOST = 11 -- along an axis
local MARKERS_MOST = 40 -- on a line

-- From the Okabe-Ito palette, which readers with any common colour blindness can tell apart.
local NAMED_COLORS = { red = "#d55e00", blue = "#0072b2", green = "#009e73" }
local OTHER_COLORS = { "#e69f00", "#56b4e9", "#cc79a7", "#000000", "#c7b800" }
local GREY = "#80868f" -- for a share that is no team's
local NAVY = "#44527a" -- for any other measure

local MARKERS = {
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "m-3.5-3.5h7v7h-7z",
  "m0-5 4.5 8h-9z",
  "m0-5 5 5-5 5-5-5z",
  "m0 5 4.5-8h-9z",
}

---@param measure spar.report.Measure
---@param index integer its place among the measures, which start with the teams
---@return string
function charts.color(measure, index)
  if not measure.team then
    return measure.is_share and GREY or NAVY
  end
  return NAMED_COLORS[measure.team:lower()] or OTHER_COLORS[(index - 1) % #OTHER_COLORS + 1]
end

---@param up spar.report.Scale
---@param value number
---@return number
local function y_of(up, value)
  return scale.place(up, value, BOTTOM, TOP)
end

---@param up spar.report.Scale
---@param in_per_cent boolean
---@param title string of the axis across
---@param content spar.report.Content
---@return spar.report.Markup
local function chart(up, in_per_cent, title, content)
  local grid = {}
  for index, mark in ipairs(scale.marks(up)) do
    local y, label = y_of(up, mark), in_per_cent and ("%.6g%%"):format(mark * 100) or ("%.6g"):format(mark)
    grid[index] = {
      svg('<path class="grid" d="M%d %.1fH%d"/>', LEFT, y, RIGHT),
      svg('<text x="%d" y="%.1f" text-anchor="end">%s</text>', LEFT - 8, y + 4, label),
    }
  end
  local axis =
    svg('<text class="axis" x="%d" y="%d" text-anchor="middle">%s</text>', (LEFT + RIGHT) / 2, HEIGHT - 6, title)
  return svg('<svg viewBox="0 0 %d %d" role="img">%s</svg>', WIDTH, HEIGHT, { grid, axis, content })
end

---@param x number
---@param text string
---@return spar.report.Markup
local function label_at(x, text)
  return svg('<text x="%.1f" y="%d" text-anchor="middle">%s</text>', x, BOTTOM + 18, text)
end

---@param across spar.report.Scale
---@return spar.report.Markup[]
local function number_labels(across)
  local labels = {}
  for index, mark in ipairs(scale.marks(across)) do
    labels[index] = label_at(scale.place(across, mark, LEFT, RIGHT), ("%.6g"):format(mark))
  end
  return labels
end

---@param series integer
---@param x number
---@param y number
---@param content? spar.report.Content
---@return spar.report.Markup
local function marker(series, x, y, content)
  return svg('<path class="marker" d="M%.1f %.1f%s">%s</path>', x, y, MARKERS[(series - 1) % #MARKERS + 1], content)
end

---@class spar.report.Plot
---@field axis spar.report.Axis
---@field measures spar.report.Measure[]
---@field up spar.report.Scale
---@field across spar.report.Scale? if the values are numbers

---@param axis spar.report.Axis
---@param rank integer
---@return number
local function number_at(axis, rank)
  return (tonumber(axis.values[rank]) or 0) + 0.0
end

---Words get a slot each, in which the measures stand side by side.
---@param plot spar.report.Plot
---@param rank integer
---@param series number
---@return number
local function x_of(plot, rank, series)
  if plot.across then
    return scale.place(plot.across, number_at(plot.axis, rank), LEFT, RIGHT)
  end
  local slot, count = (RIGHT - LEFT) / #plot.axis.values, #plot.measures
  return LEFT + slot * (rank - 0.5) + (series - (count + 1) / 2) * math.min(12, slot / (count + 1))
end

---@param plot spar.report.Plot
---@param class string
---@param points spar.report.Estimate[]
---@param there "value"|"high" what it joins from left to right,
---@param back? "low" and then from right to left
---@return spar.report.Markup
local function outline(plot, class, points, there, back)
  local steps = {}
  for step = 1, back and 2 * #points or #points do
    local rank = math.min(step, 2 * #points + 1 - step)
    local value = points[rank][step <= #points and there or back]
    if value then
      steps[#steps + 1] = ("%s%.1f %.1f"):format(steps[1] and "L" or "M", x_of(plot, rank, 1), y_of(plot.up, value))
    end
  end
  return svg('<path class="%s" d="%s"/>', class, table.concat(steps))
end

---@param plot spar.report.Plot
---@param series integer
---@param rank integer
---@param point spar.report.Estimate
---@return spar.report.Content
local function point_at(plot, series, rank, point)
  local measure, x = plot.measures[series], x_of(plot, rank, series)
  local whisker = not plot.across
    and point.low
    and point.high
    and svg('<path class="line" d="M%.1f %.1fV%.1f"/>', x, y_of(plot.up, point.low), y_of(plot.up, point.high))
  local tip =
    svg("<title>%s at %s: %s</title>", measure.name, plot.axis.values[rank], figures.estimate(point, measure.is_share))
  return { whisker or "", marker(series, x, y_of(plot.up, point.value), tip) }
end

---@param plot spar.report.Plot
---@param series integer
---@return spar.report.Markup
local function curve(plot, series)
  local measure, points = plot.measures[series], {}
  for rank, group in ipairs(plot.axis.groups) do
    points[rank] = sweep.estimate(group, measure)
  end
  ---@type spar.report.Content[]
  local parts = plot.across and { outline(plot, "band", points, "high", "low"), outline(plot, "line", points, "value") }
    or {}
  for rank = 1, #points, plot.across and 1 + math.floor(#points / MARKERS_MOST) or 1 do
    parts[#parts + 1] = points[rank].value and point_at(plot, series, rank, points[rank])
  end
  return svg('<g color="%s">%s</g>', charts.color(measure, series), parts)
end

---@param axis spar.report.Axis
---@param measure spar.report.Measure
---@return spar.report.Scale
local function scale_of(axis, measure)
  if measure.is_share then
    return { low = 0, high = 1, step = 0.25 }
  end
  local values = {}
  for _, group in ipairs(axis.groups) do
    for _, value in pairs(sweep.estimate(group, measure)) do
      values[#values + 1] = value
    end
  end
  return scale.over(values, 5)
end

---@param plot spar.report.Plot
---@return spar.report.Markup[]
local function word_labels(plot)
  local labels, values = {}, plot.axis.values
  for rank = 1, #values, 1 + math.floor(#values / LABELS_MOST) do
    labels[#labels + 1] = label_at(x_of(plot, rank, (#plot.measures + 1) / 2), values[rank])
  end
  return labels
end

---@param measures spar.report.Measure[]
---@return spar.report.Markup
local function legend(measures)
  local keys = {}
  for series, measure in ipairs(measures) do
    local key = svg('<svg viewBox="0 0 12 12" color="%s">%s</svg>', charts.color(measure, series), marker(series, 6, 6))
    keys[series] = svg("<span>%s%s</span>", key, measure.name)
  end
  return svg('<p class="legend">%s</p>', keys)
end

---Measures along an axis, with their intervals.
---@param axis spar.report.Axis
---@param measures spar.report.Measure[] one, or the first few shares
---@return spar.report.Content
function charts.curves(axis, measures)
  local across = axis.numeric and scale.over({ number_at(axis, 1), number_at(axis, #axis.values) }, 8) or nil
  local plot = { axis = axis, measures = measures, up = scale_of(axis, measures[1]), across = across }
  local content = across and number_labels(across) or word_labels(plot)
  for series = #measures, 1, -1 do
    content[#content + 1] = curve(plot, series)
  end
  return { chart(plot.up, measures[1].is_share, axis.path, content), #measures > 1 and legend(measures) }
end

---@param values number[]
---@param across spar.report.Scale
---@return integer[] counts in each bin
local function count_in_bins(values, across)
  local steps, counts = #scale.marks(across) - 1, {}
  for bin = 1, steps * (steps <= 5 and 4 or 2) do
    counts[bin] = 0
  end
  for _, value in ipairs(values) do
    local bin = math.min(math.floor(scale.place(across, value, 0, #counts)) + 1, #counts)
    counts[bin] = counts[bin] + 1
  end
  return counts
end

---@param values number[] one for each run
---@param title string
---@return spar.report.Markup
function charts.histogram(values, title)
  local across = scale.over(values, 8)
  local counts, content = count_in_bins(values, across), number_labels(across)
  local up, width = scale.over({ 0, 4, table.unpack(counts) }, 4), (RIGHT - LEFT) / #counts
  local bar = '<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"><title>%d runs</title></rect>'
  for bin, count in ipairs(counts) do
    local top = y_of(up, count)
    content[#content + 1] = svg(bar, LEFT + (bin - 1) * width + 1, top, width - 2, BOTTOM - top, NAVY, count)
  end
  return chart(up, false, title, content)
end

return charts
