-- The fields of controls.brain. They are a brain's own fields, so that --set, sliders and the export reach its numbers.
local brain = require("spar.internal.definitions.schemas").brain
local keys = require "spar.internal.controls.keys"
local types = require "spar.internal.definitions.types"

local BUTTONS_MOST = 32
local NAME_MOST = 30 -- bytes, so that world.input has room for any three buttons at once
local STEPS_MOST = 32 -- in a combo, or of jumps
local DIRECTIONS = { up = true, down = true, left = true, right = true }

---@param default? number
local function seconds(default)
  return types.number(0, 3600, default)
end

---@param default? number
local function metres(default)
  return types.number(0, 1e6, default)
end

local function action()
  return types.definition "action"
end

local name = types.where(("one word of up to %d bytes, and no direction"):format(NAME_MOST), function(value)
  return type(value) == "string" and #value <= NAME_MOST and value:find "^[^%s%c.]+$" and not DIRECTIONS[value]
end)

local help = types.where("a line of text", function(value)
  return type(value) == "string" and value:find "^%C+$"
end)

local branch = types.record("a branch", { after = action(), when = types.hook(), action = types.required(action()) }, {
  check = function(fields, path)
    return not (fields.after or fields.when) and path .. " needs `after`, `when` or both" or nil
  end,
})

local charge = types.record("a charge", {
  seconds = types.required(seconds()),
  action = types.required(action()),
  pose = action(),
}, {
  optional = true,
  check = function(fields, path)
    local pose = fields.pose
    if pose and pose.startup + pose.climax + pose.recovery <= fields.seconds then
      return ("%s.pose is over before the charge is full, at %g s"):format(path, fields.seconds), path .. ".pose"
    end
  end,
})

-- Of each list, a button may have only one.
local RIVALS = { { "action", "combo", "jumps", "call" }, { "charge", "automatic", "while_held" } }

---@param button spar.Button
---@param path string
---@return string? objection
---@return string? path
local function check_button(button, path)
  for _, rivals in ipairs(RIVALS) do
    local first
    for _, field in ipairs(rivals) do
      if first and button[field] then
        return ("%s has both %s and %s; give it only one"):format(path, first, field), path .. "." .. field
      end
      first = first or button[field] and field
    end
  end
  if button.while_held and not button.action then
    return path .. ".while_held needs an action to keep up", path .. ".while_held"
  end
end

local button = types.record("a button", {
  name = types.required(name),
  keys = keys.type,
  help = help,
  action = action(),
  combo = types.list(action(), nil, 1, STEPS_MOST),
  jumps = types.list(types.number(0, 1000), nil, 1, STEPS_MOST),
  call = types.hook(),
  wanted = types.hook(),
  branches = types.list(branch),
  charge = charge,
  automatic = types.boolean(false),
  while_held = types.boolean(false),
  aim_assist = metres(),
}, { check = check_button })

---@param buttons spar.Button[]
---@return spar.Action[] each once
local function actions_on(buttons)
  local actions, seen = {}, {}
  local function add(each)
    if each and not seen[each] then
      actions[#actions + 1], seen[each] = each, true
    end
  end
  for _, each in ipairs(buttons) do
    add(each.action)
    for _, step in ipairs(each.combo or {}) do
      add(step)
    end
    for _, way in ipairs(each.branches or {}) do
      add(way.action)
    end
    add(each.charge and each.charge.pose)
    add(each.charge and each.charge.action)
  end
  return actions
end

---@param controls spar.Controls
---@return string? objection
---@return string? path
local function check_controls(controls)
  local names, is_on_a_button = {}, {}
  for _, each in ipairs(controls.actions) do
    is_on_a_button[each] = true
  end
  for index, each in ipairs(controls.buttons) do
    if names[each.name] then
      return ("two buttons are named '%s'"):format(each.name), ("buttons[%d].name"):format(index)
    end
    names[each.name] = true
    for place, way in ipairs(each.branches or {}) do
      if way.after and not is_on_a_button[way.after] then
        local path = ("buttons[%d].branches[%d].after"):format(index, place)
        return ("%s is %s, which no button starts"):format(path, way.after), path
      end
    end
  end
  return keys.check(controls.buttons)
end

return types.record("a brain", {
  name = brain.fields.name,
  buttons = types.list(button, {}, 0, BUTTONS_MOST),
  buffer = seconds(0.2),
  combo_grace = seconds(0.2),
  aim_assist = metres(0),
  aim_arc = types.number(0, 360, 120),
  twin_stick = types.boolean(false),
  avoids_hazards = brain.fields.avoids_hazards,
  data = brain.fields.data,
  on_kill = brain.fields.on_kill,
  on_death = brain.fields.on_death,
}, {
  -- A press lasts one tick, so the brain has to think on every one.
  complete = function(controls)
    controls.interval, controls.while_busy = 0, true
    controls.actions = actions_on(controls.buttons or {})
  end,
  check = check_controls,
})
