-- What a robot believes about its enemies, from what it has seen, heard, felt and been told. A brain that goes by this
-- does not know where you are: only where you were. The numbers are in the robot's `perception`.
local spar = require "spar"
local orbit = require "spar.orbit"
local targeting = require "spar.targeting"

local perception = {}

---@class spar.Belief
---@field alertness number from 0 to 1
---@field enemy? spar.Agent one that it has in sight now
---@field place? spar.Point where it last knew of one
---@field how? "seen"|"heard"|"felt"|"witnessed"|"told"
---@field since number when that was
---@field confidence number 1 at that time, fading to 0
---@field updated number
---@field looked? number
---@field kept? number when it last kept the place in mind
---@field blow_time? number of the last blow that it has dealt with
---@field unanswered? { blow: spar.Witnessed, attacker: spar.Agent } what it took while it was busy with another
---@field turns_until? number it is turning from one that it cannot get at
---@field hurt_at? number when it was last struck itself
---@field noise? table the last that it has dealt with

local STARTLE = 0.6 -- the alertness that a noise adds
local UNEASY = 0.9 -- the most alertness that noises alone bring
local TOUCH = 0.3 -- metres from its body within which it feels an enemy, wherever it is looking
local GUESS = 14 -- metres along a blow's bearing at which it supposes an attacker whom it cannot see
local WORTH_A_WALK = 4 -- metres, the nearest that it supposes one to be, unless walls are nearer
local ELSEWHERE = 30 -- degrees from its enemy beyond which a blow must be another's
local TURNING = 2 -- seconds after such a blow for which it looks past an enemy that it cannot get at
local FAR_SLOWNESS = 3 -- times more slowly that alertness rises at the edge of its sight than up close

---@param agent spar.Agent
---@return spar.Perception
local function numbers_of(agent)
  local robot = agent.robot
  if not robot.perception then
    spar.fail(robot, ("the %s needs perception = {} to use spar.perception"):format(robot))
  end
  return robot.perception
end

---As it stood at its last update.
---@param agent spar.Agent
---@return spar.Belief
function perception.belief(agent)
  local memory = agent.memory
  memory.belief = memory.belief or { alertness = 0, confidence = 0, since = 0, updated = agent.world.time }
  return memory.belief
end

---@param belief spar.Belief
---@param place spar.Point|spar.Agent
---@param how string
---@param time number
local function learn(belief, place, how, time)
  belief.place, belief.how, belief.since = { x = place.x, y = place.y }, how, time
end

---@param agent spar.Agent
---@return spar.Agent[]
local function enemies_in_range(agent)
  local senses = agent.robot.senses
  return agent:enemies_within(senses and senses.range or math.huge)
end

---@param agent spar.Agent
---@param enemy spar.Agent
---@return boolean
---@return string reason
local function notices(agent, enemy)
  local gap = agent:distance_to(enemy) - agent.radius - enemy.radius
  return agent:can_see(enemy) or gap < TOUCH and agent:has_line_to(enemy), "out of its sight"
end

local any_in_sight = targeting.rule { among = enemies_in_range, filter = notices }

local any_to_get_at = targeting.rule {
  among = enemies_in_range,
  filter = function(agent, enemy)
    return notices(agent, enemy) and targeting.can_get_at(agent, enemy), "out of its sight, or out of its reach"
  end,
}

---The nearest, though it keeps its eye on the one that it has. One that it cannot get at comes last, even after
---whoever has just struck from elsewhere.
---@param agent spar.Agent
---@param belief spar.Belief
---@return spar.Agent?
local function enemy_in_sight(agent, belief)
  local world, watched = agent.world, belief.enemy or false
  local enemy = any_in_sight(agent, world, watched)
  if not enemy or targeting.can_get_at(agent, enemy) then
    return enemy
  end
  local is_turning = world.time < (belief.turns_until or 0)
  return any_to_get_at(agent, world, watched) or not is_turning and enemy or nil
