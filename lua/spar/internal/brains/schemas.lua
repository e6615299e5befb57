-- The fields of machines, states and the nodes of trees. They are a brain's own fields, so that --set, sliders and the
-- export reach their numbers.
local core = require "spar.internal.core"
local brain = require("spar.internal.definitions.schemas").brain
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local WAKES =
  { "spawn", "hit", "danger", "noise", "infection", "cure", "arrival", "no_way", "action_end", "stun_end", "interval" }
local STATES_MOST = 1000 -- side by side
local DEEPEST = 32 -- levels of nesting

local schemas = {}

local function seconds()
  local kind = types.where("seconds, or a function that returns them", function(value)
    return type(value) == "function" or type(value) == "number" and value >= 0
  end)
  kind.low, kind.high = 0, 1e9
  return kind
end

---@param value any
---@return boolean
local function is_name(value)
  return type(value) == "string" and value ~= "" and not value:find "[%c/]"
end

local function name()
  return types.where("some text without a slash", is_name)
end

---A type that holds others of its own kind. `get` gives the real one, once that has been made.
---@param get fun(value: any, path: string, problems: spar.internal.Problem[]): spar.internal.Type?
---@return spar.internal.Type
local function nested(get)
  return {
    accept = function(value, path, problems)
      -- A tree's root is a level, but is nobody's child.
      local states, children = select(2, path:gsub("%f[%w]states%.", "")), select(2, path:gsub("children%[", ""))
      if math.max(states, children + 1) > DEEPEST then
        core.fail(("a brain may be nested %d levels deep; does it contain itself?"):format(DEEPEST))
      end
      local kind = get(value, path, problems)
      return kind and kind.accept(value, path, problems)
    end,
  }
end

