-- The lines that one thought ran, with the values of their locals. The tick is run again to get them.
local core = require "spar.internal.core"
local preview = require "spar.internal.workbench.preview"
local debug_hook = require "spar.internal.workbench.debug_hook"

local debug = debug_hook.debug

local STEPS_MOST = 4000 -- lines of one thought
local DEEPEST = 200 -- nested calls

local thoughts = {}

---@type spar.ui.Thought?
local latest

function thoughts.forget()
  latest = nil
end

---@param level integer as the caller sees it
---@return string a line for each, with a tab between its name and its value
local function locals_at(level)
  local lines = {}
  for index = 1, math.maxinteger do
    local name, value = debug.getlocal(level + 1, index)
    if not name then
      break
    end
    lines[#lines + 1] = not name:find "^%(" and name ~= "_" and ("%s\t%s\n"):format(name, preview.of(value)) or nil
  end
  return table.concat(lines)
end

---@param level integer
---@return integer
local function depth_at(level)
  local depth = 0
  while depth < DEEPEST and debug.getinfo(level + 1 + depth, "") do
    depth = depth + 1
  end
  return depth
end

---@param think function
---@param agent spar.Agent
---@param world spar.World
---@param reason spar.Wake
function thoughts.trace(think, agent, world, reason)
  local steps, files, number_of = {}, {}, {}
  latest = { tick = world.tick, reason = reason, steps = steps, files = files }
  local function on_event(_, line)
    local source = line and #steps < STEPS_MOST and debug.getinfo(3, "S").source
    if not source or not source:find "^@" or debug_hook.is_internal(source) then
      return
    end
    if not number_of[source] then
      local name = core.relative(source:sub(2))
      files[#files + 1] = { name = name, text = core.source(source:sub(2)), is_library = name:find "^lua/spar/" ~= nil }
      number_of[source] = #files
    end
    steps[#steps + 1] = { file = number_of[source], line = line, depth = depth_at(3), locals = locals_at(3) }
  end
  debug_hook.run(on_event, "l", think, agent, world, reason)
  latest.is_cut = #steps == STEPS_MOST
end

---@return spar.ui.Thought?
function thoughts.latest()
  return latest
end

return thoughts
