-- What keeps a melee from settling into pairs, or into two lines. A brawler with `data.restlessness` now and then makes
-- for an enemy further off, and strikes only those who come in its way. Against an army it begins by doing so.
local native = require "spar.helpers.native"

local roaming = {}

local ROAMING = 16 -- metres within which it picks its mark
local CHARGING = 30 -- the same in the opening charge
local ARMY = 15 -- enemies
local GLANCES = 4 -- enemies that it looks at, by lot, before it picks the least crowded
local THRONG = 4 -- metres round one of those within which others crowd it
local STAY = 4 -- blows that it strikes before it thinks of moving on
local THERE = 2 -- metres from its mark at which it has got there
local IN_THE_WAY = 1.6 -- metres within which it stops for another enemy
local BREATH = 0.2 -- seconds that it pushes on before it does so
local PATIENCE = 16 -- seconds after which it gives up
local LATELY = 0.3 -- seconds: a thought or two

local STATE = "spar.roaming"

---If all made for just anybody, they would meet in the middle.
---@param agent spar.Agent
---@param metres number
---@param fewest integer
---@param glances integer
---@return spar.Agent?
local function any_enemy(agent, metres, fewest, glances)
  local enemies = agent:enemies_within(metres)
  local enemy, least = nil, math.huge
  for _ = 1, #enemies >= fewest and glances or 0 do
    local other = enemies[math.random(#enemies)]
    local crowd = #agent.world:near(other.x, other.y, THRONG)
    if crowd < least then
      enemy, least = other, crowd
    end
  end
  -- Nobody barges into a Kung-Fu circle.
  return enemy and not enemy.robot.circle and agent:has_line_to(enemy) and enemy or nil
end

---Call it after each blow.
---@param agent spar.Agent
function roaming.note_blow(agent)
  local own = agent.memory[STATE]
  if not own then
    return
  end
  own.struck_at, own.blows = agent.world.time, own.mark and 0 or own.blows + 1
  if own.blows >= STAY and math.random() < (agent.robot.data.restlessness or 0) then
    own.mark, own.since, own.blows = any_enemy(agent, ROAMING, 2, GLANCES), agent.world.time, 0
  end
end

---@param agent spar.Agent
---@param own table
---@param now number
---@return spar.Agent?
local function find_mark(agent, own, now)
  local mark = own.mark
  local robot, _, distance = native.measure(agent, mark)
  local is_enemy = mark.alive and agent:relation_to(mark) == "enemy"
  if not (is_enemy and (robot.data.restlessness or 0) > 0 and distance > THERE and now - own.since < PATIENCE) then
    own.mark = nil
    return nil
  end
  if not native.has_enemy_within(agent, IN_THE_WAY) then
    own.struck_at = now
  elseif now - own.struck_at >= BREATH then
    return nil
  end
  own.stepped_at = now
  return mark
end

---@param agent spar.Agent
---@return spar.Agent? the enemy that it should make for now, in place of fighting where it is
function roaming.mark(agent)
  local own = agent.memory[STATE]
  if not own and agent.team and (agent.robot.data.restlessness or 0) > 0 then
    local now = agent.world.time
    own =
      { mark = any_enemy(agent, CHARGING, ARMY, 1), since = now, blows = 0, struck_at = now, stepped_at = -math.huge }
    agent.memory[STATE] = own
  end
  local now = own and own.mark and agent.world.time
  return now and (own.stepped_at == now and own.mark or find_mark(agent, own, now))
end

---@param agent spar.Agent
---@return boolean
function roaming.is_under_way(agent)
  local own = agent.memory[STATE]
  return own ~= nil and agent.world.time - own.stepped_at < LATELY
end

return roaming
