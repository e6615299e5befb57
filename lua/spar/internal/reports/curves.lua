-- A sweep's measures over its varied values. The first value runs along the bottom, the second gives the lines, and
-- each combination of the rest has a chart of its own, so no point ever pools two combinations.
local cards = require "spar.internal.reports.page.cards"
local charts = require "spar.internal.reports.page.charts"
local heat_map = require "spar.internal.reports.page.heat_map"
local html = require "spar.internal.reports.page.markup"
local scale = require "spar.internal.reports.page.scale"
local sweep = require "spar.internal.reports.sweep"

local curves = {}

-- More would make the page too long to read. The JSON has everything.
local LINES_MOST = 12 -- in a chart; further ones get another
local PANELS_MOST = 24 -- charts of one measure
local HEAT_MAP_SIDE = 60 -- values along each axis
local NARROW_COLUMNS = 5 -- a heat map with more takes a wide card

---The combinations that share their third and further values.
---@class spar.report.Panel
---@field title string?
---@field cells table<integer, table<integer, spar.report.Group?>?> by line, and then by rank along the bottom

---@class spar.report.Layout
---@field along spar.report.Axis
---@field by spar.report.Axis?
---@field panels spar.report.Panel[]
---@field left_out integer panels
---@field has_failures boolean

---@param result spar.report.Sweep
---@param varied integer[] the axes that have several values
---@param point spar.report.Group
---@return string key which sorts as the values do
---@return string? title
local function panel_of(result, varied, point)
  local ranks, names = {}, {}
  for index = 3, #varied do
    local axis, rank = result.axes[varied[index]], point.ranks[varied[index]]
    ranks[index - 2], names[index - 2] = ("%9d"):format(rank), axis.path .. " = " .. axis.values[rank]
  end
  return table.concat(ranks), names[1] and table.concat(names, ", ")
end

