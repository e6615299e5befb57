-- Turns the checked fields of a machine or tree into nodes, and does the same for a payload that is grafted in.
local branches = require "spar.internal.brains.branches"
local leaves = require "spar.internal.brains.leaves"
local runner = require "spar.internal.brains.runner"
local schemas = require "spar.internal.brains.schemas"
local states = require "spar.internal.brains.states"
local values = require "spar.internal.values"

local compile = {}

---@type spar.internal.NodeClass
local graft

local KEEP_NO_NOTES = { selector = true, sequence = true, guard = true, invert = true, random = true, task = true }
local NAMES = { task = "task", wait = "wait", walk_to = "walk", face = "face", attack = "attack" }

---@param fields table
---@param class spar.internal.NodeClass
---@return spar.internal.Node
local function node_from(fields, class)
  local node = {}
  for key, value in pairs(fields) do
    node[key] = value
  end
  node.class, node.children = class, {}
  return node
end

---@param fields table
---@return spar.internal.Node
local function compile_branch(fields)
  local node = node_from(fields, branches.classes[fields.kind] or leaves[fields.kind] or graft)
  node.keeps_notes, node.is_leaf = not KEEP_NO_NOTES[node.kind], leaves[node.kind] ~= nil
  node.name = node.name or node.action and node.action.name or NAMES[node.kind]
  for index, inner in ipairs(fields.children or {}) do
    node.children[index] = compile_branch(inner)
  end
  return node
end

---@param fields table
---@param name string?
---@param depth integer
---@return spar.internal.Node
local function compile_state(fields, name, depth)
  local node = node_from(fields, depth == 0 and states.machine or states.state)
  node.kind, node.name, node.depth, node.index_of = depth == 0 and "machine" or "state", name, depth, {}
  node.transitions = values.copy(fields.transitions or {})
  node.keeps_notes = node.brain or node.at_least
  for _, transition in ipairs(node.transitions) do
    node.keeps_notes = node.keeps_notes or transition.on or transition.after
  end
  for key, inner in pairs(fields.states) do
    node.index_of[key] = #node.children + 1
    node.children[#node.children + 1] = compile_state(inner, key, depth + 1)
  end
  node.initial = node.index_of[fields.initial]
  node.children[1] = node.graft and compile_branch { kind = "graft", pathogen = node.graft } or node.children[1]
  return node
end

---Gives each transition the way to its goal.
---@param root spar.internal.Node
---@param parent spar.internal.Node
---@param above string[]
---@return spar.internal.Node root
local function link(root, parent, above)
  for _, state in ipairs(parent.initial and parent.children or {}) do
    for _, transition in ipairs(state.transitions) do
      transition.path, transition.goal, root.listens = {}, root, root.listens or transition.on ~= nil
      for depth, name in ipairs(assert(schemas.resolve(root, above, transition.to))) do
        transition.path[depth] = transition.goal.index_of[name]
        transition.goal = transition.goal.children[transition.path[depth]]
      end
      transition.shared = math.min(state.depth, #transition.path) - 1
      transition.is_timed = (transition.on or transition.after) ~= nil
    end
    local below = { table.unpack(above) }
    below[#below + 1] = state.name
    link(root, state, below)
  end
  return root
end

---@param fields table
---@return spar.internal.Node
local function compile_machine(fields)
  local root = compile_state({ states = fields.states, initial = fields.initial }, nil, 0)
  return link(root, root, {})
end

---@param record spar.internal.Record
---@return spar.internal.Node? nil for a plain brain
function compile.root_of(record)
  local fields = record.values
  if record.compiled_from ~= fields then
    record.compiled = fields.root and compile_branch(fields.root) or fields.states and compile_machine(fields)
    record.compiled_from = fields
  end
  return record.compiled
end

---A state becomes a machine of that one state.
---@param payload any
---@param pathogen spar.Pathogen
---@return spar.internal.Node
local function compile_payload(payload, pathogen)
  local record, problems = values.record_of(payload), {}
  if record and record.kind == "brain" then
    return compile_branch { kind = "run", brain = payload }
  end
  local fields = values.copy(payload)
  if values.is_data(fields) and not fields.kind then
    local name = fields.name or pathogen.name
    fields.name = nil
    fields = schemas.bare_machine.accept({ states = { [name] = fields } }, "", problems)
  else
    fields = schemas.node.accept(fields, "it", problems)
  end
  if problems[1] then
    local message = "%s:%d: the payload of %s cannot be grafted, since it is no state, branch or brain: %s"
    local source = assert(values.record_of(pathogen))
    error(message:format(source.file, source.line, tostring(pathogen), problems[1].message), 0)
  end
  local root = fields.kind and compile_branch(fields) or compile_machine(fields)
  root.record = values.record_of(pathogen)
  return root
end

---The node of a graft's place is its own, since its child is whatever this agent has caught.
---@param node spar.internal.Node
---@param payload any
---@return spar.internal.Node
function compile.grafted(node, payload)
  local own = node_from({ kind = node.kind, pathogen = node.pathogen }, graft)
  own.children[1] = payload and compile_payload(payload, node.pathogen)
  return own
end

---@type spar.internal.Step
local function has_caught(mind, place)
  local agent, pathogen = mind.agent, place.node.pathogen
  local payload = agent:is_infected(pathogen) and agent:payload(pathogen) or nil
  -- An emitter's default payload is a direction.
  payload = not (values.is_data(payload) and payload.x and payload.y) and payload or nil
  if payload ~= place.payload then
    if place.inner[1] then
      runner.leave(mind, place.inner[1], "aborted")
    end
    place.node = compile.grafted(place.node, payload)
    place.payload, place.inner, mind.has_changed = payload, {}, true
  end
  return payload ~= nil
end

---@type spar.internal.Step
local function graft_opens(mind, place)
  return has_caught(mind, place) and branches.can_start(mind, runner.child(place, 1))
end

graft = {
  can_start = graft_opens,
  calls = graft_opens,
  tick = function(mind, place, reason)
    local is_held = place.payload and runner.is_attacking(mind.agent)
    return not (is_held or has_caught(mind, place)) and "failure" or runner.tick(mind, runner.child(place, 1), reason)
  end,
}

return compile
