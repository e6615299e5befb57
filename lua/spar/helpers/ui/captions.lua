-- Damage and dodges rise from where they happened, and fade. Blows in quick succession make one number.
local layout = require "spar.helpers.ui.layout"
local theme = require "spar.ui.theme"

local LIFETIME = 0.7 -- seconds
local MERGING = 0.5 -- seconds before the latest blow, within which others are added to it
local FEW = 8 -- agents in sight; among more, only what concerns the hero or the watched is shown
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
  elseif event.kind == "hit" and (event.amount > 0 or not event.friendly) then
    return { text = damage_text(event.amount), color = theme.bright, size = 15 }
  end
  return WORDS[event.kind] and { text = WORDS[event.kind], color = theme.text, size = 12 }
end

---Newest first, with at most one of a kind for each agent.
---@param view spar.ui.View
---@return spar.ui.Event[]
local function merged_events(view)
  local watched, merged, latest = layout.watched(view), {}, {}
  watched[view.hero and view.hero.id or -1] = true
  for index = #view.events, 1, -1 do
    local event = view.events[index]
    local key = event.kind .. event.id
    if latest[key] then
      latest[key].amount = latest[key].amount + (event.age - latest[key].age <= MERGING and event.amount or 0)
    elseif view.all_labels or view.in_sight <= FEW or watched[event.id] or watched[event.other] then
      latest[key] = setmetatable({ amount = event.amount }, { __index = event })
      merged[#merged + 1] = latest[key]
    end
  end
  return merged
end

---Each takes the whole of its climb from the start, so that a label makes way for it only once.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param taken spar.ui.Area[]
function captions.draw(draw, view, taken)
  for _, event in ipairs(merged_events(view)) do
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
