-- What the what-if panel can vary: for each, its span, its value now, and how to suppose another.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local move_set = require "spar.internal.definitions.move_set"
local suppose = require "spar.internal.workbench.suppose"
local values = require "spar.internal.values"

---@class spar.internal.Axis
---@field name string
---@field unit? string
---@field low number
---@field high number
---@field now number
---@field set fun(value: number)
---@field none_above? number past this there is no such thing at all
---@field is_answered_by? fun(action: spar.Action): boolean for a trait: whether it has a part in the weight

local axes = {}

local TRAITS = { "aggressiveness", "defensiveness", "cunning", "lucidity", "reactivity" }
-- Each axis is longer than this if its present value is.
local OPENING = 2 -- seconds
local WARNING = 1 -- seconds

---@param action spar.Action
---@param name string
---@return boolean
local function considers(action, name)
  for _, rule in ipairs(action.considerations) do
    if rule.input == name then
      return true
    end
  end
  return false
end

---@param name string
---@param now number
---@param set fun(value: number)
---@param is_answered_by fun(action: spar.Action): boolean
---@return spar.internal.Axis
local function personal(name, now, set, is_answered_by)
  local low, high = math.min(0, math.floor(now)), math.max(1, math.ceil(now))
  return { name = name, low = low, high = high, now = now, set = set, is_answered_by = is_answered_by }
end

---@param agent spar.Agent
---@param name string
---@return spar.internal.Axis
local function trait(agent, name)
  local personality = values.copy(agent.personality)
  return personal(name, personality[name], function(value)
    personality[name] = value
    suppose.that(agent, { personality = personality })
  end, function(action)
    if considers(action, name) then
      return true
    elseif name == "lucidity" then
      return action.aggressiveness ~= 0 or action.defensiveness ~= 0
    end
    return name ~= "reactivity" and action[name] ~= 0
  end)
end

---@param agent spar.Agent
---@param name string
---@return spar.internal.Axis
local function quirk(agent, name)
  return personal("quirks." .. name, agent.quirks[name] or 0, function(value)
    agent.quirks[name] = value
  end, function(action)
    return (action.quirks[name] or 0) ~= 0 or considers(action, name)
  end)
end

---From touching to beyond the furthest range. The agent slides along the line from its target.
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.internal.Axis
local function distance(agent, target)
  local now, furthest = agent:distance_to(target), 4
  local angle = math.rad(target:bearing_to(agent))
  for _, action in ipairs(move_set.of(agent.robot)) do
    local range = action.range
    furthest = math.max(furthest, range and (range.max or range.min) * agent.modifiers.reach + target.radius or 0)
    for _, rule in ipairs(action.considerations) do
      furthest = rule.input == "distance" and math.max(furthest, rule.from, rule.to) or furthest
    end
  end
  local function set(metres)
    core.displace(agent, target.x + metres * math.cos(angle), target.y + metres * math.sin(angle))
  end
  -- Round figures for the scale's five stretches.
  local low = math.floor(10 * math.min(agent.radius + target.radius, now)) / 10
  local high = low + 2.5 * math.ceil((math.max(furthest * 1.1, now) - low) / 2.5)
  return { name = "distance", unit = "m", low = low, high = high, now = now, set = set }
end

---@param agent spar.Agent
---@param name string
---@return spar.internal.Axis
local function health(agent, name)
  local full = agent.full_health
  local function set(share)
    core.set_health(agent, full * share)
  end
  return { name = name, low = 0, high = 1, now = math.min(agent.health / full, 1), set = set }
end

---@param agent spar.Agent
---@param name string
---@return spar.internal.Axis
local function meter(agent, name)
  local full = agent.robot.meters[name].max
  local function set(share)
    agent:resume { meters = { [name] = full * share } }
  end
  return { name = name, low = 0, high = 1, now = agent:meter(name) / full, set = set }
end

---Its hardest attack, or a plain one if it has none.
---@param target spar.Agent
---@return spar.Action
local function likely_blow(target)
  local hardest
  for _, action in ipairs(move_set.of(target.robot)) do
    local is_harder = action.hit and (not hardest or action.hit.destabilization > hardest.hit.destabilization)
    hardest = is_harder and action or hardest
  end
  return hardest or modules.built_in.spar.action { name = "a supposed blow", hit = { reach = 2, destabilization = 3 } }
end

---It keeps an agent busy, and unlike a blow it lays no hazard and costs nothing.
---@return spar.Action
local function pause()
  return modules.built_in.spar.action { name = "a supposed pause", recovery = 1000 }
end

---A target that is not committed now is supposed to be recovering from a blow.
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.internal.Axis
local function vulnerability(agent, target)
  local action, phase = target.action, target.phase
  local now = action and action.interruptible and 0 or target.time_left
  local threat = agent.danger
  local function set(seconds)
    -- The core must agree that it is busy or free, while the agent's danger stays as it is.
    local is_stun = seconds == 0 or phase == "stunned"
    target:resume(is_stun and { stunned = seconds } or { action = pause(), time_left = seconds })
    suppose.that(agent, { danger = threat or suppose.NOTHING })
    suppose.that(target, {
      time_left = seconds,
      phase = seconds == 0 and "idle" or now > 0 and phase or "recovery",
      action = seconds > 0 and (now > 0 and action or now == 0 and likely_blow(target)) or suppose.NOTHING,
    })
  end
  return { name = "vulnerability", unit = "s", low = 0, high = math.max(OPENING, math.ceil(now)), now = now, set = set }
end

---The seconds until a blow lands, with a stretch at the end for no danger at all.
---@param agent spar.Agent
---@param target spar.Agent
---@return spar.internal.Axis
local function danger(agent, target)
  local real = agent.danger
  local longest = math.max(WARNING, real and math.ceil(real.time_left) or 0)
  local function set(seconds)
    local blow = real and real.action or likely_blow(target)
    local threat = real or { source = target, action = blow, destabilization = blow.hit.destabilization }
    threat.time_left, threat.x, threat.y = seconds, threat.x or target.x, threat.y or target.y
    suppose.that(agent, { danger = seconds <= longest and threat or suppose.NOTHING })
  end
  local now = real and real.time_left or longest * 1.125
  return { name = "danger", unit = "s", low = 0, high = longest * 1.25, none_above = longest, now = now, set = set }
end

---The quirks that the robot has, or that its actions answer to.
---@param robot spar.Robot
---@return table<string, number>
local function quirks_of(robot)
  local quirks = values.copy(robot.quirks)
  for _, action in ipairs(move_set.of(robot)) do
    values.merge(quirks, action.quirks)
  end
  return quirks
end

---@param agent spar.Agent
---@param target spar.Agent
---@return spar.internal.Axis[]
function axes.of(agent, target)
  local all = {}
  for _, name in ipairs(TRAITS) do
    all[#all + 1] = trait(agent, name)
  end
  for name in pairs(quirks_of(agent.robot)) do
    all[#all + 1] = quirk(agent, name)
  end
  local moment = { distance(agent, target), health(agent, "health"), health(target, "target_health") }
  moment[4], moment[5] = vulnerability(agent, target), danger(agent, target)
  for name in pairs(agent.robot.meters or {}) do
    moment[#moment + 1] = meter(agent, name)
  end
  return table.move(moment, 1, #moment, #all + 1, all)
end

return axes
