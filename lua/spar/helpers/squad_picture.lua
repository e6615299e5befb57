-- What the window shows of a pincer: the stations as the squad gathers, and then an arrow from each who goes in.
local RING = "#ffffff10"
local WAY = "#ffffff50"
local STRIKE = "#f0e442"
local STATION_RADIUS = 0.45 -- metres
local TIP = 0.7 -- metres from the target's centre at which an arrow ends
local BARB = 0.45 -- metres
local BARB_ANGLE = 25 -- degrees
local FADE = 1 -- seconds after which it goes, if the squad does not meet

local picture = {}

---@param target spar.Agent
---@param bearing number
---@param distance number
---@return { from: spar.Agent, x: number, y: number }
local function beside(target, bearing, distance)
  return { from = target, x = distance * math.cos(math.rad(bearing)), y = distance * math.sin(math.rad(bearing)) }
end

---@param member spar.Agent
---@param target spar.Agent
---@param style spar.Style
local function draw_arrow(member, target, style)
  local bearing = target:bearing_to(member)
  local tip = beside(target, bearing, TIP)
  member.world:draw_line(member, tip, style)
  for side = -1, 1, 2 do
    local barb = beside(target, bearing + side * BARB_ANGLE, BARB)
    member.world:draw_line(tip, { from = target, x = tip.x + barb.x, y = tip.y + barb.y }, style)
  end
end

---@param front spar.squad.Front
---@param group string for world:erase
local function draw_front(front, group)
  local target, world = front.target, front.target.world
  local function style(color)
    return { color = color, group = group, seconds = FADE }
  end
  for member, orders in pairs(front.orders) do
    if orders.bearing and world.time < front.striking_until then
      draw_arrow(member, target, style(STRIKE))
    elseif orders.bearing then
      local station = beside(target, orders.bearing, orders.distance)
      world:draw_circle(target, orders.distance, style(RING))
      world:draw_circle(station, STATION_RADIUS, style(member))
      world:draw_line(member, station, style(WAY))
    end
  end
end

---@param world spar.World
---@param squad spar.squad.Squad
function picture.refresh(world, squad)
  local group = "squad of " .. squad.id
  world:erase(group)
  for _, front in pairs(squad.fronts) do
    draw_front(front, group)
  end
end

return picture
