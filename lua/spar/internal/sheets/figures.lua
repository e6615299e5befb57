-- The worked-out columns of a sheet. docs/reference/formats/sheets.md says what each means.
local frame_data = require "spar.internal.workbench.frame_data"
local overlays = require "spar.internal.agent.overlays"

local figures = {
  -- In the order of their columns.
  NAMES = { "full_health", "startup_frames", "frames", "frame_advantage", "damage_a_second" },
}

-- It wears no overlay, and anything staggers it.
local DUMMY = { robot = { body = { resilience = 0 } }, modifiers = overlays.NONE }

---@param number number
---@return number
local function to_hundredths(number)
  return tonumber(("%.2f"):format(number)) or number
end

---@param action spar.Action
---@return table<string, number>
local function of_attack(action)
  local attack = frame_data.attack(action, DUMMY, DUMMY)
  local frames = attack.startup + attack.climax + attack.recovery
  local damage = attack.damage * (action.hit.projectile and 1 or frame_data.repeats(action))
  return {
    startup_frames = attack.startup,
    frames = frames,
    frame_advantage = attack.on_hit,
    damage_a_second = to_hundredths(damage * 60 / (frames + frame_data.ticks(action.cooldown))),
  }
end

---@param record spar.internal.Record
---@return table<string, number> by name
function figures.of(record)
  local it, ticks = record.definition, frame_data.ticks
  if record.kind == "robot" then
    return { full_health = to_hundredths(overlays.full_health(it)) }
  elseif record.kind ~= "action" then
    return {}
  end
  return it.hit and of_attack(it)
    or { startup_frames = ticks(it.startup), frames = ticks(it.startup) + ticks(it.climax) + ticks(it.recovery) }
end

return figures
