-- Which keys to tell the player of: the hero's, or those that the scenario has named with world:control.
local bindings = require "spar.ui.bindings"
local keyboard = require "spar.helpers.ui.keyboard"

local controls = {}

---@param view spar.ui.View
---@param button string
---@return string[]
local function keys_for(view, button)
  local keys = { button == "move" and keyboard.place(view, "WASD") or nil }
  for key, bound in pairs(bindings.keys) do
    keys[#keys + 1] = bound == button and keyboard.place(view, key) or nil
  end
  for key, bound in pairs(bindings.mouse) do
    keys[#keys + 1] = (bound == button or (button == "click" and key == "left"))
        and (key == "left" and "click" or key .. " click")
      or nil
  end
  return keys
end

---@param view spar.ui.View
---@return { keys: string[], does: string }[]
function controls.rows(view)
  local rows = {}
  -- Only the first of a row is a letter key. The rest may be a gamepad's.
  for index, row in ipairs(view.controls and {} or bindings.help) do
    rows[index] = { keys = { keyboard.place(view, row.keys[1] or ""), table.unpack(row.keys, 2) }, does = row.does }
  end
  for button, does in (view.controls or ""):gmatch "(.-)\t(.-)\n" do
    rows[#rows + 1] = { keys = keys_for(view, button), does = does }
  end
  return rows
end

---For the bar at the bottom.
---@param view spar.ui.View
---@return string[][]
function controls.hints(view)
  local hints = {}
  for index, row in ipairs(controls.rows(view)) do
    hints[index] = { row.keys[1] or "?", row.does:match "[^;]*" }
  end
  hints[#hints + 1] = { keyboard.shortcut(view, "P"), "pause" }
  hints[#hints + 1] = { keyboard.shortcut(view, "H"), "help" }
  return hints
end

return controls
