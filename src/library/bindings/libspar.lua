-- libspar for LÖVE, or any LuaJIT. Put this file and the shared library beside main.lua.
--
-- Each function is the one of spar.h, which describes it, without "spar_". Agents are their ids, and values are plain
-- Lua values. A function that fails returns nil, the message, and the kind of error, such as "refused". An error in
-- your own `load`, `list` or `log` is raised by the function that led to it, once spar has finished.
local ffi = require "ffi"

ffi.cdef [[@SPAR_DECLARATIONS@]]

-- Compiled code may not call a C function that calls back into Lua, as the loader and the log do.
jit.off(true, true)

local ERRORS = { "misuse", "stale", "refused", "script error", "time limit", "memory limit", "out of memory" }
local PHASES = { [0] = "idle", "startup", "climax", "recovery", "stunned" }
-- stylua: ignore
local EVENTS = {
  "spawn", "action", "cancel", "danger", "hit", "block", "parry", "dodge", "stagger", "death", "infection", "heal",
  "damage", "become", "remove",
}
-- stylua: ignore
local STATE_NUMBERS = {
  "x", "y", "facing", "health", "wish_x", "wish_y", "vx", "vy", "radius", "height", "full_health", "time_left",
  "progress", "head_yaw", "head_pitch",
}
local ATTACK_FIELDS = { "x", "y", "facing", "reach", "arc", "width", "time_left", "is_shot" }

---Beside main.lua, beside a packed game, or installed.
---@return any
local function load_library()
  local file = ({ Windows = "spar.dll", OSX = "libspar.dylib" })[jit.os] or "libspar.so"
  local complaint
  for _, folder in ipairs(love and { love.filesystem.getSource(), love.filesystem.getSourceBaseDirectory() } or {}) do
    local path = folder .. "/" .. file
    local loaded, library = pcall(ffi.load, path)
    if loaded then
      return library
    end
    local found = io.open(path, "rb")
    if found then
      found:close()
      complaint = complaint
        or ("%s is there, but it or a library that it needs cannot be loaded: %s"):format(path, library)
    end
  end
  local loaded, library = pcall(ffi.load, "spar")
  return loaded and library or error(complaint or library, 0)
end

local C = load_library()
local count, number = ffi.new "int[1]", ffi.new "double[1]"
local state, result = ffi.new "SparAgentState", ffi.new "SparValue"

local NUL_IN_TEXT = "only a value may hold a NUL byte, and not a name, a path, an option or code"

---The game's own functions for one world.
---@class libspar.Host
---@field key integer its place in `hosts`, and spar's `context`
---@field load? fun(path: string): string?
---@field list? fun(folder: string): string[]?
---@field log fun(line: string)
---@field lent string? spar copies the bytes only after a callback has returned
---@field is_busy boolean? one of them is running
---@field raised? { [1]: any } the first error from one of them, which may not pass through C

---@type table<integer, libspar.Host>
local hosts = {}
local last_key = 0

---@class libspar.World
---@field private pointer any
---@field private host libspar.Host
local World = {}
World.__index = World

---@param problem any a SparError
---@return nil, string, string
local function failure(problem)
  return nil, ffi.string(problem.message), ERRORS[tonumber(problem.kind)]
end

---@param characters any
---@return string? nil for no text
local function text_of(characters)
  return characters[0] ~= 0 and ffi.string(characters) or nil
end

---@param from any
---@param names string[]
---@return table
local function copy(from, names)
  local fields = {}
  for _, name in ipairs(names) do
    fields[name] = from[name]
  end
  return fields
end

---C would end such a text early.
---@param ... any
---@return boolean
local function has_nul(...)
  for index = 1, select("#", ...) do
    local value = select(index, ...)
    if type(value) == "string" and value:find("\0", 1, true) then
      return true
    end
  end
  return false
end

---@param host libspar.Host
local function raise_again(host)
  local raised = not host.is_busy and host.raised
  if raised then
    host.raised = nil
    error(raised[1], 0)
  end
end

---@param handle any
---@return integer?
local function id_of(handle)
  return handle.id ~= 0 and handle.id or nil
