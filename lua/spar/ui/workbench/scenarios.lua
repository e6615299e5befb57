-- The project's scenarios and spar's own, each with the first sentence of its file. A click plays one.
-- Below them are the buttons for the project itself.
local project = require "spar.helpers.ui.workbench.project"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"

local scroll = { rows = 0 }

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if view.workbench and view.workbench.commands.edit then
    project.edit(view, ui)
  end
  local area = workspace.for_tab(view, "scenarios")
  if not area then
    return
  elseif view.workbench.replay then
    return toolkit.advice(draw, view, area, "A recording holds one scenario.")
  end
  local rows, summaries = {}, ui.ask "summaries"
  for index, name in ipairs(ui.ask "scenarios") do
    local function draw_row(place)
      local is_playing = name == view.scenario
      if is_playing or toolkit.is_over(view, place) then
        draw.box(place.x - 6, place.y, place.width + 10, place.height - 2, theme.key, 5)
      end
      local summary = (summaries[index] or ""):gsub("(%.) .*", "%1"):match "^%s*(.-):?$"
      draw.text(name, place.x + 2, place.y + 4, is_playing and theme.accent or theme.text, 13)
      draw.text(toolkit.fit(draw, summary, place.width - 4, 11), place.x + 2, place.y + 21, theme.faint, 11)
      if toolkit.is_pressed(view, place) then
        ui.run("open", name)
      end
    end
    rows[index] = { height = 40, draw = draw_row }
  end
  local height = area.height - project.HEIGHT
  toolkit.list(draw, view, toolkit.area(area.x, area.y, area.width, height), rows, scroll)
  project.draw(draw, view, ui, toolkit.area(area.x, area.y + height, area.width, project.HEIGHT))
end
