-- Spawns, drags, removes and takes over agents. Each of these is a line of Lua, which the console shows.
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"

local DRAG_THRESHOLD = 5 -- points that the mouse moves before a click becomes a drag
local GRIP_MARGIN = 4 -- points outside a body at which it can still be picked up
local TOOLS = {
  { "Take control", 'require("players.puppet").take(it)' },
  { "Let go", 'require("players.puppet").release(world)' },
  { "Heal", "it:heal(math.huge)" },
  { "Remove", "it:remove()" },
}

local scroll = { rows = 0 }
---@type string?, string? what a click on the ground spawns
local robot, team = nil, nil
---@type { id: integer, x: number, y: number }? the agent in hand, and where the mouse took hold of it
local held

---@param view spar.ui.View
---@return table[]
local function team_buttons(view)
  local buttons, listed = {}, {}
  local function offer(name)
    local function press()
      team = name
    end
    buttons[#buttons + 1] = not listed[name] and { label = name, is_on = team == name, press = press } or nil
    listed[name] = true
  end
  team = team or view.teams[1] and view.teams[1].name or "red"
  for _, known in ipairs(view.teams) do
    offer(known.name)
  end
  for _, name in ipairs { "red", "blue", "no team" } do
    offer(name)
  end
  return buttons
end

---@param ui spar.ui.Context
---@return table[]
local function robot_buttons(ui)
  local buttons = {}
  for index, name in ipairs(ui.ask "robots") do
    local function press()
      robot = robot ~= name and name or nil
    end
    buttons[index] = { label = name, is_on = robot == name, press = press }
  end
  return buttons
end

---@param ui spar.ui.Context
---@return table[]
local function tool_buttons(ui)
  local buttons = {}
  for index, tool in ipairs(TOOLS) do
    local function press()
      ui.run("lua", tool[2])
    end
    buttons[index] = { label = tool[1], press = press }
  end
  return buttons
end

---@param ui spar.ui.Context
---@return table[]
local function keep_buttons(ui)
  local buttons = {}
  for index, way in ipairs { { "This moment", "keep" }, { "The fight so far", "keep_fight" } } do
    local function press()
      ui.run(way[2])
    end
    buttons[index] = { label = way[1], press = press }
  end
  return buttons
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
local function carry(draw, view, ui)
  local mouse = view.workbench.mouse
  local has_moved = held and math.abs(mouse.x - held.x) + math.abs(mouse.y - held.y) > DRAG_THRESHOLD
  if has_moved and view.selected then
    draw.line(view.selected.x, view.selected.y, mouse.x, mouse.y, view.selected.color .. "80", 2)
    draw.disc(mouse.x, mouse.y, view.selected.radius, view.selected.color .. "80")
  end
  if held and has_moved and mouse.released and toolkit.is_over(view, workspace.for_arena(view)) then
    ui.run("lua", ("agent(%d):teleport(%.2f, %.2f)"):format(held.id, mouse.world.x, mouse.world.y))
  end
  held = mouse.button and not mouse.released and held or nil
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
local function work_in_arena(draw, view, ui)
  local arena, mouse = workspace.for_arena(view), view.workbench.mouse
  for _, agent in ipairs { view.hovered or view.agents[1], table.unpack(view.agents) } do
    local reach = agent.radius + GRIP_MARGIN
    ui.claim(agent.x - reach, agent.y - reach, 2 * reach, 2 * reach)
  end
  if robot then
    ui.claim(arena.x, arena.y, arena.width, arena.height)
  end
  if view.hovered and toolkit.is_pressed(view, arena) then
    held = { id = view.hovered.id, x = mouse.x, y = mouse.y }
    ui.run("select", held.id)
  elseif robot and toolkit.is_pressed(view, arena) then
    local side = team == "no team" and "" or (", team = %q"):format(team)
    local code = "world:spawn(require %q, { x = %.2f, y = %.2f%s })"
    ui.run("lua", code:format("robots." .. robot, mouse.world.x, mouse.world.y, side))
  elseif robot and not held and not view.hovered and toolkit.is_over(view, arena) then
    draw.ring(mouse.x, mouse.y, 12, theme.accent, 2)
  end
  carry(draw, view, ui)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = workspace.for_tab(view, "hands")
  if not area then
    return
  elseif view.workbench.replay then
    return toolkit.advice(draw, view, area, "A recording cannot be changed.")
  end
  work_in_arena(draw, view, ui)
  local rows, agent = {}, view.selected
  toolkit.add_heading(rows, draw, agent and ("%s #%d"):format(agent.robot, agent.id) or "Nobody is selected")
  toolkit.add_buttons(rows, draw, view, area.width, agent and tool_buttons(ui) or {})
  toolkit.add_text(rows, draw, "Drag an agent to move it. One under your control has the hero's keys.", area.width)
  toolkit.add_text(rows, draw, ("\n" .. view.workbench.transcript):match "\n! ([^\n]*)\n$" or "", area.width, theme.bad)
  toolkit.add_heading(rows, draw, "Pick a robot, and click to spawn it")
  toolkit.add_buttons(rows, draw, view, area.width, robot_buttons(ui))
  toolkit.add_heading(rows, draw, "On the team")
  toolkit.add_buttons(rows, draw, view, area.width, team_buttons(view))
  toolkit.add_heading(rows, draw, "Keep as a test")
  toolkit.add_buttons(rows, draw, view, area.width, keep_buttons(ui))
  toolkit.list(draw, view, area, rows, scroll)
end
