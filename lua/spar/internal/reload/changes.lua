-- Tells a designer what an edit has changed in the definitions, and whom that does not reach.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local globals = require "spar.internal.loader.globals"
local pairing = require "spar.internal.reload.pairing"
local personality = require "spar.internal.agent.personality"
local rules = require "spar.internal.definitions.rules"
local sameness = require "spar.internal.definitions.sameness"
local stage = require "spar.internal.scenario.stage"
local survey = require "spar.internal.reload.survey"
local values = require "spar.internal.values"

---@alias spar.internal.Sketch table<string, string|function> dotted path -> its value as text, or its function

local DEPTH = 4 -- levels of tables that are shown field by field
local PARTS_SHOWN = 3 -- changes to one of the wholes below, since a part that is put in renumbers all that follow it

-- By the start of a path, what is said in place of more changes than that.
local WHOLES = {
  ["^root%."] = "its tree has changed",
  ["^states%."] = "its states have changed",
  ["^head%.%d"] = "its keys have changed",
  ["^limb%.keys%."] = "its keys have changed",
}

local changes = {}

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  local record = values.record_of(value)
  if record then
    return record.name
  elseif type(value) == "string" then
    return ('"%s"'):format(value)
  elseif not values.is_data(value) or depth > DEPTH then
    return core.describe(value)
  end
  local parts = {}
  for key, entry in pairs(value) do
    parts[#parts + 1] = (type(key) == "string" and key .. " = " or "") .. show(entry, depth + 1)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param value any
---@return boolean
local function is_record(value)
  return values.is_data(value) and value[1] == nil
end

---@param list table
---@return string[]? nil unless each entry has a name of its own
local function names_in(list)
  local names, taken = {}, {}
  for place, entry in ipairs(list) do
    local name = values.is_data(entry) and entry.name
    if type(name) ~= "string" or taken[name] then
      return nil
    end
    names[place], taken[name] = name, true
  end
  return names[1] and names
end

---A list is one value, unless its entries have fields of their own. They go by their names, as they do in --set.
---@param fields table
---@param prefix string
---@param into spar.internal.Sketch
---@param depth number
---@return spar.internal.Sketch
local function sketch(fields, prefix, into, depth)
  local names = names_in(fields)
  if names then
    into[prefix:sub(1, -2)] = "{ " .. table.concat(names, ", ") .. " }"
  end
  for key, value in pairs(fields) do
    local path = prefix .. (names and names[key] or type(key) == "string" and key or show(key, DEPTH))
    if type(value) == "function" then
      into[path] = value
    elseif values.is_data(value) and (value[1] == nil or is_record(value[1])) and depth < DEPTH then
      -- The parts of a machine or a tree have been checked, and so have an end.
      sketch(value, path .. ".", into, fields.think and (key == "states" or key == "root") and -math.huge or depth + 1)
      into[path .. ".name"] = not names and into[path .. ".name"] or nil
    else
      into[path] = show(value, math.max(depth, 1))
    end
  end
  return into
end

---The names in one list that the other lacks.
---@param list string
---@param other string
---@return string
local function lacking(list, other)
  local names, others = {}, other:gsub("^{", ","):gsub(" }$", ",")
  for name in list:gmatch "[{,] ([^,]*[^ ,}])" do
    names[#names + 1] = not others:find(", " .. name .. ",", 1, true) and name or nil
  end
  return table.concat(names, ", ")
end

---For lists of definitions, which are too long to compare by eye.
---@param old string?
---@param new string?
---@return string?
local function gains_and_losses(old, new)
  if not (old and new and (old .. new):find "^{ %a[^{=]*}{ %a[^{=]*}$") then
    return nil
  end
  local gained, lost, words = lacking(new, old), lacking(old, new), {}
  words[#words + 1] = gained ~= "" and "gains " .. gained or nil
  words[#words + 1] = lost ~= "" and "loses " .. lost or nil
  return words[1] and table.concat(words, " and ")
end

---@param path string
---@param old any
---@param new any
---@return string
local function describe(path, old, new)
  path = path:gsub("^personality%.", "")
  if type(old) == "function" or type(new) == "function" then
    return path .. (not old and " added" or not new and " removed" or " changed")
  end
  return ("%s %s"):format(path, gains_and_losses(old, new) or ("%s -> %s"):format(old or "none", new or "none"))
end

---@param found spar.internal.Pairing
---@param old any
---@param new any
---@param seen table<table, true>
---@return boolean
local function is_same(found, old, new, seen)
  if old == new or not (values.is_data(old) and values.is_data(new)) then
    return pairing.is_same(found, old, new)
  elseif seen[old] then
    return true
  end
  seen[old] = true
  for key, entry in pairs(old) do
    if not is_same(found, entry, new[key], seen) then
      return false
    end
  end
  for key in pairs(new) do
    if old[key] == nil then
      return false
    end
  end
  return true
end

---@param agents spar.Agent[] all the living ones of a robot
---@param path string
---@return string
local function unless_overridden(agents, path)
  local group, name = path:match "^(%a+)%.([^.]+)$"
  for _, agent in ipairs(agents) do
    if not personality.overrides(agent, group, name) then
      return ""
    end
  end
  return agents[1] and ", but every living agent overrides it" or ""
end

---@param found spar.internal.Pairing
---@param old table
---@param new table
---@return { path: string, words: string }[]
local function differences(found, old, new)
  local before, after, all = sketch(old, "", {}, 1), sketch(new, "", {}, 1), {}
  for path in pairs(values.merge(values.copy(before), after)) do
    if path ~= "script" and not pairing.is_same(found, before[path], after[path]) then
      all[#all + 1] = { path = path, words = describe(path, before[path], after[path]) }
    end
  end
  return all
end

---@param path string
---@return string?
local function summary_of(path)
  for start, summary in pairs(WHOLES) do
    if path:find(start) then
      return summary
    end
  end
end

---@param record spar.internal.Record
---@param all { path: string, words: string }[]
---@param lines string[]
local function tell(record, all, lines)
  local is_robot, parts = record.kind == "robot" and all[1] ~= nil, {}
  local summary
  local agents = is_robot and core.world:agents { robot = record.definition } or {}
  for _, difference in ipairs(all) do
    local whole = summary_of(difference.path)
    local line = ("%s: %s%s"):format(record.name, difference.words, unless_overridden(agents, difference.path))
    table.insert(whole and parts or lines, line)
    summary = whole or summary
  end
  if #parts > PARTS_SHOWN then
    parts = { ("%s: %s"):format(record.name, summary) }
  end
  table.move(parts, 1, #parts, #lines + 1, lines)
  if is_robot and not agents[1] then
    lines[#lines + 1] = record.name .. ": none is in the fight now"
  end
end

---@param found spar.internal.Pairing
---@param files table<string, true>
---@return string[] the globals that have changed, and the edited modules whose own tables or functions have
function changes.in_code(found, files)
  local names, before = {}, found.old.entries[globals]
  for path in pairs(files) do
    local name = survey.module_of(path)
    local old, new = found.old.modules[name], found.new.modules[name]
    names[#names + 1] = found.old.origins[old] and new and not pairing.is_same(found, old, new) and name or nil
  end
  for name, value in pairs(found.new.entries[globals]) do
    names[#names + 1] = before[name] ~= nil and not pairing.is_same(found, before[name], value) and tostring(name)
      or nil
  end
  return names
end

---Most definitions of a large project are just as they were, which what their files gave them is enough to show.
---@param found spar.internal.Pairing
---@param record spar.internal.Record
---@param old { values: table, is_as_given: boolean }?
---@param changed table<spar.internal.Record, boolean>
---@return boolean
local function has_changed(found, record, old, changed)
  local is_plainly_same = old
    and old.is_as_given
    and sameness.is_as_given(record)
    and (not record.base or changed[record.base] == false)
    and pairing.is_same(found, found.old.contents[record], found.new.contents[record])
  return not (is_plainly_same or old and is_same(found, old.values, record.values, {}))
end

---Call it before the files run again.
---@return table<any, { values: table, is_as_given: boolean }> by definition, and for the rules
function changes.before()
  local before = { [rules] = { values = rules.values } }
  for _, record in ipairs(definitions.all) do
    before[record] = { values = record.values, is_as_given = sameness.is_as_given(record) }
  end
  return before
end

---@param before table<any, table>
---@param found spar.internal.Pairing
---@return string[] lines
---@return table<spar.internal.Record, boolean> changed
---@return string[] params the scenario's that have changed
function changes.since(before, found)
  local lines, changed, params = {}, {}, {}
  for _, difference in ipairs(differences(found, before[rules].values, rules.values)) do
    lines[#lines + 1] = "rules: " .. difference.words
  end
  for _, record in ipairs(definitions.all) do
    changed[record] = has_changed(found, record, before[record], changed)
    local all = before[record] and changed[record] and differences(found, before[record].values, record.values) or {}
    lines[#lines + 1] = not before[record] and ("%s: new %s"):format(record.name, record.kind) or nil
    tell(record, all, lines)
    for _, difference in ipairs(record == stage.record and all or {}) do
      params[#params + 1] = difference.path:match "^params%..*"
    end
  end
  return lines, changed, params
end

return changes
