-- An agent's overlays, as small badges at its shoulder. Each has its overlay's first letters, in a colour that follows
-- from the name, so it is the same in every fight.
local theme = require "spar.ui.theme"

local RADIUS = 7.5 -- points
local FONT_SIZE = 9
local SMALLEST_LETTERED = 9 -- points of a body's radius, below which a badge is only a spot of colour
local CROWD = 20 -- agents in sight, beyond which it is a spot too

local badges = {}

---@param agent spar.ui.Agent
---@return spar.ui.Line[]
function badges.of(agent)
  local list = {}
  for name in (agent.overlays or ""):gmatch "[^ ]+" do
    local sum = 0
    for index = 1, #name do
      sum = (sum * 31 + name:byte(index)) % 1009
    end
    list[#list + 1] = { text = name, color = theme.badges[sum % #theme.badges + 1] }
  end
  return list
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param agent spar.ui.Agent
function badges.draw(draw, view, agent)
  local radius = agent.radius >= SMALLEST_LETTERED and view.in_sight <= CROWD and RADIUS or RADIUS / 2.5
  for index, badge in ipairs(badges.of(agent)) do
    local x, y = agent.x + 0.7 * agent.radius + (2 * index - 1) * (radius + 1), agent.y - 0.7 * agent.radius
    draw.disc(x, y, radius + 1.5, theme.outline)
    draw.disc(x, y, radius, badge.color)
    if radius == RADIUS then
      local letters = badge.text:match "^%w%w" or badge.text:match(utf8.charpattern)
      draw.text(letters, x - draw.measure(letters, FONT_SIZE, "bold") / 2, y - 5.5, theme.outline, FONT_SIZE, "bold")
    end
  end
end

return badges