end

---@private
---@param succeeded boolean
---@return true?, string?, string?
function World:check(succeeded)
  raise_again(self.host)
  if succeeded then
    return true
  end
  return failure(C.spar_last_error(self.pointer))
end

---For a function that takes text.
---@private
---@param action any
---@param ... any
---@return true?, string?, string?
function World:call(action, ...)
  if has_nul(...) then
    return nil, NUL_IN_TEXT, "misuse"
  end
  return self:check(action(self.pointer, ...))
end

---@private
---@param id integer?
---@return any
function World:handle(id)
  return C.spar_handle(self.pointer, id or 0)
end

---@private
---@param value any `{ agent = id }` for an agent
---@return any
function World:give(value)
  local kinds = { boolean = C.SPAR_BOOLEAN, number = C.SPAR_NUMBER, string = C.SPAR_BYTES, ["nil"] = C.SPAR_NIL }
  local agent = type(value) == "table" and value.agent or nil
  return ffi.new("SparValue", {
    kind = kinds[type(value)] or agent and C.SPAR_AGENT or C.SPAR_TABLE,
    number = value == true and 1 or type(value) == "number" and value or type(value) == "string" and #value or 0,
    text = type(value) == "string" and value or nil,
    agent = self:handle(agent),
  })
end

---@param succeeded true?
---@param ... string why not
---@return any `{ agent = id }` for an agent, and an empty table for any other table
---@return string?, string?
local function take(succeeded, ...)
  if not succeeded then
    return nil, ...
  elseif result.kind == C.SPAR_BOOLEAN then
    return result.number ~= 0
  elseif result.kind >= C.SPAR_AGENT then
    return { agent = id_of(result.agent) }
  elseif result.kind == C.SPAR_TEXT then
    return ffi.string(result.text, result.number)
  end
  return result.kind == C.SPAR_NUMBER and result.number or nil
end

---A world is not closed by the garbage collector, which could not call its log.
function World:close()
  assert(not self.host.is_busy, "a callback may not close its own world")
  C.spar_close(self.pointer)
  self.pointer, hosts[self.host.key] = nil, nil
  raise_again(self.host)
end

---@return true?, string?, string?
function World:step()
  return self:check(C.spar_step(self.pointer, nil))
end

---@param seconds number
---@return integer steps, number share
function World:due(seconds)
  local steps = C.spar_due(self.pointer, seconds, number)
  return steps, number[0]
end

---@return number?
function World:tick()
  return tonumber(C.spar_tick(self.pointer))
end

---@return string? nil until the scenario has ended
function World:winner()
  local team = C.spar_winner(self.pointer)
  return team ~= nil and ffi.string(team) or nil
end

---@return string as `spar run` prints it
function World:hash()
  return require("bit").tohex(C.spar_hash(self.pointer))
end

---@param robot string
---@param team string?
---@param x number
---@param y number
---@return integer?, string?, string?
function World:spawn(robot, team, x, y)
  if has_nul(robot, team) then
    return nil, NUL_IN_TEXT, "misuse"
  end
  local id = id_of(C.spar_spawn(self.pointer, robot, team, x, y))
  raise_again(self.host)
  if id then
    return id
  end
  return failure(C.spar_last_error(self.pointer))
end

---@param agent integer
---@return true?, string?, string?
function World:remove(agent)
  return self:check(C.spar_remove(self.pointer, self:handle(agent)))
end

---What it lacks, such as an action, a goal or a limb, is nil.
---@param agent integer
---@return table? nil once it is dead
function World:get_agent(agent)
  if not C.spar_get_agent(self.pointer, self:handle(agent), state) then
    return nil
  end
  local fields = copy(state, STATE_NUMBERS)
  for _, name in ipairs { "robot", "team", "action", "state" } do
    fields[name] = text_of(state[name])
  end
  fields.phase, fields.target = PHASES[tonumber(state.phase)], id_of(state.target)
  if state.has_goal then
    fields.goal_x, fields.goal_y = state.goal_x, state.goal_y
  end
  for index = 1, state.has_limb and 3 or 0 do
    fields.limb = fields.limb or {}
    fields.limb[index] = copy(state.limb[index - 1], { "x", "y", "z" })
  end
  return fields
