-- Rows for the params that are words, or true or false. Choosing another restarts the fight with it.
local editor = require "spar.helpers.ui.workbench.editor"
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"

local LABEL = 146 -- points for the name
local ROW_HEIGHT = 26 -- points
local PLAYERS = { "human", "novice", "average", "expert", "masher", "dodger" }

---@type string? the param whose options are on show
local open
---@type spar.ui.Editor? while another word is being typed for it
local line

---Without `choices` in the scenario, the present value tells what kind of thing is meant.
---@param ui spar.ui.Context
---@param choice spar.ui.Choice
---@return string[]
local function options_of(ui, choice)
  if choice.options or type(choice.value) == "boolean" then
    return choice.options or { "true", "false" }
  end
  for _, list in ipairs { PLAYERS, ui.ask "robots" } do
    for _, name in ipairs(list) do
      if name == choice.value then
        return list
      end
    end
  end
  return choice.name == "player" and PLAYERS or {}
end

---@param ui spar.ui.Context
---@param choice spar.ui.Choice
---@param value string
local function choose(ui, choice, value)
  open, line = nil, nil
  ui.run("set", ("params.%s=%s"):format(choice.name, value))
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param choice spar.ui.Choice
---@param area spar.ui.Area
local function draw_typing(draw, view, ui, choice, area)
  local typed = line --[[@as spar.ui.Editor]]
  workspace.keys_are_taken = workspace.console
  ui.take_keys()
  draw.box(area.x, area.y + 1, area.width, 22, theme.key, 5)
  editor.draw(draw, typed, area.x + 6, area.y + 5, area.width - 12)
  for _, stroke in ipairs(view.workbench.typed) do
    editor.type(typed, stroke)
    if editor.is_enter(stroke) then
      choose(ui, choice, (typed.before .. typed.after):match "^%s*(.-)%s*$")
    elseif stroke.key == "Escape" then
      line = nil
    end
  end
  line = not view.workbench.mouse.pressed and line or nil
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param choice spar.ui.Choice
---@return spar.ui.Row
local function value_row(draw, view, ui, choice)
  local function draw_row(area)
    local x, is_open = area.x + LABEL, open == choice.name
    local is_free = not choice.options and type(choice.value) == "string"
    draw.text(toolkit.fit(draw, choice.name, LABEL - 12, 12), area.x, area.y + 5, theme.text, 12)
    if is_open and line then
      return draw_typing(draw, view, ui, choice, toolkit.area(x, area.y, area.width - LABEL, ROW_HEIGHT))
    end
    local label = toolkit.fit(draw, tostring(choice.value), area.width - LABEL - 90, 12) .. " ▾"
    local pressed, width = toolkit.button(draw, view, label, x, area.y + 1, is_open)
    if pressed then
      open, line = not is_open and choice.name or nil, nil
    elseif is_open and is_free and toolkit.button(draw, view, "type…", x + width, area.y + 1) then
      line = editor.new()
    end
  end
  return { height = ROW_HEIGHT, draw = draw_row }
end

---@param rows spar.ui.Row[]
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param choices spar.ui.Choice[]
---@param width number
return function(rows, draw, view, ui, choices, width)
  for _, choice in ipairs(choices) do
    rows[#rows + 1] = value_row(draw, view, ui, choice)
    local buttons = {}
    for index, option in ipairs(open == choice.name and options_of(ui, choice) or {}) do
      local function press()
        choose(ui, choice, option)
      end
      buttons[index] = { label = option, is_on = option == tostring(choice.value), press = press }
    end
    toolkit.add_buttons(rows, draw, view, width, buttons)
  end
end
