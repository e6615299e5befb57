-- Which keys to tell the player of, and what to call them.
local bindings = require "spar.helpers.ui.bindings"
local keyboard = require "spar.helpers.ui.keyboard"

local controls = {}

local SHORT_NAMES = {
  ["mouse left"] = "click",
  ["mouse middle"] = "M-click",
  ["mouse right"] = "R-click",
  ["Left Shift"] = "Shift",
  ["pad leftshoulder"] = "pad LB",
  ["pad rightshoulder"] = "pad RB",
  ["pad lefttrigger"] = "pad LT",
  ["pad righttrigger"] = "pad RT",
  ["pad leftstick"] = "pad LS",
  ["pad rightstick"] = "pad RS",
  ["pad dpup"] = "pad ↑",
  ["pad dpdown"] = "pad ↓",
  ["pad dpleft"] = "pad ←",
  ["pad dpright"] = "pad →",
}
local KEYS_MOST = 3 -- in a row of the help

---@param view spar.ui.View
---@param key string as a button declares it
---@return string
local function label_of(view, key)
  local letter = key:match "^pad (%l)$"
  return SHORT_NAMES[key] or letter and "pad " .. letter:upper() or keyboard.place(view, key)
end

---@param bound spar.ui.Bindings
---@param button string
---@return string[]
local function keys_for(bound, button)
  local keys = button == "move" and { "WASD", "stick" } or { button == "click" and "mouse left" or nil }
  for _, device in ipairs { "keys", "mouse", "pad" } do
    for key, name in pairs(bound[device]) do
      keys[#keys + 1] = name == button and (device == "keys" and key or device .. " " .. key) or nil
    end
  end
  return keys
end

---@param view spar.ui.View
---@return { keys: string[], does: string }[]
function controls.rows(view)
  local rows, bound = {}, bindings.of(view)
  -- Only the first of a row is a letter key. The rest may be a gamepad's.
  for index, row in ipairs(not bound.rows[1] and bindings.file.help or {}) do
    rows[index] = { keys = { keyboard.place(view, row.keys[1] or ""), table.unpack(row.keys, 2) }, does = row.does }
  end
  for index, row in ipairs(bound.rows) do
    rows[index] = { keys = {}, does = row.does }
    for place, key in ipairs(row.keys or keys_for(bound, row.name)) do
      rows[index].keys[place] = place <= KEYS_MOST and label_of(view, key) or nil
    end
  end
  return rows
end

---What to press for one of the window's keys. If the player has taken it, that is the same with Ctrl.
---@param view spar.ui.View
---@param name string
---@return string
function controls.shortcut(view, name)
  local label = keyboard.shortcut(view, name)
  for key in pairs(view.playable and bindings.of(view).keys or {}) do
    if keyboard.place(view, key) == label then
      return "Ctrl+" .. label
    end
  end
  return label
end

---For the bar at the bottom.
---@param view spar.ui.View
---@return string[][] each a key, what it does, and the command if it is the window's
function controls.hints(view)
  local hints = {}
  for _, row in ipairs(controls.rows(view)) do
    hints[#hints + 1] = row.keys[1] and { row.keys[1], row.does:match "[^;]*" }
  end
  hints[#hints + 1] = { controls.shortcut(view, "P"), "pause", "pause" }
  hints[#hints + 1] = { controls.shortcut(view, "H"), "help", "help" }
  return hints
end

return controls
