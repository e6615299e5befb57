-- An agent's places in its machines and trees, as data and back again. A state goes by its name, and a node of a tree
-- by its kind and name, so a place is found again after the brain has been edited. One that is gone is passed over.
local compile = require "spar.internal.brains.compile"
local core = require "spar.internal.core"
local minds = require "spar.internal.brains.minds"
local runner = require "spar.internal.brains.runner"
local values = require "spar.internal.values"

local OWN_FIELDS = { "active", "since", "has_balked", "left_at", "rest" }

---@param node spar.internal.Node
---@return string[] names of its children, with a number for the second and later of a name
---@return table<string, integer> indices
local function names_in(node)
  local names, indices, counts = {}, {}, {}
  for index, child in ipairs(node.children) do
    local is_plain = not child.name or child.name == child.kind
    local name = child.kind == "state" and child.name or is_plain and child.kind or child.kind .. " " .. child.name
    counts[name] = (counts[name] or 0) + 1
    names[index] = counts[name] > 1 and ("%s #%d"):format(name, counts[name]) or name
    indices[names[index]] = index
  end
  return names, indices
end

---Notes also go by the function that gave a time, or by the place that has ended.
---@param place spar.internal.Place
---@return table<string, any>
local function keys_of_notes(place)
  local node, names = place.node, names_in(place.node)
  local keys = { seconds = node.seconds, at_least = node.at_least }
  for _, transition in ipairs(node.transitions or {}) do
    local name = "after, to " .. transition.to
    while keys[name] do
      name = name .. " again"
    end
    keys[name] = transition.after
  end
  for index, name in ipairs(names) do
    keys["end of " .. name] = runner.child(place, index)
  end
  return keys
end

---@param place spar.internal.Place
---@return table?
local function describe_notes(place)
  local notes, name_of = {}, {}
  for name, key in pairs(keys_of_notes(place)) do
    name_of[key] = name
  end
  for key, value in pairs(place.notes) do
    local name = type(key) == "string" and key or name_of[key]
    if name then
      notes[name] = value
    end
  end
  return next(notes) and notes
end

local describe_runs

---@param place spar.internal.Place
---@return table? nil if it is as good as never visited
local function describe_place(place)
  local names, inner = names_in(place.node), {}
  for index, child in pairs(place.inner) do
    inner[names[index]] = describe_place(child)
  end
  local kept = { inner = next(inner) and inner, runs = describe_runs(place), payload = place.payload }
  if place.active or place.node.history then
    kept.at = names[place.at]
  end
  for _, field in ipairs(OWN_FIELDS) do
    kept[field] = place[field] or nil
  end
  if place.active then
    kept.notes = describe_notes(place)
  else
    kept.since = nil
  end
  return next(kept) and kept
end

---@param holder { runs: spar.internal.Place[]? }
---@return table[]?
function describe_runs(holder)
  local runs = {}
  for index, run in ipairs(holder.runs or {}) do
    runs[index] = describe_place(run) or {}
    runs[index].brain = run.record.definition
  end
  return runs[1] and runs
end

local restore_runs

---@param place spar.internal.Place
---@param kept table
local function restore_place(place, kept)
  if kept.payload and place.node.pathogen then
    place.node, place.payload = compile.grafted(place.node, kept.payload), kept.payload
  end
  local _, indices = names_in(place.node)
  for _, field in ipairs(OWN_FIELDS) do
    place[field] = kept[field] or place[field]
  end
  place.at, place.notes = indices[kept.at], {}
  for name, inner in pairs(kept.inner or {}) do
    if indices[name] then
      restore_place(runner.child(place, indices[name]), inner)
    end
  end
  local keys = keys_of_notes(place)
  for name, value in pairs(kept.notes or {}) do
    place.notes[keys[name] or name] = value
  end
  place.runs = kept.runs and restore_runs(kept.runs)
end

---@param kept table[]
---@return spar.internal.Place[]
function restore_runs(kept)
  local runs = {}
  for _, each in ipairs(kept) do
    local record = values.record_of(each.brain) or core.fail("a run needs its brain, not " .. core.describe(each.brain))
    local root = record.schema.root_of and record.schema.root_of(record)
    if root then
      runs[#runs + 1] = { record = record, node = root, inner = {}, since = 0 }
      restore_place(runs[#runs], each)
    end
  end
  return runs
end

return {
  ---@param agent spar.Agent
  ---@return table? nil unless it has run a machine or a tree
  describe = function(agent)
    local mind = minds.of(agent)
    return mind and { runs = describe_runs(mind), alarm = mind.alarm < math.huge and mind.alarm or nil }
  end,

  ---No `enter` is called, since it was when the place was entered.
  ---@param agent spar.Agent
  ---@param kept table
  restore = function(agent, kept)
    local mind = minds.begin(agent)
    mind.runs, mind.alarm = restore_runs(kept.runs or {}), kept.alarm or math.huge
  end,
}
