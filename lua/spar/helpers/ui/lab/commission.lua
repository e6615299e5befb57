-- The tabs that run a command of the lab's: its buttons, its progress, and what it prints.
local draw_progress = require "spar.helpers.ui.lab.progress"
local subject_of = require "spar.helpers.ui.lab.subject"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local commission = {}

local BUTTONS = 28 -- points high
local LINE = 15 -- points high
local TYPE, SMALLEST_TYPE = 11, 9 -- points, the sizes of the letters
local COMMANDS = { tests = "test", playtest = "playtest", profile = "profile" }
local ABOUT = {
  tests = "This runs every *_test.lua of the project, as spar test does.",
  playtest = "Model players fight the selected robot, or play this whole scenario, and look for unfair attacks and "
    .. "exploits, as spar playtest does. Click an enemy, or press Tab, to select it.",
  profile = "This shows what each trait of the selected robot does, which of its numbers matter, and what is dead, as "
    .. "spar profile does. Click a robot, or press Tab, to select it.",
}

---@alias spar.ui.Page { work: spar.ui.Commission, width: number, rows: spar.ui.Row[], scroll: spar.ui.Scroll }
---@type table<string, spar.ui.Page> by tab. Its rows are made again only when there is news.
local pages = {}

---@param ui spar.ui.Context
---@param agent spar.ui.Agent who may have died
---@return string
local function file_of(ui, agent)
  local robot = ui.ask("numbers", agent.id, agent.robot)[1]
  return robot and robot.kind == "robot" and robot.file or ""
end

---@param view spar.ui.View
---@param ui spar.ui.Context
---@param tab string
---@return { label: string, press: fun() }[]
local function starters(view, ui, tab)
  local buttons, selected, hero = {}, subject_of(view), view.hero
  local function add(label, robot, played)
    local function press()
      ui.run(
        "lab",
        ("%s\t%s\t%s"):format(COMMANDS[tab], robot and file_of(ui, robot) or "", played and file_of(ui, played) or "")
      )
      pages[tab] = nil
    end
    buttons[#buttons + 1] = { label = label, press = press }
  end
  if tab == "tests" then
    add "Run the tests"
  elseif selected and not (hero and hero.id == selected.id) then
    add((tab == "profile" and "Profile the " or "Playtest the ") .. selected.robot, selected, hero)
  end
  if tab == "playtest" and (hero or view.playable) then
    add "Playtest this scenario"
  end
  return buttons
end

---@param text string
---@param columns integer
---@return string[]
local function break_lines(text, columns)
  local lines = {}
  for line in text:gsub("\t", "  "):gmatch "([^\n]*)\n?" do
    local cut = utf8.len(line) and utf8.offset(line, columns + 1)
    while cut and cut <= #line do
      lines[#lines + 1], line = line:sub(1, cut - 1), "    " .. line:sub(cut)
      cut = utf8.offset(line, columns + 1)
    end
    lines[#lines + 1] = line
  end
  return lines
end

---A table reads better in smaller letters than broken.
---@param draw spar.ui.Draw
---@param text string
---@param width number
---@return integer size
---@return integer columns
local function choose_type(draw, text, width)
  local widest, size, columns = 0, TYPE + 1, -1
  for line in text:gmatch "[^\n]+" do
    widest = select(2, line:gsub("%S  ", "")) > 2 and math.max(widest, utf8.len(line) or 0) or widest
  end
  while columns < widest and size > SMALLEST_TYPE do
    size = size - 1
    columns = math.max(20, math.floor(width * 10 / draw.measure("0123456789", size, "mono")))
  end
  return size, columns
end

---@param draw spar.ui.Draw
---@param work spar.ui.Commission
---@param width number
---@return spar.ui.Row[]
---@return integer the row to scroll to: the first test that fails, or else the end
local function rows_of(draw, work, width)
  local rows, first_failure = {}, nil
  local size, columns = choose_type(draw, work.said, width)
  for index, line in ipairs(break_lines(work.said, columns)) do
    local color = line:find "^FAIL " and theme.bad or line:find "^ok  " and theme.faint or theme.text
    first_failure = first_failure or color == theme.bad and index - 1 or nil
    local function draw_row(area)
      draw.text(line, area.x, area.y, color, size, "mono")
    end
    rows[index] = { height = LINE, draw = draw_row }
  end
  return rows, first_failure or #rows
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param tab string
---@param work spar.ui.Commission
---@param area spar.ui.Area
local function draw_output(draw, view, tab, work, area)
  local page = pages[tab]
  if not page or page.work.said ~= work.said or page.width ~= area.width then
    local rows, of_note = rows_of(draw, work, area.width)
    page = { work = work, width = area.width, rows = rows, scroll = { rows = tab == "tests" and of_note or 0 } }
    pages[tab] = page
  end
  toolkit.list(draw, view, area, page.rows, page.scroll)
end

---@param work spar.ui.Commission
---@param tab string
---@return string
---@return string? color
local function status_of(work, tab)
  if work.state == "running" then
    return work.total > 0 and ("%s: %d of %d"):format(work.activity, work.done, work.total) or "starting"
  elseif work.state == "stopped" then
    return "stopped"
  end
  local verdict = tab == "tests" and work.said:match "(%d+ passed, %d+ failed)\n$" or work.state
  if work.is_outdated then
    return verdict .. ", before your last edit", theme.startup
  end
  return verdict, work.state == "done" and theme.good or theme.bad
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param tab string
---@param status spar.ui.Area
---@param body spar.ui.Area
function commission.draw(draw, view, ui, tab, status, body)
  local work = ui.ask("lab", 0, COMMANDS[tab]) --[[@as spar.ui.Commission]]
  local function stop()
    ui.run("lab", "stop\t" .. COMMANDS[tab])
  end
  local x, rest = body.x, toolkit.area(body.x, body.y + BUTTONS, body.width, body.height - BUTTONS)
  local buttons = work.state == "running" and { { label = "Stop", press = stop } } or starters(view, ui, tab)
  for _, button in ipairs(buttons) do
    local pressed, width = toolkit.button(draw, view, button.label, x, body.y, work.state ~= "running")
    x = x + width
    if pressed then
      button.press()
    end
  end
  if work.state == "unsent" then
    return toolkit.advice(draw, view, rest, ABOUT[tab])
  end
  local line = work.line .. (work.has_sliders and "   (with the unsaved sliders)" or "")
  draw.text(toolkit.fit(draw, line, body.x + body.width - x - 6, 12), x + 6, body.y + 4, theme.faint, 12)
  local text, color = status_of(work, tab)
  draw_progress(draw, status, text, work, color)
  draw_output(draw, view, tab, work, rest)
end

return commission
