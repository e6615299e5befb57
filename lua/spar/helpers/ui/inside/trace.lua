-- One thought of the selected agent, line by line, with the values of its locals. It can be stepped both ways.
local pane = require "spar.helpers.ui.inside.pane"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local LINE_HEIGHT = 16 -- points
local GUTTER = 36 -- points for the line numbers
local HEADER_HEIGHT = 82 -- points

---@class spar.ui.Walk
---@field thought spar.ui.Thought
---@field steps spar.ui.ThoughtStep[] those on show
---@field at integer
---@field lines table<integer, string[]> of each file
---@field with_library boolean

---@type spar.ui.Walk?
local walk
local locals_scroll = { rows = 0 }

---The library's lines are left out, unless there are no others.
---@param thought spar.ui.Thought
---@param with_library boolean
---@return spar.ui.Walk
local function walk_through(thought, with_library)
  local steps, lines = {}, {}
  for _, step in ipairs(thought.steps) do
    steps[#steps + 1] = (with_library or not thought.files[step.file].is_library) and step or nil
  end
  for index, file in ipairs(thought.files) do
    lines[index] = {}
    for line in (file.text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n" do
      table.insert(lines[index], (line:gsub("\t", "  ")))
    end
  end
  if not steps[1] and not with_library then
    return walk_through(thought, true)
  end
  return { thought = thought, steps = steps, at = 1, lines = lines, with_library = with_library }
end

---Goes on to the next step that way which `fits`, or else to the end.
---@param path spar.ui.Walk
---@param direction integer
---@param fits? fun(step: spar.ui.ThoughtStep): boolean
local function move(path, direction, fits)
  repeat
    path.at = math.max(1, math.min(path.at + direction, #path.steps))
  until path.at == 1 or path.at == #path.steps or not fits or fits(path.steps[path.at])
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param path spar.ui.Walk
local function draw_steppers(draw, view, area, path)
  local x, y, depth = area.x, area.y + 28, path.steps[path.at].depth
  local function is_no_deeper(step)
    return step.depth <= depth
  end
  for _, button in ipairs {
    { "‹ over", -1, is_no_deeper },
    { "‹ line", -1 },
    { "line ›", 1 },
    { "over ›", 1, is_no_deeper },
  } do
    local pressed, width = toolkit.button(draw, view, button[1], x, y)
    x = x + width
    if pressed then
      move(path, button[2], button[3])
    end
  end
  if toolkit.button(draw, view, "library", x + 6, y, path.with_library) then
    walk = walk_through(path.thought, not path.with_library)
  end
  local count = ("%d of %d%s"):format(path.at, #path.steps, path.thought.is_cut and "+" or "")
  toolkit.text_to(draw, count, area.x + area.width, y + 4, theme.faint)
end

---The lines that ran are bright, and a click on one goes to the next time that it did.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param path spar.ui.Walk
local function draw_source(draw, view, area, path)
  local step, ran = path.steps[path.at], {}
  for index, each in ipairs(path.steps) do
    if each.file == step.file and (not ran[each.line] or ran[each.line] <= path.at and index > path.at) then
      ran[each.line] = index
    end
  end
  local count, lines = math.floor(area.height / LINE_HEIGHT), path.lines[step.file]
  local first = math.max(1, math.min(step.line - math.floor(count / 2), #lines - count + 1))
  for number = first, math.min(first + count - 1, #lines) do
    local row = toolkit.area(area.x - 6, area.y + (number - first) * LINE_HEIGHT, area.width + 12, LINE_HEIGHT)
    if number == step.line then
      draw.box(row.x, row.y, row.width, LINE_HEIGHT, theme.accent .. "40", 3)
      draw.box(row.x, row.y, 3, LINE_HEIGHT, theme.accent)
    end
    draw.text(("%4d"):format(number), area.x, row.y + 1, ran[number] and theme.accent or theme.wall_edge, 11, "mono")
    local text = toolkit.fit(draw, lines[number], area.width - GUTTER, 11, "mono")
    draw.text(text, area.x + GUTTER, row.y + 1, ran[number] and theme.text or theme.faint .. "a0", 11, "mono")
    path.at = toolkit.is_pressed(view, row) and ran[number] or path.at
  end
  if toolkit.is_over(view, area) and view.workbench.mouse.wheel ~= 0 then
    move(path, view.workbench.mouse.wheel < 0 and 1 or -1)
  end
end

---Those that the line before has changed are marked. A line that is too long for the listing comes first, in full.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param path spar.ui.Walk
local function draw_locals(draw, view, area, path)
  local step, earlier, rows = path.steps[path.at], path.at - 1, {}
  while earlier > 0 and path.steps[earlier].depth > step.depth do
    earlier = earlier - 1
  end
  local before = path.steps[earlier] and path.steps[earlier].depth == step.depth and "\n" .. path.steps[earlier].locals
  local code = (path.lines[step.file][step.line] or ""):gsub("^%s*", "")
  if draw.measure(path.lines[step.file][step.line] or "", 11, "mono") > area.width - GUTTER then
    toolkit.add_text(rows, draw, code, area.width, theme.text)
  end
  for whole, name, value in step.locals:gmatch "(([^\t]*)\t([^\n]*)\n)" do
    local is_new = before and not before:find("\n" .. whole, 1, true)
    local function draw_row(place)
      local x = place.x + math.max(draw.text(name, place.x, place.y, theme.text, 12, "mono") + 10, 90)
      local text = toolkit.fit(draw, value, place.x + place.width - x, 12, "mono")
      draw.text(text, x, place.y, is_new and theme.accent or theme.faint, 12, "mono")
    end
    rows[#rows + 1] = { height = LINE_HEIGHT + 1, draw = draw_row }
  end
  draw.box(area.x, area.y - 6, area.width, 1, theme.key)
  toolkit.list(draw, view, area, rows, locals_scroll)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param thought spar.ui.Thought
local function draw_heading(draw, view, area, thought)
  local pressed, width = toolkit.button(draw, view, "‹ thought", area.x, area.y)
  local later, its_width = toolkit.button(draw, view, "thought ›", area.x + width, area.y)
  local title = ("%s, for %s"):format(toolkit.clock(thought.tick), thought.reason)
  draw.text(title, area.x + width + its_width + 6, area.y + 4, theme.text, 12, "bold")
  if pressed or later then
    pane.trace(view, later and "from" or "before", thought.tick + (later and 1 or 0))
  end
end

---@param view spar.ui.View
---@param ui spar.ui.Context
---@param agent integer
---@return spar.ui.Thought? nil if it had none
local function thought_on_show(view, ui, agent)
  local picked = pane.thought
  if not (picked and picked.at == view.tick and picked.agent == agent) then
    pane.trace(view, "before", view.tick)
    walk = nil
  end
  local thought = ui.ask("thought", agent, assert(pane.thought).question)
  -- Past its first or its last, the one on show stays.
  return thought.steps and thought or picked == pane.thought and walk and walk.thought or nil
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
return function(draw, view, ui, area)
  local agent = view.workbench.selected
  if view.workbench.replay then
    return toolkit.advice(draw, view, area, "A recording runs no scripts, so it has no lines to trace.")
  elseif not (agent and (view.paused or view.halted)) then
    return toolkit.advice(draw, view, area, "Select an agent and pause, to see the Lua that its last thought ran.")
  end
  local thought = thought_on_show(view, ui, agent)
  if not thought then
    return toolkit.advice(draw, view, area, "It had no thought in the half minute before this.")
  end
  draw_heading(draw, view, area, thought)
  walk = walk and walk.thought == thought and walk or walk_through(thought, false)
  local path = walk
  if not path.steps[1] then
    local rest = toolkit.area(area.x, area.y + 32, area.width, area.height - 32)
    return toolkit.advice(draw, view, rest, "Its machine or tree called no function in this thought.")
  end
  draw_steppers(draw, view, area, path)
  local step, height = path.steps[path.at], (area.height - HEADER_HEIGHT) * 0.62
  local place = ("%s:%d"):format(thought.files[step.file].name, step.line)
  draw.text(toolkit.fit(draw, place, area.width, 12), area.x, area.y + 60, theme.faint, 12)
  draw_source(draw, view, toolkit.area(area.x, area.y + HEADER_HEIGHT, area.width, height), path)
  draw_locals(
    draw,
    view,
    toolkit.area(area.x, area.y + HEADER_HEIGHT + height + 8, area.width, area.height - HEADER_HEIGHT - height - 8),
    path
  )
end
