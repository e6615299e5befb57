-- An agent's machines and trees as rows of text, which the Brain panel draws and a recording keeps.
local core = require "spar.internal.core"
local derived = require "spar.internal.definitions.derived"

local picture = {}

-- An unchanged picture is taken again this often, since the past before it may be forgotten.
local REFRESH_TICKS = 300
local ROWS_MOST = 400

---As it is called where it is written, or else its file and line.
---@type table<function, string>
local names = derived.new(function(fn)
  local file, first, last = core.place(fn)
  local line = last and core.exists(file) and core.source_line(file, first) or ""
  return line:match "function%s+([%w_.:]+)%s*%("
    or line:match "^%s*local%s+([%w_]+)%s*=%s*function"
    or ("%s:%d"):format(file:match "[^/]*$", first)
end)

---@param seconds number|function
---@return string
local function time_of(seconds)
  return type(seconds) == "number" and ("%.4g s"):format(seconds) or names[seconds]
end

---@param transition spar.internal.Transition
---@return string
local function condition_of(transition)
  local parts = { transition.on and "on " .. transition.on }
  parts[#parts + 1] = transition.after and "after " .. time_of(transition.after)
  parts[#parts + 1] = transition.when and "when " .. names[transition.when]
  return parts[1] and table.concat(parts, ", ") or "as soon as it may"
end

---@param node spar.internal.Node
---@return string
local function label_of(node)
  if node.kind == "state" then
    local least = node.at_least and ", for at least " .. time_of(node.at_least) or ""
    return (node.brain and ("%s: %s"):format(node.name, node.brain.name) or node.name) .. least
  end
  local subject = node.action or node.brain or node.pathogen
  local detail = subject and subject.name
    or node.test and names[node.test]
    or node.seconds and time_of(node.seconds)
    or type(node.goal) == "function" and names[node.goal]
    or node.times and node.times .. " times"
    or node.need
  local kind = node.kind:gsub("_", " ")
  local is_own = node.name and node.name ~= detail and not kind:find(node.name, 1, true)
  return (is_own and ("%s %s"):format(kind, node.name) or kind) .. (detail and " " .. detail or "")
end

---States are written in no order, so they are shown as they are reached from the initial one.
---@param node spar.internal.Node
---@return integer[]
local function order_of(node)
  local order, is_listed = {}, {}
  local function list(index)
    if index and not is_listed[index] then
      order[#order + 1], is_listed[index] = index, true
      for _, transition in ipairs(node.children[index].transitions or {}) do
        local sibling = transition.path[node.depth + 1]
        list(node.children[sibling] == transition.goal and sibling or nil)
      end
    end
  end
  list(node.initial)
  for index = 1, #node.children do
    list(index)
  end
  return order
end

---@param rows string[]
---@param depth integer
---@param status string?
---@param label string
local function add_row(rows, depth, status, label)
  if #rows < ROWS_MOST then
    rows[#rows + 1] = ("%d\t%s\t%s\n"):format(depth, status or "", label)
  else
    rows[ROWS_MOST + 1] = "0\t\tmore than can be shown\n"
  end
end

local add_runs

---@param rows string[]
---@param node spar.internal.Node
---@param place spar.internal.Place?
---@param depth integer
local function add_node(rows, node, place, depth)
  node = place and place.node or node
  node.label, node.order = node.label or label_of(node), node.order or order_of(node)
  local is_running = place and place.active
  if node.kind == "machine" then
    depth = depth - 1
  else
    add_row(rows, depth, is_running and "running" or node.kind ~= "state" and place and place.result or nil, node.label)
  end
  for _, transition in ipairs(is_running and node.transitions or {}) do
    add_row(rows, depth + 1, "transition", ("%s, %s"):format(transition.to, condition_of(transition)))
  end
  for _, index in ipairs(node.order) do
    add_node(rows, node.children[index], place and place.inner[index], depth + 1)
  end
  if place and is_running then
    add_runs(rows, place, depth + 1)
  end
end

---Of the trees that have ended, the one that thought last is still shown, for its results.
---@param rows string[]
---@param holder table
---@param depth integer
function add_runs(rows, holder, depth)
  for _, run in ipairs(holder.runs or {}) do
    if run.active or run.result == "success" or run.result == "failure" then
      local is_named = holder.node and holder.node.brain == run.record.definition
      if not is_named then
        add_row(rows, depth, "brain", run.record.name)
      end
      add_node(rows, run.node, run, depth)
    end
  end
end

---@param turn spar.internal.Turn
---@return string
local function describe(turn)
  local from, cause = turn.from.name or label_of(turn.from), turn.cause
  if cause.to then
    return ("%s → %s, %s"):format(from, turn.to.name, turn.words and "since " .. turn.words or condition_of(cause))
  elseif turn.to then
    return ("%s took over from %s"):format(label_of(turn.to), from)
  end
  return ("%s was broken off: %s"):format(
    from,
    cause.test and names[cause.test] .. " no longer holds" or "its time ran out"
  )
end

---@param tick integer
---@param rows string
---@param turn spar.internal.Turn?
local function reply(tick, rows, turn)
  core.put("tick", tick)
  core.put("rows", rows)
  if turn then
    core.put("turned_at", turn.tick)
    core.put("turn", describe(turn))
  end
end

---@param mind spar.internal.Mind
---@return string
local function rows_of(mind)
  local rows = {}
  add_runs(rows, mind, 0)
  return table.concat(rows)
end

---Puts it into the reply, as it is now.
---@param mind spar.internal.Mind
function picture.reply(mind)
  reply(mind.now, rows_of(mind), mind.turn)
end

---Makes a note of it, unless it is as it was.
---@param mind spar.internal.Mind
function picture.update(mind)
  local last = mind.picture
  local is_fresh = last and mind.now - last.tick < REFRESH_TICKS
  if is_fresh and not mind.has_changed then
    return
  end
  local text = rows_of(mind)
  mind.has_changed = false
  if not (is_fresh and last.text == text and last.turn == mind.turn) then
    mind.picture = { tick = mind.now, text = text, turn = mind.turn }
    core.note_brain(mind.agent, reply, mind.now, text, mind.turn)
  end
end

return picture
