-- Draws a machine as boxes and arrows, and a tree as a tree. A click opens a part in the editor, or folds it.
local arrangement = require "spar.helpers.ui.inside.arrangement"
local outline = require "spar.helpers.ui.inside.outline"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local TITLE, HANDLE = arrangement.TITLE, arrangement.HANDLE
local WHEEL_STEP = 48 -- points
local HEAD = 5 -- points: the length of an arrow's head

-- Results differ in their sign as well as their colour.
local RESULTS = {
  success = { sign = "✓", color = theme.good },
  failure = { sign = "×", color = theme.bad },
  aborted = { sign = "‖", color = theme.stunned },
}

---@type table<string, boolean> by the parts' keys
local folded = {}
local scroll = 0 -- points
---@type { rows: string?, width: number?, plan: spar.ui.Arrangement? }
local shown = {}

---What it takes to draw in the panel's area, which the diagram is scrolled within.
---@class spar.ui.Sheet
---@field draw spar.ui.Draw
---@field area spar.ui.Area
---@field pointed spar.ui.Part?

---@param sheet spar.ui.Sheet
---@param shape spar.ui.Area in the diagram
---@param inset number
---@param color string
---@param corner? number
local function fill(sheet, shape, inset, color, corner)
  local area = sheet.area
  local top = math.max(shape.y + inset - scroll, 0)
  local bottom = math.min(shape.y + shape.height - inset - scroll, area.height)
  if bottom > top then
    sheet.draw.box(area.x + shape.x + inset, area.y + top, shape.width - 2 * inset, bottom - top, color, corner)
  end
end

---@param sheet spar.ui.Sheet
---@param text string
---@param at spar.ui.Area in the diagram
---@param color string
---@param size integer
---@param style? spar.ui.Style
local function write(sheet, text, at, color, size, style)
  local area, y = sheet.area, at.y - scroll
  if y >= 0 and y + at.height <= area.height then
    local line = toolkit.fit(sheet.draw, text, at.width, size, style)
    sheet.draw.text(line, area.x + at.x, area.y + y + (at.height - size) / 2 - 1, color, size, style)
  end
end

---@param sheet spar.ui.Sheet
---@param part spar.ui.Part a transition, or what a twig leads to
---@return string color
---@return integer rank the higher are drawn over the lower
local function emphasis_of(sheet, part)
  local is_transition, pointed = part.status == "transition", sheet.pointed
  if pointed and is_transition and (part == pointed or part.parent == pointed or part.goal == pointed) then
    return theme.bright, 4
  elseif is_transition and part.is_last then
    return theme.last_turn, 3
  elseif part.status == "running" then
    return theme.accent, 2
  elseif is_transition and part.parent and part.parent.status == "running" then
    return theme.faint, 2
  end
  return theme.wall_edge, 1
end

