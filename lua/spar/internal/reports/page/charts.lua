-- Curves and histograms, as SVG. Colour never carries a meaning alone: lines differ in their markers too.
local figures = require "spar.internal.reports.figures"
local new_plot = require "spar.internal.reports.page.plot"
local scale = require "spar.internal.reports.page.scale"
local svg = require "spar.internal.reports.page.markup"

local charts = {}

---@class spar.report.Point
---@field estimate spar.report.Estimate
---@field failed integer runs that it leaves out

---@class spar.report.Curve
---@field name string
---@field color string
---@field points table<integer, spar.report.Point?> by rank along the axis

---@class spar.report.Chart
---@field axis spar.report.Axis
---@field curves spar.report.Curve[]
---@field up spar.report.Scale
---@field is_share boolean
---@field is_joined boolean its curves are values, and so have lines even between words

local MARKERS_MOST = 40 -- on a line
local BANDS_MOST = 4 -- lines in a chart; with more, bands would hide each other, and whiskers take their place
local DODGE_MOST = 8 -- SVG units between the points of one word
local NUMBERS_SPREAD = 9 -- SVG units over which the points of one number are spread

-- From the Okabe-Ito palette, which readers with any common colour blindness can tell apart.
local NAMED_COLORS = { red = "#d55e00", blue = "#0072b2", green = "#009e73" }
local OTHER_COLORS = { "#e69f00", "#56b4e9", "#cc79a7", "#000000", "#c7b800" }
local LINE_COLORS = { "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000" }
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

