-- Sliders for the numbers of the selected agent's robot, actions and brain, of overlays, and of the scenario's params.
local add_choices = require "spar.helpers.ui.workbench.choices"
local editor = require "spar.helpers.ui.workbench.editor"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local room = require "spar.helpers.ui.workbench.workspace"
local slider = require "spar.helpers.ui.workbench.slider"
local theme = require "spar.ui.theme"

local FOOTER = 92 -- points below the list
local SEARCH = 30 -- points for the search field
local DROP = 48 -- points, the width of that button
local IN_A_RECORDING = "A recording cannot be changed. Play its scenario to tune it. A game can be tuned while it runs."
local IN_A_GAME = "Letting go of a slider saves its number, and the game has it at its next reload."
local HINT = "Drag a slider, or click its number to type one, such as 0.2 or 12f for frames. A right click undoes it."

local MAIN = { personality = true, quirks = true, body = true, traits = true, data = true, params = true }

local scroll = { rows = 0 }
---@type table<string, boolean> by kind and name. A robot's long list starts with only its main numbers.
local is_unfolded = { ["tuning Saved numbers"] = true }

local search, is_searching = editor.new(), false
---@return string? in lower case
local function search_words()
  return (search.before .. search.after):lower():match "%S.*"
end

---@type string? the key of the slider that was last in use
local last_used

---@type spar.ui.NumberGroup[]?
local groups

---Listing a large robot's numbers takes longer than a picture may, so the list stands while anything is dragged.
---@param view spar.ui.View
---@param ui spar.ui.Context
---@return spar.ui.NumberGroup[]
local function ask_groups(view, ui)
  local mouse = view.workbench.mouse
  if not (groups and mouse.button and not mouse.pressed) then
    groups = ui.ask("numbers", view.workbench.selected, search_words() and "\n" .. search_words())
  end
  return groups
end

---@param group spar.ui.NumberGroup|spar.ui.SavedGroup
---@param number spar.ui.Number|spar.ui.Saved
---@return boolean
local function is_on_show(group, number)
  local wanted = search_words()
  if wanted then
    local words = ("%s %s %s %s"):format(group.kind, group.name, number.path, number.label or ""):lower()
    for word in wanted:gmatch "%S+" do
      words = words:find(word, 1, true) and words or ""
    end
    return words ~= ""
  end
  local is_main = group.kind == "brain"
    or group.kind ~= "action" and MAIN[number.path:match "^(%a+)%."] and not number.path:find "^body%.neck"
  local unfolded = is_unfolded[group.kind .. " " .. group.name]
  return unfolded or number.changed or number.saved or unfolded == nil and is_main or false
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param group spar.ui.NumberGroup|spar.ui.SavedGroup
---@return spar.ui.Row
local function heading_row(draw, view, ui, group)
  local key, hidden = group.kind .. " " .. group.name, 0
  for _, number in ipairs(group.numbers) do
    hidden = hidden + (is_on_show(group, number) and 0 or 1)
  end
  return {
    height = 26,
    draw = function(area)
      draw.box(area.x - 6, area.y + 2, area.width + 10, 22, toolkit.is_over(view, area) and theme.key or theme.chip, 5)
      local title = (is_unfolded[key] and "▾ " or "▸ ") .. group.name
      title = hidden > 0 and hidden < #group.numbers and ("%s (%d hidden)"):format(title, hidden) or title
      local width =
        draw.text(toolkit.fit(draw, title, area.width / 2, 12, "bold"), area.x, area.y + 6, theme.text, 12, "bold")
      local place = ("%s:%d"):format(group.file:match "[^/]*$", group.line)
      toolkit.text_to(
        draw,
        toolkit.fit(draw, place, area.width - width - 12, 12),
        area.x + area.width,
        area.y + 6,
        theme.faint
      )
      if toolkit.is_pressed(view, area, "right") then
        ui.run("edit", group.file)
      elseif toolkit.is_pressed(view, area) then
        is_unfolded[key] = not is_unfolded[key]
      end
    end,
  }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param saved spar.ui.Saved
