-- Keeps a gang from holding anyone stunned. An attack that has both of these hooks does not start while its target is
-- reeling from a run of such attacks, so that the target always gets a moment in which to act.
local spar = require "spar"

-- In seconds: stuns are one run unless they are this far apart, and a run of this length is enough.
local RELEASE, ENOUGH = 0.3, 0.8

local mercy = {}

---For `on_strike`.
---@param _ spar.Agent?
---@param victim spar.Agent
function mercy.note(_, victim)
  local now, last = victim.world.time, victim.memory.reeling
  if victim.phase == "stunned" then
    local from = last and now < last.to + RELEASE and last.from or now
    victim.memory.reeling = { from = from, to = now + victim.time_left }
  end
end

---For `available`.
---@param agent spar.Agent
---@param target spar.Agent?
---@return boolean
---@return string reason
function mercy.allows(agent, target)
  local run = target and target.memory.reeling
  return not run or run.to - run.from < ENOUGH or agent.world.time >= run.to + RELEASE, "its target is reeling"
end

---The same attack under a new name, with both hooks in place of any that it had.
---@param attack spar.Action
---@param name string
---@return spar.Action
function mercy.sparing(attack, name)
  return spar.action {
    base = attack,
    name = name,
    range = attack.range,
    available = mercy.allows,
    on_strike = mercy.note,
  }
end

return spar.strict(mercy)
