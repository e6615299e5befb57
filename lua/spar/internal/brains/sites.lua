-- Where a state, a transition or a node of a tree is written, for opening it in the editor.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local sites = {}

---A node is often made far from its tree. Its line is kept apart from its fields, so that moving it is no edit.
---@class spar.internal.Site
---@field file string
---@field line integer
---@field children spar.internal.Site[]

---@type table<table, spar.internal.Site>
local of_nodes = setmetatable({}, { __mode = "k" })

---@param node table as `spar.tree` made it
---@param file string
---@param line integer
function sites.note_node(node, file, line)
  local children = {}
  for index, child in ipairs(node.children or {}) do
    children[index] = of_nodes[child]
  end
  of_nodes[node] = { file = file, line = line, children = children }
end

---@param brain spar.Brain
---@param root any
function sites.note_brain(brain, root)
  values.record_of(brain).root_site = root and of_nodes[root]
end

---@param node spar.internal.Node
---@param subject table
---@param path string of the node, among the brain's fields
---@param site spar.internal.Site?
---@return string? path
---@return spar.internal.Site?
local function find(node, subject, path, site)
  if node == subject then
    return path, site
  end
  for index, transition in ipairs(node.transitions or {}) do
    if transition == subject then
      return ("%s.transitions.%d"):format(path, index)
    end
  end
  for index, child in ipairs(node.children) do
    local inner = child.kind == "state" and ("%s.states.%s"):format(path, child.name) or path
    local found, found_site = find(child, subject, inner, site and site.children[index])
    if found then
      return found, found_site
    end
  end
end

---@param record spar.internal.Record
---@param path string
---@return spar.internal.Record the one among it and its bases that gives that field
local function author_of(record, path)
  local is_given = values.look_up(record.given, path) ~= nil
  return not is_given and record.base and author_of(record.base, path) or record
end

---@param record spar.internal.Record a machine or a tree
---@param root spar.internal.Node
---@param subject table one of its nodes or transitions
---@return string file
---@return integer line
function sites.of(record, root, subject)
  local path, site = find(root, subject, "", author_of(record, "root").root_site)
  if site then
    return site.file, site.line
  end
  path = (path or ""):sub(2)
  local author = author_of(record, path)
  return author.file, core.field_line(author.file, author.line, path)
end

return sites
