-- The whole fight as a bar, and a few seconds of it as a lane for each agent. Drag on either to go to that tick, and
-- drag with the right button or Shift to loop a stretch.
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local lanes = require "spar.helpers.ui.workbench.lanes"
local workspace = require "spar.helpers.ui.workbench.workspace"
local script_lanes = require "spar.helpers.ui.workbench.script_lanes"
local theme = require "spar.ui.theme"

local NAMES_WIDTH = 124 -- points
local MARGIN = 14 -- points
local LANE_HEIGHT = 20 -- points
local LOOP_WIDTH = 116 -- points for the button that loops
local ROOMY = 560 -- points across, below which that button gives way to the bar
local SHORTEST_SPAN = 60 -- ticks across the lanes, zoomed right in
local LONGEST_SPAN = 7200 -- ticks, zoomed right out

-- The ticks that the lanes show.
local left, span = 0, 600
local scroll = { rows = 0 }
---@type { ruler: spar.ui.Ruler, loop_from: integer? }? what the mouse has hold of
local grip
---@type integer? one end of a loop, marked with its key
local marked

---@param area spar.ui.Area
---@param from number
---@param to number
---@return spar.ui.Ruler
local function ruler_for(area, from, to)
  return { from = from, to = to, x = area.x, scale = area.width / math.max(to - from, 1) }
end

---@param view spar.ui.View
---@param ruler spar.ui.Ruler
---@return integer
local function tick_under_mouse(view, ruler)
  local bench = view.workbench
  local tick = math.floor(ruler.from + (bench.mouse.x - ruler.x) / ruler.scale + 0.5)
  return math.max(bench.first_tick, math.min(tick, bench.last_tick))
end

---@param view spar.ui.View
---@param area spar.ui.Area
local function follow_and_zoom(view, area)
  if toolkit.is_over(view, area) and view.workbench.mouse.wheel ~= 0 then
    local wanted = math.max(SHORTEST_SPAN, math.min(span * 0.7 ^ view.workbench.mouse.wheel, LONGEST_SPAN))
    left, span = view.tick - (view.tick - left) * wanted / span, wanted
  end
  local ahead = view.paused and 1 or 0.85
  if view.tick < left then
    left = view.tick - span * 0.15
  end
  left = math.max(view.workbench.first_tick, left, view.tick - span * ahead)
end

---@param view spar.ui.View
---@param ui spar.ui.Context
local function drag(view, ui)
  local mouse = view.workbench.mouse
  if not grip then
    return
  end
  local tick, other_end = tick_under_mouse(view, grip.ruler), grip.loop_from
  if other_end and mouse.released then
    ui.run("loop", math.min(other_end, tick), math.max(other_end, tick))
  elseif not other_end and (tick ~= view.tick or not view.paused) then
    ui.run("seek", tick)
  end
  grip = mouse.button and not mouse.released and grip or nil
end

---The first press marks one end, the second the other, and the third ends the loop.
---@param view spar.ui.View
---@param ui spar.ui.Context
local function mark(view, ui)
  if view.workbench.loop_from then
    ui.run("loop", 0, 0)
  elseif marked then
    ui.run("loop", math.min(marked, view.tick), math.max(marked, view.tick))
  end
  marked = not (marked or view.workbench.loop_from) and view.tick or nil
end

---The loop and the playhead. Also takes hold of it for the mouse.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ruler spar.ui.Ruler
---@param area spar.ui.Area
local function draw_overlay(draw, view, ruler, area)
  local bench = view.workbench
  if bench.mouse.pressed and toolkit.is_over(view, area) then
    local loops = bench.mouse.button == "right" or bench.mouse.shift
    grip = { ruler = ruler, loop_from = loops and tick_under_mouse(view, ruler) or nil }
  end
  local one, other = bench.loop_from or marked, bench.loop_to or view.tick
  if grip and grip.loop_from then
    one, other = grip.loop_from, tick_under_mouse(view, grip.ruler)
  end
  if one then
    local from, to = math.max(math.min(one, other), ruler.from), math.min(math.max(one, other), ruler.to)
    draw.box(lanes.x_of(ruler, from), area.y, (to - from) * ruler.scale, area.height, theme.accent .. "30")
  end
  draw.box(lanes.x_of(ruler, view.tick) - 1, area.y, 2, area.height, theme.accent)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param bar spar.ui.Area
