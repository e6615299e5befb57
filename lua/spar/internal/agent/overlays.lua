-- What an agent's overlays come to: its robot's, and those put on it for a time. Factors multiply and amounts add,
-- so their order does not matter.
local core = require "spar.internal.core"
local schemas = require "spar.internal.definitions.schemas"
local views = require "spar.internal.views"

local SCALE = assert(schemas.overlay.fields.scale.fields)
local ADD = assert(schemas.overlay.fields.add.fields)
-- However many are piled on, a factor stays within the range that one may have.
local FACTOR_MOST = 100

---@alias spar.internal.Worn table<spar.Overlay, number> the agent's own tick on which each ends

local overlays = {}

---@param list spar.Overlay[]
---@return table<string, number>
local function combine(list)
  local total = {}
  for field in pairs(SCALE) do
    local product = 1
    for _, overlay in ipairs(list) do
      product = product * overlay.scale[field]
    end
    total[field] = product == 0 and 0 or math.max(1 / FACTOR_MOST, math.min(product, FACTOR_MOST))
  end
  for field in pairs(ADD) do
    total[field] = 0
    for _, overlay in ipairs(list) do
      total[field] = total[field] + overlay.add[field]
    end
  end
  return views.sealed(total, "agent.modifiers")
end

overlays.NONE = combine {}

---@param robot spar.Robot
---@return number with the overlays that it always wears
function overlays.full_health(robot)
  return robot.body.health * combine(robot.overlays).health
end

---Drops from `worn` those whose time is up, and tells the core what the rest come to.
---@param agent spar.Agent
---@param worn spar.internal.Worn?
---@return table<string, number> modifiers
function overlays.apply(agent, worn)
  local list, names, first_end = { table.unpack(agent.robot.overlays) }, {}, math.huge
  for overlay, ends in pairs(worn or {}) do
    if worn and ends <= core.clock(agent) then
      worn[overlay] = nil
      core.note_overlay(agent, overlay.name, false)
    elseif not overlays.is_built_in(agent, overlay) then
      list[#list + 1], first_end = overlay, math.min(first_end, ends)
    end
  end
  -- The view parts the names at spaces, so one within a name becomes a no-break space.
  for index, overlay in ipairs(list) do
    names[index] = overlay.name:gsub(" ", "\194\160")
  end
  local modifiers = #list > 0 and combine(list) or overlays.NONE
  core.set_modifiers(agent, modifiers, table.concat(names, " "), math.tointeger(first_end))
  return modifiers
end

---@param agent spar.Agent
---@param overlay spar.Overlay
---@return boolean
function overlays.is_built_in(agent, overlay)
  for _, own in ipairs(agent.robot.overlays) do
    if own == overlay then
      return true
    end
  end
  return false
end

return overlays
