-- A squad thinks as one: against each enemy it gives those who face it a role, and times a pincer. Its members keep
-- their own personalities and actions. A role shifts their weights, and says where they should stand.
local spar = require "spar"
local orbit = require "spar.orbit"
local picture = require "spar.helpers.squad_picture"
local targeting = require "spar.targeting"

---@alias spar.Role "press"|"flank"|"hold back"|"cover"

---@class spar.Orders
---@field role spar.Role
---@field target spar.Agent
---@field reason string
---@field bearing number? with `distance`, its station round the target. With neither it fights as it sees fit
---@field distance number?

---Those of a squad who face one enemy.
---@class spar.squad.Front
---@field target spar.Agent
---@field members spar.Agent[]
---@field orders table<spar.Agent, spar.Orders>
---@field gathering_since number?
---@field striking_until number

---@class spar.squad.Squad
---@field asked table<spar.Agent, number> when each member last asked for orders
---@field fronts table<spar.Agent, spar.squad.Front> by enemy
---@field orders table<spar.Agent, spar.Orders>
---@field size integer its members at the last meeting
---@field next_meeting number
---@field team string?
---@field id integer that of its first member

local squad = {}

-- The overlays that shift a member's weights.
local ROLES = {
  press = spar.overlay { name = "press", add = { aggressiveness = 0.3, defensiveness = 0.3 } },
  flank = spar.overlay { name = "flank", add = { aggressiveness = 0.6, cunning = -0.3 } },
  cover = spar.overlay { name = "cover", add = { aggressiveness = 1, defensiveness = -0.2, cunning = -0.3 } },
  ["hold back"] = spar.overlay { name = "hold back", add = { aggressiveness = -0.4, defensiveness = 0.6 } },
}
local PINCER = spar.overlay { name = "pincer", add = { aggressiveness = 2, cunning = -0.4 } }

local MEETING = 0.2 -- seconds between meetings
local QUICK_TO_MEET = 12 -- members, up to which it also meets whenever one joins or loses its target
local GATHERING = 2.5 -- the most seconds that they wait for the flankers
local STRIKING = 3 -- seconds that a pincer lasts
local READY_GAP = 1.8 -- metres between bodies as they wait for the pincer
local SAFE_GAP = 4 -- metres between bodies for those who hold back
local AT_STATION = 0.9 -- metres from its station at which a member is there
local ON_ITS_SIDE = 30 -- degrees from its station's bearing at which a flanker has got round
local HURT = 0.45 -- the share of its health below which one is hurt,
local FRESHER = 0.2 -- as long as another has this much more
local ENGAGED = 4 -- members who go in at once
local ABSENCE = 2 -- seconds without asking for orders after which one has left, and its overlays wear off

local SQUADS = "spar.squads"

---@param agent spar.Agent
---@return number
local function fitness(agent)
  return agent.health / agent.full_health
end

---@param members spar.Agent[]
---@param score fun(agent: spar.Agent): number
---@return spar.Agent[]
local function lowest_first(members, score)
  local sorted = { table.unpack(members) }
  table.sort(sorted, function(a, b)
    return score(a) < score(b)
  end)
  return sorted
end

