-- Small pieces that several panels share.
local theme = require "spar.ui.theme"

local widgets = {
  TOP_BAR = 40,
  BOTTOM_BAR = 32,
  BUTTONS_WIDTH = 520, -- of the workbench's, in the bottom bar
  ---@type table<spar.Phase, string>
  PHASE_WORDS = { startup = "start-up", climax = "climax", recovery = "recovery", stunned = "stunned" },
}

local NARROW = 600 -- points across

---Whether it is as narrow as a phone that is held upright.
---@param view spar.ui.View
---@return boolean
function widgets.is_narrow(view)
  return view.width < NARROW
end

---@param draw spar.ui.Draw
---@param x number
---@param y number
---@param width number
---@param height number
---@param accent? string the colour of a stripe down its left side
function widgets.card(draw, x, y, width, height, accent)
  draw.box(x - 1, y + 2, width + 2, height + 2, theme.shadow, 9)
  draw.box(x, y, width, height, theme.panel, 8)
  if accent then
    draw.box(x + 6, y + 8, 3, height - 16, accent, 2)
  end
end

---A key cap.
---@param draw spar.ui.Draw
---@param name string
---@param x number
---@param y number
---@return number width
function widgets.key(draw, name, x, y)
  local text_width = draw.measure(name, 11, "bold")
  local width = math.max(text_width + 12, 20)
  draw.box(x, y, width, 19, theme.key, 4)
  draw.text(name, x + (width - text_width) / 2, y + 3, theme.text, 11, "bold")
  return width
end

---Breaks text into lines no wider than `width`: between words if it can, and else between characters.
---@param draw spar.ui.Draw
---@param text string
---@param width number
---@param style? spar.ui.Style
---@return string[]
function widgets.wrap(draw, text, width, style)
  local lines = {}
  for paragraph in text:gmatch "[^\n]+" do
    local line = ""
    for word in paragraph:gmatch "%s*%S+" do
      local pieces = draw.measure(word, 13, style) > width and "[^\128-\191][\128-\191]*" or ".+"
      for piece in word:gmatch(pieces) do
        if line ~= "" and draw.measure(line .. piece, 13, style) > width then
          lines[#lines + 1], line = line, piece:match "^%s*(.*)"
        else
          line = line .. piece
        end
      end
    end
    lines[#lines + 1] = line
  end
  return lines
end

return widgets