---@param result spar.report.Sweep
---@return spar.report.Layout? nil if nothing was varied
function curves.lay_out(result)
  local varied, keys, panels = {}, {}, {}
  for index, axis in ipairs(result.axes) do
    varied[#varied + 1] = axis.values[2] and index
  end
  for _, point in ipairs(varied[1] and result.points or {}) do
    local key, title = panel_of(result, varied, point)
    if not panels[key] then
      keys[#keys + 1], panels[key] = key, { title = title, cells = {} }
    end
    local cells, line = panels[key].cells, point.ranks[varied[2]] or 1
    cells[line] = cells[line] or {}
    cells[line][point.ranks[varied[1]]] = point
  end
  table.sort(keys)
  local layout = { along = result.axes[varied[1]], by = result.axes[varied[2]], panels = {} }
  for index = 1, math.min(#keys, PANELS_MOST) do
    layout.panels[index] = panels[keys[index]]
  end
  layout.left_out, layout.has_failures = #keys - #layout.panels, result.failed > 0
  return varied[1] and layout
end

---@param layout spar.report.Layout
---@return integer charts for each measure
function curves.count(layout)
  return #layout.panels * math.ceil((layout.by and #layout.by.values or 1) / LINES_MOST)
end

---All the charts of a measure have one scale, so that they can be compared.
---@param layout spar.report.Layout
---@param measure spar.report.Measure
---@return number[] values with the ends of their intervals
local function values_of(layout, measure)
  local values = {}
  for _, panel in ipairs(layout.panels) do
    for _, line in pairs(panel.cells) do
      for _, group in pairs(line) do
        for _, value in pairs(sweep.estimate(group, measure)) do
          values[#values + 1] = value
        end
      end
    end
  end
  return values
end

---@param groups table<integer, spar.report.Group?>?
---@param measure spar.report.Measure
---@return table<integer, spar.report.Point?>
local function points_of(groups, measure)
  local points = {}
  for rank, group in pairs(groups or {}) do
    points[rank] = { estimate = sweep.estimate(group, measure), failed = group.failed }
  end
  return points
end

---@param layout spar.report.Layout
---@param panel spar.report.Panel
---@param measures spar.report.Measure[]
---@param first integer line
---@return spar.report.Curve[]
local function curves_in(layout, panel, measures, first)
  local made = {}
  for series = 1, layout.by and math.min(#layout.by.values - first + 1, LINES_MOST) or #measures do
    local measure, line = measures[layout.by and 1 or series], layout.by and first + series - 1 or 1
    made[series] = {
      name = layout.by and layout.by.values[line] or measure.name,
      color = layout.by and charts.line_color(series) or charts.color(measure, series),
      points = points_of(panel.cells[line], measure),
    }
  end
  return made
end

---@param layout spar.report.Layout
---@param measures spar.report.Measure[] one, or where only one value is varied, several shares
---@param title? string
---@return spar.report.Markup
function curves.card(layout, measures, title)
  local is_share, content, is_numbered = measures[1].is_share, {}, nil
  local up = is_share and { low = 0, high = 1, step = 0.25 } or scale.over(values_of(layout, measures[1]), 5)
  for first = 1, layout.by and #layout.by.values or 1, LINES_MOST do
    local pictures, lines = {}, {}
    for index, panel in ipairs(layout.panels) do
      lines = curves_in(layout, panel, measures, first)
      local chart = { axis = layout.along, curves = lines, up = up, is_share = is_share, is_joined = layout.by ~= nil }
      pictures[index], is_numbered = charts.curves(chart)
      pictures[index] = layout.by and cards.figure(panel.title, pictures[index]) or pictures[index]
    end
    content[#content + 1] = layout.by and { charts.legend(lines, layout.by.path), cards.figures(pictures) }
      or { pictures, #lines > 1 and charts.legend(lines) }
  end
  content[#content + 1] = is_numbered and charts.key(layout.along)
  return cards.card(title or measures[1].name, content, #layout.panels > 1 and "wide")
end

---@param result spar.report.Sweep
---@param layout spar.report.Layout
---@return string
function curves.hint(result, layout)
  local sentences = { "Each point is one combination of values, so nothing is pooled. Point at one for its numbers." }
  sentences[#sentences + 1] = layout.has_failures
      and "A hollow marker leaves out some failed runs. At a cross they all failed, and the line stops."
    or nil
  if layout.left_out > 0 then
    sentences[#sentences + 1] = ("Each measure has %d more charts, which are left out."):format(layout.left_out)
  end
  if #result.points < result.combination_count then
    sentences[#sentences + 1] = ("Only the first %d combinations are drawn."):format(#result.points)
  end
  return table.concat(sentences, " ")
end

---@param layout spar.report.Layout
---@return boolean
function curves.suits_heat_maps(layout)
  return layout.by ~= nil and math.max(#layout.by.values, #layout.along.values) <= HEAT_MAP_SIDE
end

---The first value goes down, and the second across.
---@param layout spar.report.Layout
---@param measure spar.report.Measure
---@return spar.report.Markup[]
function curves.heat_maps(layout, measure)
  local down, made = layout.along, {}
  local across = layout.by --[[@as spar.report.Axis]]
  for index, panel in ipairs(layout.panels) do
    local cells = {}
    for row = 1, #down.values do
      cells[row] = {}
      for column = 1, #across.values do
        local group = panel.cells[column] and panel.cells[column][row]
        cells[row][column] = group and sweep.estimate(group, measure) or {}
      end
    end
    local map = heat_map {
      across = across.path,
      down = down.path,
      columns = across.values,
      rows = down.values,
      cells = cells,
      is_share = measure.is_share,
    }
    local caption = panel.title and html('<p class="hint">%s</p>', panel.title) or false
    made[index] = cards.card(measure.name, { caption, map }, #across.values > NARROW_COLUMNS and "wide")
  end
  return made
end

return curves
