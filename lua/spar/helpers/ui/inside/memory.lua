-- `agent.memory` and `world.memory` as a tree, with what has changed in the last quarter of a second marked.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"

local LINE_HEIGHT = 18 -- points
local INDENT = 12 -- points for each level

local scroll = { rows = 0 }
---@type table<string, boolean> by path, for those that have been clicked
local is_unfolded = {}
---@type { agent: integer?, now: spar.ui.Memory[], before: spar.ui.Memory[] } while the fight runs
local seen = { now = {}, before = {} }

---@param entries spar.ui.Memory[]?
---@return table<string, spar.ui.Memory>
local function by_name(entries)
  local named = {}
  for _, entry in ipairs(entries or {}) do
    named[entry.name] = entry
  end
  return named
end

---@param entry spar.ui.Memory
---@param old spar.ui.Memory?
---@return boolean
local function has_changed(entry, old)
  if not old or old.value ~= entry.value or #(old.entries or {}) ~= #(entry.entries or {}) then
    return true
  end
  for index, inner in ipairs(entry.entries or {}) do
    if inner.name ~= old.entries[index].name or has_changed(inner, old.entries[index]) then
      return true
    end
  end
  return false
end

---@class spar.ui.MemoryLine
---@field path string
---@field depth integer
---@field name string
---@field value string
---@field is_open boolean? nil if it has no entries
---@field is_new boolean

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param line spar.ui.MemoryLine
---@return spar.ui.Row
local function row_for(draw, view, line)
  local function draw_row(area)
    local x, arrow = area.x + line.depth * INDENT, line.is_open and "▾ " or line.is_open == false and "▸ " or "  "
    if line.is_new then
      draw.box(area.x - 8, area.y + 2, 3, LINE_HEIGHT - 4, theme.accent, 1)
    end
    x = x
      + draw.text(
        toolkit.fit(draw, arrow .. line.name, area.width / 2, 12, "mono"),
        x,
        area.y + 2,
        theme.text,
        12,
        "mono"
      )
      + 8
    local value = toolkit.fit(draw, line.value, area.x + area.width - x, 12, "mono")
    draw.text(value, x, area.y + 2, line.is_new and theme.accent or theme.faint, 12, "mono")
    if line.is_open ~= nil and toolkit.is_pressed(view, area) then
      is_unfolded[line.path] = not line.is_open
    end
  end
  return { height = LINE_HEIGHT, draw = draw_row }
end

---The notes of spar's own library start folded.
---@param lines spar.ui.MemoryLine[]
---@param entries spar.ui.Memory[]
---@param earlier spar.ui.Memory[]?
---@param above string
---@param depth integer
---@return spar.ui.MemoryLine[]
local function add_lines(lines, entries, earlier, above, depth)
  local old, present = by_name(earlier), by_name(entries)
  for _, entry in ipairs(entries) do
    local path, was = above .. "\n" .. entry.name, old[entry.name]
    local line = { path = path, depth = depth, name = entry.name, value = entry.value }
    if entry.entries and entry.entries[1] then
      line.is_open = is_unfolded[path] or is_unfolded[path] == nil and depth < 2 and not entry.name:find "^spar%."
    end
    line.is_new = not line.is_open and has_changed(entry, was)
    if line.is_open then
      line.value = ""
    elseif line.is_new and was and not entry.entries then
      line.value = ("%s   was %s"):format(entry.value, was.value)
    end
    lines[#lines + 1] = line
    if line.is_open then
      add_lines(lines, entry.entries, was and was.entries, path, depth + 1)
    end
  end
  for _, entry in ipairs(depth > 0 and earlier or {}) do
    local gone = { path = "", depth = depth, name = entry.name, value = "nil   was " .. entry.value, is_new = true }
    lines[#lines + 1] = not present[entry.name] and gone or nil
  end
  return lines
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
return function(draw, view, ui, area)
  if view.workbench.replay then
    return toolkit.advice(draw, view, area, "A recording runs no scripts, so it has no memory to show.")
  end
  local agent = view.workbench.selected
  local now = ui.ask("memory", agent)
  if now ~= seen.now then
    seen = { agent = agent, now = now, before = agent == seen.agent and seen.now or now }
  end
  -- Going back for it takes too long to do while the fight runs.
  local before, rows = (view.paused or view.halted) and ui.ask("earlier_memory", agent) or seen.before, {}
  for index, line in ipairs(add_lines({}, now, before, "", 0)) do
    rows[index] = row_for(draw, view, line)
  end
  if not agent then
    toolkit.add_text(rows, draw, "Click an agent, or press Tab, to see its memory too.", area.width)
  end
  toolkit.list(draw, view, area, rows, scroll)
end