end

---@param agent spar.Agent
---@param belief spar.Belief
---@param seconds number since it last looked
local function look(agent, belief, seconds)
  local numbers, senses, watched = numbers_of(agent), agent.robot.senses, belief.enemy
  local enemy = enemy_in_sight(agent, belief)
  belief.enemy = enemy
  if enemy then
    local farness = senses and senses.range and math.min(agent:distance_to(enemy) / senses.range, 1) or 0
    local needed = numbers.rise * (1 + (FAR_SLOWNESS - 1) * farness)
    belief.alertness = needed > 0 and math.min(belief.alertness + (watched and seconds or 0) / needed, 1) or 1
    learn(belief, enemy, "seen", agent.world.time)
  elseif watched and not (watched.alive and agent:relation_to(watched) == "enemy") then
    belief.place, belief.how = nil, nil
  elseif belief.alertness < 1 or not belief.place then
    belief.alertness = numbers.fall > 0 and math.max(belief.alertness - seconds / numbers.fall, 0) or 0
  end
end

---It thinks nothing of its allies' noise.
---@param agent spar.Agent
---@param belief spar.Belief
local function listen(agent, belief)
  local noise = agent.heard
  local is_news = noise and not (belief.noise and belief.noise.time == noise.time)
  if noise and is_news and not belief.enemy and not (noise.source and agent:relation_to(noise.source) == "ally") then
    belief.alertness = math.max(belief.alertness, math.min(belief.alertness + STARTLE, UNEASY))
    learn(belief, noise, "heard", noise.time)
  end
  belief.noise = noise
end

---Back along the way that the blow came: the furthest point that it could get to, or else that the walls allow.
---@param agent spar.Agent
---@param blow spar.Witnessed
---@return spar.Point
local function guess_origin(agent, blow)
  local angle, furthest = math.rad(blow.bearing or 0), nil
  for metres = blow.bearing and GUESS or 0, 1, -1 do
    local point = { x = blow.x + metres * math.cos(angle), y = blow.y + metres * math.sin(angle) }
    if agent.world:has_line(blow.x, blow.y, point.x, point.y) then
      local path, wait = agent:path(agent.x, agent.y, point.x, point.y)
      furthest = furthest or point
      if path and not wait and metres >= WORTH_A_WALK and agent:is_clear(point.x, point.y, point.x, point.y) then
        return point
      end
    end
  end
  return furthest or blow
end

---A blow to itself tells it of an attacker whom it would see by turning round. Otherwise it has only the direction.
---@param agent spar.Agent
---@param belief spar.Belief
---@param blow spar.Witnessed
---@param attacker spar.Agent?
local function trace(agent, belief, blow, attacker)
  local senses = agent.robot.senses
  local is_exposed = attacker
    and agent:distance_to(attacker) <= (senses and senses.range or math.huge)
    and agent:has_line_to(attacker)
  local place = is_exposed and attacker or guess_origin(agent, blow)
  learn(belief, place, blow.is_own and "felt" or "witnessed", agent.world.time)
end

---@param blow spar.Witnessed
---@param attacker spar.Agent?
---@param enemy spar.Agent
---@return boolean
local function is_by_another(blow, attacker, enemy)
  return blow.bearing ~= nil
    and attacker ~= enemy
    and math.abs(orbit.turn(enemy:bearing_to(blow) + 180, blow.bearing)) > ELSEWHERE
end

