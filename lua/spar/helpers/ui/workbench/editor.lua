-- One line of text being typed.
local theme = require "spar.ui.theme"

---@class spar.ui.Editor
---@field before string the text before the cursor
---@field after string

local editor = {}

local LAST_CHARACTER = "[^\128-\191][\128-\191]*$" -- in UTF-8
local FIRST_CHARACTER = "^[^\128-\191][\128-\191]*"
local BYTES_MOST = 4000

---@type table<string, fun(before: string, after: string): string, string>
local KEYS = {
  Backspace = function(before, after)
    return before:gsub(LAST_CHARACTER, ""), after
  end,
  Delete = function(before, after)
    return before, (after:gsub(FIRST_CHARACTER, ""))
  end,
  Left = function(before, after)
    return before:gsub(LAST_CHARACTER, ""), (before:match(LAST_CHARACTER) or "") .. after
  end,
  Right = function(before, after)
    return before .. (after:match(FIRST_CHARACTER) or ""), (after:gsub(FIRST_CHARACTER, ""))
  end,
  Home = function(before, after)
    return "", before .. after
  end,
  End = function(before, after)
    return before .. after, ""
  end,
}

---@param text? string
---@return spar.ui.Editor
function editor.new(text)
  return { before = text or "", after = "" }
end

---@param line spar.ui.Editor
---@param stroke spar.ui.Keystroke
function editor.type(line, stroke)
  if stroke.text then
    line.before = (line.before .. stroke.text:gsub("%c", " ")):sub(1, BYTES_MOST)
  elseif KEYS[stroke.key] then
    line.before, line.after = KEYS[stroke.key](line.before, line.after)
  end
end

---@param stroke spar.ui.Keystroke
---@return boolean
function editor.is_enter(stroke)
  return stroke.key == "Return" or stroke.key == "Keypad Enter"
end

---As much as fits, with the cursor in sight.
---@param draw spar.ui.Draw
---@param line spar.ui.Editor
---@param x number
---@param y number
---@param width number
function editor.draw(draw, line, x, y, width)
  local fits = math.floor(width / draw.measure(("0"):rep(100), 12, "mono") * 100)
  local before = line.before:sub(-fits):gsub("^[\128-\191]*", "")
  local cursor = x + draw.text(before, x, y, theme.text, 12, "mono")
  draw.text(line.after:sub(1, math.max(fits - #before, 0)), cursor, y, theme.text, 12, "mono")
  draw.box(cursor, y, 1.5, 15, theme.accent)
end

return editor
