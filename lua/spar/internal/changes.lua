-- Tells a designer what an edit changed, and what it could not change without a restart.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local rules = require "spar.internal.definitions.rules"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"

---@alias spar.internal.Sketch table<string, string> dotted path -> its value as text

local CODE = "\0" -- starts the text of a function, which is compared but not shown
local DEPTH = 4

local changes = {}

---@type table<spar.internal.Record|table, spar.internal.Sketch>
local sketches = {}
---@type string the script as it was when the fight began
local running_script

---@type table<function, integer> kept for one round of sketches
local text_hashes = {}

---@param fn function
---@return integer
local function hash_of_text(fn)
  if not text_hashes[fn] then
    local file, first, last = core.place(fn)
    text_hashes[fn] = core.hash(0, last and modules.text_of(file) or "", first, last)
  end
  return text_hashes[fn]
end

---Of a function's text with all that it closes over, so that an edit to a helper or a constant counts.
---@param value any
---@param hash integer
---@param seen table<any, true>
---@return integer
local function fingerprint(value, hash, seen)
  if type(value) == "function" and core.place(value):find "/spar/internal/brains/" then
    return hash
  elseif type(value) ~= "function" and not values.is_data(value) then
    return core.hash(hash, core.describe(value))
  elseif seen[value] then
    return hash
  end
  seen[value] = true
  if type(value) == "table" then
    for key, entry in pairs(value) do
      hash = fingerprint(entry, core.hash(hash, core.describe(key)), seen)
    end
    return hash
  end
  hash = core.hash(hash + hash_of_text(value), "")
  for index = 1, math.maxinteger do
    local name, captured = core.upvalue(value, index)
    if not name then
      break
    end
    hash = fingerprint(captured, hash, seen)
  end
  return hash
end

---@param fn function
---@return string
local function code_of(fn)
  return CODE .. fingerprint(fn, 0, { [modules.require] = true, [modules] = true, [definitions] = true })
end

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

---A list is one value, unless its entries have fields of their own.
---@param fields table
---@param prefix string
---@param into spar.internal.Sketch
---@param depth number
---@return spar.internal.Sketch
local function sketch(fields, prefix, into, depth)
  for key, value in pairs(fields) do
    local path = prefix .. (type(key) == "string" and key or show(key, DEPTH))
    if type(value) == "function" then
      into[path] = code_of(value)
    elseif values.is_data(value) and (value[1] == nil or is_record(value[1])) and depth < DEPTH then
      -- The parts of a machine or a tree have been checked, and so have an end.
      sketch(value, path .. ".", into, fields.think and (key == "states" or key == "root") and -math.huge or depth + 1)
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
---@param old string?
---@param new string?
---@return string
local function describe(path, old, new)
  path = path:gsub("^personality%.", "")
  if (old or ""):sub(1, 1) == CODE or (new or ""):sub(1, 1) == CODE then
    return path .. (not old and " added" or not new and " removed" or " changed")
  end
  return ("%s %s"):format(path, gains_and_losses(old, new) or ("%s -> %s"):format(old or "none", new or "none"))
end

---Adds a line for each difference from the last sketch, and keeps the new one.
---@return boolean changed
local function compare(owner, name, fields, lines)
  local old, new = sketches[owner], sketch(fields, "", {}, 1)
  local count = #lines
  sketches[owner] = new
  local parts = {}
  for path in pairs(old and values.merge(values.copy(old), new) or {}) do
    if old[path] ~= new[path] and path ~= "script" then
      table.insert(
        (path:find "^states%." or path:find "^root%.") and parts or lines,
        name .. ": " .. describe(path, old[path], new[path])
      )
    end
  end
  -- One branch that is put in renumbers all that follow it.
  if #parts > 3 then
    parts = { name .. (fields.root and ": its tree has changed" or ": its states have changed") }
  end
  table.move(parts, 1, #parts, #lines + 1, lines)
  return #lines > count
end

---Sketches whatever has none yet.
function changes.remember()
  for _, record in ipairs(definitions.all) do
    sketches[record] = sketches[record] or sketch(record.values, "", {}, 1)
  end
  sketches[rules] = sketches[rules] or sketch(rules.values, "", {}, 1)
  running_script = running_script or code_of(stage.record.values.script)
  text_hashes = {}
end

---Agents go on as a robot that its file has dropped or renamed, where no further edit reaches them.
---@param lines string[]
local function note_dropped_robots(lines)
  local noted = {}
  for _, agent in ipairs(core.world:agents()) do
    local record = values.record_of(agent.robot) --[[@as spar.internal.Record]]
    if not noted[record] and not record.by_script and modules.has_run_again(record.run) then
      noted[record] = true
      lines[#lines + 1] = ("%s: no longer defined; its agents keep the last version until a restart"):format(
        record.name
      )
    end
  end
end

---@param changed table<spar.internal.Record, boolean>
---@param lines string[]
local function note_old_hazards(changed, lines)
  local noted = {}
  for _, hazard in ipairs(core.world:hazards()) do
    local record = values.record_of(hazard.action) --[[@as spar.internal.Record]]
    if changed[record] and not noted[record] then
      noted[record] = true
      lines[#lines + 1] = ("%s: those that are already laid keep their numbers until a restart"):format(record.name)
    end
  end
end

---@param started boolean whether the scenario's script has begun
---@return string[] lines
function changes.since_last(started)
  local lines, changed = {}, {}
  compare(rules, "rules", rules.values, lines)
  for _, record in ipairs(definitions.all) do
    if not sketches[record] then
      lines[#lines + 1] = ("%s: new %s"):format(record.name, record.kind)
    end
    if record.generation == definitions.generation then
      changed[record] = compare(record, record.name, record.values, lines)
    elseif record.by_script and changed[record.base] then
      changed[record] = true
      lines[#lines + 1] = ("%s: made by the running script, so it stays as it is until a restart"):format(record.name)
    end
  end
  note_dropped_robots(lines)
  note_old_hazards(changed, lines)
  local rerun = stage.record.generation == definitions.generation
  local script = rerun and code_of(stage.record.values.script) or running_script
  if not started then
    running_script = script
  elseif script ~= running_script then
    lines[#lines + 1] = ("%s: its script changed, but goes on with the old code until a restart"):format(
      stage.record.name
    )
  end
  text_hashes = {}
  return lines
end

return changes
