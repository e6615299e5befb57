-- An action names meters and quirks, and only the robot that is given the action can say whether there are any such.
local core = require "spar.internal.core"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local inputs = {}

-- The helper `considerations` says what each of these means.
local NAMES = { "distance", "health", "target_health", "vulnerability", "danger" }
local BUILT_IN = {}
for _, name in ipairs(NAMES) do
  BUILT_IN[name] = true
end

---"helth" is a slip, but "heat" and "anger" may be meters.
---@param name string
---@return boolean
local function is_a_slip(name)
  local nearest, _, edits = core.nearest(name, BUILT_IN)
  return edits <= 1 and nearest ~= nil and nearest:sub(1, 1) == name:sub(1, 1):lower()
end

---@return spar.internal.Type
function inputs.type()
  local kind = types.choice(NAMES, nil, types.hook())
  local accept = kind.accept
  function kind.accept(value, path, problems)
    return type(value) == "string" and not is_a_slip(value) and value or accept(value, path, problems)
  end
  return kind
end

---@param entries table<string, any>
---@param path string
---@param besides string? a name that is allowed, though no meter can have it
---@return string? objection
---@return string? path
function inputs.check_meter_names(entries, path, besides)
  for name in pairs(entries) do
    if name ~= besides and (#name > 24 or not name:find "^[^%c.:=]+$" or is_a_slip(name)) then
      local nearest = core.nearest(name, BUILT_IN)
      local why = is_a_slip(name)
          and (nearest == besides and "did you mean '%s'?" or "it is too like the input '%s'"):format(nearest)
        or "use up to 24 bytes without '.', ':' or '='"
      return ("'%s' cannot be a meter's name; %s"):format(name, why), path .. "." .. name
    end
  end
end

---@param rule spar.Consideration whose input runs from 0 to 1
---@param path string
---@return string? objection
---@return string? path
function inputs.check_share(rule, path)
  if math.min(rule.from, rule.to) >= 1 then
    return ("%s: %s is a share from 0 to 1, so write 0.2 for 20%%"):format(path, rule.input), path .. ".from"
  end
end

---@param robot spar.Robot
---@return table<string, number> its traits and quirks
function inputs.personal_to(robot)
  return values.merge(values.copy(robot.personality), robot.quirks)
end

---@param robot spar.Robot
---@param action spar.Action
---@return string? objection
---@return string? path
local function check_costs(robot, action)
  local own = robot.meters or {}
  local named = { cost = action.cost, restores = action.restores, ["guard.cost"] = action.guard and action.guard.cost }
  for field, costs in pairs(named) do
    for name in pairs(costs or {}) do
      if not own[name] and name ~= "health" then
        local advice = next(own) and views.suggest(name, own)
          or ("give it meters = { %s = { max = 100 } }"):format(name)
        local path, message = field .. "." .. name, "%s names '%s', but the robot \"%s\" has no such meter; %s"
        return message:format(path, name, robot.name, advice), path
      end
    end
  end
end

---A quirk that the action itself answers to is no slip, and is 0 in a robot that lacks it.
---@param robot spar.Robot
---@param action spar.Action
---@return string? objection
---@return string? path
local function check_considerations(robot, action)
  local meters = robot.meters or {}
  for index, rule in ipairs(action.considerations) do
    local name, path = rule.input, "considerations." .. index
    if meters[name] and inputs.check_share(rule, path) then
      return inputs.check_share(rule, path)
    elseif type(name) == "string" and not (BUILT_IN[name] or meters[name] or action.quirks[name]) then
      local known = values.merge(values.merge(inputs.personal_to(robot), BUILT_IN), meters)
      if not known[name] then
        local message = "%s.input names '%s', but the robot \"%s\" has no such meter, trait or quirk; %s"
        return message:format(path, name, robot.name, views.suggest(name, known)), path .. ".input"
      end
    end
  end
end

---Raises an error at the action's line.
---@param robot spar.Robot
---@param action spar.Action
function inputs.check_action(robot, action)
  for _, check in ipairs { check_costs, check_considerations } do
    local objection, path = check(robot, action)
    if objection and path then
      local record = assert(values.record_of(action))
      local line = core.field_line(record.file, record.line, path)
      local message = ('%s:%d: action "%s": %s'):format(record.file, line, action.name, objection)
      return core.report(message) or error(message, 0)
    end
  end
end

---@param robot spar.Robot as it is being checked
function inputs.check_robot(robot)
  local brain = values.record_of(robot.brain)
  for _, list in ipairs { robot.actions.approach, robot.actions.combat, brain and brain.values.actions } do
    for _, action in ipairs(list) do
      inputs.check_action(robot, action)
    end
  end
end

return inputs
