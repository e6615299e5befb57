-- The keys that a button may have. The names are SDL's, which a fight does not have at hand to ask.
local types = require "spar.internal.definitions.types"
local views = require "spar.internal.views"

local keys = {}

local TEXT_MOST = 2047 -- bytes that the window has room for

---@type table<string, true>
local KNOWN = {}

---@param prefix string
---@param names string with a bar between each and the next
local function know(prefix, names)
  for name in names:gmatch "[^|]+" do
    KNOWN[prefix .. name] = true
  end
end

know("", (("BCEFGHIJKLMNOPQRTUVXYZ0123456789-=[]\\;'`,./"):gsub(".", "%0|")))
know("", "Space|Return|Tab|Backspace|CapsLock|Insert|Delete|Home|End|PageUp|PageDown|Up|Down|Left|Right")
know("F", "1|2|3|4|5|6|7|8|9|10|11|12")
know("Left ", "Shift|Ctrl|Alt|GUI")
know("Right ", "Shift|Ctrl|Alt|GUI")
know("Keypad ", "0|1|2|3|4|5|6|7|8|9|/|*|-|+|.|Enter")
know("mouse ", "left|middle|right")
know("pad ", "a|b|x|y|back|guide|start|dpup|dpdown|dpleft|dpright|misc1|touchpad|paddle1|paddle2|paddle3|paddle4")
know("pad ", "leftstick|rightstick|leftshoulder|rightshoulder|lefttrigger|righttrigger")

local RESERVED = { W = "walks", A = "walks", S = "walks", D = "walks", Escape = "closes the window" }

---@param name any
---@return string?
local function objection_to(name)
  if type(name) ~= "string" then
    return 'must be the name of a key, such as "J", "mouse left" or "pad x"'
  elseif RESERVED[name] then
    return ("cannot be '%s', which %s"):format(name, RESERVED[name])
  elseif KNOWN[name] then
    return nil
  end
  local turned = name:lower():gsub("^(%a+) (%a+)$", "%2 %1")
  for known in pairs(KNOWN) do
    if known:lower() == name:lower() or known == turned or known == "Left " .. name then
      return ("names no key: '%s'; did you mean '%s'?"):format(name, known)
    end
  end
  return ("names no key: '%s'; %s"):format(name, views.suggest(name, KNOWN))
end

keys.type = types.list({
  accept = function(name, path, problems)
    local objection = objection_to(name)
    problems[#problems + 1] = objection and { path = path, message = path .. " " .. objection } or nil
    return name
  end,
}, {})

---For the window: a line for each button, with its name, its help and its keys, each followed by a tab.
---@param buttons spar.Button[]
---@return string
function keys.text(buttons)
  local lines = {}
  for index, button in ipairs(buttons) do
    lines[index] = table.concat({ button.name, button.help or button.name, table.unpack(button.keys) }, "\t") .. "\t\n"
  end
  return table.concat(lines)
end

---@param buttons spar.Button[]
---@return string? objection
---@return string? path
function keys.check(buttons)
  local owners = {}
  for index, button in ipairs(buttons) do
    for place, key in ipairs(button.keys) do
      if owners[key] then
        local path = ("buttons[%d].keys[%d]"):format(index, place)
        return ("%s is '%s', which the button '%s' already has"):format(path, key, owners[key]), path
      end
      owners[key] = button.name
    end
  end
  if #keys.text(buttons) > TEXT_MOST then
    return ("the buttons' names, keys and help are too long; together they may have %d bytes"):format(TEXT_MOST),
      "buttons"
  end
end

return keys