---@param series integer
---@return string
function charts.line_color(series)
  return LINE_COLORS[(series - 1) % #LINE_COLORS + 1]
end

---@param series integer
---@return string
local function line_class(series)
  return series > #LINE_COLORS and "line dashed" or "line"
end

---@param series integer
---@param x number
---@param y number
---@param class? string
---@param content? spar.report.Content
---@return spar.report.Markup
local function marker(series, x, y, class, content)
  local shape = MARKERS[(series - 1) % #MARKERS + 1]
  return svg('<path class="%s" d="M%.1f %.1f%s">%s</path>', class or "marker", x, y, shape, content)
end

---@param axis spar.report.Axis
---@param rank integer
---@return number
local function number_at(axis, rank)
  return (tonumber(axis.values[rank]) or 0) + 0.0
end

---One curve, on its way into a plot.
---@class spar.report.Stroke
---@field chart spar.report.Chart
---@field plot spar.report.Plot
---@field across spar.report.Scale? if the values are numbers
---@field series integer
---@field points table<integer, spar.report.Point?>

---Words get a slot each. The curves stand a little apart, so that equal ones do not hide each other.
---@param stroke spar.report.Stroke
---@param rank integer
---@return number
local function x_of(stroke, rank)
  local chart, plot = stroke.chart, stroke.plot
  local slot, count = (plot.right - plot.left) / #chart.axis.values, #chart.curves
  local aside = stroke.series - (count + 1) / 2
  if stroke.across then
    local x = scale.place(stroke.across, number_at(chart.axis, rank), plot.left, plot.right)
    return x + (chart.is_joined and aside * NUMBERS_SPREAD / count or 0)
  end
  return plot.left + slot * (rank - 0.5) + aside * math.min(DODGE_MOST, slot / 2 / count)
end

---@param stroke spar.report.Stroke
---@param rank integer
---@param part "value"|"low"|"high"
---@return number?
local function figure_at(stroke, rank, part)
  local point = stroke.points[rank]
  return point and point.estimate[part]
end

---It stops wherever there is no figure, so nothing is drawn over runs that failed or are missing.
---@param stroke spar.report.Stroke
---@param there "value"|"high" what it joins from left to right,
---@param back? "low" and then from right to left
---@return string path
local function outline(stroke, there, back)
  local steps, first = {}, nil
  local function go(rank, part)
    local y = stroke.plot:y_of(figure_at(stroke, rank, part) or figure_at(stroke, rank, there) or 0)
    steps[#steps + 1] = ("%s%.1f %.1f"):format(first and "L" or "M", x_of(stroke, rank), y)
  end
  for rank = 1, #stroke.chart.axis.values + 1 do
    if figure_at(stroke, rank, there) then
      go(rank, there)
      first = first or rank
    elseif first then
      for earlier = rank - 1, back and first or rank, -1 do
        go(earlier, back)
      end
      first = nil
    end
  end
  return table.concat(steps)
end

---@param stroke spar.report.Stroke
---@param rank integer
---@param point spar.report.Point
---@param has_whisker boolean
---@return spar.report.Content
local function point_at(stroke, rank, point, has_whisker)
  local chart, plot, x, estimate = stroke.chart, stroke.plot, x_of(stroke, rank), point.estimate
  local said = estimate.value and figures.estimate(estimate, chart.is_share) or "no figure"
  local failed = point.failed > 0 and (", and %s failed"):format(figures.counted(point.failed, "run"))
  local tip =
    svg("<title>%s at %s: %s%s</title>", chart.curves[stroke.series].name, chart.axis.values[rank], said, failed)
  if not estimate.value then
    return failed and svg('<path class="failed" d="M%.1f %dm-4-4 8 8m0-8-8 8">%s</path>', x, plot.BOTTOM, tip)
  end
  local whisker = has_whisker
    and estimate.low
    and estimate.high
    and svg('<path class="whisker" d="M%.1f %.1fV%.1f"/>', x, plot:y_of(estimate.low), plot:y_of(estimate.high))
  return { whisker or "", marker(stroke.series, x, plot:y_of(estimate.value), failed and "marker hollow" or nil, tip) }
end

---@param stroke spar.report.Stroke
---@return spar.report.Markup
local function curve(stroke)
  local chart, count = stroke.chart, #stroke.chart.axis.values
  local has_band, every = stroke.across and #chart.curves <= BANDS_MOST or false, math.ceil(count / MARKERS_MOST)
  ---@type spar.report.Content[]
  local parts = {
    has_band and svg('<path class="band" d="%s"/>', outline(stroke, "high", "low")),
    (stroke.across or chart.is_joined)
      and svg('<path class="%s" d="%s"/>', line_class(stroke.series), outline(stroke, "value")),
  }
  for rank = 1, count do
    local point = stroke.points[rank]
    local is_alone = not (figure_at(stroke, rank - 1, "value") or figure_at(stroke, rank + 1, "value"))
    if point and (not stroke.across or (rank - 1) % every == 0 or is_alone or point.failed > 0) then
      parts[#parts + 1] = point_at(stroke, rank, point, is_alone or not has_band)
    end
  end
  return svg('<g color="%s">%s</g>', chart.curves[stroke.series].color, parts)
end

---@param chart spar.report.Chart
---@return spar.report.Content picture
---@return boolean? is_numbered whether it needs charts.key
function charts.curves(chart)
  local axis = chart.axis
  local across = axis.numeric and scale.over({ number_at(axis, 1), number_at(axis, #axis.values) }, 8) or nil
  local plot = new_plot(chart.up, chart.is_share, across)
  if across then
    plot:label_numbers(across)
  else
    plot:label_words(axis.values)
  end
  for series = #chart.curves, 1, -1 do
    plot:add(
      curve { chart = chart, plot = plot, across = across, series = series, points = chart.curves[series].points }
    )
  end
  return plot:finish(axis.path), plot.is_numbered
end

---@param curves spar.report.Curve[]
---@param title string? what tells them apart
---@return spar.report.Markup
function charts.legend(curves, title)
  local keys, sample = {}, '<svg viewBox="0 0 28 12" color="%s"><path class="%s" d="M0 6H28"/>%s</svg>'
  for series, each in ipairs(curves) do
    local key = svg(sample, each.color, line_class(series), marker(series, 14, 6))
    keys[series] = svg("<li>%s<span>%s</span></li>", key, each.name)
  end
  return svg('<ul class="legend">%s%s</ul>', title and svg("<li><b>%s</b></li>", title), keys)
end

---What the numbers along the bottom stand for.
---@param axis spar.report.Axis
---@return spar.report.Markup
function charts.key(axis)
  local keys = {}
  for rank, value in ipairs(axis.values) do
    keys[rank] = svg("<li><b>%d</b><span>%s</span></li>", rank, value)
  end
  return svg('<ul class="legend key">%s</ul>', keys)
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
---@return spar.report.Content
function charts.histogram(values, title)
  local across = scale.over(values, 8)
  local counts = count_in_bins(values, across)
  local plot = new_plot(scale.over({ 0, 4, table.unpack(counts) }, 4), false, across)
  local width = (plot.right - plot.left) / #counts
  local bar = '<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"><title>%d runs</title></rect>'
  plot:label_numbers(across)
  for bin, count in ipairs(counts) do
    local top = plot:y_of(count)
    plot:add(svg(bar, plot.left + (bin - 1) * width + 1, top, width - 2, plot.BOTTOM - top, NAVY, count))
  end
  return plot:finish(title)
end

return charts
