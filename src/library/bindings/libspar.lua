-- libspar for LÖVE, or any LuaJIT. Put this file and the shared library beside main.lua.
--
-- Each function is the one of spar.h, which describes it, without "spar_". Agents are their ids, and values are plain
-- Lua values, in which an agent is `{ agent = id }`. A function that fails returns nil, the message, and the kind of
-- error, such as "refused". An error in your own `load`, `list` or `log` is raised by the function that led to it, once
-- spar has finished.
local ffi = require "ffi"

ffi.cdef [[@SPAR_DECLARATIONS@]]

-- Compiled code may not call a C function that calls back into Lua, as the loader and the log do.
jit.off(true, true)

local ERRORS =
  { "misuse", "stale", "refused", "script error", "time limit", "memory limit", "out of memory", "bad save" }
local PHASES = { [0] = "idle", "startup", "climax", "recovery", "stunned" }
-- stylua: ignore
local EVENTS = {
  "spawn", "action", "cancel", "danger", "hit", "block", "parry", "dodge", "stagger", "death", "infection", "heal",
  "damage", "become", "remove", "action_phase", "shot_start", "shot_end", "hazard_start", "hazard_end", "state",
  "overlay", "breakdown",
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
local size, handle_out = ffi.new "size_t[1]", ffi.new "SparAgent[1]"
local state, result = ffi.new "SparAgentState", ffi.new "SparValue"

local NUL_IN_TEXT = "only a value may hold a NUL byte, and not a name, a path, an option or code"

---The game's own functions for one world.
---@class libspar.Host
---@field key integer its place in `hosts`, and spar's `context`
---@field load? fun(path: string): string?
---@field list? fun(folder: string): string[]?
---@field log fun(line: string)
---@field world? libspar.World
---@field keys table<string, integer> the place of each of its functions in `functions`
---@field held? table what the last value that was given points to
---@field lent string? spar copies the bytes only after a callback has returned
---@field is_busy boolean? one of them is running
---@field raised? { [1]: any } the first error from one of them, which may not pass through C

---@type table<integer, libspar.Host>
local hosts = {}
local last_key = 0

---@type table<integer, { host: libspar.Host, call: function? }> the game's functions, by their `context`
local functions = {}

---@class libspar.World
---@field package pointer any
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

local KINDS = { boolean = C.SPAR_BOOLEAN, number = C.SPAR_NUMBER, string = C.SPAR_BYTES, ["nil"] = C.SPAR_NIL }
local UNKNOWN_KIND = C.SPAR_BYTES + 1 -- which spar refuses

---@param value table
---@return boolean
local function is_agent(value)
  return type(value.agent) == "number" and next(value, next(value)) == nil
end

---@private
---@param given any the SparValue to fill in
---@param value any
---@param copies table<table, any> the entries of each table, which also keeps them from being collected
function World:fill(given, value, copies)
  local kind = type(value)
  if kind ~= "table" then
    given.kind, given.text = KINDS[kind] or UNKNOWN_KIND, kind == "string" and value or nil
    given.number = value == true and 1 or kind == "number" and value or kind == "string" and #value or 0
    return
  elseif is_agent(value) then
    given.kind, given.agent = C.SPAR_AGENT, self:handle(value.agent)
    return
  end
  local is_new, length = not copies[value], 0
  for _ in pairs(value) do
    length = length + 1
  end
  copies[value] = copies[value] or ffi.new("SparEntry[?]", length)
  ffi.copy(given, C.spar_table(copies[value], length), ffi.sizeof(result))
  for key, entry in pairs(is_new and value or {}) do
    length = length - 1
    self:fill(copies[value][length].key, key, copies)
    self:fill(copies[value][length].value, entry, copies)
  end
end

---@package
---@param value any
---@return any
function World:give(value)
  local given = ffi.new "SparValue"
  self.host.held = { value }
  self:fill(given, value, self.host.held)
  return given
end

---@package
---@param value any a SparValue
---@return any
function World:read(value)
  local kind = tonumber(value.kind)
  if kind == C.SPAR_BOOLEAN then
    return value.number ~= 0
  elseif kind == C.SPAR_AGENT then
    return { agent = id_of(value.agent) }
  elseif kind == C.SPAR_TEXT then
    return ffi.string(value.text, value.number)
  elseif kind ~= C.SPAR_TABLE then
    return kind == C.SPAR_NUMBER and value.number or nil
  end
  local fields, entries = {}, C.spar_get_entries(self.pointer, value, count)
  for index = 0, count[0] - 1 do
    fields[self:read(entries[index].key)] = self:read(entries[index].value)
  end
  return fields
end

---@private
---@param succeeded true?
---@param ... string why not
---@return any, string?, string?
function World:take(succeeded, ...)
  if not succeeded then
    return nil, ...
  end
  return self:read(result)
end

---A world is not closed by the garbage collector, which could not call its log.
function World:close()
  assert(not self.host.is_busy, "a callback may not close its own world")
  C.spar_close(self.pointer)
  self.pointer, hosts[self.host.key] = nil, nil
  for _, key in pairs(self.host.keys) do
    functions[key] = nil
  end
  raise_again(self.host)
end

---@return true?, string?, string?
function World:step()
  return self:check(C.spar_step(self.pointer, nil))
end

---@return boolean
function World:is_halted()
  return C.spar_is_halted(self.pointer)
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

---@param robot string
---@return true?, string?, string?
function World:preload(robot)
  return self:call(C.spar_preload, robot)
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

---A shot or a hazard has its `id`.
---@return table[]
function World:get_attacks()
  local attacks, array = {}, C.spar_get_attacks(self.pointer, count)
  for index = 1, count[0] do
    local id = C.spar_attack_id(self.pointer, index - 1)
    local given = array[index - 1]
    local attack = copy(given, ATTACK_FIELDS)
    attack.source, attack.action = id_of(given.source), text_of(given.action)
    attack.phase, attack.id = PHASES[tonumber(given.phase)], id ~= 0 and id or nil
    attacks[index] = attack
  end
  return attacks
end

---@param id integer
---@return true?, string?, string?
function World:end_shot(id)
  return self:check(C.spar_end_shot(self.pointer, id))
end

---@param id integer
---@return true?, string?, string?
function World:end_hazard(id)
  return self:check(C.spar_end_hazard(self.pointer, id))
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
---@param height number
---@return true?, string?, string?
function World:set_height(agent, height)
  return self:check(C.spar_set_height(self.pointer, self:handle(agent), height))
end

---@param x integer counted from 0
---@param y integer
---@param solid boolean
---@return true?, string?, string?
function World:set_cell(x, y, solid)
  if x % 1 ~= 0 or y % 1 ~= 0 or math.abs(x) + math.abs(y) > 2 ^ 30 then
    return nil, "a cell's column and row are whole numbers, counted from 0", "misuse"
  end
  return self:check(C.spar_set_cell(self.pointer, x, y, solid))
end

---@param agent integer
---@return true?, string?, string?
function World:end_phase(agent)
  return self:check(C.spar_end_phase(self.pointer, self:handle(agent)))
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
  return self:take(self:call(C.spar_get, self:handle(agent), path, result))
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
  return self:take(self:call(C.spar_run_lua, self:handle(it), code, self:give(value), result))
end

---An own event's `kind` is the one that it was raised with. One about a shot or a hazard has its `id`.
---@return table[]
function World:get_events()
  local events, array = {}, C.spar_get_events(self.pointer, count)
  for index = 1, count[0] do
    local given = array[index - 1]
    local name, id = text_of(given.name), C.spar_event_id(self.pointer, index - 1)
    events[index] = {
      kind = EVENTS[tonumber(given.kind)] or name,
      name = name,
      id = id ~= 0 and id or nil,
      action = text_of(given.action),
      agent = id_of(given.agent),
      target = id_of(given.target),
      source = id_of(given.source),
      x = given.x,
      y = given.y,
      amount = given.amount,
    }
  end
  return events
end

---@param index integer in the list of events, from 1
---@param path string
---@return any, string?, string?
function World:get_detail(index, path)
  return self:take(self:call(C.spar_get_detail, index - 1, path, result))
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

---@param agent integer? nil for the whole world
---@return string? bytes, string?, string?
function World:serialize(agent)
  local bytes = C.spar_serialize(self.pointer, self:handle(agent), size)
  local succeeded, message, kind = self:check(bytes ~= nil)
  return succeeded and ffi.string(bytes, size[0]), message, kind
end

---@param bytes string
---@return integer|true|nil agent or true for a whole world
---@return string?, string?
function World:deserialize(bytes)
  if type(bytes) ~= "string" then
    return nil, "deserialize takes the string that serialize gave", "misuse"
  end
  local succeeded, message, kind = self:check(C.spar_deserialize(self.pointer, bytes, #bytes, handle_out))
  return succeeded and (id_of(handle_out[0]) or true), message, kind
end

---@param world libspar.World
---@param ... any results
local function give_results(world, ...)
  for index = 1, select("#", ...) do
    C.spar_answer(world.pointer, world:give((select(index, ...))))
  end
end

---@param world libspar.World
---@param call function
---@param given any SparValues
---@param length integer
local function call_game(world, call, given, length)
  local arguments = {}
  for index = 1, length do
    arguments[index] = world:read(given[index - 1])
  end
  ---@diagnostic disable-next-line: deprecated
  give_results(world, call(unpack(arguments, 1, length)))
end

local CALL_GAME = ffi.cast("SparFunction", function(pointer, context, given, length)
  local defined = functions[tonumber(ffi.cast("intptr_t", context))]
  defined.host.is_busy = true
  local succeeded, message = pcall(call_game, defined.host.world, defined.call, given, length)
  defined.host.is_busy = false
  if not succeeded then
    C.spar_raise(pointer, type(message) == "string" and message or "error was called with a " .. type(message))
  end
end)

---An error in `call` becomes an error of the script that called it.
---@param name string
---@param call function? nil takes it away
---@return true?, string?, string?
function World:define(name, call)
  if call ~= nil and type(call) ~= "function" then
    return nil, "define takes a name and a function", "misuse"
  end
  local key = self.host.keys[name] or last_key + 1
  local succeeded, message, kind = self:call(C.spar_define, name, call and CALL_GAME, ffi.cast("void *", key))
  if succeeded then
    last_key, self.host.keys[name], functions[key] = math.max(key, last_key), key, { host = self.host, call = call }
  end
  return succeeded, message, kind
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
  load = ffi.cast("const void *(*)(void *, const char *, size_t *)", function(context, path, length)
    local succeeded, bytes = serve(context, load_file, path)
    length[0] = succeeded and #(bytes or "") or ffi.cast("size_t", 0) - 1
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
    keys = {},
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
  host.world = world
  if pointer ~= nil and not host.raised then
    return world
  end
  world:close()
  return failure(problem)
end

return libspar
