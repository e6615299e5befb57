-- How a shooter uses the ground. Under fire it ducks into cover after each shot of its own, and when it has no clear
-- shot it goes where it has one. The robot's `places.cover` and `places.firing` say where. At an impasse it does
-- neither, and fights in the open.
local spar = require "spar"
local impasse = require "spar.impasse"
local places = require "spar.places"

local cover = {}

local UNDER_FIRE = 8 -- seconds after a shot for which it counts itself under fire
local HIDING = 1 -- seconds that it stays hidden, on average; never the same twice, or two would keep in step
local EXPOSED = 3 -- the most seconds that it stays out
local TRUSTED = 1 -- seconds for which it trusts a place
local TOO_NEAR = 3 -- metres within which an enemy is too near to hide from
local CLEARANCE = 0.05 -- metres of room that a shot needs

---@class spar.cover.Notes
---@field shot_at number when it last noticed a shot coming
---@field has_fired boolean since it last hid
---@field hid_at number when it last came out
---@field hides_until? number
---@field query? string
---@field place? spar.Point
---@field chosen_at number

---@param agent spar.Agent
---@return spar.cover.Notes
local function take_note(agent)
  local notes = agent.memory["spar.cover"]
    or { shot_at = -math.huge, chosen_at = -math.huge, hid_at = 0, has_fired = true }
  local danger = agent.danger
  notes.shot_at = danger and danger.action.hit.projectile and agent.world.time or notes.shot_at
  for _, shot in ipairs(not notes.has_fired and agent.world:projectiles() or {}) do
    if shot.source == agent then
      notes.has_fired = true
    end
  end
  notes.has_fired = notes.has_fired or agent.world.time > notes.hid_at + EXPOSED
  agent.memory["spar.cover"] = notes
  return notes
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@param notes spar.cover.Notes
---@param query string
---@return boolean? is_there nil if there is nowhere to go
local function make_for(agent, enemy, notes, query)
  local now = agent.world.time
  if query ~= notes.query or now >= notes.chosen_at + TRUSTED then
    notes.query, notes.chosen_at = query, now
    notes.place = agent.robot.places[query] and places.choose(agent, query, enemy)
  end
  local place = notes.place
  if place and agent:move_to(place.x, place.y, { face = enemy }) then
    return agent.progress == "arrived" or math.abs(agent.x - place.x) + math.abs(agent.y - place.y) < 0.2
  end
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@param notes spar.cover.Notes
---@return boolean
local function hide(agent, enemy, notes)
  local now = agent.world.time
  local is_there = make_for(agent, enemy, notes, "cover")
  if is_there == nil then
    return false
  end
  if not notes.hides_until and (is_there or not agent:has_line_to(enemy)) then
    notes.hides_until = now + HIDING * 2 * math.random()
  end
  notes.has_fired = now < (notes.hides_until or math.huge)
  notes.hides_until = notes.has_fired and notes.hides_until or nil
  notes.hid_at, agent.state = now, is_there and "in cover" or "taking cover"
  return true
end

---A line that only just passes a corner is good enough to see along, but a shot may clip it.
---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
local function has_clear_shot(agent, enemy)
  local x, y, to_x, to_y, world = agent.x, agent.y, enemy.x, enemy.y, agent.world
  local share = CLEARANCE / math.max(agent:distance_to(enemy), CLEARANCE)
  local dx, dy = share * (to_y - y), share * (x - to_x)
  return world:has_line(x + dx, y + dy, to_x, to_y) and world:has_line(x - dx, y - dy, to_x, to_y)
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@param notes spar.cover.Notes
---@return boolean
local function take_position(agent, enemy, notes)
  if make_for(agent, enemy, notes, "firing") ~= false then
    return false
  end
  agent.state = "taking position"
  return true
end

---Call it at each thought, before anything else.
---@param agent spar.Agent
---@param enemy spar.Agent?
---@return boolean has_moved whether it has given the agent its orders
function cover.keep(agent, enemy)
  local notes, action = take_note(agent), agent.action
  if not enemy or agent.phase == "stunned" or action and not action.interruptible then
    return false
  elseif impasse.escape(agent, agent.world) then
    return true
  elseif impasse.is_reached(agent) or agent:distance_to(enemy) < TOO_NEAR then
    return false
  elseif notes.has_fired and agent.world.time < notes.shot_at + UNDER_FIRE and hide(agent, enemy, notes) then
    return true
  end
  local is_on_its_way = notes.query == "firing" and agent.state == "taking position"
  return (is_on_its_way or not has_clear_shot(agent, enemy)) and take_position(agent, enemy, notes)
end

return spar.strict(cover)
