-- What a game asks for through the library. Each verb of src/script/game.h takes an agent, a name, a value and two
-- numbers, as far as it needs them. It returns its result, or nothing and the reason why it was refused.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local globals = require "spar.internal.loader.globals"
local modules = require "spar.internal.loader.modules"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local game = {}

---@param kind "robot"|"action"
---@param name string a module, an entry of one, or the name of a definition
---@return any
local function look_up(kind, name)
  local module, entry = name:match "^(.+)%.([^.]+)$"
  local namesakes = definitions.namesakes[kind .. " " .. name]
  if module and modules.can_be_found(module) and not modules.can_be_found(name) then
    return modules.require(module)[entry]
  elseif not module and kind == "robot" and modules.can_be_found("robots." .. name) then
    return modules.require("robots." .. name)
  elseif namesakes then
    return namesakes[#namesakes].definition
  end
  return module and modules.require(name)
end

---@param kind "robot"|"action"
---@param name string
---@return any
local function definition(kind, name)
  local found = look_up(kind, name)
  local record = values.record_of(found)
  if record and record.kind == kind then
    return found
  end
  local known = kind == "robot" and core.modules_in "robots" or {}
  for _, each in ipairs(definitions.all) do
    if each.kind == kind then
      known[each.name] = true
    end
  end
  return core.fail(("there is no %s '%s'; %s"):format(kind, name, views.suggest(name, known)))
end

---@param robot string
---@param team string?
---@param x number
---@param y number
---@return spar.Agent
function game.spawn(_, robot, team, x, y)
  return core.world:spawn(definition("robot", robot), { x = x, y = y, team = team })
end

---@param robot string
function game.preload(_, robot)
  local found = definition("robot", robot)
  if core.world.watched then
    require("spar.internal.definitions.looks").dress(found)
  end
end

---@param agent spar.Agent
function game.remove(agent)
  agent:remove()
end

---@param agent spar.Agent
---@param action string
---@param target spar.Agent?
---@return boolean, string?
function game.act(agent, action, target)
  return agent:act(definition("action", action), target)
end

---@param attacker spar.Agent
---@param name string empty for the action that it is running
---@param victim spar.Agent?
---@return nil, string?
function game.hit(attacker, name, victim)
  local action = name ~= "" and definition("action", name) or attacker.action
  if not victim or victim == attacker then
    return core.fail "a hit needs a victim who is not the attacker"
  elseif not (action and action.hit) then
    return nil, "no attack"
  end
  return nil, core.report_hit(attacker, victim, action)
end

---@param agent spar.Agent
---@param source spar.Agent?
---@param amount number
function game.damage(agent, _, source, amount)
  agent:damage(amount, { source = source })
end

---@param value any
---@param path string
---@return any nil if any step of the path is missing
local function follow(value, path)
  for key in path:gmatch "[^.]+" do
    if type(value) ~= "table" and type(value) ~= "userdata" then
      return nil
    end
    value = value[key:find "^%d+$" and tonumber(key) or key]
  end
  return value
end

---@param agent spar.Agent?
---@param path string
---@return any
function game.get(agent, path)
  local meter = path:match "^meters%.(.+)"
  return agent and meter and agent:meter(meter) or follow(agent or core.world, path)
end

---@param fields table?
---@param path string
---@param action spar.Action?
---@return any
function game.get_of_event(fields, path, action)
  return follow(action and path:match "^[^.]*" == "action" and { action = action } or fields, path)
end

---@param agent spar.Agent?
---@param path string
---@param value any
function game.set(agent, path, value)
  local parent, key = path:match "^(.-)%.?([^.]*)$"
  if agent and parent == "meters" then
    agent:set_meter(key, value)
    return
  end
  local holder = follow(agent or core.world, parent)
  if key == "" or (type(holder) ~= "table" and type(holder) ~= "userdata") then
    core.fail(("cannot set '%s': '%s' is not a table"):format(path, parent))
  end
  holder[key:find "^%d+$" and tonumber(key) or key] = value
end

---@param agent spar.Agent?
---@param kind string
---@param value any
function game.emit(agent, kind, value)
  core.world:emit(kind, { agent = agent, value = value })
end

---@param agent spar.Agent?
---@param code string an expression, or statements
---@param value any
---@return any
function game.run(agent, code, value)
  local names = { world = core.world, it = agent, value = value }
  local scope = setmetatable({}, {
    __index = function(_, name)
      if name == "world" or name == "it" or name == "value" then
        return names[name]
      end
      return globals[name]
    end,
  })
  local chunk, message = core.compile_line("return " .. code, scope)
  if not chunk then
    chunk, message = core.compile_line(code, scope)
  end
  return ((chunk or error(message, 0))())
end

return game