end

---@return integer[]
function World:get_agents()
  local agents, handles = {}, C.spar_get_agents(self.pointer, count)
  for index = 1, count[0] do
    agents[index] = id_of(handles[index - 1])
  end
  return agents
end

---@return table[]
function World:get_attacks()
  local attacks, array = {}, C.spar_get_attacks(self.pointer, count)
  for index = 1, count[0] do
    local given = array[index - 1]
    local attack = copy(given, ATTACK_FIELDS)
    attack.source, attack.action = id_of(given.source), text_of(given.action)
    attack.phase = PHASES[tonumber(given.phase)]
    attacks[index] = attack
  end
  return attacks
end

---@param agent integer
---@param host_moved boolean
---@return true?, string?, string?
function World:set_host_moved(agent, host_moved)
  return self:check(C.spar_set_host_moved(self.pointer, self:handle(agent), host_moved))
end

---@param agent integer
---@param x number
---@param y number
---@param facing number? nil leaves turning to the brain
---@return true?, string?, string?
function World:set_pose(agent, x, y, facing)
  return self:check(C.spar_set_pose(self.pointer, self:handle(agent), x, y, facing or (0 / 0)))
end

---@param agent integer
---@param action string
---@param target integer?
---@return true?, string?, string?
function World:act(agent, action, target)
  return self:call(C.spar_act, self:handle(agent), action, self:handle(target))
end

---@param x number
---@param y number
---@param buttons string[]?
---@return true?, string?, string?
function World:set_input(x, y, buttons)
  return self:call(C.spar_set_input, x, y, table.concat(buttons or {}, " "))
end

---@param x number
---@param y number
---@return true?, string?, string?
function World:set_right_stick(x, y)
  return self:check(C.spar_set_right_stick(self.pointer, x, y))
end

---@param x number? nil takes it away
---@param y number?
---@return true?, string?, string?
function World:set_pointer(x, y)
  return self:check(C.spar_set_pointer(self.pointer, x or (0 / 0), y or (0 / 0)))
end

---@param agent integer
---@param host_judged boolean
---@return true?, string?, string?
function World:set_host_judged(agent, host_judged)
  return self:check(C.spar_set_host_judged(self.pointer, self:handle(agent), host_judged))
end

---@param attacker integer
---@param victim integer
---@param action string?
---@return true?, string?, string?
function World:report_hit(attacker, victim, action)
  return self:call(C.spar_report_hit, self:handle(attacker), self:handle(victim), action)
end

---@param agent integer
---@param amount number
---@param source integer?
---@return true?, string?, string?
function World:damage(agent, amount, source)
  return self:check(C.spar_damage(self.pointer, self:handle(agent), amount, self:handle(source)))
end

---@param agent integer?
---@param path string
---@return any, string?, string?
function World:get(agent, path)
  return take(self:call(C.spar_get, self:handle(agent), path, result))
end

---@param agent integer?
---@param path string
---@param value any
---@return true?, string?, string?
function World:set(agent, path, value)
  return self:call(C.spar_set, self:handle(agent), path, self:give(value))
end

---@param it integer?
---@param code string
---@param value any
---@return any, string?, string?
function World:run_lua(it, code, value)
  return take(self:call(C.spar_run_lua, self:handle(it), code, self:give(value), result))
end

---An own event's `kind` is the one that it was raised with.
---@return table[]
function World:get_events()
  local events, array = {}, C.spar_get_events(self.pointer, count)
  for index = 1, count[0] do
    local given = array[index - 1]
    local event = copy(given, { "x", "y", "amount" })
    event.action, event.name = text_of(given.action), text_of(given.name)
    event.kind = EVENTS[tonumber(given.kind)] or event.name
    for _, name in ipairs { "agent", "target", "source" } do
      event[name] = id_of(given[name])
    end
    events[index] = event
  end
  return events
end

