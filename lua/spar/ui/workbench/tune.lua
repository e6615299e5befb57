-- Sliders for the numbers of the selected agent's robot, of its actions, and of the scenario's params.
local toolkit = require "spar.ui.workbench.toolkit"
local room = require "spar.ui.workbench.room"
local slider = require "spar.ui.workbench.slider"
local theme = require "spar.ui.theme"

local FOOTER = 92
local HINT = "Drag a slider, or click its number to type one. A right click undoes it."

local MAIN = { personality = true, quirks = true, body = true, traits = true, data = true, params = true }

local scroll = { rows = 0 }
---@type table<string, boolean> by kind and name. A robot's long list starts with only its main numbers.
local is_unfolded = {}

---@param group spar.ui.NumberGroup
---@param number spar.ui.Number
---@return boolean
local function is_on_show(group, number)
  local is_main = group.kind ~= "action" and MAIN[number.path:match "^(%a+)%."] and not number.path:find "^body%.neck"
  local unfolded = is_unfolded[group.kind .. group.name]
  return unfolded or number.changed or unfolded == nil and is_main or false
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param group spar.ui.NumberGroup
---@return spar.ui.Row
local function heading_row(draw, view, group)
  local key, hidden = group.kind .. group.name, 0
  for _, number in ipairs(group.numbers) do
    hidden = hidden + (is_on_show(group, number) and 0 or 1)
  end
  return {
    height = 26,
    draw = function(area)
      draw.box(area.x - 6, area.y + 2, area.width + 10, 22, toolkit.is_over(view, area) and theme.key or theme.chip, 5)
      local title = (is_unfolded[key] and "▾ " or "▸ ") .. group.name
      title = hidden > 0 and hidden < #group.numbers and ("%s (%d hidden)"):format(title, hidden) or title
      local width =
        draw.text(toolkit.fit(draw, title, area.width / 2, 12, "bold"), area.x, area.y + 6, theme.text, 12, "bold")
      local place = ("%s:%d"):format(group.file:match "[^/]*$", group.line)
      toolkit.text_to(
        draw,
        toolkit.fit(draw, place, area.width - width - 12, 12),
        area.x + area.width,
        area.y + 6,
        theme.faint
      )
      if toolkit.is_pressed(view, area) then
        is_unfolded[key] = not is_unfolded[key]
      end
    end,
  }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param note string
local function draw_footer(draw, view, ui, area, note)
  draw.box(area.x, area.y, area.width, 1, theme.key)
  toolkit.advice(draw, view, toolkit.area(area.x, area.y + 8, area.width, 52), note)
  if not view.workbench.unsaved then
    return
  end
  local y = area.y + area.height - 24
  local saves, width = toolkit.button(draw, view, "Save to the files", area.x, y, true)
  if saves then
    ui.run "save"
  elseif toolkit.button(draw, view, "Undo all", area.x + width, y) then
    ui.run "tweak"
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = room.for_tab(view, "tune")
  if not area then
    return
  elseif view.workbench.replay then
    return toolkit.advice(draw, view, area, "A recording cannot be changed. Play its scenario to tune it.")
  end
  local rows, note = {}, view.workbench.selected and HINT or "Click an agent for its numbers and its actions'."
  slider.let_go(view)
  for _, group in ipairs(ui.ask("numbers", view.workbench.selected)) do
    rows[#rows + 1] = heading_row(draw, view, group)
    for _, number in ipairs(group.numbers) do
      local function draw_row(place)
        if slider.draw(draw, view, ui, number, place) then
          note = ("%s.%s: %s"):format(group.name, number.path, number.origin or ("from " .. group.file))
        end
      end
      rows[#rows + 1] = is_on_show(group, number) and { height = 22, draw = draw_row } or nil
    end
  end
  toolkit.list(draw, view, toolkit.area(area.x, area.y, area.width, area.height - FOOTER), rows, scroll)
  draw_footer(draw, view, ui, toolkit.area(area.x, area.y + area.height - FOOTER, area.width, FOOTER), note)
end
