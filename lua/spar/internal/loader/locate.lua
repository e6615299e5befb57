-- Finds the line on which a field of a definition is written, so that an error can point right at it.
local values = require "spar.internal.values"

local locate = {}

---Where a comment or string that starts at `at` ends, or nil if none starts there.
---@param text string
---@param at integer
---@return integer?
local function end_of_prose(text, at)
  local level = text:match("^%-%-%[(=*)%[", at) or text:match("^%[(=*)%[", at)
  if level then
    return select(2, text:find("]" .. level .. "]", at, true)) or #text
  elseif text:find("^%-%-", at) then
    return (text:find("\n", at, true) or #text + 1) - 1
  end
  local quote = text:match("^[\"']", at)
  while quote do
    at = text:find("[\\" .. quote .. "]", at + 1) or #text
    if text:sub(at, at) ~= "\\" or at == #text then
      return at
    end
    at = at + 1
  end
end

---@param text string
---@param line integer
---@return integer
function locate.start_of_line(text, line)
  local at = 1
  for _ = 2, line do
    at = (text:find("\n", at, true) or #text) + 1
  end
  return at
end

---Calls `visit` with the dotted path and position of each `name =`, and of each table in a list, in the table that
---opens first from `at`. A comma between digits is visited too, as the path of its table and a comma.
---@param text string
---@param at integer
---@param visit fun(path: string, at: integer)
local function each_field(text, at, visit)
  local keys, depth = {}, 0
  while at <= #text do
    local char, word = text:sub(at, at), text:match("^[%w_]+", at)
    if word and depth > 0 and text:find("^%s*=[^=]", at + #word) then
      keys[depth] = word
      visit(table.concat(keys, ".", 1, depth), at)
    elseif depth > 0 and text:find("^%d,%d", at - 1) then
      visit(table.concat(keys, ".", 1, depth - 1) .. ",", at)
    elseif char == "," and type(keys[depth]) == "number" then
      keys[depth] = keys[depth] + 1
    elseif char == "{" then
      if type(keys[depth]) == "number" then
        visit(table.concat(keys, ".", 1, depth), at)
      end
      depth = depth + 1
      keys[depth] = 1
    elseif (char == "}" and depth <= 1) or (char == "\n" and depth == 0) then
      return
    elseif char == "}" then
      depth = depth - 1
    end
    at = word and at + #word or (end_of_prose(text, at) or at) + 1
  end
end

---The line of the field, or failing that of the table round it, in the constructor called on `line`.
---@param text string
---@param line integer
---@param path string
---@return integer
function locate.field(text, line, path)
  local start = locate.start_of_line(text, line)
  local best, longest = start, 0
  path = values.dotted(path)
  each_field(text, start, function(found, at)
    local leads_there = path == found or (path:sub(1, #found) == found and path:find("^[.,]", #found + 1))
    if leads_there and #found > longest then
      best, longest = at, #found
    end
  end)
  return line + select(2, text:sub(start, best - 1):gsub("\n", ""))
end

return locate
