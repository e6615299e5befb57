-- What someone without a terminal needs: to start a project, and to reach its files.
local editor = require "spar.helpers.ui.workbench.editor"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local project = { HEIGHT = 92 }

local HINT = "Drop a project's folder, a scenario or a recording on the window to open it."
local NAMING = "Type a name, and press Enter. If you have a project of that name, it is opened. Esc cancels."

---@type spar.ui.Editor? while a name is being typed
local name

---Opens the file with a mistake in it, or else the selected robot's, or else the scenario's.
---@param view spar.ui.View
---@param ui spar.ui.Context
function project.edit(view, ui)
  local groups = ui.ask("numbers", view.workbench.selected)
  ui.run("edit", view.fault and view.fault.file or groups[1] and groups[1].file or view.workbench.scenario_file or "")
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param line spar.ui.Editor
local function ask_for_name(draw, view, ui, area, line)
  for _, stroke in ipairs(view.workbench.typed) do
    editor.type(line, stroke)
    if stroke.key == "Escape" then
      name = nil
    elseif editor.is_enter(stroke) then
      ui.run("new", (line.before .. line.after):match "^%s*(.-)%s*$")
    end
  end
  ui.take_keys()
  draw.box(area.x - 4, area.y, area.width + 8, area.height, theme.key, 5)
  editor.draw(draw, line, area.x + 3, area.y + 4, area.width - 6)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
local function draw_buttons(draw, view, ui, area)
  local starts, first = toolkit.button(draw, view, "New project", area.x, area.y, true)
  local shows, second = toolkit.button(draw, view, "Show the folder", area.x + first, area.y)
  local edits = toolkit.button(draw, view, "Edit the robot", area.x + first + second, area.y)
  if starts then
    name = editor.new()
  elseif shows then
    ui.run "folder"
  elseif edits then
    project.edit(view, ui)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
function project.draw(draw, view, ui, area)
  local row = toolkit.area(area.x, area.y + area.height - 24, area.width, 22)
  draw.box(area.x, area.y, area.width, 1, theme.key)
  toolkit.advice(draw, view, toolkit.area(area.x, area.y + 12, area.width, 52), name and NAMING or HINT)
  if name then
    ask_for_name(draw, view, ui, row, name)
  else
    draw_buttons(draw, view, ui, row)
  end
end

return project
