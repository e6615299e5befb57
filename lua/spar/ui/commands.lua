-- A list of every command, with its key. Typing narrows it, and Enter or a click runs one.
local controls = require "spar.helpers.ui.controls"
local editor = require "spar.helpers.ui.workbench.editor"
local keys = require "spar.ui.keys"
local page = require "spar.helpers.ui.page"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"
local workspace = require "spar.helpers.ui.workbench.workspace"

local WIDTH = 460 -- points
local ROW_HEIGHT = 26 -- points
local ROWS_MOST = 16 -- in sight at once

-- A command that has a row of the help to itself goes by the words there.
local TITLES = {
  step_back = "go one tick back",
  step = "go one tick on",
  slower = "run slower",
  real_time = "run in real time",
  faster = "run faster",
  pan_left = "pan left",
  pan_right = "pan right",
  pan_up = "pan up",
  pan_down = "pan down",
  zoom_in = "zoom in",
  zoom_out = "zoom out",
  fit = "fit the whole fight in view",
  follow = "follow the selected agent",
  select_next = "select the next agent",
  why = "why: the reasons for a decision",
  tune = "tune: sliders and params",
  frames = "frame data",
  hands = "hands on: move, spawn or control an agent",
  scenarios = "open a scenario, or start a new project",
  timeline = "timeline: rewind",
  console = "console: run a line of Lua",
  keep = "keep this moment as a test",
  keep_fight = "keep the whole fight as a test",
  save = "save the sliders to the files",
  what_if = "what if: plot the chance of each action",
  odds = "odds: who wins, and what an edit is worth",
  edit = "edit the robot's file",
  brain = "brain: the diagram of a machine or tree",
  memory = "memory of the agent and the world",
  trace = "trace the Lua of a thought",
  mark = "mark one end of a loop",
  gif = "save the loop as a GIF",
  ghosts = "ghosts of the earlier outcome",
  ranges = "ranges of contagion",
  links = "chains of infection",
  heat = "heat map of infection",
  curve = "curve of infection",
  mute = "sound on or off",
  costs = "what a tick costs",
  help = "help: the keys, and what the marks mean",
}
local WITHOUT_A_KEY = {
  { name = "tests", title = "tests: run the project's" },
  { name = "playtest", title = "playtest a robot, or this scenario" },
  { name = "profile", title = "profile a robot: what its traits do" },
  { name = "folder", title = "show the project's folder" },
}
local GAMEPAD = "^%l" -- its buttons' names are in lower case

---@alias spar.ui.Command { name: string, title: string, key: string? }

---@type spar.ui.Editor? while the list is open
local line
local chosen, scroll = 1, { rows = 0 }

