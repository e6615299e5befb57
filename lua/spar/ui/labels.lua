-- Says what the watched agents are and what they are doing, and among a few the names of the others. A label goes
-- where it covers no body and no other label; one that finds no such place is shortened, and failing that left out.
local badges = require "spar.helpers.ui.badges"
local captions = require "spar.helpers.ui.captions"
local drawings = require "spar.helpers.ui.drawings"
local layout = require "spar.helpers.ui.layout"
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local FONT_SIZE = 11 -- points
local LINE_HEIGHT = 14 -- points
local PADDING = 5 -- points on each side of the text
local GAP = 7 -- points between a body and its label
local ARMS = 1.7 -- body radii that are left free for a figure to swing in
local SMALLEST_BODY = 7 -- points of radius that a body needs for a label
local SMALLEST_ALARMED = 13 -- and for the mark of alarm
local FEW = 6 -- agents in sight, among whom each is named
local SIDES = { { 0, 1 }, { 1, 0 }, { -1, 0 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } }
local HEALTH_BAR_HEIGHT = 13 -- points
local METER_BAR_HEIGHT = 4 -- points

-- A label keeps to the side it was last on, so that it does not flit about.
---@type table<integer, integer>
local last_side = {}
-- One action mostly follows another after a single idle tick, which should not show as a flicker.
---@type table<integer, { line: spar.ui.Line, tick: integer }>
local last_action = {}

---@param agent spar.ui.Agent
---@param side integer
---@param width number
---@param height number
---@return spar.ui.Area
local function area_beside(agent, side, width, height)
  local across, down = table.unpack(SIDES[side])
  local clearance = agent.radius * ARMS + GAP
  local x = agent.x + across * (clearance + width / 2)
  local y = agent.y
    + down * (clearance + height / 2)
    - (down < 0 and HEALTH_BAR_HEIGHT + METER_BAR_HEIGHT * #agent.meters - GAP + 1 or 0)
  return { x = x - width / 2, y = y - height / 2, width = width, height = height }
end

---@param agent spar.ui.Agent
---@return spar.ui.Line?
local function activity(agent)
  if agent.phase == "stunned" then
    return { text = "stunned", color = theme.stunned }
  elseif agent.blocked then
    return { text = "no path", color = theme.bad }
  elseif agent.action and agent.committed then
    return { text = agent.action .. " · " .. widgets.PHASE_WORDS[agent.phase], color = theme[agent.phase] }
  end
  local text = agent.action or agent.state
  return text and { text = text, color = theme.faint }
end

---@param agent spar.ui.Agent
---@param view spar.ui.View
---@param actions table the next picture's `last_action`
---@return spar.ui.Line?
local function steady_activity(agent, view, actions)
  local last = last_action[agent.id]
  if agent.phase == "idle" and last and last.tick == view.tick - 1 and not view.paused then
    actions[agent.id] = last
    return last.line
  end
  local line = activity(agent)
  actions[agent.id] = agent.phase ~= "idle" and { line = line, tick = view.tick } or nil
  return line
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param agent spar.ui.Agent
---@param lines spar.ui.Line[]
---@param taken spar.ui.Area[]
---@return integer? side
local function place(draw, view, agent, lines, taken)
  local width = 0
  for _, line in ipairs(lines) do
    width = math.max(width, (draw.measure(line.text, FONT_SIZE, line.style)))
  end
  for try = 0, #SIDES do
    local side = try == 0 and last_side[agent.id] or math.max(try, 1)
    local area = area_beside(agent, side, width + 2 * PADDING, #lines * LINE_HEIGHT + 4)
    if layout.claim(area, taken, view) then
      draw.box(area.x, area.y, area.width, area.height, theme.chip, 5)
      for row, line in ipairs(lines) do
        local x = area.x + (area.width - draw.measure(line.text, FONT_SIZE, line.style)) / 2
        draw.text(line.text, x, area.y + 2 + (row - 1) * LINE_HEIGHT, line.color, FONT_SIZE, line.style)
      end
      return side
    end
  end
end

---Its overlays are named below, each in the colour of its badge.
---@param agent spar.ui.Agent
---@param name spar.ui.Line
---@param doing spar.ui.Line?
---@return spar.ui.Line[]
local function in_full(agent, name, doing)
  local lines, overlays = { name, doing }, badges.of(agent)
  return table.move(overlays, 1, #overlays, #lines + 1, lines)
end

---@param draw spar.ui.Draw
---@param agent spar.ui.Agent
local function show_alarm(draw, agent)
  local x, y = agent.x - agent.radius * 0.7, agent.y - agent.radius * 0.7
  draw.disc(x, y, 8.5, theme.outline)
  draw.disc(x, y, 7, theme.startup)
  draw.text("!", x - draw.measure("!", FONT_SIZE, "bold") / 2, y - 7, theme.outline, FONT_SIZE, "bold")
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local taken, agents, sides, actions = {}, {}, {}, {}
  drawings.draw(draw, view, taken)
  for _, agent in ipairs(view.agents) do
    if agent.overlays then
      badges.draw(draw, view, agent)
    end
  end
  if not view.labels then
    return
  end
  captions.draw(draw, view, taken)
  local watched = layout.watched(view)
  for _, agent in ipairs(#view.agents > 0 and view.agents or { view.selected }) do
    local size, bars = 2 * agent.radius, HEALTH_BAR_HEIGHT + METER_BAR_HEIGHT * #agent.meters
    taken[#taken + 1] =
      { x = agent.x - agent.radius, y = agent.y - agent.radius - bars, width = size, height = size + bars }
    agents[#agents + 1] = (watched[agent.id] or agent.radius >= SMALLEST_BODY) and agent or nil
  end
  -- The watched get first pick, and then those in the middle of a blow.
  table.sort(agents, function(a, b)
    return (watched[a.id] and 2 or a.committed and 1 or 0) > (watched[b.id] and 2 or b.committed and 1 or 0)
  end)
  for _, agent in ipairs(agents) do
    local name, doing =
      { text = agent.robot, color = agent.color, style = "bold" }, steady_activity(agent, view, actions)
    if view.all_labels or watched[agent.id] or agent.blocked and view.in_sight <= FEW then
      sides[agent.id] = place(draw, view, agent, in_full(agent, name, doing), taken)
        or doing and place(draw, view, agent, { doing }, taken)
        or nil
    elseif view.in_sight <= FEW then
      sides[agent.id] = place(draw, view, agent, { name }, taken)
    end
    local is_told = view.all_labels or watched[agent.id] or view.in_sight <= FEW
    if is_told and agent.alarmed and agent.radius >= SMALLEST_ALARMED then
      show_alarm(draw, agent)
    end
  end
  last_side, last_action = sides, actions
end
