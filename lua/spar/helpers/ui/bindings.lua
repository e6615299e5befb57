-- The player's keys that are in force. They come from the buttons that the agent being played declares, from
-- spar.ui.bindings, and from the controls that the scenario has named.

local bindings = {}

-- A copy, since a project's file may leave out any part.
local file = {}
for part, value in pairs(require "spar.ui.bindings") do
  file[part] = value
end
bindings.file = file

---@class spar.ui.Bindings
---@field keys table<string, string> the button for each
---@field mouse table<string, string>
---@field pad table<string, string>
---@field rows { name: string, does: string, keys: string[]? }[] the buttons to tell of; none if the file's help applies

local DEVICES = { "keys", "mouse", "pad" }
local DIRECTIONS = { up = true, down = true, left = true, right = true }

---@param key string as a button declares it, such as "pad x"
---@return string device
---@return string name on that device
function bindings.split(key)
  local device, name = key:match "^(%l+) (.*)"
  return device or "keys", name or key
end

---@param text string? lines of fields, with tabs between them
---@return { name: string, does: string, keys: string[]? }[]
local function rows_in(text)
  local rows = {}
  for line in (text or ""):gmatch "[^\n]+" do
    local fields = {}
    for field in line:gmatch "[^\t]+" do
      fields[#fields + 1] = field
    end
    rows[#rows + 1] = { name = fields[1], does = fields[2] or "", keys = fields[3] and { table.unpack(fields, 3) } }
  end
  return rows
end

---@param wanted table<string, true>? by the button's name, or "move" or "click"; nil for all
---@return spar.ui.Bindings
local function from_file(wanted)
  local found = { rows = {} }
  for _, device in ipairs(DEVICES) do
    found[device] = {}
    for key, button in pairs(file[device] or {}) do
      local is_click = device == "mouse" and key == "left"
      local is_wanted = not wanted or wanted[button] or DIRECTIONS[button] and wanted.move or is_click and wanted.click
      found[device][key] = is_wanted and button or nil
    end
  end
  return found
end

---The scenario's words for a button come before the hero's own.
---@param named table[] the scenario's rows
---@param declared table[] the hero's
---@return table[]
local function joined(named, declared)
  local rows, places = {}, {}
  for _, list in ipairs { { declared[1] and { name = "move", does = "move" } }, declared, named } do
    for _, row in ipairs(list) do
      local place = places[row.name] or #rows + 1
      rows[place], places[row.name] = { name = row.name, does = row.does, keys = (rows[place] or row).keys }, place
    end
  end
  return rows
end

---@param view { buttons: string?, controls: string?, has_own_bindings: boolean? }
---@return spar.ui.Bindings
local function work_out(view)
  local named, declared, wanted = rows_in(view.controls), rows_in(view.buttons), {}
  if not named[1] and (not declared[1] or view.has_own_bindings and file.help) then
    return from_file(nil)
  end
  local rows = joined(named, declared)
  for _, row in ipairs(rows) do
    row.keys = not view.has_own_bindings and row.keys or nil
    wanted[row.name] = not row.keys or nil
  end
  local found = from_file((named[1] or not view.has_own_bindings) and wanted or nil)
  found.rows = rows
  for _, row in ipairs(rows) do
    for _, key in ipairs(row.keys or {}) do
      local device, name = bindings.split(key)
      found[device][name] = row.name
    end
  end
  return found
end

local latest = {}

---@param view { buttons: string?, controls: string?, has_own_bindings: boolean? }
---@return spar.ui.Bindings
function bindings.of(view)
  local buttons, controls = view.buttons or "", view.controls or ""
  if latest.buttons ~= buttons or latest.controls ~= controls then
    latest = { buttons = buttons, controls = controls, found = work_out(view) }
  end
  return latest.found
end

return bindings
