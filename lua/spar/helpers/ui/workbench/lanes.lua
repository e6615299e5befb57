-- One agent's lane of the timeline: its phases as bars, and its hits as marks.
local theme = require "spar.ui.theme"

---The stretch of time on show, and where.
---@class spar.ui.Ruler
---@field from number
---@field to number
---@field x number
---@field scale number points to the tick

local lanes = {}

-- Phases differ in height as well as in colour.
local THICKNESS = { idle = 0.1, startup = 0.6, climax = 1, recovery = 0.4, stunned = 0.8 }
local MARK_RADIUS = 4.5 -- points

---@param ruler spar.ui.Ruler
---@param tick number
---@return number
function lanes.x_of(ruler, tick)
  return ruler.x + (tick - ruler.from) * ruler.scale
end

---@param draw spar.ui.Draw
---@param ruler spar.ui.Ruler
---@param spans spar.ui.Span[]
---@param middle number
---@param height number
local function draw_spans(draw, ruler, spans, middle, height)
  for _, span in ipairs(spans) do
    local is_plain = not span.committed and span.phase ~= "stunned"
    local thickness = math.max(1, height * (is_plain and (span.action and 0.25 or 0.1) or THICKNESS[span.phase]))
    local color, width = is_plain and theme.wall_edge or theme[span.phase], (span.to - span.from) * ruler.scale
    draw.box(
      lanes.x_of(ruler, span.from),
      middle - thickness / 2,
      math.max(width, 1),
      thickness,
      color --[[@as string]]
    )
  end
end

---The first place from `x` on where something this wide is clear of every mark.
---@param ruler spar.ui.Ruler
---@param marks { tick: integer }[] in order
---@param x number
---@param width number
---@return number
local function clear_of(ruler, marks, x, width)
  for _, mark in ipairs(marks) do
    local at = lanes.x_of(ruler, mark.tick)
    x = at + MARK_RADIUS > x and at - MARK_RADIUS < x + width and at + MARK_RADIUS or x
  end
  return x
end

---@param draw spar.ui.Draw
---@param ruler spar.ui.Ruler
---@param spans spar.ui.Span[]
---@param marks { tick: integer }[]
---@param middle number
local function draw_names(draw, ruler, spans, marks, middle)
  for _, span in ipairs(spans) do
    local left, right = lanes.x_of(ruler, span.from), lanes.x_of(ruler, span.to)
    local name = span.committed and span.phase == "startup" and right - left > 16 and span.action
    if name then
      local width = draw.measure(name, 9, "bold")
      local x = clear_of(ruler, marks, left + 2, width)
      if x + width < right - 1 then
        draw.text(name, x, middle - 6, theme.outline, 9, "bold")
      end
    end
  end
end

---@param draw spar.ui.Draw
---@param kind string
---@param x number
---@param y number
local function draw_mark(draw, kind, x, y)
  if kind == "was_hit" then
    draw.disc(x, y, MARK_RADIUS, theme.outline)
    draw.disc(x, y, 3.5, theme.bad)
  elseif kind == "struck" then
    draw.disc(x, y, 2.5, theme.outline)
  elseif kind == "avoided" then
    draw.ring(x, y, 3.5, theme.good, 1.5)
  else
    draw.line(x - 4, y - 4, x + 4, y + 4, theme.text, 1.5)
    draw.line(x - 4, y + 4, x + 4, y - 4, theme.text, 1.5)
  end
end

---With what its ghost did as a thin line below.
---@param draw spar.ui.Draw
---@param ui spar.ui.Context
---@param ruler spar.ui.Ruler
---@param id integer
---@param area spar.ui.Area
function lanes.draw(draw, ui, ruler, id, area)
  local middle, from = area.y + 7, math.ceil(ruler.from)
  local spans, marks = ui.lane(id, from, ruler.to)
  draw_spans(draw, ruler, spans, middle, 15)
  draw_names(draw, ruler, spans, marks, middle)
  for _, mark in ipairs(marks) do
    draw_mark(draw, mark.kind, lanes.x_of(ruler, mark.tick), middle)
  end
  local old_spans, old_marks = ui.lane(id, from, ruler.to, true)
  draw.opacity(0.5)
  draw_spans(draw, ruler, old_spans, middle + 10, 4)
  for _, mark in ipairs(old_marks) do
    if mark.kind == "was_hit" then
      draw.disc(lanes.x_of(ruler, mark.tick), middle + 10, 2.5, theme.bad)
    end
  end
  draw.opacity(1)
end

return lanes
