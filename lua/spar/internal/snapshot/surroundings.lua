-- All that a fight holds besides its agents and its scripts, as data and back again.
local core = require "spar.internal.core"

local surroundings = {}

-- In the order in which they are best read. From `shots` on they are the core's: see layouts.c.
surroundings.PARTS =
  { "memory", "handlers", "shots", "exposures", "hazards", "emitters", "teams", "treaties", "counters" }

---@return table description
function surroundings.describe()
  local kept = core.describe_world()
  kept.memory, kept.handlers = core.world.memory, select(2, core.holders())
  return kept
end

---Once the agents are there.
---@param kept table
function surroundings.restore(kept)
  core.world.memory = kept.memory or core.world.memory
  for kind, handlers in pairs(kept.handlers or {}) do
    for _, handler in pairs(handlers) do
      local is_bare = type(handler) == "function"
      if is_bare or handler[1] then
        core.world:on(kind, is_bare and handler or handler[1], not is_bare and handler[2] or nil)
      end
    end
  end
  core.restore_world(kept)
end

return surroundings
