-- What scripts add to the timeline: a lane for an agent's `state`, and marks for their own events and their prints.
local lanes = require "spar.helpers.ui.workbench.lanes"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"

local script_lanes = {}

local COLORS = { "#2f7fc9", "#1b8f6e", "#a85d86", "#a87500", "#5d6b85", "#b5532a" }
-- In points: the mouse is on a mark within this many.
local REACH = 5
local LINES_MOST = 5

---@type table<string, string> each state gets the next as it is first seen
local color_of, states_seen = {}, 0

---@param draw spar.ui.Draw
---@param ui spar.ui.Context
---@param ruler spar.ui.Ruler
---@param id integer
---@param area spar.ui.Area
function script_lanes.draw_states(draw, ui, ruler, id, area)
  draw.text("state", area.x + 10, area.y, theme.faint, 11)
  for _, span in ipairs(ui.states(id, math.ceil(ruler.from), ruler.to)) do
    if not color_of[span.state] then
      color_of[span.state], states_seen = COLORS[states_seen % #COLORS + 1], states_seen + 1
    end
    local x, width = lanes.x_of(ruler, span.from), (span.to - span.from) * ruler.scale
    draw.box(x, area.y, math.max(width - 1, 1), 15, color_of[span.state])
    if width > 24 then
      draw.text(toolkit.fit(draw, span.state, width - 6, 10), x + 3, area.y + 1, theme.bright, 10)
    end
  end
end

---@param mark table
---@return string
local function words_for(mark)
  local parts = {}
  for field, value in pairs(mark) do
    local is_shown = field ~= "tick" and field ~= "kind" and type(value) ~= "table"
    parts[#parts + 1] = is_shown and ("%s %s"):format(field, type(value) == "number" and toolkit.brief(value) or value)
      or nil
  end
  local words = mark.kind and ("%s: %s"):format(mark.kind, table.concat(parts, ", ")) or tostring(mark.printed)
  return (words:gsub("%c", " "):gsub(": $", ""))
end

---@param draw spar.ui.Draw
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param x number
---@param tick integer
local function draw_words(draw, ui, area, x, tick)
  local marks, lines, width = ui.marks(tick), {}, 0
  for index = 1, math.min(#marks, LINES_MOST) do
    local is_last = index == LINES_MOST and #marks > LINES_MOST
    local words = is_last and ("and %d more"):format(#marks - index + 1) or words_for(marks[index])
    lines[index] = toolkit.fit(draw, words, area.width - 20, 12)
    width = math.max(width, draw.measure(lines[index], 12) + 16)
  end
  x = math.max(area.x, math.min(x - width / 2, area.x + area.width - width))
  widgets.card(draw, x, area.y + 18, width, #lines * 16 + 10)
  for index, line in ipairs(lines) do
    draw.text(line, x + 8, area.y + 7 + index * 16, theme.text, 12)
  end
end

---Along the top of the area. Point at one to read it.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param ruler spar.ui.Ruler
---@param area spar.ui.Area
function script_lanes.draw_marks(draw, view, ui, ruler, area)
  local mouse, drawn_to, nearest, least = view.workbench.mouse, -math.huge, nil, REACH
  for _, tick in ipairs(ui.marked(math.ceil(ruler.from), ruler.to)) do
    local x = lanes.x_of(ruler, tick)
    if x >= drawn_to then
      draw.box(x - 2, area.y + 11, 5, 5, theme.text, 1)
      drawn_to = x + 2
    end
    if math.abs(mouse.x - x) < least then
      nearest, least = tick, math.abs(mouse.x - x)
    end
  end
  if nearest and mouse.y >= area.y + 4 and mouse.y < area.y + 20 then
    draw_words(draw, ui, area, lanes.x_of(ruler, nearest), nearest)
  end
end

return script_lanes
