-- A test that is ended early has not passed if it still had something to check.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"

local ending = {}

---@class spar.internal.Frame a function in which the script waits
---@field file string
---@field first integer the line on which it begins,
---@field line integer that on which it waits,
---@field last integer and that on which it ends

---@param file string
---@param line integer
---@return string without its strings and its comment
local function code_at(file, line)
  return (core.source_line(file, line):gsub('%b""', ""):gsub("%b''", ""):gsub("%-%-.*", ""))
end

---Leaves out the calls that were over before the wait began.
---@param code string
---@return string
local function from_the_wait(code)
  local before, rest = code:match "^(.*)(:wait.*)"
  if not before then
    before, rest = code:match "^(.*)(:step.*)"
  end
  return before and before:gsub("[%w_.]+%s*%b()", "") .. rest or code
end

---@param frame spar.internal.Frame
---@return integer? line of the next expectation, unless the function loops until something else ends the test
local function expectation_ahead(frame)
  for line = math.max(frame.first, 1), frame.last do
    local code = code_at(frame.file, line)
    code = line == frame.line and from_the_wait(code) or code
    if line <= frame.line and code:find "%f[%w_]while%s+true%s" then
      return nil
    elseif line >= frame.line and (code:find "%f[%w_]expect%.[%w_]+%s*%(" or code:find "%f[%w_]assert%s*%(") then
      return line
    end
  end
end

---@param frames spar.internal.Frame[] innermost first; none if the script has returned
---@param is_by_script boolean the script itself called world:finish
---@return string? objection to the test's passing
function ending.object(frames, is_by_script)
  for _, frame in ipairs(frames) do
    if core.relative(frame.file) == "lua/spar/expect.lua" then
      return "world:finish ended the test while this expectation was still waiting"
    end
    local line = not is_by_script and frame.file == modules.main.path and expectation_ahead(frame)
    if line then
      return ("world:finish ended the test during this wait, so line %d was never checked"):format(line)
    end
  end
end

return ending
