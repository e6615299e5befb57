-- A card for the agent under the mouse.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local LINE_HEIGHT = 18 -- points
local NAMES_WIDTH = 62 -- points

---@param agent spar.ui.Agent
---@return string[][]
local function facts(agent)
  local phase = widgets.PHASE_WORDS[agent.phase] or agent.phase
  local rows = {
    { "team", agent.team or "none" },
    { "health", ("%.4g of %.4g"):format(agent.health, agent.full_health) },
    { "state", agent.state or "none" },
    { "doing", agent.action and agent.action .. " · " .. phase or phase },
    agent.pathogen
      and { "level", ("%s %.2f%s"):format(agent.pathogen, agent.level, agent.infected and ", infected" or "") },
  }
  for index, meter in ipairs(agent.meters) do
    table.insert(rows, 2 + index, { "meter", ("%s %.3g of %.4g"):format(meter.name, meter.value, meter.max) })
  end
  return rows
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local agent = view.hovered
  -- A player who aims with the mouse needs to see what is under it.
  if not agent or (view.playable and not view.paused) or (view.workbench and view.workbench.mouse.button) then
    return
  end
  local title, rows = ("%s #%d"):format(agent.robot, agent.id), facts(agent)
  local width = math.max(170, (draw.measure(title, 13, "bold")))
  for _, row in ipairs(rows) do
    width = math.max(width, NAMES_WIDTH + draw.measure(row[2], 12))
  end
  width = width + 32
  local height = (#rows + 1) * LINE_HEIGHT + 20
  local x = agent.x + agent.radius + 14
  x = x + width > view.right and agent.x - agent.radius - 14 - width or x
  local y = math.max(widgets.TOP_BAR + 4, math.min(agent.y - height / 2, view.bottom - widgets.BOTTOM_BAR - height - 4))
  widgets.card(draw, x, y, width, height, agent.color)
  draw.text(title, x + 18, y + 10, theme.text, 13, "bold")
  for index, row in ipairs(rows) do
    draw.text(row[1], x + 18, y + 12 + index * LINE_HEIGHT, theme.faint, 12)
    draw.text(row[2], x + 18 + NAMES_WIDTH, y + 12 + index * LINE_HEIGHT, theme.text, 12)
  end
end
