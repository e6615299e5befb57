-- The modules `spar.machine` and `spar.tree`. lua/spar/meta has their types.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local minds = require "spar.internal.brains.minds"
local public = require "spar.internal.loader.public"
local runner = require "spar.internal.brains.runner"
local sites = require "spar.internal.brains.sites"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

---Loaded only when a brain is defined.
---@return table
local function schemas()
  return (require "spar.internal.brains.schemas")
end

---@param record spar.internal.Record
---@return function
local function think_of(record)
  return function(agent, _, reason)
    return minds.think(record, agent, reason)
  end
end

---@param kind "machine"|"tree"
---@return function
local function brain_constructor(kind)
  local function define(file, line, given)
    local schema = schemas()[kind]
    schema.think_of, schema.root_of = think_of, require("spar.internal.brains.compile").root_of
    local brain = definitions.define("brain", given, file, line, schema)
    sites.note_brain(brain, given.root)
    return brain
  end
  return public.checked(core.constructor(define), kind .. ".brain", 1)
end

---@param agent any
---@return spar.internal.Mind?
local function mind_of(agent)
  if getmetatable(agent) ~= "agent" then
    core.fail("expected an agent, not " .. core.describe(agent))
  end
  return minds.of(agent)
end

---Of several that run side by side, it follows the first.
---@param agent spar.Agent
---@param of_states boolean
---@return string?
local function path(agent, of_states)
  local names, mind, last = {}, mind_of(agent), nil
  runner.each_active(mind or {}, function(place)
    local is_below = not last or last == place.parent or last.runs and place.record
    last = is_below and place or last
    names[#names + 1] = is_below and (place.node.kind == "state") == of_states and place.node.name or nil
  end)
  return names[1] and table.concat(names, "/")
end

local machine = { brain = brain_constructor "machine" }

function machine.path(agent)
  return path(agent, true)
end

function machine.trail(agent)
  local mind = mind_of(agent)
  local root = mind and mind.machine
  return root and root.trail or {}, root and root.words
end

function machine.leave(agent)
  if mind_of(agent) then
    minds.leave(agent)
  end
end

local tree = { brain = brain_constructor "tree" }

function tree.path(agent)
  return path(agent, false)
end

---Makes `tree[kind]`, which checks its node at once, so that a mistake is found at its own line.
---@param kind string
---@param fields_from fun(...): table
local function offer(kind, fields_from)
  local function make(file, line, ...)
    local node, problems = fields_from(...), {}
    node.kind = kind
    schemas().nodes[kind].accept(node, "", problems)
    local problem = problems[1]
    if problem then
      local at = kind == "task" and core.field_line(file, line, values.dotted(problem.path)) or line
      error(("%s:%d: tree.%s: %s"):format(file, at, kind, problem.message:gsub("children%[(%d+)%]", "node %1")), 0)
    end
    sites.note_node(node, file, line)
    return node
  end
  tree[kind] = public.checked(core.constructor(make), "tree." .. kind, core.arity(fields_from))
end

---@param kind string
---@param given any
---@return table
local function copy_of(kind, given)
  if not values.is_data(given) or given.kind then
    core.fail(("tree.%s takes braces, as in tree.%s { ... }"):format(kind, kind))
  end
  local fields = {}
  for key, value in pairs(given) do
    fields[key] = value
  end
  return fields
end

for _, kind in ipairs { "selector", "sequence", "parallel", "random" } do
  offer(kind, function(given)
    local fields, children = copy_of(kind, given), {}
    for key, value in pairs(given) do
      if type(key) == "number" then
        children[key], fields[key] = value, nil
      end
    end
    fields.children = children
    return fields
  end)
end

offer("task", function(given)
  return copy_of("task", given)
end)

-- A node that is given as nil is a slip, where one that is left out is not.
for kind, field in pairs { guard = "test", cooldown = "seconds", timeout = "seconds", loop = "times" } do
  offer(kind, function(first, ...)
    if kind == "loop" and select("#", ...) == 0 then
      return { children = { first } }
    elseif select("#", ...) > 1 then
      core.fail(("tree.%s takes one node; put several in a tree.sequence"):format(kind))
    elseif select("#", ...) == 1 and ... == nil then
      core.fail(("tree.%s: its node is nil"):format(kind))
    end
    return { [field] = first, children = { ... } }
  end)
end

offer("invert", function(node)
  return { children = { node } }
end)

for kind, field in pairs {
  wait = "seconds",
  act = "action",
  attack = "action",
  run = "brain",
  graft = "pathogen",
  face = "goal",
} do
  offer(kind, function(value)
    return { [field] = value }
  end)
end

offer("walk_to", function(goal, speed)
  return { goal = goal, speed = speed }
end)

return {
  machine = views.sealed(public.check_all(machine, "machine"), "spar.machine"),
  tree = views.sealed(public.check_all(tree, "tree"), "spar.tree"),
}
