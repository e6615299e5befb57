-- The selected agent's machine or tree, with the running path lit, and the states that it has been in.
local draw_diagram = require "spar.helpers.ui.inside.diagram"
local page = require "spar.helpers.ui.page"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local LINE_HEIGHT = 19 -- points
local HISTORY_LINES = 6 -- of earlier states
local HISTORY_TICKS = 3600 -- how far back those go
local NO_PICTURE = "It runs no machine or tree. A brain of plain Lua shows here by what it writes to agent.state."
local LAPSED = "Among more than 200 agents, only the brain of the one that was selected is recorded."

local history_scroll = { rows = 0 }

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
    return toolkit.advice(draw, view, area, page.how_to_select(view) .. " to see its machine or tree.")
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
  draw_diagram(draw, view, ui, toolkit.area(area.x, area.y + 38, area.width, area.height - 48 - history), picture)
  draw_history(draw, view, ui, toolkit.area(area.x, area.y + area.height - history, area.width, history))
end
