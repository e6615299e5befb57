-- Names for the parts of a project that are the same in every run: its definitions, their states and their nodes.
local values = require "spar.internal.values"

local parts = {}

---@class spar.internal.Part a state or a node of a brain
---@field node spar.internal.Node
---@field path string within the brain's fields, such as "states.calm" or "root.children.2"
---@field owner spar.internal.Record the brain, or the base that it has this from

---@param record spar.internal.Record
---@param path? string of a state or a node
---@return string
function parts.key(record, path)
  return table.concat({ record.home, record.kind, record.name, path }, "\t")
end

---A state that a derived machine changes is still its base's, but a new root replaces the whole tree.
---@param record spar.internal.Record
---@param path string
---@return spar.internal.Record
local function owner_of(record, path)
  local base = record.base
  local is_inherited = base and values.look_up(base.values, path)
  for given in pairs(path:find "^root" and record.origins or {}) do
    is_inherited = is_inherited and not (given:find "^root" and record.origins[given] == "given")
  end
  return base and is_inherited and owner_of(base, path) or record
end

---@param record spar.internal.Record of any kind
---@return spar.internal.Part[]
function parts.of(record)
  local found, root = {}, record.schema.root_of and record.schema.root_of(record)
  local function add(node, path)
    found[#found + 1] = node.kind ~= "machine" and { node = node, path = path, owner = owner_of(record, path) } or nil
    for index, child in ipairs(node.graft and {} or node.children) do
      local step = child.kind == "state" and "states." .. child.name or "children." .. index
      add(child, path == "" and step or path .. "." .. step)
    end
  end
  if root then
    add(root, root.kind == "machine" and "" or "root")
  end
  return found
end

return parts
