-- Keeps an agent's place in a machine or tree whose definition has changed.
local runner = require "spar.internal.brains.runner"

local reloading = {}

---@param place spar.internal.Place
---@param node spar.internal.Node
---@return boolean
local function is_alike(place, node)
  local old = place.node
  return old.kind == node.kind and old.name == node.name and old.brain == node.brain and old.pathogen == node.pathogen
end

---How much of the place, and above all of what is running in it, is still there in the node.
---@param place spar.internal.Place
---@param node spar.internal.Node
---@return number 0 if it is not the same node at all
local function likeness(place, node)
  if not is_alike(place, node) then
    return 0
  end
  local total = place.active and (node.name or node.brain) and 1000 or 1
  for _, inner in pairs(place.inner) do
    local best = 0
    for _, candidate in ipairs(node.children) do
      best = math.max(best, likeness(inner, candidate))
    end
    total = total + best
  end
  return total
end

---Most of a tree's nodes have no name. Of several that are as like it, the second such stays the second, and so on.
---@param place spar.internal.Place
---@param index integer
---@param node spar.internal.Node the new parent
---@param taken table<integer, any>
---@return integer?
---@return number likeness
local function find_home(place, index, node, taken)
  local earlier, found, most = 0, nil, 0
  for before = 1, index - 1 do
    earlier = earlier + (is_alike(place, place.parent.node.children[before]) and 1 or 0)
  end
  for candidate, inner in ipairs(node.children) do
    local score = likeness(place, inner)
    if score > 0 and not taken[candidate] and (score > most or score == most and earlier >= 0) then
      found, most = candidate, score
    end
    earlier = earlier - (score > 0 and 1 or 0)
  end
  return found, most
end

---@param place spar.internal.Place
---@param node spar.internal.Node
---@return table<integer, integer> the new index of each inner place that still has one
local function find_homes(place, node)
  local homes, taken, order, best = {}, {}, {}, {}
  for index, inner in pairs(place.inner) do
    order[#order + 1], best[index] = index, select(2, find_home(inner, index, node, taken))
  end
  table.sort(order, function(a, b)
    return best[a] > best[b]
  end)
  for _, index in ipairs(order) do
    homes[index] = find_home(place.inner[index], index, node, taken)
    taken[homes[index] or 0] = true
  end
  return homes
end

---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param node spar.internal.Node
---@param follow_runs fun(mind: spar.internal.Mind, holder: table)
local function move(mind, place, node, follow_runs)
  -- What has been grafted in is the agent's own, and no file changes it.
  node = node.pathogen and place.node or node
  local homes, moved = find_homes(place, node), {}
  for index, inner in pairs(place.inner) do
    if homes[index] then
      move(mind, inner, node.children[homes[index]], follow_runs)
      moved[homes[index]] = inner
    else
      reloading.drop(mind, inner)
    end
  end
  follow_runs(mind, place)
  place.node, place.inner, place.at = node, moved, homes[place.at]
  place.notes = place.notes ~= runner.NO_NOTES and place.notes or {}
end

---An `exit` that fails here is old code, which the edit may be meant to get rid of, so it does not refuse the edit.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
function reloading.drop(mind, place)
  local running = { place }
  runner.each_active(place, function(inner)
    table.insert(running, 1, inner)
  end)
  mind.has_lost_its_place = mind.has_lost_its_place or place.active
  for _, each in ipairs(running) do
    local has_left, message = pcall(runner.leave, mind, each, "reloaded")
    if not has_left then
      print(("the exit of a part that was removed failed: %s"):format(message))
    end
  end
end

---@param mind spar.internal.Mind
---@param holder { runs: spar.internal.Place[]? }
function reloading.follow(mind, holder)
  local kept = {}
  for _, run in ipairs(holder.runs or {}) do
    local root = run.record.schema.root_of and run.record.schema.root_of(run.record)
    if root and is_alike(run, root) then
      move(mind, run, root, reloading.follow)
      kept[#kept + 1] = run
    else
      reloading.drop(mind, run)
    end
  end
  holder.runs = holder.runs and kept
end

return reloading