---@param front spar.squad.Front
---@return spar.Agent[] fit
---@return spar.Agent[] hurt
local function triage(front)
  local fit, hurt, by_health = {}, {}, lowest_first(front.members, fitness)
  local best = fitness(by_health[#by_health])
  for _, member in ipairs(by_health) do
    table.insert(fitness(member) < math.min(HURT, best - FRESHER) and hurt or fit, member)
  end
  return fit, hurt
end

---The nearest presses, and the others spread round from there in the order in which they stand.
---@param front spar.squad.Front
---@param target spar.Agent
---@param engaged spar.Agent[] nearest first
local function surround(front, target, engaged)
  local presser = table.remove(engaged, 1)
  local ahead = target:bearing_to(presser)
  front.orders[presser] = { role = "press", target = target, bearing = ahead, reason = "it is nearest" }
  local flankers = lowest_first(engaged, function(member)
    return (target:bearing_to(member) - ahead) % 360
  end)
  for index, member in ipairs(flankers) do
    local bearing = ahead + 360 * index / (#flankers + 1)
    front.orders[member] = { role = "flank", target = target, bearing = bearing, reason = "another holds the front" }
  end
  for _, member in ipairs { presser, table.unpack(flankers) } do
    front.orders[member].distance = member.radius + READY_GAP + target.radius
  end
end

---@param front spar.squad.Front
---@param target spar.Agent
---@param member spar.Agent
---@param reason string
local function hold_back(front, target, member, reason)
  local distance = member.radius + SAFE_GAP + target.radius
  front.orders[member] = { role = "hold back", target = target, distance = distance, reason = reason }
end

---While the target is within reach of a hurt member, whoever is nearest to that one goes in at once.
---@param front spar.squad.Front
---@param target spar.Agent
---@param fit spar.Agent[]
---@param ward spar.Agent
local function cover(front, target, fit, ward)
  if ward:distance_to(target) - ward.radius - target.radius < SAFE_GAP - AT_STATION then
    local guard = lowest_first(fit, function(member)
      return member:distance_to(ward)
    end)[1]
    front.orders[guard] = { role = "cover", target = target, reason = ("%s is hurt"):format(ward) }
  end
end

---@param front spar.squad.Front
---@param target spar.Agent
local function hand_out_roles(front, target)
  local fit, hurt = triage(front)
  fit = lowest_first(fit, function(member)
    return member:distance_to(target)
  end)
  surround(front, target, { table.unpack(fit, 1, math.min(#fit, ENGAGED)) })
  for index = ENGAGED + 1, #fit do
    hold_back(front, target, fit[index], "enough are in the fight")
  end
  for _, member in ipairs(hurt) do
    hold_back(front, target, member, "it is hurt")
    cover(front, target, fit, member)
  end
end

---@param front spar.squad.Front
---@return boolean gathered
---@return boolean has_begun
local function muster(front)
  local gathered, has_begun = true, false
  for member, orders in pairs(front.orders) do
    if orders.bearing then
      local is_round = math.abs(orbit.turn(orders.target:bearing_to(member), orders.bearing)) <= ON_ITS_SIDE
      local beyond = member:distance_to(orders.target) - orders.distance
      local is_there = is_round and beyond <= AT_STATION and (beyond >= -AT_STATION or orders.role == "press")
      gathered = gathered and is_there
      has_begun = has_begun or is_there
    end
  end
  return gathered, has_begun
end

---All go in together: once each is at its station, or the wait has grown too long.
---@param front spar.squad.Front
---@param world spar.World
local function time_the_pincer(front, world)
  if world.time < front.striking_until then
    return
  end
  local gathered, has_begun = muster(front)
  front.gathering_since = front.gathering_since or has_begun and world.time or nil
  if gathered or world.time - (front.gathering_since or math.huge) > GATHERING then
    front.gathering_since, front.striking_until = nil, world.time + STRIKING
  end
end

---@param member spar.Agent
---@param orders spar.Orders
---@param strikes boolean
local function dress(member, orders, strikes)
  local worn = { [ROLES[orders.role]] = true, [strikes and PINCER] = true }
  for _, overlay in ipairs { PINCER, ROLES.press, ROLES.flank, ROLES.cover, ROLES["hold back"] } do
    if worn[overlay] then
      member:add_overlay(overlay, ABSENCE)
    elseif member:has_overlay(overlay) then
      member:remove_overlay(overlay)
    end
  end
end

---One who faces an enemy alone has nobody to wait for, and just presses.
---@param front spar.squad.Front
---@param world spar.World
local function plan(front, world)
  if #front.members == 1 then
    front.orders[front.members[1]] = { role = "press", target = front.target, reason = "it faces this one alone" }
    return
  end
  hand_out_roles(front, front.target)
  time_the_pincer(front, world)
end

---Each member goes by its robot's `choose_target`.
---@param group spar.squad.Squad
---@param world spar.World
local function form_fronts(group, world)
  local fronts = {}
  group.size = 0
  for member, asked in pairs(group.asked) do
    local is_present = member.alive and member.team == group.team and world.time - asked <= ABSENCE + member.time_left
    local target = is_present and targeting.choose(member, world)
    group.asked[member], group.size = is_present and asked or nil, group.size + (is_present and 1 or 0)
    if target and not fronts[target] then
      fronts[target] = group.fronts[target] or { target = target, striking_until = 0 }
      fronts[target].members, fronts[target].orders = {}, {}
    end
    if target then
      table.insert(fronts[target].members, member)
    end
  end
  group.fronts = fronts
end

---@param group spar.squad.Squad
---@param world spar.World
local function meet(group, world)
  local before = group.orders
  group.orders, group.next_meeting = {}, world.time + MEETING
  form_fronts(group, world)
  for _, front in pairs(group.fronts) do
    plan(front, world)
  end
  if world.watched then
    picture.refresh(world, group)
  end
  for _, front in pairs(group.fronts) do
    for member, orders in pairs(front.orders) do
      local strikes = orders.bearing ~= nil and world.time < front.striking_until
      if strikes then
        orders.bearing, orders.distance = nil, nil
      end
      dress(member, orders, strikes)
      if member.explaining and (not before[member] or before[member].role ~= orders.role) then
        member:explain { state = orders.role, reason = orders.reason, target = orders.target }
      end
      group.orders[member] = orders
    end
  end
end

---@param agent spar.Agent
---@param orders spar.Orders
---@return boolean
local function is_outdated(agent, orders)
  local target = orders.target
  return not target.alive or target ~= agent.target and agent:relation_to(target) ~= "enemy"
end

---What the agent's squad wants of it now. Asking is what makes it a member: of those in its team who have the same
---`memory.squad`, or like it have none.
---@param agent spar.Agent
---@return spar.Orders? orders nil if there is nobody to fight
function squad.orders(agent)
  local world, name = agent.world, ("%s\n%s"):format(agent.team or agent.id, agent.memory.squad)
  local squads = world.memory[SQUADS] or {}
  local group = squads[name]
    or { asked = {}, fronts = {}, orders = {}, size = 0, next_meeting = 0, team = agent.team, id = agent.id }
  world.memory[SQUADS], squads[name] = squads, group
  local is_new, orders = not group.asked[agent], group.orders[agent]
  group.asked[agent] = world.time
  local needs_orders = is_new or orders and is_outdated(agent, orders)
  if world.time >= group.next_meeting or needs_orders and (group.size or 0) < QUICK_TO_MEET then
    meet(group, world)
  elseif needs_orders then
    local target = targeting.choose(agent, world)
    group.orders[agent] = target and { role = "press", target = target, reason = "its squad has yet to meet" }
  end
  return group.orders[agent]
end

return squad
