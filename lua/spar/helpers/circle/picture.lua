-- What the window shows of a circle. Each attacker has a sword over it. While the target is watched, its slots and
-- its two capacities show too, and while a holder is, its own slot.
local reservations = require "spar.helpers.circle.reservations"
local slots = require "spar.helpers.circle.slots"

local RING = "#ffffff14"
local FREE = "#ffffff70"
local GRID = "#56b4e9"
local ATTACK = "#f0e442"
local MARK = 0.14 -- metres from the middle of a slot's mark to its edge
local REDRAW = 0.25 -- seconds between pictures
local FADE = 2 -- seconds after which it goes, if nobody attends to it

local picture = {}

---@alias spar.circle.Pen fun(color: string|spar.Agent, only_for?: spar.Agent, on_floor?: boolean): spar.Style

---@param at { from: spar.Agent, x: number, y: number }
---@param style spar.Style
local function draw_cross(at, style)
  for slope = -MARK, MARK, 2 * MARK do
    local from, to =
      { from = at.from, x = at.x - MARK, y = at.y - slope }, { from = at.from, x = at.x + MARK, y = at.y + slope }
    at.from.world:draw_line(from, to, style)
  end
end

---@param book spar.circle.Book
---@param style spar.circle.Pen
local function draw_slots(book, style)
  local target, rules, holders = book.target, reservations.rules(book), slots.holders(book)
  local world = target.world
  world:draw_circle(target, rules.radius, style(RING, target))
  for slot = 1, rules.slots do
    local x, y = slots.offset(rules, slot)
    local at, holder = { from = target, x = x, y = y }, holders[slot]
    if holder then
      draw_cross(at, style(holder.agent, target, true))
      draw_cross(at, style(holder.agent, holder.agent, true))
    elseif slots.has_room(book, slot) then
      world:draw_circle(at, MARK, style(FREE, target, true))
    end
    if holder and holder.leave then
      world:draw_icon(holder.agent, "sword", style(ATTACK, target))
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
  local function style(color, only_for, on_floor)
    return { color = color, only_for = only_for, on_floor = on_floor, group = group, seconds = FADE }
  end
  world:erase(group)
  local above = { from = target, x = 0, y = -rules.radius - 2 }
  world:draw_gauge(above, "attack", now.attack_used, now.attack_capacity, style(ATTACK, target))
  world:draw_gauge(above, "grid", now.grid_used, now.grid_capacity, style(GRID, target))
  draw_slots(book, style)
end

return picture
