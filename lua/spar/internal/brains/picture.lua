-- An agent's machines and trees as rows of text, which the Brain panel draws and a recording keeps.
local core = require "spar.internal.core"
local derived = require "spar.internal.definitions.derived"
local sites = require "spar.internal.brains.sites"

local picture = {}

-- An unchanged picture is taken again this often, since the past before it may be forgotten.
local REFRESH_TICKS = 300
local ROWS_MOST = 1000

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

---@class spar.internal.Row
---@field depth integer
---@field status string?
---@field label string
---@field kind "state"|"initial"|"node"|"transition"|"brain"
---@field subject table the node or the transition
---@field run spar.internal.Place the machine or tree that it is a part of
---@field goal integer? the row to which a transition leads

---@param rows spar.internal.Row[]
---@param row spar.internal.Row
local function add_row(rows, row)
  rows[math.min(#rows, ROWS_MOST) + 1] = row
end

---@type table<spar.internal.Transition, string>
local captions = derived.new(function(transition)
  return ("%s, %s"):format(transition.to, condition_of(transition))
end)

local add_runs

---@param rows spar.internal.Row[]
---@param node spar.internal.Node
---@param place spar.internal.Place?
---@param depth integer
---@param run spar.internal.Place
---@param is_initial boolean?
local function add_node(rows, node, place, depth, run, is_initial)
  node = place and place.node or node
  node.label, node.order = node.label or label_of(node), node.order or order_of(node)
  local is_running, is_state = place and place.active, node.kind == "state"
  if node.kind == "machine" then
    depth = depth - 1
  else
    local status = is_running and "running" or not is_state and place and place.result or nil
    local kind = is_state and (is_initial and "initial" or "state") or "node"
    add_row(rows, { depth = depth, status = status, label = node.label, kind = kind, subject = node, run = run })
  end
  for _, each in ipairs(node.transitions or {}) do
    add_row(rows, { depth = depth + 1, label = captions[each], kind = "transition", subject = each, run = run })
  end
  for _, index in ipairs(node.order) do
    add_node(rows, node.children[index], place and place.inner[index], depth + 1, run, index == node.initial)
  end
  if place and is_running then
    add_runs(rows, place, depth + 1)
  end
end

---Of the trees that have ended, the one that thought last is still shown, for its results.
---@param rows spar.internal.Row[]
---@param holder table
---@param depth integer
function add_runs(rows, holder, depth)
  for _, run in ipairs(holder.runs or {}) do
    if run.active or run.result == "success" or run.result == "failure" then
      local is_named = holder.node and holder.node.brain == run.record.definition
      if not is_named then
        add_row(rows, { depth = depth, label = run.record.name, kind = "brain", subject = run.node, run = run })
      end
      add_node(rows, run.node, run, depth, run)
    end
  end
end

---@param mind spar.internal.Mind
---@return spar.internal.Row[]
local function rows_of(mind)
  local rows, places = {}, {}
  add_runs(rows, mind, 0)
  for index, row in ipairs(rows) do
    places[row.run] = places[row.run] or {}
    places[row.run][row.subject] = index
  end
  for _, row in ipairs(rows) do
    row.goal = row.kind == "transition" and places[row.run][row.subject.goal] or nil
  end
  return rows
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

---@param turn spar.internal.Turn
---@return table subject the transition or node that the diagram marks for it
function picture.marked_by(turn)
  return turn.successor or turn.cause.to and turn.cause or turn.to or turn.from
end

---@param mind spar.internal.Mind
---@return string
local function text_of(mind)
  local lines, turn = {}, mind.turn
  local turned = turn and picture.marked_by(turn)
  for index, row in ipairs(rows_of(mind)) do
    local is_plain = row.kind == "transition" or row.kind == "brain"
    local status, mark = is_plain and row.kind or row.status or "", row.subject == turned and "\tlast" or ""
    lines[index] = ("%d\t%s\t%s\t%s%s\n"):format(row.depth, status, row.label, row.goal or row.kind, mark)
  end
  lines[ROWS_MOST + 1] = lines[ROWS_MOST + 1] and "0\tbrain\tmore than can be shown\n"
  return table.concat(lines)
end

---Puts it into the reply, as it is now.
---@param mind spar.internal.Mind
---@param number integer? of a row, whose file and line are wanted too
function picture.reply(mind, number)
  reply(mind.now, text_of(mind), mind.turn)
  local row = number and rows_of(mind)[number]
  if row then
    local file, line = sites.of(row.run.record, row.run.node, row.subject)
    core.put("file", file)
    core.put("line", line)
  end
end

---Makes a note of it, unless it is as it was.
---@param mind spar.internal.Mind
function picture.update(mind)
  local last = mind.picture
  local is_fresh = last and mind.now - last.tick < REFRESH_TICKS
  if is_fresh and not mind.has_changed then
    return
  end
  local text = text_of(mind)
  mind.has_changed = false
  if not (is_fresh and last.text == text and last.turn == mind.turn) then
    mind.picture = { tick = mind.now, text = text, turn = mind.turn }
    core.note_brain(mind.agent, reply, mind.now, text, mind.turn)
  end
end

return picture