---It sees a fight through before it turns to another attacker, but not a vigil across a pit.
---@param agent spar.Agent
---@param belief spar.Belief
local function feel(agent, belief)
  local blow, now, enemy = agent.witnessed, agent.world.time, belief.enemy
  if not blow or blow.time == belief.blow_time or now - blow.time > numbers_of(agent).memory + 1 then
    return
  end
  belief.alertness, belief.blow_time = 1, blow.time
  belief.hurt_at = blow.is_own and blow.bearing and now or belief.hurt_at
  local attacker = blow.is_own and blow.bearing and agent.attacker or nil
  if enemy and is_by_another(blow, attacker, enemy) then
    if targeting.can_get_at(agent, enemy) then
      belief.unanswered = attacker and { blow = blow, attacker = attacker } or belief.unanswered
    else
      belief.enemy, belief.turns_until = nil, now + TURNING
    end
  end
  if not belief.enemy and (blow.bearing or not belief.place or belief.how == "heard") then
    trace(agent, belief, blow, attacker)
  end
end

---With nothing else on its mind, it goes after whoever struck it while it was busy.
---@param agent spar.Agent
---@param belief spar.Belief
local function recall(agent, belief)
  local grudge = belief.unanswered
  if not grudge or belief.place then
    return
  end
  belief.unanswered = nil
  if grudge.attacker.alive and agent.world.time - grudge.blow.time <= numbers_of(agent).memory then
    trace(agent, belief, grudge.blow, grudge.attacker)
  end
end

---Everyone sees a mark over an uneasy robot. What it believes shows while it is selected.
---@param agent spar.Agent
---@param belief spar.Belief
local function draw(agent, belief)
  local world, place, color = agent.world, belief.place, belief.alertness == 1 and "#e8662c" or "#f0e442"
  if belief.alertness > 0 and not (belief.enemy and belief.alertness == 1) then
    world:draw_label(agent, "?", { color = color })
  end
  world:draw_gauge(agent, "alert", math.floor(100 * belief.alertness), 100, { color = color, only_for = agent })
  if place and not belief.enemy then
    local style = { color = ("%s%02x"):format(color, math.floor(80 + 175 * belief.confidence)), only_for = agent }
    world:draw_line(agent, place, style)
    world:draw_circle(place, 0.4 + 2 * (1 - belief.confidence), style)
    world:draw_label(place, ("%s %.0f s ago"):format(belief.how, world.time - belief.since), style)
  end
end

---Brings its belief up to date. Call it at each thought; a second call in one tick changes nothing.
---@param agent spar.Agent
---@return spar.Belief
function perception.update(agent)
  local belief, now, span = perception.belief(agent), agent.world.time, numbers_of(agent).memory
  if belief.looked == now then
    return belief
  end
  look(agent, belief, now - belief.updated)
  listen(agent, belief)
  feel(agent, belief)
  recall(agent, belief)
  belief.updated, belief.looked = now, now
  belief.confidence = belief.enemy and 1
    or belief.place and span > 0 and math.max(1 - (now - math.max(belief.since, belief.kept or 0)) / span, 0)
    or 0
  if belief.confidence == 0 then
    belief.place, belief.how = nil, nil
  end
  if agent.world.watched then
    draw(agent, belief)
  end
  return belief
end

---Its memory of the place starts to fade only from now. Call it while it is on its way there.
---@param agent spar.Agent
function perception.keep_in_mind(agent)
  perception.belief(agent).kept = agent.world.time
end

---The enemy that it has in sight, once it is fully alert. It serves as a `choose_target`.
---@param agent spar.Agent
---@return spar.Agent?
function perception.target(agent)
  local belief = perception.update(agent)
  return belief.alertness == 1 and belief.enemy or nil
end

---Shouts. Allies who hear it, and who have a `perception`, are told what it believes.
---@param agent spar.Agent
function perception.call(agent)
  local own, radius = perception.belief(agent), numbers_of(agent).call
  local hearers = radius > 0 and agent.world:noise(agent.x, agent.y, { radius = radius, source = agent }) or {}
  for _, other in ipairs(hearers) do
    local is_told = own.place and agent:relation_to(other) == "ally" and other.robot.perception
    local belief = is_told and perception.belief(other)
    if belief then
      belief.alertness = 1
      if not belief.place or belief.since < own.since then
        learn(belief, own.place, "told", own.since)
      end
    end
  end
end

return spar.strict(perception)