---@param area spar.ui.Area
---@return string? note if the mouse is on it
local function draw_saved(draw, view, ui, saved, area)
  local right, color = area.x + area.width - DROP, saved.note and theme.startup or theme.text
  draw.text(toolkit.fit(draw, saved.path, area.width - DROP - 64, 12), area.x, area.y + 5, color, 12)
  toolkit.text_to(draw, ("%.5g"):format(saved.value), right - 8, area.y + 5, color, "mono")
  if toolkit.button(draw, view, "Drop", right, area.y + 1) then
    ui.run("drop", saved.key)
  end
  local note = saved.note or saved.was and ("it replaces %.5g"):format(saved.was) or "it replaces the default"
  return toolkit.is_over(view, area) and ("%s: %s"):format(saved.path, note) or nil
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
local function draw_search(draw, view, ui, area)
  if view.workbench.mouse.pressed then
    is_searching = toolkit.is_over(view, area)
  end
  room.keys_are_taken = room.keys_are_taken or is_searching and room.console
  for _, stroke in ipairs(is_searching and view.workbench.typed or {}) do
    editor.type(search, stroke)
    search = stroke.key == "Escape" and editor.new() or search
    is_searching = is_searching and stroke.key ~= "Escape" and not editor.is_enter(stroke)
  end
  draw.box(area.x - 4, area.y, area.width + 8, area.height, is_searching and theme.key or theme.chip, 5)
  if is_searching then
    ui.take_keys()
    editor.draw(draw, search, area.x + 3, area.y + 4, area.width - 6)
  else
    local words = search.before .. search.after
    local text = toolkit.fit(draw, words == "" and "Click here to search all definitions" or words, area.width, 12)
    draw.text(text, area.x + 3, area.y + 4, words == "" and theme.faint or theme.accent, 12)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param note string
---@param inherited spar.ui.Number? one that has been moved, and comes from a base
local function draw_footer(draw, view, ui, area, note, inherited)
  draw.box(area.x, area.y, area.width, 1, theme.key)
  toolkit.advice(draw, view, toolkit.area(area.x, area.y + 8, area.width, 52), note)
  if not view.workbench.unsaved then
    return
  end
  local y = area.y + area.height - 24
  local saves, width = toolkit.button(draw, view, "Save to the files", area.x, y, true)
  local undoes, its_width = toolkit.button(draw, view, "Undo all", area.x + width, y)
  local base, x = inherited and inherited.base, area.x + width + its_width
  local label = base and toolkit.fit(draw, "Save to " .. base.name, area.x + area.width - x - 18, 12)
  if inherited and base and label and toolkit.button(draw, view, label, x, y) then
    ui.run("tweak", inherited.key)
    ui.run("tweak", base.key, inherited.value)
    ui.run "save"
  elseif saves or undoes then
    ui.run(saves and "save" or "tweak")
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = room.for_tab(view, "tune")
  if not area then
    groups = nil
    return
  elseif view.workbench.replay and not view.workbench.tunes_game then
    return toolkit.advice(draw, view, area, IN_A_RECORDING)
  end
  local hint = view.workbench.tunes_game and IN_A_GAME or HINT
  local rows, note = {}, view.workbench.selected and hint or "Click an agent for its numbers and its actions'."
  local inherited
  slider.let_go(view)
  local saved = ui.ask "saved"
  rows[1] = saved.file and saved.numbers[1] and heading_row(draw, view, ui, saved)
  for _, number in ipairs(saved.numbers or {}) do
    local function draw_row(place)
      note = draw_saved(draw, view, ui, number, place) or note
    end
    rows[#rows + 1] = is_on_show(saved, number) and { height = 24, draw = draw_row } or nil
  end
  for _, group in ipairs(ask_groups(view, ui)) do
    rows[#rows + 1] = heading_row(draw, view, ui, group)
    add_choices(rows, draw, view, ui, group.choices or {}, area.width)
    for _, number in ipairs(group.numbers) do
      local function draw_row(place)
        if slider.draw(draw, view, ui, number, place) then
          note = ("%s.%s: %s"):format(group.name, number.path, number.origin or ("from " .. group.file))
          last_used = view.workbench.mouse.pressed and number.key or last_used
        end
      end
      rows[#rows + 1] = is_on_show(group, number) and { height = 22, draw = draw_row } or nil
      inherited = number.key == last_used and number.changed and number.base and number or inherited
    end
  end
  local footer = toolkit.area(area.x, area.y + area.height - FOOTER, area.width, FOOTER)
  toolkit.list(draw, view, toolkit.area(area.x, area.y, area.width, area.height - FOOTER - SEARCH), rows, scroll)
  draw_search(draw, view, ui, toolkit.area(area.x, footer.y - SEARCH + 2, area.width, 22))
  draw_footer(draw, view, ui, footer, note, inherited)
end
