-- Names the cause of a syntax error that comes from how a file was typed or saved.
local core = require "spar.internal.core"

local CURLY_DOUBLE = 'a curly quote; use a straight one (")'
local CURLY_SINGLE = "a curly quote; use a straight one (')"

local IMPOSTORS = {
  ["\u{201C}"] = CURLY_DOUBLE,
  ["\u{201D}"] = CURLY_DOUBLE,
  ["\u{201E}"] = CURLY_DOUBLE,
  ["\u{2018}"] = CURLY_SINGLE,
  ["\u{2019}"] = CURLY_SINGLE,
  ["\u{2013}"] = "an en dash; use a hyphen (-)",
  ["\u{2014}"] = "an em dash; use hyphens (-)",
  ["\u{2212}"] = "a typographic minus; use a hyphen (-)",
  ["\u{2026}"] = "an ellipsis character; use three dots (...)",
  ["\u{A0}"] = "a non-breaking space; use an ordinary one",
  ["\u{202F}"] = "a non-breaking space; use an ordinary one",
  ["\u{200B}"] = "an invisible zero-width space; delete it",
  ["\u{FEFF}"] = "an invisible byte-order mark; delete it",
}

local syntax = {}

---@param line string
---@param byte string the one that Lua stopped at
---@return string
local function name_character(line, byte)
  for character in line:gmatch(byte .. "[\128-\191]*") do
    if IMPOSTORS[character] then
      return "this line has " .. IMPOSTORS[character]
    end
  end
  return "this line has a character that is not ASCII, outside any string or comment"
end

---@param path string
---@param message string from the compiler
---@return string message with the path in full
function syntax.explain(path, message)
  local line, cause = message:match ":(%d+): (.*)$"
  if not line and message:find "stack overflow" then
    return ("%s:%d: this is nested too deeply; the limit is about 200 levels"):format(path, core.deepest_line(path))
  elseif not line then
    return ("%s:1: %s"):format(path, message:find "binary chunk" and "compiled Lua cannot be loaded" or message)
  end
  local byte = tonumber(cause:match "near '<\\(%d+)>'")
  if byte and byte >= 128 then
    cause = name_character(core.source_line(path, tonumber(line) --[[@as integer]]), string.char(byte))
  end
  if cause:find "^'}' expected" and not cause:find "<eof>" then
    cause = cause .. "; is a comma missing before it?"
  end
  return ("%s:%s: %s"):format(path, line, cause)
end

return syntax
