-- Runs a function under a debug hook, which follows it into coroutines.
local core = require "spar.internal.core"

local debug = core.open_debug()

local debug_hook = { debug = debug }

local INTERNAL = debug.getinfo(1, "S").source:match "^.*/internal/"

---@param source string as `debug.getinfo` gives it
---@return boolean
function debug_hook.is_internal(source)
  return source:sub(1, #INTERNAL) == INTERNAL
end

---The coroutine that a C function is about to run, if it is `coroutine.resume` or one that `coroutine.wrap` made.
---@param called function
---@param first any its first argument
---@return thread?
local function about_to_run(called, first)
  local _, wrapped = debug.getupvalue(called, 3)
  return type(first) == "thread" and first or type(wrapped) == "thread" and wrapped or nil
end

---@param on_event fun(event: string, line: integer?) called with the watched function at level 3
---@param mask string besides calls
---@param fn function
---@return any ...
function debug_hook.run(on_event, mask, fn, ...)
  local threads = { (coroutine.running()) }
  local function hook(event, line)
    local info = event == "call" and debug.getinfo(2, "Sf")
    local thread = info and info.what == "C" and about_to_run(info.func, select(2, debug.getlocal(2, 1)))
    if thread then
      threads[#threads + 1] = thread
      debug.sethook(thread, hook, "c" .. mask)
    end
    on_event(event, line)
  end
  local function unhook(...)
    for _, thread in ipairs(threads) do
      debug.sethook(thread)
    end
    return ...
  end
  debug.sethook(hook, "c" .. mask)
  return unhook(fn(...))
end

return debug_hook
