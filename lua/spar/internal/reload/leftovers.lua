-- Names whatever a reload could not bring up to date. The window offers to replay the fight when it sees such a line.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local globals = require "spar.internal.loader.globals"
local modules = require "spar.internal.loader.modules"
local stage = require "spar.internal.scenario.stage"
local survey = require "spar.internal.reload.survey"
local values = require "spar.internal.values"

local NAMES_SHOWN = 6

local leftovers = {}

---@type table<string, table<integer, integer>> by file and code, the most functions that any version of it has had
local most = {}
---@type table<string, table<integer, true>> by file, the code that an edit has taken out of it
local retired = {}
---@type table<string, function> by file, as it last ran
local chunks = {}
---@type integer? the code of the script, as the fight began
local running_script

---@param lines string[]
---@param format string
local function add(lines, format, ...)
  lines[#lines + 1] = "not updated: " .. format:format(...)
end

---@param chunk function?
---@return table<integer, integer> how many of a file's functions have each code
local function count_code(chunk)
  local counts = {}
  for _, hash in ipairs(chunk and select(2, core.code_hashes(chunk)) or {}) do
    counts[hash] = (counts[hash] or 0) + 1
  end
  return counts
end

---Call it before the files run again.
---@param started boolean whether the script has begun
function leftovers.remember(started)
  running_script = started and (running_script or core.code_hashes(stage.record.values.script)) or nil
  for _, path in ipairs(modules.files(true)) do
    chunks[path] = modules.loaded_from(path).chunk
  end
end

---A file that no longer runs has been overridden, moved or deleted, and its code may live on in another.
---@param changed table<string, true>
local function retire_code(changed)
  local by_module = {}
  for _, path in ipairs(modules.files(true)) do
    by_module[survey.module_of(path)] = path
  end
  for path, chunk in pairs(chunks) do
    local successor = by_module[survey.module_of(path)]
    if changed[path] or successor ~= path then
      local now, counts =
        count_code(successor and modules.loaded_from(successor).chunk), most[path] or count_code(chunk)
      most[path], retired[path] = counts, {}
      for hash, count in pairs(values.merge(values.copy(now), counts)) do
        counts[hash] = math.max(count, now[hash] or 0)
        retired[path][hash] = counts[hash] > (now[hash] or 0) or nil
      end
    end
  end
end

---@param kept table<string, any> by module
---@return { name: string, value: any }[]
local function holders(kept)
  local script, handlers, payloads = core.holders()
  local all = {}
  local function hold(name, value)
    all[#all + 1] = { name = name, value = value }
  end
  for kind, list in pairs(handlers) do
    hold(("a handler of '%s'"):format(kind), list)
  end
  for _, agent in ipairs(core.world:agents()) do
    hold(("the memory of a %s"):format(agent.robot.name), agent.memory)
  end
  hold("world.memory", core.world.memory)
  hold("a payload", payloads)
  for _, record in ipairs(definitions.all) do
    hold(("%s, which the script made"):format(record.name), record.by_script and record.values or nil)
  end
  for module, written in pairs(kept) do
    hold("the module " .. module, written)
  end
  hold("the script", script)
  hold("a global", globals)
  return all
end

---A function that the files made, and that no name now leads to, closes over what they made too.
---@param found spar.internal.Pairing
---@param closure function
---@param hash integer
---@return boolean
local function is_outdated(found, closure, hash)
  local gone = retired[core.place(closure)]
  return gone and gone[hash] or found.old.origins[closure] and not found.successors[closure] or false
end

---Old code that nothing holds can never run again, so there is no need to know it.
---@param held table<integer, function> the closures that the files did not just make, by their code
local function forget_code_beyond(held)
  local is_held = {}
  for _, closure in pairs(held) do
    for _, hash in ipairs((select(2, core.code_hashes(closure)))) do
      is_held[hash] = true
    end
  end
  for path, gone in pairs(retired) do
    for hash in pairs(gone) do
      if not is_held[hash] then
        gone[hash], most[path][hash] = nil, nil
      end
    end
  end
end

---@param found spar.internal.Pairing
---@param kept table<string, any> by module
---@param lines string[]
local function note_old_code(found, kept, lines)
  local barriers, named, held = { modules.built_in.spar, globals }, {}, {}
  for _, record in ipairs(definitions.ever) do
    table.insert(barriers, record.definition)
  end
  core.begin_sweep(barriers)
  for _, holder in ipairs(holders(kept)) do
    for _, closure in ipairs(holder.value and core.closures_in(holder.value) or {}) do
      local hash = not found.new.origins[closure] and core.code_hashes(closure)
      if hash and hash ~= running_script and is_outdated(found, closure, hash) then
        local place = ("%s:%d"):format(core.place(closure))
        named[place] = named[place] or holder.name
      end
      held[hash or false] = hash and closure or nil
    end
  end
  forget_code_beyond(held)
  for place, holder in pairs(named) do
    add(lines, "%s still has the function that was at %s", holder, core.relative(place))
  end
end

---The script takes up its file's new values from here on. It may have acted on the old ones, or have ended.
---@param found spar.internal.Pairing
---@param params string[] those that have changed
---@param has_ended boolean
---@param lines string[]
local function note_script(found, params, has_ended, lines)
  local script, used = stage.record.values.script, { table.unpack(params) }
  if core.code_hashes(script) ~= running_script then
    return add(
      lines,
      "the script of %s %s its old code",
      stage.record.name,
      has_ended and "has run with" or "goes on with"
    )
  end
  for name, variable in pairs(survey.variables_of(found.new, script)) do
    local origin = found.new.origins[variable.value]
    local is_own = not origin or origin.module == variable.module
    local is_spent = has_ended or type(variable.value) ~= "function"
    used[#used + 1] = found.edited[variable] and is_own and is_spent and name or nil
  end
  if used[1] then
    add(lines, "what the script of %s has already done with the old %s", stage.record.name, table.concat(used, ", "))
  end
end

---@param changed table<spar.internal.Record, boolean>
---@param lines string[]
local function note_old_definitions(changed, lines)
  local noted = {}
  for _, agent in ipairs(core.world:agents()) do
    local record = values.record_of(agent.robot) --[[@as spar.internal.Record]]
    if not (noted[record] or record.is_listed) then
      noted[record] = true
      add(lines, "%s is no longer defined, and its agents keep its last version", record.name)
    end
  end
  for _, hazard in ipairs(core.world:hazards()) do
    local record = values.record_of(hazard.action) --[[@as spar.internal.Record]]
    if changed[record] and not noted[record] then
      noted[record] = true
      add(lines, "each %s that is already laid keeps its old numbers", record.name)
    end
  end
end

---@param names string[]
---@return string each of the first few once
local function list_of(names)
  local shown, seen = {}, {}
  for _, name in ipairs(names) do
    shown[#shown + 1], seen[name] = not seen[name] and name or nil, true
  end
  return table.concat(shown, ", ", 1, math.min(#shown, NAMES_SHOWN)) .. (#shown > NAMES_SHOWN and " and more" or "")
end

---spar's own modules keep nothing there that matters.
---@param carried spar.internal.Carried
---@param lines string[]
local function note_state(carried, lines)
  for _, path in ipairs(modules.files(true)) do
    local lost = not core.is_shipped(path) and carried.lost[survey.module_of(path)]
    if lost then
      add(lines, "%s starts afresh, without what the fight had put in %s", core.relative(path), list_of(lost))
    end
  end
  for _, names in pairs(carried.outvoted) do
    add(lines, "the fight has changed %s, so the new starting value is not used", list_of(names))
  end
end

---@class spar.internal.Aftermath
---@field found spar.internal.Pairing
---@field files table<string, true> that were edited
---@field changed table<spar.internal.Record, boolean>
---@field params string[] that were edited
---@field carried spar.internal.Carried
---@field has_ended boolean the script has returned

---@param aftermath spar.internal.Aftermath
---@param lines string[] gets one for each
function leftovers.note(aftermath, lines)
  retire_code(aftermath.files)
  if running_script then
    note_script(aftermath.found, aftermath.params, aftermath.has_ended, lines)
  end
  note_old_code(aftermath.found, aftermath.carried.kept, lines)
  note_old_definitions(aftermath.changed, lines)
  note_state(aftermath.carried, lines)
end

return leftovers
