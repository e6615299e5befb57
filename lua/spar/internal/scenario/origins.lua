-- Finds the line on which a designer wrote a table of data. Lua keeps no record of that, so it goes by the contents.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"

local WEIGHTS = { text = 8, field = 4, key = 2, in_script = 1 }

---@param text string
---@return string a pattern for just that
local function escaped(text)
  return (text:gsub("%W", "%%%0"))
end

---@param data table
---@return table<string, number> weights by pattern
local function clues_to(data)
  local clues = {}
  for key, value in pairs(data) do
    local field = type(key) == "string" and "%f[%w_]" .. escaped(key) .. "%s*=%s*"
    if field then
      clues[field] = WEIGHTS.key
    end
    if type(value) == "string" then
      clues["[\"']" .. escaped(value) .. "[\"']"] = WEIGHTS.text
    elseif field and type(value) == "number" then
      clues[field .. escaped(tostring(value)) .. "%f[^%w.]"] = WEIGHTS.field
    end
  end
  return clues
end

---@param line string
---@param clues table<string, number>
---@return number
local function score(line, clues)
  local total = 0
  for pattern, weight in pairs(line:find "^%s*%-%-" and {} or clues) do
    total = total + (line:find(pattern) and weight or 0)
  end
  return total
end

---Of lines that are alike, one in the running script. If none is like it at all, the start of that script.
---@param data table
---@return string file
---@return integer line
return function(data)
  local home, first, last = core.place(stage.record and stage.record.values.script)
  local clues, best, file, line = clues_to(data), WEIGHTS.in_script, home, first
  for _, path in ipairs(modules.files()) do
    local number = 0
    for text in (core.is_shipped(path) and "" or modules.text_of(path) .. "\n"):gmatch "([^\n]*)\n" do
      number = number + 1
      local is_in_script = path == home and number >= first and number <= (last or first)
      local total = score(text, clues) + (is_in_script and WEIGHTS.in_script or 0)
      if total > best then
        best, file, line = total, path, number
      end
    end
  end
  return file, line
end
