-- Says in words what lies between the odds before and the odds now.
local WITHOUT = "unset"

---@param tweaks string a line for each slider that has been moved
---@return table<string, { given: string, value: string }> by the number's name
local function read_sliders(tweaks)
  local sliders = {}
  for name, path, given, value in tweaks:gmatch "[^\t\n]*\t[^\t]*\t([^\t]*)\t([^\t]*)\t([^\t ]*)[^\t]*\t([^\n]*)\n" do
    sliders[path:find "^params%." and path or name .. "." .. path] = { given = given, value = value }
  end
  return sliders
end

---@param changes string[]
---@param before table<string, string>
---@param now table<string, string>
local function add_differences(changes, before, now)
  local names = {}
  for _, side in ipairs { before, now } do
    for name in pairs(side) do
      if type(name) == "string" and before[name] ~= now[name] and not names[name] then
        names[name], names[#names + 1] = true, name
      end
    end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    changes[#changes + 1] = ("%s %s → %s"):format(name, before[name] or WITHOUT, now[name] or WITHOUT)
  end
end

---@param own table<string, { given: string, value: string }>
---@param other table<string, { given: string, value: string }>
---@param has_same_files boolean so that what a file gave the other side, it gives this one too
---@return table<string, string>
local function values_of(own, other, has_same_files)
  local values = {}
  for name, slider in pairs(other) do
    values[name] = has_same_files and tonumber(slider.given) and slider.given or "its file's"
  end
  for name, slider in pairs(own) do
    values[name] = slider.value
  end
  return values
end

---@param edit spar.ui.Edit
---@return string
return function(edit)
  local changes, before, now = {}, read_sliders(edit.before.tweaks), read_sliders(edit.now.tweaks)
  add_differences(changes, values_of(before, now, true), values_of(now, before, not edit.files[1]))
  add_differences(changes, edit.before.settings, edit.now.settings)
  for _, path in ipairs(edit.files) do
    changes[#changes + 1] = path:match "[^/]*$" .. " was saved"
  end
  return table.concat(changes, ", ")
end
