-- A pane beside the dock, for looking inside the selected agent: its machine or tree, its memory, and its Lua.
local draw_tabs = require "spar.helpers.ui.workbench.tabs"
local page = require "spar.helpers.ui.page"
local pane = require "spar.helpers.ui.inside.pane"
local workspace = require "spar.helpers.ui.workbench.workspace"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local TABS = { "brain", "memory", "trace" }
local PANELS = {
  brain = require "spar.helpers.ui.inside.brain",
  memory = require "spar.helpers.ui.inside.memory",
  trace = require "spar.helpers.ui.inside.trace",
}

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if not view.workbench then
    return
  end
  for _, name in ipairs(TABS) do
    if view.workbench.commands[name] then
      pane.tab = pane.tab ~= name and name or nil
    end
  end
  pane.tab = not view.workbench.commands.close and pane.tab or nil
  workspace.make_room(view)
  if not pane.tab then
    return
  end
  local area, shown = workspace.for_pane(view), pane.tab
  local width, height = area.width, area.height
  toolkit.backdrop(draw, ui, area)
  ui.reserve(workspace.taken(view))
  pane.tab = draw_tabs(draw, view, area, page.offered(view, TABS), pane.tab)
  if view.selected then
    local name = toolkit.fit(draw, ("%s #%d"):format(view.selected.robot, view.selected.id), width - 240, 12, "bold")
    toolkit.text_to(draw, name, area.x + width - 34, area.y + 11, view.selected.color, "bold")
  end
  PANELS[shown](draw, view, ui, toolkit.area(area.x + 14, area.y + 44, width - 28, height - 52))
end
