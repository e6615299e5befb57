-- An unblockable attack. No guard stops its grab, so get out of the way. Whoever it catches is held, and then thrown.
local spar = require "spar"
local moves = require "actions.moves"
local outbursts = require "actions.outbursts"
local strikes = require "actions.strikes"

local GRIP = 1 -- metres between the two bodies beyond which the victim has been torn from its arms
local SLIPPERY = 4 -- seconds after a grab for which nobody can get hold of the victim again
local UP_SOONER = 0.2 -- seconds by which the victim is on its feet before the grappler has recovered
local SLACK = 0.05 -- seconds by which two times may differ and still be the same

---A truce or a change of sides ends a hold too.
---@param agent spar.Agent
---@param victim spar.Agent?
---@return boolean
local function has_hold_of(agent, victim)
  return victim ~= nil
    and victim.phase == "stunned"
    and agent:distance_to(victim) - agent.radius - victim.radius <= GRIP
    and (agent:relation_to(victim) == "enemy" or not (agent.team and victim.team))
    and agent:has_line_to(victim)
end

---It takes back only its own hold, and not a longer stun that somebody else has dealt since.
---@param _ spar.Agent
---@param victim spar.Agent?
local function let_go(_, victim)
  local held_until = victim and victim.alive and victim.memory.held_until
  if victim and held_until then
    victim.memory.held_until = nil
    if victim.phase == "stunned" and victim.time + victim.time_left <= held_until + SLACK then
      victim:resume { stunned = 0 }
    end
  end
end

local throw = spar.action {
  name = "body throw",
  startup = 0.6,
  recovery = 0.6,
  resilience = 4,
  data = { damage = 24, metres = 2.5 },
  as_long_as = has_hold_of,
  on_climax = function(agent, victim)
    if not (victim and agent.action) then
      return
    end
    -- Over its shoulder, and no further than the wall.
    local numbers, behind = agent.action.data, math.rad(agent.facing + 180)
    local x, y = agent.x + numbers.metres * math.cos(behind), agent.y + numbers.metres * math.sin(behind)
    if agent.world:is_clear(agent.x, agent.y, x, y) then
      victim:teleport(x, y)
    end
    victim.memory.held_until = nil
    victim:damage(numbers.damage, { source = agent })
  end,
  on_end = let_go,
}

---A hold is a script's stagger, which no stun limit cuts short, so several grapplers must leave their victim a gap.
---@param victim spar.Agent?
---@return boolean
local function can_be_held(victim)
  return not victim or victim.time >= (victim.memory.slippery_until or 0)
end

local grab = spar.action {
  name = "bear hug",
  startup = 0.6,
  climax = 0.15,
  recovery = 0.7,
  cooldown = 1,
  resilience = 2,
  aggressiveness = 3,
  range = { max = 1.2 },
  hit = { reach = 1.3, arc = 70, unblockable = true, target_only = true },
  considerations = {
    {
      name = "guarding",
      input = function(_, target)
        return target.action ~= nil and target.action.guard ~= nil
      end,
      curve = { { 0, 1 }, { 1, 4 } },
    },
  },
  available = function(_, target)
    return can_be_held(target), "its target has just been thrown"
  end,
  on_strike = function(agent, victim)
    if agent and agent.phase ~= "stunned" and can_be_held(victim) and agent:cancel() and agent:act(throw, victim) then
      local now, seconds = victim.time, agent.time_left - UP_SOONER
      victim.memory.slippery_until, victim.memory.held_until = now + SLIPPERY, now + seconds
      victim:stagger(seconds)
    end
  end,
}

local jab = spar.action { base = strikes.jab, name = "grappler's jab" }

return spar.robot {
  base = require "robots.fighter",
  name = "grappler",
  look = { body = "hulk", head = "mask", right = "open_hand", left = "open_hand", arms = 0.42 },
  body = { radius = 0.5, mass = 140, speed = 2.8, health = 120, resilience = 1 },
  actions = {
    approach = outbursts.with { moves.walk, moves.rush },
    combat = outbursts.with { grab, jab, moves.step_in },
  },
}
