-- Each agent's own view of its robot's personality and quirks. What is written to it stands; the rest follows the
-- robot, shifted by the agent's share of the robot's variety, and by its overlays.
local core = require "spar.internal.core"
local overlays = require "spar.internal.agent.overlays"
local rules = require "spar.internal.definitions.rules"
local schemas = require "spar.internal.definitions.schemas"
local values = require "spar.internal.values"

local personality = {}

local WITHIN_ONE = { lucidity = true, reactivity = true }

---What its share of the variety is drawn by: the seed and its id, or those that it had where it was first spawned.
---@param agent spar.Agent
---@return string
function personality.lot_of(agent)
  local meta = core.metatable(core.personality_view(agent))
  return meta and meta.lot or ("%d %d"):format(core.world.seed, agent.id)
end

---It is the same whenever it is asked for, and takes no random number from the fight.
---@param agent spar.Agent
---@param name string a trait or a quirk
---@return number
local function offset_of(agent, name)
  local most = agent.robot.variety[name]
  return most and most * core.hash(0, personality.lot_of(agent) .. " " .. name) / 2 ^ 63 or 0
end

---@param agent spar.Agent
---@param modifiers table<string, number>
---@param overrides table?
---@return table
local function values_for(agent, modifiers, overrides)
  local robot = agent.robot
  if modifiers == overlays.NONE and not overrides and next(robot.variety) == nil then
    return core.metatable(robot.personality).__index
  end
  local blended = {}
  for field, value in pairs(robot.personality) do
    value = value + offset_of(agent, field) + modifiers[field]
    blended[field] = overrides and overrides[field] or WITHIN_ONE[field] and math.max(0, math.min(value, 1)) or value
  end
  return setmetatable(blended, schemas.personality.strict)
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

---@param kind spar.internal.Type
---@param value any
---@param name string
local function check(kind, value, name)
  local problems = {}
  kind.accept(value, name, problems)
  if #problems > 0 then
    core.fail(problems[1].message)
  end
end

---@param given any
---@param worn any the overlays that it is to be spawned with
---@return table? overrides
function personality.check(given, worn)
  if given ~= nil then
    check(schemas.personality, given, "personality")
  end
  if worn ~= nil then
    check(schemas.robot.fields.overlays, worn, "overlays")
  end
  return values.copy(given)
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
---@return table<string, number> view which holds only what has been written to it
local function view_of_quirks(agent)
  local meta = { __metatable = "quirks" }
  function meta.__index(_, name)
    local own = agent.robot.quirks[name]
    return own and own + offset_of(agent, name)
  end
  function meta.__newindex(view, name, value)
    check(schemas.robot.fields.quirks, { [name] = value }, "quirks")
    rawset(view, name, value)
  end
  return setmetatable({}, meta)
end

---@param agent spar.Agent
---@return table<string, number>
function personality.quirks_of(agent)
  local meta = core.metatable(agent.personality)
  meta.quirks = meta.quirks or view_of_quirks(agent)
  return meta.quirks
end

---@param agent spar.Agent
---@param group string? the field of the robot
---@param name string
---@return boolean whether that trait or quirk has been written for this agent
function personality.overrides(agent, group, name)
  local view = core.personality_view(agent)
  local meta = view and core.metatable(view) or {}
  local own = group == "personality" and meta.overrides or group == "quirks" and meta.quirks
  return own and rawget(own, name) ~= nil or false
end

---@param agent spar.Agent who has just been spawned
---@param overrides table?
---@param worn spar.Overlay[]?
function personality.give(agent, overrides, worn)
  personality.follow(agent)
  if overrides then
    core.metatable(agent.personality).overrides = overrides
    personality.follow(agent)
  end
  for _, overlay in ipairs(worn or {}) do
    personality.add_overlay(agent, overlay)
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
  local ends = seconds and seconds < 1e9 and core.clock(agent) + math.floor(seconds * 60 + 0.5) or math.huge
  if not meta.worn[overlay] and ends <= core.clock(agent) then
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
