-- A table of estimates, shaded. Shares go from brown through white at one half to green, and other measures from light
-- to dark. Every cell holds its number too.
local figures = require "spar.internal.reports.figures"
local html = require "spar.internal.reports.page.markup"

---@class spar.report.HeatMap
---@field across string what the columns are
---@field down string and the rows
---@field columns string[]
---@field rows string[]
---@field cells spar.report.Estimate[][] row by row
---@field is_share boolean

local BROWN = { 130, 72, 6 } -- for a share of 0, in red, green and blue
local GREEN = { 0, 94, 88 } -- for a share of 1
local NAVY = { 42, 58, 110 } -- for the highest of any other measure
local LUMINANCE_WEIGHTS = { 0.2126, 0.7152, 0.0722 } -- of red, green and blue
local EVEN_CONTRAST = 0.18 -- the luminance on which black and white text read equally well
local ROOMY_COLUMNS = 8 -- past this many, a cell has no room for its interval, which stays in its tooltip
local COLUMNS_MOST = 12 -- in one table, so that it fits across a sheet of paper; further ones get another
local HEADING_BYTES = 84 -- of all the columns' headings together; with more, they stand on end
local FLAT_BYTES = 8 -- a heading that is no longer than this always lies flat

---From white towards a colour. The text turns white where that gives it more contrast.
---@param color integer[]
---@param depth number
---@return string style
local function shade(color, depth)
  local digits, luminance = "", 0.0
  for index, full in ipairs(color) do
    local channel = 250 + (full - 250) * depth
    digits = digits .. ("%02x"):format(math.floor(channel))
    luminance = luminance + LUMINANCE_WEIGHTS[index] * (channel / 255) ^ 2.2
  end
  return ("background:#%s;color:%s"):format(digits, luminance < EVEN_CONTRAST and "#fff" or "#000")
end

---@param map spar.report.HeatMap
---@return fun(value: number): string
local function shading_for(map)
  local low, high = math.huge, -math.huge
  for _, row in ipairs(map.cells) do
    for _, cell in ipairs(row) do
      low, high = math.min(low, cell.value or low), math.max(high, cell.value or high)
    end
  end
  return function(value)
    if map.is_share then
      return shade(value < 0.5 and BROWN or GREEN, math.abs(2 * value - 1))
    end
    -- In halves, whose difference cannot overflow.
    return shade(NAVY, (value / 2 - low / 2) / math.max(high / 2 - low / 2, 1e-300))
  end
end

---@param map spar.report.HeatMap
---@param estimate spar.report.Estimate
---@param style_of fun(value: number): string
---@return spar.report.Markup
local function cell_of(map, estimate, style_of)
  if not estimate.value then
    return html '<td class="none"></td>'
  end
  local value, interval = figures.parts(estimate, map.is_share)
  local small = interval and #map.columns <= ROOMY_COLUMNS and html("<small>%s</small>", interval)
  local tip = figures.estimate(estimate, map.is_share)
  return html('<td style="%s" title="%s">%s%s</td>', style_of(estimate.value), tip, value, small)
end

---@param labels string[]
---@return spar.report.Markup[]
local function headings_of(labels)
  local headings, longest = {}, 0
  for _, label in ipairs(labels) do
    longest = math.max(longest, #label)
  end
  local class = longest > FLAT_BYTES and longest * #labels > HEADING_BYTES and html ' class="upright"'
  for index, label in ipairs(labels) do
    headings[index] = html('<th scope="col"%s><span>%s</span></th>', class, label)
  end
  return headings
end

---@param map spar.report.HeatMap
---@param first integer column
---@param last integer
---@param style_of fun(value: number): string
---@return spar.report.Markup
local function table_of(map, first, last, style_of)
  local headings, rows = headings_of(table.move(map.columns, first, last, 1, {})), {}
  for index, label in ipairs(map.rows) do
    local cells = {}
    for column = first, last do
      cells[#cells + 1] = cell_of(map, map.cells[index][column], style_of)
    end
    rows[index] = html('\n<tr><th scope="row"><span>%s</span></th>%s</tr>', label, cells)
  end
  return html('<div class="scroll"><table class="heat"><thead>%s</thead>%s</table></div>', {
    html('<tr><th></th><th class="axis" colspan="%d">%s</th></tr>', #headings, map.across),
    html('<tr><th class="axis"><span>%s</span></th>%s</tr>', map.down, headings),
  }, rows)
end

---@param map spar.report.HeatMap
---@return spar.report.Content
return function(map)
  local style_of, tables = shading_for(map), {}
  local abreast = math.ceil(#map.columns / math.ceil(#map.columns / COLUMNS_MOST))
  for first = 1, #map.columns, abreast do
    tables[#tables + 1] = table_of(map, first, math.min(first + abreast - 1, #map.columns), style_of)
  end
  return tables
end
