-- Each agent's own view of its robot's personality. What is written to it stands; the rest follows the robot, shifted
-- by the agent's overlays.
local core = require "spar.internal.core"
local overlays = require "spar.internal.agent.overlays"
local rules = require "spar.internal.definitions.rules"
local schemas = require "spar.internal.definitions.schemas"
local values = require "spar.internal.values"

local personality = {}

local WITHIN_ONE = { lucidity = true, reactivity = true }

---@param own spar.Personality
---@param modifiers table<string, number>
---@param overrides table?
---@return table
local function blend(own, modifiers, overrides)
  local blended = {}
  for field, value in pairs(own) do
    value = value + modifiers[field]
    blended[field] = overrides and overrides[field] or WITHIN_ONE[field] and math.max(0, math.min(value, 1)) or value
  end
  return setmetatable(blended, schemas.personality.strict)
end

---@param agent spar.Agent
---@param modifiers table<string, number>
---@param overrides table?
---@return table
local function values_for(agent, modifiers, overrides)
  local own = agent.robot.personality
  return modifiers == overlays.NONE and not overrides and core.metatable(own).__index
    or blend(own, modifiers, overrides)
end

---Brings the agent up to date, after a write, a reload, or a change of robot or overlays.
---@param agent spar.Agent
function personality.follow(agent)
  local meta = core.metatable(core.personality_view(agent))
  local shown = values_for(agent, overlays.apply(agent, meta and meta.worn), meta and meta.overrides)
  if meta then
    meta.__index = shown
  end
  core.set_notice_delay(agent, (1 - shown.reactivity) * rules.values.slowest_notice)
end

---@param given any
---@return table? overrides
function personality.check(given)
  if given == nil then
    return nil
  end
  local overrides, problems = values.copy(given), {}
  schemas.personality.accept(overrides, "personality", problems)
  if #problems > 0 then
    core.fail(problems[1].message)
  end
  return overrides
end

-- Writing nil hands the field back to the definition.
local function override(view, field, value)
  personality.check { [field] = value == nil and 0 or value }
  local meta = core.metatable(view)
  meta.overrides = meta.overrides or {}
  meta.overrides[field] = value
  personality.follow(meta.agent)
end

---@param agent spar.Agent
---@return table view
function personality.of(agent)
  local shown = values_for(agent, agent.modifiers)
  return setmetatable(
    {},
    { __index = shown, __newindex = override, __metatable = "personality", __view = true, agent = agent }
  )
end

---@param agent spar.Agent
---@param overrides table?
function personality.give(agent, overrides)
  personality.follow(agent)
  if overrides then
    core.metatable(agent.personality).overrides = overrides
    personality.follow(agent)
  end
end

---@param overlay any
local function check_overlay(overlay)
  local record = values.record_of(overlay)
  if not (record and record.kind == "overlay") then
    core.fail("expected an overlay made by spar.overlay, not " .. core.describe(overlay))
  end
end

---@param agent spar.Agent
---@param overlay spar.Overlay
---@param seconds? number for good if left out
---@return boolean, string?
function personality.add_overlay(agent, overlay, seconds)
  check_overlay(overlay)
  local is_span = type(seconds) == "number" and seconds >= 0
  if seconds ~= nil and not is_span then
    core.fail("seconds must be a number, 0 or more, not " .. core.describe(seconds))
  elseif not agent.alive then
    return false, "dead"
  end
  local meta = core.metatable(agent.personality)
  meta.worn = meta.worn or {}
  local ends = seconds and seconds < 1e9 and core.clock() + math.floor(seconds * 60 + 0.5) or math.huge
  if not meta.worn[overlay] and ends <= core.clock() then
    return true
  elseif not meta.worn[overlay] then
    core.note_overlay(agent, overlay.name, true)
  end
  meta.worn[overlay] = ends
  personality.follow(agent)
  return true
end

---@param agent spar.Agent
---@param overlay spar.Overlay
---@return boolean, string?
function personality.remove_overlay(agent, overlay)
  if overlays.is_built_in(agent, overlay) then
    return false, "built_in"
  end
  return personality.add_overlay(agent, overlay, 0)
end

---@param agent spar.Agent
---@param overlay spar.Overlay
---@return boolean
function personality.has_overlay(agent, overlay)
  check_overlay(overlay)
  local worn = core.metatable(agent.personality).worn
  return (worn and worn[overlay]) ~= nil or overlays.is_built_in(agent, overlay)
end

return personality