---@param row { keys: string[], does: string, bindings: table<string, string>? }
---@param commands spar.ui.Command[]
local function add_row(row, commands)
  local listed = { commands = true }
  local function add(key)
    local name = row.bindings[key]
    if name and not listed[name] and not key:find(GAMEPAD) then
      commands[#commands + 1], listed[name] = { name = name, title = TITLES[name] or row.does, key = key }, true
    end
  end
  for _, key in ipairs(row.keys) do
    add(key)
  end
  for key in pairs(row.bindings) do
    add(key)
  end
end

---Those that have the words just as they were typed come first.
---@param view spar.ui.View
---@param words string
---@return spar.ui.Command[]
local function matching(view, words)
  local all, found, exact = {}, {}, 0
  for _, row in ipairs(keys) do
    if row.bindings then
      add_row(row, all)
    end
  end
  table.move(WITHOUT_A_KEY, 1, #WITHOUT_A_KEY, #all + 1, all)
  for _, command in ipairs(all) do
    local about = ("%s %s %s"):format(command.title, command.name, command.key or ""):lower()
    for word in words:lower():gmatch "%S+" do
      about = about:find(word, 1, true) and about or ""
    end
    local is_offered = page.offers(view, command.name) and not (page.is_shown(view) and command.name == "quit")
    if is_offered and command.title:find(words:lower(), 1, true) then
      exact = exact + 1
      table.insert(found, exact, command)
    elseif is_offered and about ~= "" then
      table.insert(found, command)
    end
  end
  return found
end

---@param ui spar.ui.Context
---@param command spar.ui.Command?
local function run(ui, command)
  if command then
    line = nil
    ui.run(command.name)
  end
end

---@param view spar.ui.View
---@param ui spar.ui.Context
---@param typed spar.ui.Editor
local function take_typing(view, ui, typed)
  for _, stroke in ipairs(view.workbench.typed) do
    editor.type(typed, stroke)
    local found = matching(view, typed.before .. typed.after)
    local step = stroke.key == "Down" and 1 or stroke.key == "Up" and -1 or 0
    chosen = stroke.text and 1 or math.max(math.min(chosen + step, #found), 1)
    scroll.rows = math.max(math.min(scroll.rows, chosen - 1), chosen - ROWS_MOST)
    if editor.is_enter(stroke) then
      run(ui, found[chosen])
    elseif stroke.key == "Escape" then
      line = nil
    end
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param command spar.ui.Command
---@param is_chosen boolean
---@return spar.ui.Row
local function command_row(draw, view, ui, command, is_chosen)
  local function draw_row(area)
    if is_chosen or toolkit.is_over(view, area) then
      draw.box(area.x - 6, area.y, area.width + 10, area.height - 2, is_chosen and theme.key or theme.chip, 5)
    end
    draw.text(toolkit.fit(draw, command.title, area.width - 80, 13), area.x, area.y + 4, theme.text, 13)
    local key = command.key and not view.workbench.touch and controls.shortcut(view, command.key) or ""
    toolkit.text_to(draw, key, area.x + area.width, area.y + 5, theme.accent, "bold")
    if toolkit.is_pressed(view, area) then
      run(ui, command)
    end
  end
  return { height = ROW_HEIGHT, draw = draw_row }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param typed spar.ui.Editor
local function draw_list(draw, view, ui, typed)
  local rows, words = {}, typed.before .. typed.after
  for index, command in ipairs(matching(view, words)) do
    rows[index] = command_row(draw, view, ui, command, index == chosen)
  end
  rows[1] = rows[1]
    or {
      height = ROW_HEIGHT,
      draw = function(area)
        draw.text("No command has those words.", area.x, area.y + 4, theme.faint, 13)
      end,
    }
  local width = math.min(WIDTH, view.width - 16)
  local height = math.min(math.min(#rows, ROWS_MOST) * ROW_HEIGHT + 56, view.height - 2 * widgets.TOP_BAR - 16)
  local card = toolkit.area((view.width - width) / 2, widgets.TOP_BAR + 8, width, height)
  widgets.card(draw, card.x, card.y, width, height)
  if view.workbench.touch and words == "" then
    draw.text("Commands", card.x + 18, card.y + 14, theme.text, 15, "bold")
  else
    draw.box(card.x + 10, card.y + 10, width - 20, 26, theme.key, 5)
    editor.draw(draw, typed, card.x + 18, card.y + 15, width - 36)
    draw.text(words == "" and "Type to search the commands" or "", card.x + 24, card.y + 15, theme.faint, 12)
  end
  toolkit.list(draw, view, toolkit.area(card.x + 18, card.y + 46, width - 36, height - 52), rows, scroll)
  if view.workbench.mouse.pressed and not toolkit.is_over(view, card) then
    line = nil
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  if not view.workbench then
    return
  end
  workspace.is_covered = false
  if view.workbench.commands.commands then
    line, chosen, scroll.rows = editor.new(), 1, 0
  elseif line then
    take_typing(view, ui, line)
  end
  if line then
    draw_list(draw, view, ui, line)
  end
  if line then
    workspace.is_covered, workspace.keys_are_taken = true, workspace.console
    ui.claim(0, 0, view.width, view.height)
    ui.take_keys()
  end
end
