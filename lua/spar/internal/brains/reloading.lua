-- Keeps an agent's place in a machine or tree whose definition has changed.
local places = require "spar.internal.brains.places"

local reloading = {}

---@param place spar.internal.Place
---@param node spar.internal.Node
---@return boolean
local function is_alike(place, node)
  local old = place.node
  return old.kind == node.kind and old.name == node.name and old.brain == node.brain and old.pathogen == node.pathogen
end

---Whether the whole of what is running in the place is still there in the node.
---@param place spar.internal.Place
---@param node spar.internal.Node
---@return boolean
local function goes_on_in(place, node)
  for _, inner in pairs(is_alike(place, node) and not node.pathogen and place.inner or {}) do
    local is_there = not inner.active
    for _, candidate in ipairs(node.children) do
      is_there = is_there or goes_on_in(inner, candidate)
    end
    if not is_there then
      return false
    end
  end
  return is_alike(place, node)
end

---Most of a tree's nodes have no name, so of several that fit, it takes the one that is as far along its own kind.
---@param place spar.internal.Place
---@param index integer
---@param node spar.internal.Node the new parent
---@param taken table<integer, any>
---@param fits fun(place: spar.internal.Place, node: spar.internal.Node): boolean
---@return integer?
local function find_home(place, index, node, taken, fits)
  local earlier, found = 0, nil
  for before = 1, index - 1 do
    earlier = earlier + (fits(place, place.parent.node.children[before]) and 1 or 0)
  end
  for candidate, inner in ipairs(node.children) do
    if fits(place, inner) then
      found = not taken[candidate] and (earlier >= 0 or not found) and candidate or found
      earlier = earlier - 1
    end
  end
  return found
end

---@param place spar.internal.Place
---@param node spar.internal.Node
---@return table<integer, integer> the new index of each inner place that still has one
local function find_homes(place, node)
  local homes, taken = {}, {}
  for pass, fits in ipairs { goes_on_in, is_alike } do
    for index, inner in pairs(place.inner) do
      if not homes[index] and (inner.active or pass == 2) then
        homes[index] = find_home(inner, index, node, taken, fits)
        taken[homes[index] or 0] = true
      end
    end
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
end

---An `exit` that fails here is old code, which the edit may be meant to get rid of, so it does not refuse the edit.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
function reloading.drop(mind, place)
  local running = { place }
  places.each_active(place, function(inner)
    table.insert(running, 1, inner)
  end)
  mind.has_lost_its_place = mind.has_lost_its_place or place.active
  for _, each in ipairs(running) do
    local has_left, message = pcall(places.leave, mind, each, "reloaded")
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