local function draw_whole_fight(draw, view, bar)
  local bench = view.workbench
  local ruler = ruler_for(bar, bench.first_tick, math.max(bench.last_tick, bench.ghosts_until or 0))
  local y, shown_to = bar.y + 8, math.min(left + span, ruler.to)
  draw.box(bar.x, y, bar.width, 6, theme.chip, 3)
  draw.box(bar.x, y, lanes.x_of(ruler, bench.last_tick) - bar.x, 6, theme.key, 3)
  draw.box(lanes.x_of(ruler, left), y, (shown_to - left) * ruler.scale, 6, theme.wall_edge, 3)
  draw_overlay(draw, view, ruler, bar)
end

---@param draw spar.ui.Draw
---@param ruler spar.ui.Ruler
---@param area spar.ui.Area
local function draw_seconds(draw, ruler, area)
  local every = 15
  for _, factor in ipairs { 2, 2, 2, 2.5, 2, 3 } do
    every = every * ruler.scale < 64 and every * factor or every
  end
  for tick = math.ceil(ruler.from / every) * every, ruler.to - 48 / ruler.scale, every do
    draw.box(lanes.x_of(ruler, tick), area.y, 1, area.height, theme.key)
    draw.text((toolkit.clock(tick):gsub("%.00$", "")), lanes.x_of(ruler, tick) + 4, area.y, theme.faint, 10)
  end
end

---The selected agent comes first, with a lane for its state.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param ruler spar.ui.Ruler
---@return spar.ui.Row[]
local function lane_rows(draw, view, ui, ruler)
  local rows = {}
  for _, member in ipairs(ui.cast(ruler.from, ruler.to)) do
    local is_selected = member.id == view.workbench.selected
    local function draw_row(area)
      local style = is_selected and "bold" or "plain"
      local name = toolkit.fit(draw, ("%s #%d"):format(member.robot, member.id), area.width, 11, style)
      draw.text(name, area.x, area.y, member.color, 11, style)
      lanes.draw(draw, ui, ruler, member.id, area)
      if toolkit.is_pressed(view, area) then
        ui.run("select", member.id)
      end
    end
    table.insert(rows, is_selected and 1 or #rows + 1, { height = LANE_HEIGHT, draw = draw_row })
    local function draw_states(area)
      script_lanes.draw_states(draw, ui, ruler, member.id, area)
    end
    if is_selected then
      table.insert(rows, 2, { height = LANE_HEIGHT, draw = draw_states })
    end
  end
  return rows
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
local function draw_buttons(draw, view, ui, area)
  local x, y = area.x + MARGIN, area.y + 7
  local toggle = (view.paused or view.halted) and "play" or "stop"
  for _, button in ipairs { { "‹", "step_back" }, { toggle, "pause" }, { "›", "step" } } do
    local pressed, width = toolkit.button(draw, view, button[1], x, y)
    x = x + width
    if pressed then
      ui.run(button[2])
    end
  end
  local label = view.workbench.loop_from and "end loop" or marked and "loop to here" or "loop from here"
  local right = area.x + area.width - MARGIN - draw.measure(label, 12) - 18
  local pressed = area.width >= ROOMY and toolkit.button(draw, view, label, right, y, view.workbench.loop_from ~= nil)
  if pressed or view.workbench.commands.mark then
    mark(view, ui)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param field spar.ui.Area
local function draw_lanes(draw, view, ui, field)
  local ruler = ruler_for(field, left, left + span)
  local rows = lane_rows(draw, view, ui, ruler)
  if toolkit.is_over(view, field) then
    toolkit.swipe(rows, scroll, view.workbench.mouse.swipe)
  end
  draw_seconds(draw, ruler, field)
  toolkit.list(
    draw,
    view,
    toolkit.area(field.x - NAMES_WIDTH, field.y + 16, NAMES_WIDTH - 14, field.height - 16),
    rows,
    scroll
  )
  draw_overlay(draw, view, ruler, field)
  script_lanes.draw_marks(draw, view, ui, ruler, field)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = workspace.for_strip(view, "timeline")
  if not area then
    return
  end
  toolkit.backdrop(draw, ui, area)
  local x = area.x + MARGIN + NAMES_WIDTH
  local field = toolkit.area(x, area.y + 34, area.width - x - MARGIN, area.height - 36)
  if not grip or grip.ruler.to ~= left + span then
    follow_and_zoom(view, field)
  end
  draw_buttons(draw, view, ui, area)
  draw_whole_fight(draw, view, toolkit.area(x, area.y + 7, field.width - (area.width >= ROOMY and LOOP_WIDTH or 0), 22))
  if area.height > workspace.SCRUBBER_HEIGHT then
    draw_lanes(draw, view, ui, field)
  end
  drag(view, ui)
end
