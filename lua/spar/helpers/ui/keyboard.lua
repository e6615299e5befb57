-- What to call a key, so that the user finds it on their own keyboard. Bindings use the names of a US one.
local keyboard = {}

---@param view spar.ui.View
---@return table<string, string>
local function labels_of(view)
  return view.workbench and view.workbench.key_labels or {}
end

---The player's keys go by their place.
---@param view spar.ui.View
---@param name string of a key, or "WASD"
---@return string
function keyboard.place(view, name)
  return name == "WASD" and name:gsub(".", labels_of(view)) or labels_of(view)[name] or name
end

---The window's keys go by their label, and by their place only if no key has that label.
---@param view spar.ui.View
---@param name string
---@return string
function keyboard.shortcut(view, name)
  for _, label in pairs(labels_of(view)) do
    if label == name then
      return name
    end
  end
  return name:find "^%d$" and name or keyboard.place(view, name)
end

return keyboard
