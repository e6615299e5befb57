-- What the window shows of a circle: its slots, free and taken, its two capacities, and a sword over each attacker.
local reservations = require "spar.helpers.circle.reservations"
local slots = require "spar.helpers.circle.slots"

local RING = "#ffffff14"
local FREE = "#ffffff70"
local GRID = "#56b4e9"
local ATTACK = "#f0e442"
local SLOT_RADIUS = 0.5 -- metres
local REDRAW = 0.25 -- seconds between pictures
local FADE = 2 -- seconds after which it goes, if nobody attends to it

local picture = {}

---@param book spar.circle.Book
---@param style fun(color: string|spar.Agent, filled?: boolean): spar.Style
local function draw_slots(book, style)
  local target, rules, holders = book.target, reservations.rules(book), slots.holders(book)
  local world = target.world
  world:draw_circle(target, rules.radius, style(RING))
  for slot = 1, rules.slots do
    local x, y = slots.offset(rules, slot)
    local at, holder = { from = target, x = x, y = y }, holders[slot]
    if holder then
      world:draw_circle(at, SLOT_RADIUS, style(holder.agent, true))
    elseif slots.has_room(book, slot) then
      world:draw_circle(at, SLOT_RADIUS * 0.6, style(FREE))
    end
    if holder and holder.leave then
      world:draw_icon(holder.agent, "sword", style(ATTACK))
    end
  end
end

---@param book spar.circle.Book
function picture.refresh(book)
  local target = book.target
  local world = target.world
  if not (world.watched and target.robot.circle) or not (book.changed or world.time - book.drawn_at >= REDRAW) then
    return
  end
  book.changed, book.drawn_at = false, world.time
  local group, rules, now = "circle of " .. target.id, reservations.rules(book), book.load
  local function style(color, filled)
    return { color = color, filled = filled, group = group, seconds = FADE }
  end
  world:erase(group)
  local above = { from = target, x = 0, y = -rules.radius - 2 }
  world:draw_gauge(above, "attack", now.attack_used, now.attack_capacity, style(ATTACK))
  world:draw_gauge(above, "grid", now.grid_used, now.grid_capacity, style(GRID))
  draw_slots(book, style)
end

return picture
