-- The selected agent's machine or tree, with the running path lit, and the states that it has been in.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local LINE_HEIGHT = 19 -- points
local INDENT = 14 -- points for each level
local HISTORY_LINES = 6 -- of earlier states
local HISTORY_TICKS = 3600 -- how far back those go
local NO_PICTURE = "It runs no machine or tree. A brain of plain Lua shows here by what it writes to agent.state."
local LAPSED = "Among more than 200 agents, only the brain of the one that was selected is recorded."

-- Results differ in their word as well as their colour.
local COLORS = { success = theme.good, failure = theme.bad, aborted = theme.stunned }

local scroll, history_scroll = { rows = 0 }, { rows = 0 }
---@type table? the picture that the list was last scrolled for
local followed

---@param draw spar.ui.Draw
---@param depth integer
---@param status string
---@param label string
---@return spar.ui.Row
local function node_row(draw, depth, status, label)
  local function draw_row(area)
    local x, is_running = area.x + depth * INDENT, status == "running"
    for level = 0, depth - 1 do
      draw.box(area.x + level * INDENT + 4, area.y, 1, LINE_HEIGHT, theme.key)
    end
    if is_running then
      draw.box(x - 2, area.y + 1, area.x + area.width - x + 2, LINE_HEIGHT - 2, theme.accent .. "30", 3)
    end
    if status == "transition" or status == "brain" then
      local text = status == "brain" and label or "→ " .. label
      return draw.text(toolkit.fit(draw, text, area.x + area.width - x, 11), x, area.y + 3, theme.faint, 11)
    end
    local style, color =
      is_running and "bold" or "plain", is_running and theme.accent or COLORS[status] or theme.wall_edge
    draw.disc(x + 4.5, area.y + LINE_HEIGHT / 2, 3.5, color)
    local text = toolkit.fit(draw, label, area.x + area.width - x - 76, 12, style)
    draw.text(text, x + 14, area.y + 2, (is_running or COLORS[status]) and theme.text or theme.faint, 12, style)
    toolkit.text_to(draw, (is_running or COLORS[status]) and status or "", area.x + area.width - 4, area.y + 2, color)
  end
  return { height = LINE_HEIGHT, draw = draw_row }
end

---A long tree is scrolled to its running leaf whenever that changes, unless the mouse is reading it.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param picture spar.ui.Brain
local function draw_nodes(draw, view, area, picture)
  local rows, leaf = {}, 1
  for depth, status, label in picture.rows:gmatch "(%d%d?)\t([^\t\n]*)\t([^\n]*)\n" do
    rows[#rows + 1] = node_row(draw, math.floor(tonumber(depth) or 0), status, label)
    leaf = status == "running" and #rows or leaf
  end
  if picture ~= followed and not toolkit.is_over(view, area) then
    local fits = math.floor(area.height / LINE_HEIGHT)
    followed, scroll.rows = picture, math.max(math.min(scroll.rows, leaf - 1), leaf + 2 - fits)
  end
  toolkit.list(draw, view, area, rows, scroll)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
local function draw_history(draw, view, ui, area)
  local spans, rows = ui.states(view.workbench.selected, view.tick - HISTORY_TICKS, view.tick + 1), {}
  for index = #spans, math.max(1, #spans - 60), -1 do
    local span = spans[index]
    local function draw_row(place)
      if toolkit.is_over(view, place) then
        draw.box(place.x - 6, place.y, place.width + 10, place.height, theme.key, 5)
      end
      draw.text(toolkit.clock(math.max(span.from - 1, 0)), place.x, place.y + 2, theme.faint, 12, "mono")
      draw.text(span.state, place.x + 66, place.y + 2, theme.text, 12)
      toolkit.text_to(
        draw,
        ("%.2f s"):format((span.to - span.from) / 60),
        place.x + place.width,
        place.y + 2,
        theme.faint
      )
      if toolkit.is_pressed(view, place) then
        ui.run("seek", span.from)
      end
    end
    rows[#rows + 1] = { height = LINE_HEIGHT, draw = draw_row }
  end
  draw.box(area.x, area.y - 5, area.width, 1, theme.key)
  toolkit.list(draw, view, area, rows, history_scroll)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
return function(draw, view, ui, area)
  if not view.workbench.selected then
    return toolkit.advice(draw, view, area, "Click an agent, or press Tab, to see its machine or tree.")
  end
  local picture, history = ui.brain(view.workbench.selected), math.min(HISTORY_LINES * LINE_HEIGHT, area.height / 5)
  -- In a crowd, only the one that was selected at the time has left pictures.
  if (not picture or picture.has_lapsed) and not view.workbench.replay then
    picture = ui.ask("brain", view.workbench.selected)
  end
  -- A recording may be anybody's.
  if not (picture and type(picture.rows) == "string" and picture.rows ~= "") then
    toolkit.advice(draw, view, area, picture and picture.has_lapsed and LAPSED or NO_PICTURE)
    return draw_history(draw, view, ui, toolkit.area(area.x, area.y + 52, area.width, area.height - 52))
  end
  local turned_at = math.type(picture.turned_at) == "integer" and picture.turned_at
  local turn = turned_at and ("%s  %s"):format(toolkit.clock(turned_at), picture.turn)
    or "It has not changed course yet."
  local lines = {}
  toolkit.add_text(lines, draw, turn, area.width, turned_at and theme.text or theme.faint)
  toolkit.list(draw, view, toolkit.area(area.x, area.y, area.width, 34), lines, { rows = 0 })
  draw_nodes(draw, view, toolkit.area(area.x, area.y + 38, area.width, area.height - 48 - history), picture)
  draw_history(draw, view, ui, toolkit.area(area.x, area.y + area.height - history, area.width, history))
end