---@param sheet spar.ui.Sheet
---@param link spar.ui.Link
---@param color string
---@param width number
local function draw_link(sheet, link, color, width)
  local corners, area = link.corners, sheet.area
  for index = 2, #corners do
    local a, b = corners[index - 1], corners[index]
    local x, y = math.min(a.x, b.x) - width / 2, math.min(a.y, b.y) - width / 2
    fill(sheet, toolkit.area(x, y, math.abs(a.x - b.x) + width, math.abs(a.y - b.y) + width), 0, color)
  end
  local tip = corners[#corners]
  local x, y, back = area.x + tip.x, area.y + tip.y - scroll, corners[#corners - 1].x > tip.x and HEAD or -HEAD
  if link.has_head and y > area.y + HEAD and y < area.y + area.height - HEAD then
    sheet.draw.line(x, y, x + back, y - HEAD * 0.7, color, width + 0.5)
    sheet.draw.line(x, y, x + back, y + HEAD * 0.7, color, width + 0.5)
  end
end

---@param sheet spar.ui.Sheet
---@param links spar.ui.Link[]
local function draw_links(sheet, links)
  for layer = 1, 4 do
    for _, link in ipairs(links) do
      local color, rank = emphasis_of(sheet, link.part)
      if rank == layer then
        draw_link(sheet, link, color, rank > 2 and 2 or 1)
      end
    end
  end
end

---@param sheet spar.ui.Sheet
---@param shape spar.ui.Shape
local function draw_caption(sheet, shape)
  local part = shape.part
  local color, rank = emphasis_of(sheet, part)
  local text = part.status == "transition" and "→ " .. part.label or part.label
  local at = toolkit.area(shape.x + 16, shape.y, shape.width - 20, shape.height)
  color = rank > 2 and color or rank == 2 and theme.text or theme.faint
  write(sheet, text, at, color, 11, part.is_last and "bold" or "plain")
end

---@param sheet spar.ui.Sheet
---@param shape spar.ui.Shape
local function draw_box(sheet, shape)
  local part = shape.part
  local is_running, result = part.status == "running", RESULTS[part.status]
  local edge = part == sheet.pointed and theme.bright or is_running and theme.accent or theme.wall_edge
  if part.is_last then
    fill(sheet, shape, -2, theme.last_turn, 7)
  end
  fill(sheet, shape, 0, edge, 5)
  fill(sheet, shape, is_running and 2 or 1, theme.dock, 4)
  fill(sheet, shape, 1, is_running and theme.accent .. "1c" or theme.key .. "70", 4)
  if result then
    fill(sheet, toolkit.area(shape.x, shape.y + 3, 3, TITLE - 6), 0, result.color)
  end
  local sign = result and result.sign or part.is_initial and "●" or ""
  local handle = shape.can_fold and HANDLE or 0
  local color = (is_running or result or part.is_state) and theme.text or theme.faint
  write(sheet, sign, toolkit.area(shape.x + 5, shape.y, 14, TITLE), result and result.color or theme.faint, 10, "bold")
  local title = toolkit.area(shape.x + 16, shape.y, shape.width - 20 - handle, TITLE)
  write(sheet, part.label, title, color, 12, is_running and "bold" or "plain")
  if shape.can_fold then
    local at = toolkit.area(shape.x + shape.width - HANDLE, shape.y, HANDLE, TITLE)
    write(sheet, shape.is_folded and "+" or "−", at, theme.faint, 12, "bold")
  end
end

---Unless the mouse is reading the diagram, it is scrolled to the innermost part that runs.
---@param plan spar.ui.Arrangement
---@param height number
local function follow(plan, height)
  for _, shape in ipairs(plan.shapes) do
    local is_leaf = shape.is_folded or not shape.part.children[1]
    if shape.part.status == "running" and is_leaf then
      scroll = math.min(math.max(scroll, shape.y + shape.height + TITLE - height), shape.y - TITLE)
    end
  end
end

---@param view spar.ui.View
---@param area spar.ui.Area
---@param plan spar.ui.Arrangement
---@return spar.ui.Shape?
local function shape_under_mouse(view, area, plan)
  for index = toolkit.is_over(view, area) and #plan.shapes or 0, 1, -1 do
    local shape = plan.shapes[index]
    local title = toolkit.area(area.x + shape.x, area.y + shape.y - scroll, shape.width, math.min(shape.height, TITLE))
    if toolkit.is_over(view, title) then
      return shape
    end
  end
end

---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param shape spar.ui.Shape
local function click(view, ui, area, shape)
  local is_on_handle = view.workbench.mouse.x >= area.x + shape.x + shape.width - HANDLE - 4
  if shape.can_fold and (is_on_handle or view.workbench.replay) then
    folded[shape.part.key], shown.width = not shape.is_folded, nil
  elseif not view.workbench.replay then
    local site = ui.ask("brain", view.workbench.selected, "row " .. shape.part.row)
    ui.run("edit", site.file or "", site.line or 0)
  end
end

---@param draw spar.ui.Draw
---@param rows string
---@param width number
---@return spar.ui.Arrangement
local function plan_for(draw, rows, width)
  if shown.rows ~= rows or shown.width ~= width then
    local function measure(text)
      return (draw.measure(text, 12, "bold"))
    end
    shown = { rows = rows, width = width, plan = arrangement.of(outline(rows), width, folded, measure) }
  end
  return shown.plan
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param picture spar.ui.Brain
return function(draw, view, ui, area, picture)
  local is_new = picture.rows ~= shown.rows
  local plan = plan_for(draw, picture.rows, area.width)
  if toolkit.is_over(view, area) then
    scroll = scroll - view.workbench.mouse.wheel * WHEEL_STEP - view.workbench.mouse.swipe
  elseif is_new then
    follow(plan, area.height)
  end
  local hidden = plan.height + 2 - area.height
  scroll = math.max(math.min(scroll, hidden), -2)
  local pointed = shape_under_mouse(view, area, plan)
  local sheet = { draw = draw, area = area, pointed = pointed and pointed.part }
  for _, shape in ipairs(plan.shapes) do
    local is_caption = shape.part.status == "transition" or shape.part.status == "brain"
    local paint = is_caption and draw_caption or draw_box
    paint(sheet, shape)
  end
  draw_links(sheet, plan.links)
  if hidden > 0 then
    toolkit.scroll_bar(draw, area, area.height / plan.height, math.max(scroll, 0) / hidden)
  end
  if pointed and toolkit.is_pressed(view, area) then
    click(view, ui, area, pointed)
  end
end