---@param index integer in the list of events, from 1
---@param path string
---@return any, string?, string?
function World:get_detail(index, path)
  return take(self:call(C.spar_get_detail, index - 1, path, result))
end

---@param agent integer?
---@param kind string
---@param value any
---@return true?, string?, string?
function World:emit(agent, kind, value)
  return self:call(C.spar_emit, self:handle(agent), kind, self:give(value))
end

---@return true?, string?, string?
function World:reload()
  return self:check(C.spar_reload(self.pointer, nil))
end

---@return any snapshot, string?, string?
function World:save()
  local snapshot = C.spar_save(self.pointer)
  if snapshot.id ~= 0 then
    return snapshot
  end
  return self:check(false)
end

---@param snapshot any
---@return true?, string?, string?
function World:restore(snapshot)
  return self:check(C.spar_restore(self.pointer, snapshot))
end

---@param snapshot any
---@return true?, string?, string?
function World:forget(snapshot)
  return self:check(C.spar_forget(self.pointer, snapshot))
end

---@param context any
---@param work fun(host: libspar.Host, text: string): string?
---@param text any
---@return boolean succeeded, string? lent
local function serve(context, work, text)
  local host = hosts[tonumber(ffi.cast("intptr_t", context))]
  host.is_busy = true
  local succeeded, answer = pcall(work, host, ffi.string(text))
  host.is_busy = false
  host.raised = host.raised or not succeeded and { answer } or nil
  host.lent = succeeded and answer or nil
  return succeeded, host.lent
end

---@param host libspar.Host
---@param path string
---@return string?
local function load_file(host, path)
  local bytes = host.load(path) or nil
  assert(not bytes or type(bytes) == "string", "`load` must return a string or nil")
  return bytes
end

---@param host libspar.Host
---@param folder string
---@return string
local function list_folder(host, folder)
  return table.concat(host.list(folder) or {}, "\n")
end

---@param host libspar.Host
---@param line string
local function log_line(host, line)
  host.log(line)
end

-- All worlds share these, since LuaJIT has room for only so many callbacks and types of them.
local CALLBACKS = {
  load = ffi.cast("const void *(*)(void *, const char *, size_t *)", function(context, path, size)
    local succeeded, bytes = serve(context, load_file, path)
    size[0] = succeeded and #(bytes or "") or ffi.cast("size_t", 0) - 1
    return not succeeded and "" or bytes
  end),
  list = ffi.cast("const char *(*)(void *, const char *)", function(context, folder)
    return (select(2, serve(context, list_folder, folder)))
  end),
  log = ffi.cast("void (*)(void *, const char *)", function(context, line)
    serve(context, log_line, line)
  end),
}

---@param options table
---@return libspar.Host
local function host_for(options)
  local files = love and not options.project and not options.load and love.filesystem or {}
  last_key = last_key + 1
  return {
    key = last_key,
    load = options.load or files.read,
    list = options.list or files.getDirectoryItems,
    log = options.log or print,
  }
end

local libspar = {}

---`load` takes a path, and returns the file's text or nil. `list` takes a folder, and returns a list of the names in
---it. Under LÖVE they are those of `love.filesystem` unless you give a `project` or a `load`, so a packed game finds
---its robots too. `log` takes a line, and is `print` if you give none.
---@param options table? the fields of SparOptions, apart from `context`
---@return libspar.World?, string?, string?
function libspar.open(options)
  options = options or {}
  local given, problem, host = ffi.new "SparOptions", ffi.new "SparError", host_for(options)
  for name, value in pairs(options) do
    if has_nul(value) then
      return nil, NUL_IN_TEXT, "misuse"
    elseif not CALLBACKS[name] then
      given[name] = value
    end
  end
  for name, callback in pairs(CALLBACKS) do
    given[name] = host[name] and callback or nil
  end
  given.context, hosts[host.key] = ffi.cast("void *", host.key), host
  local pointer = C.spar_open(given, problem)
  local world = setmetatable({ pointer = pointer, host = host }, World)
  if pointer ~= nil and not host.raised then
    return world
  end
  world:close()
  return failure(problem)
end

return libspar
