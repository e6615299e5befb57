-- Text for a terminal, built up a line or a table at a time.
local core = require "spar.internal.core"

local GAP = 2 -- spaces between two columns

---@class spar.report.Terminal
---@field lines string[]
local Terminal = {}
Terminal.__index = Terminal

---A name may hold anything, so what would disturb a terminal is replaced in each string that is given.
---@param format string
---@param ... string|number
function Terminal:say(format, ...)
  local arguments = { ... }
  for index, argument in ipairs(arguments) do
    arguments[index] = type(argument) == "string" and core.plain(argument) or argument
  end
  self.lines[#self.lines + 1] = format:format(table.unpack(arguments)) .. "\n"
end

---Adds text just as it is, such as a command to be pasted.
---@param text string
function Terminal:quote(text)
  self.lines[#self.lines + 1] = text
end

---@param text string
---@return integer
local function width_of(text)
  return utf8.len(core.plain(text)) --[[@as integer]]
end

---Rows in aligned columns, and an empty line after them.
---@param rows string[][]
function Terminal:table(rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, width_of(cell))
    end
  end
  for _, row in ipairs(rows) do
    local line, padding = "", ""
    for column, cell in ipairs(row) do
      if cell ~= "" then
        line, padding = line .. padding .. cell, ""
      end
      padding = padding .. (" "):rep(widths[column] + GAP - width_of(cell))
    end
    self:say("%s", line)
  end
  self:say ""
end

---@return string
function Terminal:text()
  return table.concat(self.lines)
end

---@return spar.report.Terminal
return function()
  return setmetatable({ lines = {} }, Terminal)
end
