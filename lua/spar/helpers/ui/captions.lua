-- Damage and dodges rise from where they happened, and fade.
local layout = require "spar.helpers.ui.layout"
local theme = require "spar.ui.theme"

local LIFETIME = 0.7 -- seconds
local RISE = 14 -- points that it rises in that time
local HEIGHT = 18 -- points
local GAP = 14 -- points between a body and its caption
local SMALLEST_BODY = 13 -- points of radius; among smaller bodies, captions would hide the fight
local SHIFTS = { 0, 1, -1, 2, -2 } -- where to try, in widths to the side of the body

local WORDS = { dodge = "dodged", block = "blocked", parry = "parried!" }

local captions = {}

---@param amount number
---@return string
local function damage_text(amount)
  if amount < 0.005 then
    return "0"
  end
  local steps = amount < 0.1 and 100 or 10
  return ("-%g"):format(math.floor(amount * steps + 0.5) / steps)
end

---@param event spar.ui.Event
---@return spar.ui.Line?
local function caption_for(event)
  if event.age >= LIFETIME or event.radius < SMALLEST_BODY then
    return nil
  elseif event.kind == "hit" then
    return { text = damage_text(event.amount), color = theme.bright, size = 15 }
  end
  return WORDS[event.kind] and { text = WORDS[event.kind], color = theme.text, size = 12 }
end

---Each takes the whole of its climb from the start, so that a label makes way for it only once.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param taken spar.ui.Area[]
function captions.draw(draw, view, taken)
  for _, event in ipairs(view.events) do
    local caption = caption_for(event)
    local width = caption and draw.measure(caption.text, caption.size, "bold") + 10
    for _, shift in ipairs(caption and SHIFTS or {}) do
      local top = event.y - event.radius - GAP - HEIGHT - RISE
      local area = { x = event.x + (shift - 0.5) * width, y = top, width = width, height = HEIGHT + RISE }
      if caption and layout.claim(area, taken, view) then
        local share = event.age / LIFETIME
        local y = top + RISE * (1 - math.sqrt(share))
        draw.opacity(3 * (1 - share))
        draw.box(area.x, y - 1, area.width, caption.size + 5, theme.outline, 6)
        draw.text(caption.text, area.x + 5, y, caption.color, caption.size, "bold")
        break
      end
    end
  end
  draw.opacity(1)
end

return captions
