-- Each agent's own view of its robot's traits. What is written to it stands; the rest follows the robot.
local core = require "spar.internal.core"
local schemas = require "spar.internal.definitions.schemas"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local traits = {}

local DEFAULTS = schemas.traits.accept({}, "", {})
setmetatable(DEFAULTS, schemas.traits.strict)

---@type table<string, spar.Pathogen[]> two files may each have one of the same name
local pathogens = {}

---@param meta table of one agent's view of one trait
local function tell_core(meta)
  for _, pathogen in ipairs(pathogens[meta.name] or {}) do
    core.set_traits(meta.agent, pathogen, meta.overrides.virulence, meta.overrides.susceptibility)
  end
end

local function read(view, field)
  local meta = core.metatable(view)
  return meta.overrides[field] or (meta.agent.robot.traits[meta.name] or DEFAULTS)[field]
end

-- Writing nil hands the field back to the definition.
local function write(view, field, value)
  local meta = core.metatable(view)
  local is_plainly_fine = type(value) == "number" and value >= 0 and value <= 1e6 and rawget(DEFAULTS, field)
  if not is_plainly_fine then
    local problems = {}
    schemas.traits.accept({ [field] = value == nil and 0 or value }, "traits." .. meta.name, problems)
    if #problems > 0 then
      core.fail(problems[1].message)
    end
  end
  meta.overrides[field] = value
  tell_core(meta)
end

local function each_field(view)
  return pairs { virulence = view.virulence, susceptibility = view.susceptibility }
end

local function trait_named(all, name)
  local meta = core.metatable(all)
  if not (meta.views[name] or pathogens[name] or meta.agent.robot.traits[name]) then
    local advice = type(name) == "string" and views.suggest(name, pathogens) or "traits go by a pathogen's name"
    core.fail(("there is no pathogen named '%s'; %s"):format(tostring(name), advice))
  end
  meta.views[name] = meta.views[name]
    or setmetatable({}, {
      __index = read,
      __newindex = write,
      __pairs = each_field,
      __metatable = "traits",
      agent = meta.agent,
      name = name,
      overrides = {},
    })
  return meta.views[name]
end

local function replace(all, name, fields)
  local view = trait_named(all, name)
  if fields ~= nil and not values.is_data(fields) then
    core.fail(("traits.%s must be a table such as { virulence = 2 }, not %s"):format(name, core.describe(fields)))
  end
  view.virulence, view.susceptibility = nil, nil
  for field, value in pairs(fields or {}) do
    view[field] = value
  end
end

---@param agent spar.Agent
---@return table
function traits.of(agent)
  local meta = { __index = trait_named, __newindex = replace, __metatable = "traits", agent = agent, views = {} }
  return setmetatable({}, meta)
end

---An agent may have written to a trait before there was a pathogen of that name.
---@param pathogen spar.Pathogen
function traits.note_pathogen(pathogen)
  pathogens[pathogen.name] = pathogens[pathogen.name] or {}
  table.insert(pathogens[pathogen.name], pathogen)
  for _, agent in ipairs(core.world:agents()) do
    local view = core.metatable(agent.traits).views[pathogen.name]
    if view then
      tell_core(core.metatable(view))
    end
  end
end

---@param rule fun(amount: number, receiver: spar.Agent, source: spar.Agent?, distance: number): number
---@return number
function traits.ask_dose_rule(rule, ...)
  local amount = rule(...)
  if type(amount) ~= "number" or amount ~= amount then
    local file, line = core.place(rule)
    error(("%s:%d: a dose rule must return a number, not %s"):format(file, line, core.describe(amount)), 0)
  end
  return math.max(-1, math.min(amount, 1))
end

return traits