---Adds advice to the complaint about a value for which `is_mistaken` holds.
---@param kind spar.internal.Type
---@param is_mistaken fun(value: table): any
---@param advice string
---@return spar.internal.Type
local function with_advice(kind, is_mistaken, advice)
  local accept = kind.accept
  function kind.accept(value, path, problems)
    if not (values.is_data(value) and is_mistaken(value)) then
      return accept(value, path, problems)
    end
    problems[#problems + 1] = { path = path, message = ("%s %s"):format(path, advice) }
  end
  return kind
end

-- Elsewhere false stands for none, but here it is most likely the result of calling the test.
local condition = types.hook()
condition.removable = false

local transition = types.record("a transition", {
  to = types.required(types.where("the name or path of a state", function(value)
    return type(value) == "string"
  end)),
  when = condition,
  after = seconds(),
  on = types.choice(WAKES),
})

---@param state table
---@param path string
---@return string?, string?
local function check_inner_states(state, path)
  local prefix, first = path == "" and "" or path .. ".", next(state.states)
  for key in pairs(state.states) do
    if not is_name(key) then
      return ("a state cannot be named %s; leave out any slash"):format(core.describe(key)), prefix .. "states"
    end
  end
  state.initial = state.initial or first and not next(state.states, first) and first or nil
  if first and not state.initial then
    return ("%sinitial is missing: name the state to start in"):format(prefix), prefix .. "states"
  elseif state.initial and not state.states[state.initial] then
    local advice = views.suggest(state.initial, state.states)
    return ("%sinitial: there is no state '%s'; %s"):format(prefix, state.initial, advice), prefix .. "initial"
  elseif (first and 1 or 0) + (state.brain and 1 or 0) + (state.graft and 1 or 0) > 1 then
    return ("%s can have only one of states, brain and graft"):format(path)
  end
end

local state
local inner_state = nested(function()
  return state
end)
state = types.record("a state", {
  enter = types.hook(),
  think = types.hook(),
  exit = types.hook(),
  transitions = with_advice(types.list(transition, {}), function(list)
    return list.to
  end, 'is a list, so it needs two pairs of braces, as in { { to = "rest", after = 1 } }'),
  at_least = seconds(),
  initial = name(),
  states = types.map(inner_state, STATES_MOST),
  history = types.boolean(false),
  brain = with_advice(types.definition "brain", function(given)
    return given.kind
  end, "is a node, and not a brain; make it the root of a tree.brain"),
  graft = types.definition "pathogen",
}, { check = check_inner_states })
inner_state.fields, inner_state.strict = state.fields, state.strict

---@param from table a machine or a state
---@param names string[]
---@return boolean
local function leads_somewhere(from, names)
  for _, word in ipairs(names) do
    from = from and from.states[word]
  end
  return from ~= nil and #names > 0
end

---A sibling comes before a state at the top. A slash at the start means the top.
---@param machine table
---@param above string[] the names down to the parent of the state that has the transition
---@param to string
---@return string[]? names from the top
function schemas.resolve(machine, above, to)
  for _, start in ipairs { to:find "^/" and {} or above, {} } do
    local names = { table.unpack(start) }
    for word in to:gmatch "[^/]+" do
      names[#names + 1] = word
    end
    if #names > #start and leads_somewhere(machine, names) then
      return names
    end
  end
end

---@param from table
---@param prefix string
---@param into table<string, string> each state's path, by that path and by its name
---@return table<string, string>
local function list_paths(from, prefix, into)
  for key, inner in pairs(from.states) do
    into[key], into[prefix .. key] = into[key] or prefix .. key, prefix .. key
    list_paths(inner, prefix .. key .. "/", into)
  end
  return into
end

---@param machine table
---@param above string[]
---@param to string
---@return string
local function advise_on_goal(machine, above, to)
  local paths = list_paths(machine, "", {})
  local nearest, is_close = core.nearest(to, paths)
  if nearest and is_close then
    return ("did you mean '%s'?"):format(schemas.resolve(machine, above, nearest) and nearest or paths[nearest])
  end
  return views.suggest(to, paths)
end

---@param machine table
---@param parent table
---@param above string[]
---@param prefix string
---@return string?, string?
local function check_goals(machine, parent, above, prefix)
  for key, inner in pairs(parent.states) do
    local path = ("%sstates.%s."):format(prefix, key)
    for index, each in ipairs(inner.transitions) do
      if not schemas.resolve(machine, above, each.to) then
        local where = ("%stransitions[%d].to"):format(path, index)
        return ("%s: there is no state '%s' here; %s"):format(where, each.to, advise_on_goal(machine, above, each.to)),
          where
      end
    end
    local below = { table.unpack(above) }
    below[#below + 1] = key
    local objection, where = check_goals(machine, inner, below, path)
    if objection then
      return objection, where
    end
  end
end

---@param machine table
---@return string?, string?
local function check_machine(machine)
  local objection, where = check_inner_states(machine, "")
  if objection then
    return objection, where
  elseif not machine.initial then
    return "states is missing: a machine needs at least one", "states"
  end
  return check_goals(machine, machine, {}, "")
end

---@param fields table<string, spar.internal.Type>
---@return table<string, spar.internal.Type>
local function with_a_brains_fields(fields)
  for key, field in pairs(brain.fields) do
    fields[key] = key ~= "think" and field or nil
  end
  fields.avoids_hazards = types.boolean(true)
  return fields
end

local function machine_fields()
  return { initial = name(), states = state.fields.states }
end

schemas.bare_machine = types.record("a machine", machine_fields(), { check = check_machine })
schemas.machine = types.record("a machine", with_a_brains_fields(machine_fields()), { check = check_machine })

---@type table<string, spar.internal.Type> by kind
schemas.nodes = {}

local node = nested(function(value, path, problems)
  local kind = values.is_data(value) and schemas.nodes[value.kind]
  if not kind then
    local record = values.record_of(value)
    local wrapper = record and ({ brain = "run", action = "act" })[record.kind]
    local advice = wrapper and ("; put it in tree.%s(...)"):format(wrapper) or ""
    local message = "%s must be a node, such as tree.task { ... }, not %s%s"
    problems[#problems + 1] = { path = path, message = message:format(path, core.describe(value), advice) }
  end
  return kind or nil
end)
node.fields = {}
node.strict = views.strict("a node", node.fields)

---@param kind string
---@param fields table<string, spar.internal.Type>
---@param check? fun(node: table): string?
local function define_node(kind, fields, check)
  fields.kind, fields.name = types.choice { kind }, name()
  schemas.nodes[kind] = types.record("a " .. kind, fields, { check = check })
  for key, field in pairs(fields) do
    node.fields[key] = field
  end
end

local function children()
  return types.list(node, {})
end

---@param may_be_angle boolean
local function goal(may_be_angle)
  local wanted = (may_be_angle and "an angle, " or "") .. "a point with x and y, or a function that returns where"
  return types.where(wanted, function(value)
    local is_point = type(value) == "table" and type(value.x) == "number" and type(value.y) == "number"
    return is_point
      or type(value) == "function"
      or getmetatable(value) == "agent"
      or may_be_angle and type(value) == "number"
  end)
end

---@param branch table
---@return string?
local function needs_a_child(branch)
  return not branch.children[1] and "it needs a node below it" or nil
end

define_node("selector", { children = children() }, needs_a_child)
define_node("sequence", { children = children() }, needs_a_child)
define_node("parallel", { children = children(), need = types.choice({ "all", "any" }, "all") }, needs_a_child)
define_node("random", { children = children(), weights = types.list(types.number(0, 1e9)) }, function(branch)
  if branch.weights and #branch.weights ~= #branch.children then
    return ("it has %d nodes and %d weights; give one weight for each"):format(#branch.children, #branch.weights)
  end
  return needs_a_child(branch)
end)
define_node("guard", { children = children(), test = types.required(types.hook()) })
define_node("cooldown", { children = children(), seconds = types.required(seconds()) }, needs_a_child)
define_node("timeout", { children = children(), seconds = types.required(seconds()) }, needs_a_child)
define_node("loop", { children = children(), times = types.integer(1, 1000000000) }, needs_a_child)
define_node("invert", { children = children() }, needs_a_child)
define_node("task", { enter = types.hook(), think = types.hook(), exit = types.hook() })
define_node("wait", { seconds = types.required(seconds()) })
define_node("act", { action = types.required(types.definition "action") })
define_node("run", { brain = types.required(types.definition "brain") })
define_node("graft", { pathogen = types.required(types.definition "pathogen") })
define_node("walk_to", { goal = goal(false), speed = types.number(0, 1000) })
define_node("face", { goal = goal(true) })
define_node("attack", { action = types.definition "action" }, function(leaf)
  return leaf.action and not leaf.action.hit and ("%s has no hit; use tree.act"):format(leaf.action) or nil
end)

schemas.node = node
schemas.tree = types.record("a tree", with_a_brains_fields { root = types.required(node) })

return schemas
