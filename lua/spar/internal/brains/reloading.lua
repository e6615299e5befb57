-- Keeps an agent's place in a machine or tree whose definition has changed.
local compile = require "spar.internal.brains.compile"
local likeness = require "spar.internal.brains.likeness"
local picture = require "spar.internal.brains.picture"
local runner = require "spar.internal.brains.runner"

---@class spar.internal.Edit
---@field successors table<any, any> the new table or function for each old one
---@field edited table<any, true> the new ones that differ
---@field unchanged table<spar.internal.Record, boolean> definitions that were made again just as they were

local reloading = {}

---What the place has worked out from the old node, such as a goal or a time, is asked again if that has changed.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param node spar.internal.Node
---@param edit spar.internal.Edit
local function forget_answers(mind, place, node, edit)
  local function has_changed(field)
    return edit.edited[node[field] or false] or likeness.text_of(place.node[field]) ~= likeness.text_of(node[field])
  end
  local notes = place.notes
  for key in pairs(notes) do
    notes[key] = not edit.edited[edit.successors[key] or false] and notes[key] or nil
  end
  if node.class.forget then
    node.class.forget(place, has_changed)
  end
  place.has_balked, mind.is_edited = nil, true
end

---A sequence whose running step is gone goes on after the last step that it had done.
---@param place spar.internal.Place
---@param homes table<integer, integer>
---@return integer?
local function new_position(place, homes)
  for done = not homes[place.at] and place.node.kind == "sequence" and place.at and place.at - 1 or 0, 1, -1 do
    if homes[done] then
      return homes[done] + 1
    end
  end
  return homes[place.at]
end

---A graft's child is whatever the agent has caught, which an edit reaches if the files made it.
---@param place spar.internal.Place
---@param node spar.internal.Node
---@param edit spar.internal.Edit
---@return spar.internal.Node
---@return boolean is_edited
local function regraft(place, node, edit)
  local successor = place.payload and edit.successors[place.payload]
  if not (successor and edit.edited[successor]) then
    return place.payload and place.node or node, false
  end
  return compile.grafted(node, successor), true
end

---So that the diagram goes on marking the last transition.
---@param turn spar.internal.Turn
---@param old spar.internal.Node
---@param new spar.internal.Node
local function move_mark(turn, old, new)
  local marked = picture.marked_by(turn)
  turn.successor = marked == old and new or turn.successor
  for index, transition in ipairs(new.transitions or {}) do
    if old.transitions and old.transitions[index] == marked and transition.to == marked.to then
      turn.successor = transition
    end
  end
end

---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param node spar.internal.Node
---@param edit spar.internal.Edit
---@param is_edited boolean
local function move(mind, place, node, edit, is_edited)
  if node.pathogen then
    node, is_edited = regraft(place, node, edit)
  end
  local homes, moved = likeness.homes(place.node, node), {}
  for index, inner in pairs(place.inner) do
    if homes[index] then
      move(mind, inner, node.children[homes[index]], edit, is_edited)
      moved[homes[index]] = inner
    else
      reloading.drop(mind, inner)
    end
  end
  reloading.follow(mind, place, edit)
  place.notes = place.notes ~= runner.NO_NOTES and place.notes or {}
  if is_edited then
    forget_answers(mind, place, node, edit)
  end
  if place.notes.next_thought and place.notes.next_thought > mind.now + runner.ticks(node.brain.interval) + 1 then
    place.notes.next_thought, mind.is_edited = mind.now, true
  end
  if mind.turn then
    move_mark(mind.turn, place.node, node)
  end
  place.node, place.inner, place.at = node, moved, new_position(place, homes)
end

---An `exit` that fails here is old code, which the edit may be meant to get rid of, so it does not refuse the edit.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
function reloading.drop(mind, place)
  local running = { place }
  runner.each_active(place, function(inner)
    table.insert(running, 1, inner)
  end)
  mind.is_edited = mind.is_edited or place.active
  for _, each in ipairs(running) do
    local has_left, message = pcall(runner.leave, mind, each, "reloaded")
    if not has_left then
      print(("the exit of a part that was removed failed: %s"):format(message))
    end
  end
end

---@param mind spar.internal.Mind
---@param holder { runs: spar.internal.Place[]? }
---@param edit spar.internal.Edit
function reloading.follow(mind, holder, edit)
  local kept = {}
  for _, run in ipairs(holder.runs or {}) do
    local root = run.record.schema.root_of and run.record.schema.root_of(run.record)
    if root and likeness.are_alike(run.node, root) then
      move(mind, run, root, edit, root ~= run.node and not edit.unchanged[run.record])
      kept[#kept + 1] = run
    else
      reloading.drop(mind, run)
    end
  end
  holder.runs = holder.runs and kept
end

return reloading
