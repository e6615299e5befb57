-- What an agent and the world remember, as a tree for the Memory panel.
local core = require "spar.internal.core"
local preview = require "spar.internal.workbench.preview"

local DEEPEST = 8 -- levels of nesting
local ENTRIES_MOST = 200 -- of one table
local ROWS_MOST = 3000 -- of the whole tree

---@param name string
---@param value any
---@param walk { rows: integer, depth: integer, [table]: true? } what is listed so far, and the tables that hold this
---@return spar.ui.Memory
local function entry_for(name, value, walk)
  local entry = { name = name, value = preview.of(value) }
  walk.rows = walk.rows + 1
  if not preview.opens(value) or walk[value] or walk.depth == DEEPEST then
    return entry
  end
  walk[value], walk.depth, entry.entries = true, walk.depth + 1, {}
  for key, inner in preview.entries(value) do
    if #entry.entries == ENTRIES_MOST or walk.rows >= ROWS_MOST then
      table.insert(entry.entries, { name = "…", value = "more than can be shown" })
      break
    end
    table.insert(entry.entries, entry_for(type(key) == "string" and key:sub(1, 80) or preview.key(key), inner, walk))
  end
  walk[value], walk.depth = nil, walk.depth - 1
  return entry
end

---@param agent spar.Agent?
---@return spar.ui.Memory[]
return function(agent)
  local roots = { agent and entry_for("agent.memory", agent.memory, { rows = 0, depth = 0 }) }
  roots[#roots + 1] = entry_for("world.memory", core.world.memory, { rows = 0, depth = 0 })
  return roots
end
