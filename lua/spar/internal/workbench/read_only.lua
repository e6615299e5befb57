-- Tells a console line that only reads from one that may change the fight. In doubt, it changes the fight.
local core = require "spar.internal.core"
local globals = require "spar.internal.loader.globals"
local minds = require "spar.internal.brains.minds"
local public = require "spar.internal.loader.public"
local debug_hook = require "spar.internal.workbench.debug_hook"

local debug = debug_hook.debug

---@type table<function, true> those written in C that change nothing
local HARMLESS = {}

---@param owner any
---@param names string
local function allow(owner, names)
  for name in names:gmatch "%S+" do
    HARMLESS[owner[name]] = true
  end
end

for _, library in ipairs { globals.math, globals.string, globals.utf8, string } do
  for name, value in pairs(library) do
    HARMLESS[value] = name ~= "random" and name ~= "randomseed" or nil
  end
end
allow(
  globals,
  "assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen select tonumber tostring type"
)
allow(core.metatable "", "__index")
allow(globals.table, "concat pack unpack")
allow(core.world, "agents near nearest raycast is_clear has_line hazards path projectiles marker markers zone")

local AGENT_QUESTIONS = "cooldown distance_to bearing_to relation_to can_see has_line_to has_overlay level is_infected "
  .. "payload nearest_enemy enemies_within"

---@param object any
local function allow_reading(object)
  allow(core.metatable(object), "__index __tostring")
end

---What spar's own Lua calls is its own business, except where it runs a brain.
---@param code string
---@return boolean
local function may_change(code)
  local called, caller = debug.getinfo(4, "Sfn"), debug.getinfo(5, "S")
  if called.what == "C" then
    return not (
      HARMLESS[called.func]
      or public.wrappers[called.func]
      or called.name == "for iterator"
      or caller and debug_hook.is_internal(caller.source)
    )
  elseif debug_hook.is_internal(called.source) then
    return called.func == minds.think or called.func == minds.leave
  elseif called.source == "=console" then
    return called.what == "main" and core.assigns(code)
  end
  return core.assigns(
    core.source(called.source:sub(2)),
    called.linedefined,
    called.what ~= "main" and called.lastlinedefined or nil
  )
end

---Runs it, whatever it does.
---@param code string
---@param chunk function
---@return boolean
return function(code, chunk)
  local anyone, changes = core.world:agents()[1], false
  allow_reading(core.world)
  if anyone then
    allow_reading(anyone)
    allow(anyone, AGENT_QUESTIONS)
  end
  local function on_event()
    changes = changes or may_change(code)
  end
  debug_hook.run(on_event, "", pcall, chunk)
  return not changes
end
