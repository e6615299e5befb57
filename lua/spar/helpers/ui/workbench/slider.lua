-- A slider for one number. Drag it, even past its ends; click the number to type one; right-click to undo.
local editor = require "spar.helpers.ui.workbench.editor"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"

local slider = {}

local LABEL = 146 -- points for the name
local VALUE = 52 -- points for the number

---@alias spar.ui.Scale { low: number, high: number, step: number }

---@type table<string, spar.ui.Scale> by key. It stays as it was first chosen, or the knob would run from the mouse.
local scales = {}
---@type string?, string?, spar.ui.Editor
local dragged, typed_into, line = nil, nil, editor.new()

---The next of 1, 2, 5, 10, 20 and so on.
---@param amount number
---@return number
local function round_up(amount)
  local power = 10 ^ math.floor(math.log(amount, 10))
  return power * (amount <= power and 1 or amount <= 2 * power and 2 or amount <= 5 * power and 5 or 10)
end

---@param number spar.ui.Number
---@return spar.ui.Scale
local function scale_of(number)
  local size, least, most = math.abs(number.value), number.low or -math.huge, number.high or math.huge
  local is_trait = (number.path:find "^personality%." or number.path:find "^quirks%.") and size <= 1
  local reach = is_trait and 1 or most <= 360 and size > most / 10 and most or round_up(math.max(2 * size, 1))
  local low, high = math.max(number.value < 0 and -reach or 0, least), math.min(reach, most)
  -- A param has no type, but one that counts something must not get a fraction.
  local is_whole = number.whole or not number.low and number.value % 1 == 0 and size >= 2
  local step = round_up(math.max(high - low, 1e-6) / 100)
  return { low = low, high = math.max(high, low + step), step = is_whole and math.max(step, 1) or step }
end

---@param number spar.ui.Number
---@param scale spar.ui.Scale
---@param share number of the track
---@return number
local function value_at(number, scale, share)
  local value = math.floor((scale.low + share * (scale.high - scale.low)) / scale.step + 0.5) * scale.step
  local least = number.low or (scale.low < 0 and -math.huge or 0)
  return math.max(least, math.min(tonumber(("%.10g"):format(value)) or 0, number.high or math.huge))
end

---@param text string a number, or a duration in frames such as "12f"
---@return number?
local function read(text)
  local frames = tonumber(text:match "^%s*(%d+)%s*[fF]%a*%s*$")
  return frames and math.floor(frames / 60 * 1e4 + 0.5) / 1e4 or tonumber((text:gsub(",", ".")))
end

---@param view spar.ui.View
---@param ui spar.ui.Context
---@param number spar.ui.Number
local function take_typing(view, ui, number)
  workspace.keys_are_taken = workspace.console
  for _, stroke in ipairs(view.workbench.typed) do
    editor.type(line, stroke)
    local value = editor.is_enter(stroke) and read(line.before .. line.after)
    if value and math.abs(value) < 1e15 then
      ui.run("tweak", number.key, value)
      scales[number.key] = nil
    end
    if editor.is_enter(stroke) or stroke.key == "Escape" then
      typed_into = nil
    end
  end
  if typed_into then
    ui.take_keys()
  end
end

---@param view spar.ui.View
---@param ui spar.ui.Context
---@param number spar.ui.Number
---@param area spar.ui.Area
---@param track spar.ui.Area
local function take_mouse(view, ui, number, area, track)
  local mouse = view.workbench.mouse
  if toolkit.is_pressed(view, area, "right") then
    ui.run("tweak", number.key)
  elseif toolkit.is_pressed(view, toolkit.area(track.x - 8, area.y, track.width + 16, area.height)) then
    dragged = number.key
  elseif toolkit.is_pressed(view, toolkit.area(track.x + track.width, area.y, VALUE, area.height)) then
    typed_into, line = number.key, editor.new()
  end
  if dragged == number.key then
    local value = value_at(number, scales[number.key], (mouse.x - track.x) / track.width)
    if value ~= number.value then
      -- The fight is asked what came of it only once the mouse lets go.
      number.value, number.changed = value, true
      ui.run("tweak", number.key, value)
    end
  end
end

---Call it once in each picture, before any slider is drawn.
---@param view spar.ui.View
function slider.let_go(view)
  local mouse = view.workbench.mouse
  dragged = mouse.button and not mouse.pressed and dragged or nil
  typed_into = not mouse.pressed and typed_into or nil
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param number spar.ui.Number
---@param area spar.ui.Area
---@return boolean in_use whether the mouse is on it, or has hold of it
function slider.draw(draw, view, ui, number, area)
  scales[number.key] = scales[number.key] or scale_of(number)
  local scale, middle = scales[number.key], area.y + area.height / 2
  local track = toolkit.area(area.x + LABEL, middle - 2, area.width - LABEL - VALUE - 8, 4)
  local share = math.max(0, math.min((number.value - scale.low) / (scale.high - scale.low), 1))
  local label, color = number.path:gsub("^personality%.", ""):gsub("^params%.", ""), theme.faint
  color = number.changed and theme.accent or number.saved and theme.good or color
  local label_color = number.origin and theme.faint or theme.text
  draw.text(toolkit.fit(draw, number.label or label, LABEL - 12, 12), area.x, middle - 7, label_color, 12)
  draw.box(track.x, track.y, track.width, track.height, theme.key, 2)
  draw.box(track.x, track.y, track.width * share, track.height, color, 2)
  draw.disc(track.x + track.width * share, middle, 6, number.changed and theme.accent or theme.text)
  take_mouse(view, ui, number, area, track)
  if typed_into == number.key then
    draw.box(area.x + area.width - VALUE, middle - 9, VALUE, 19, theme.key, 3)
    editor.draw(draw, line, area.x + area.width - VALUE + 3, middle - 7, VALUE - 6)
    take_typing(view, ui, number)
  else
    toolkit.text_to(draw, ("%.5g"):format(number.value), area.x + area.width, middle - 7, theme.text, "mono")
  end
  return dragged == number.key or not dragged and toolkit.is_over(view, area)
end

return slider
