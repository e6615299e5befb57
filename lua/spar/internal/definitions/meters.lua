-- An action names meters, and only the robot that is given the action can say whether there are any such.
local core = require "spar.internal.core"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local meters = {}

-- spar.considerations says what each of these means.
local INPUTS = { "distance", "health", "target_health", "vulnerability", "danger" }
local BUILT_IN = {}
for _, name in ipairs(INPUTS) do
  BUILT_IN[name] = true
end

---@param input any
---@return boolean
function meters.is_input(input)
  return type(input) == "string" and not BUILT_IN[input]
end

---"helth" is a slip, but "heat" and "anger" may be meters.
---@param name string
---@return boolean
local function is_a_slip(name)
  local nearest, _, edits = core.nearest(name, BUILT_IN)
  return edits <= 1 and nearest ~= nil and nearest:sub(1, 1) == name:sub(1, 1):lower()
end

---@param name string
---@return boolean
local function is_name(name)
  return #name <= 24 and name:find "^[^%c.:=]+$" ~= nil and not is_a_slip(name)
end

---@return spar.internal.Type
function meters.input_type()
  local kind = types.choice(INPUTS, nil, types.hook())
  local accept = kind.accept
  function kind.accept(value, path, problems)
    return type(value) == "string" and is_name(value) and value or accept(value, path, problems)
  end
  kind.takes_meters = true
  return kind
end

---@param entries table<string, any>
---@param path string
---@return string? objection
---@return string? path
function meters.check_names(entries, path)
  for name in pairs(entries) do
    if not is_name(name) then
      local why = is_a_slip(name) and ("it is too like the input '%s'"):format((core.nearest(name, BUILT_IN)))
        or "use up to 24 bytes without '.', ':' or '='"
      return ("'%s' cannot be a meter's name; %s"):format(name, why), path .. "." .. name
    end
  end
end

---The first meter that an action needs and a robot lacks, and the field that names it.
---@param action spar.Action
---@param own table<string, any>
---@return string?, string?
local function lacking(action, own)
  for name in pairs(action.cost or {}) do
    if not own[name] then
      return name, "cost." .. name
    end
  end
  for name in pairs(action.guard and action.guard.cost or {}) do
    if not own[name] then
      return name, "guard.cost." .. name
    end
  end
  for index, rule in ipairs(action.considerations) do
    if meters.is_input(rule.input) and not own[rule.input] then
      return tostring(rule.input), ("considerations.%d.input"):format(index)
    end
  end
end

---Raises an error at the action's line.
---@param robot spar.Robot
---@param action spar.Action
function meters.check_action(robot, action)
  local own = robot.meters or {}
  local name, field = lacking(action, own)
  if not (name and field) then
    return
  end
  local record, known = assert(values.record_of(action)), field:find "^cons" and values.copy(BUILT_IN) or {}
  for meter in pairs(own) do
    known[meter] = true
  end
  local advice = next(known) and views.suggest(name, known) or ("give it meters = { %s = { max = 100 } }"):format(name)
  local line = core.field_line(record.file, record.line, field)
  local message = '%s:%d: action "%s": %s names \'%s\', but the robot "%s" has no such meter; %s'
  message = message:format(record.file, line, action.name, field, name, robot.name, advice)
  if not core.report(message) then
    error(message, 0)
  end
end

---@param robot spar.Robot as it is being checked
function meters.check_robot(robot)
  for _, list in ipairs { robot.actions.approach, robot.actions.combat } do
    for _, action in ipairs(list) do
      meters.check_action(robot, action)
    end
  end
end

return meters
