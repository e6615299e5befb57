-- A line of Lua for the running fight, with what the last ones gave. Up and Down go through the earlier ones, and Tab
-- completes a name.
local editor = require "spar.helpers.ui.workbench.editor"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"

local LINE_HEIGHT = 16 -- points
local MARGIN = 14 -- points
local COLORS = { [">"] = theme.faint, ["="] = theme.text, ["!"] = theme.bad }
local WELCOME = "> Lua, with world, spar, agent(id), and it for the selected agent. Try it.health, or it:kill().\n"
  .. "> Tab completes a name. Try also: pause when it.health < 50, and: find when it.state == 'combat'\n"

local line, scroll = editor.new(), { rows = 0 }
---@type string[], integer
local history, recalled = {}, 1
local seen = ""

---@type string? the names that Tab could not choose between
local choices

---Types as much as all the names that fit have in common.
---@param names string[]
local function complete(names)
  local shared, last = names[1] or "", names[#names] or ""
  while last:sub(1, #shared) ~= shared do
    shared = shared:sub(1, -2)
  end
  line.before = line.before .. shared:sub(#line.before:match "[%w_]*$" + 1)
  choices = names[2] and table.concat(names, "  ") or not names[1] and "no name starts so" or nil
end

---@param stroke spar.ui.Keystroke
---@param view spar.ui.View
---@param ui spar.ui.Context
local function take(stroke, view, ui)
  local code = line.before .. line.after
  choices = nil
  if stroke.key == "Tab" then
    complete(ui.ask("completions", view.workbench.selected, line.before))
  elseif editor.is_enter(stroke) and code:find "%S" then
    ui.run("lua", code)
    history[#history + 1] = code ~= history[#history] and code or nil
    line, recalled = editor.new(), #history + 1
  elseif stroke.key == "Up" or stroke.key == "Down" then
    recalled = math.max(1, math.min(recalled + (stroke.key == "Up" and -1 or 1), #history + 1))
    line = editor.new(history[recalled])
  elseif stroke.key == "Escape" or stroke.key == "`" then
    workspace.console = false
  elseif stroke.text ~= "`" then
    editor.type(line, stroke)
  end
end

---@param draw spar.ui.Draw
---@param transcript string
---@param width number
---@return spar.ui.Row[]
local function rows_of(draw, transcript, width)
  -- One character alone is measured in whole pixels, which is too coarse for a long line.
  local rows, fits = {}, math.max(8, math.floor(width / draw.measure(("0"):rep(100), 12, "mono") * 100) - 2)
  for mark, text in transcript:gmatch "(.) ([^\n]*)\n" do
    local indent = mark == ">" and "> " or "  "
    repeat
      local piece = text:sub(1, fits) .. text:match("^[\128-\191]*", math.min(fits, #text) + 1)
      local shown = indent .. piece
      local function draw_row(area)
        draw.text(shown, area.x, area.y, COLORS[mark], 12, "mono")
      end
      rows[#rows + 1] = { height = LINE_HEIGHT, draw = draw_row }
      text, indent = text:sub(#piece + 1), "  "
    until text == ""
  end
  return rows
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = workspace.for_strip(view, "console")
  if not area then
    return
  end
  toolkit.backdrop(draw, ui, area)
  local inner = toolkit.area(area.x + MARGIN, area.y + 7, area.width - 2 * MARGIN, area.height - 36)
  if view.workbench.replay then
    return toolkit.advice(draw, view, inner, "A recording runs no scripts.")
  end
  local has_keys = not workspace.keys_are_taken
  workspace.keys_are_taken = false
  for _, stroke in ipairs(has_keys and view.workbench.typed or {}) do
    take(stroke, view, ui)
  end
  if workspace.console then
    ui.take_keys()
  end
  local transcript = view.workbench.transcript
  local shown = (transcript:find "%f[^\n%z]> " and "" or WELCOME)
    .. transcript
    .. (choices and "> " .. choices .. "\n" or "")
  if shown ~= seen then
    seen, scroll.rows = shown, 1000000
  end
  toolkit.list(draw, view, inner, rows_of(draw, shown, inner.width), scroll)
  local y = area.y + area.height - 24
  draw.box(inner.x - 6, y - 4, inner.width + 12, 23, theme.chip, 5)
  draw.text(">", inner.x, y, theme.accent, 12, "mono")
  editor.draw(draw, line, inner.x + 14, y, inner.width - 20)
end
