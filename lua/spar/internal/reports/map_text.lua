-- What spar understands of a map, with a sketch of its walls.
local figures = require "spar.internal.reports.figures"
local terminal = require "spar.internal.reports.terminal"

local FORMATS = { text = "text", movingai = "Moving AI", tiled = "Tiled", ldtk = "LDtk" }
local NAMES_SHOWN = 50

---@param out spar.report.Terminal
---@param map spar.report.Map
local function print_size(out, map)
  local kind = (map.infinite and "infinite " or "") .. (map.orientation == "isometric" and "isometric " or "")
  local bounds = map.bounds
  local size = ("%d x %d m"):format(bounds.right - bounds.left, bounds.bottom - bounds.top)
  out:say("%s: %s%s map of %s, from (%d, %d)", map.path, kind, FORMATS[map.format], size, bounds.left, bounds.top)
  if map.levels then
    local all = #map.levels > 1 and ", of " .. table.concat(map.levels, ", ") or ""
    out:say("level: %s%s", map.level, all)
  end
  if map.advice then
    out:quote(map.advice .. "\n")
  else
    out:say("walls: %d square metres, in cells of %g m", map.blocked, 1 / map.cells_per_metre)
  end
end

---@param out spar.report.Terminal
---@param map spar.report.Map
local function print_layers(out, map)
  for index, layer in ipairs(map.layers or {}) do
    local walls = map.layer_walls[index] > 0 and (", %d of them wall"):format(map.layer_walls[index]) or ""
    out:quote(index == 1 and "\nlayers\n" or "")
    out:say("  %-24s %s%s", layer.name, figures.counted(layer.count, layer.kind), walls)
  end
end

---@param map spar.report.Map
---@return { first: integer, count: integer, zone: boolean }[] one for each name
local function group_markers(map)
  local groups, by_name = {}, {}
  for index, marker in ipairs(map.markers) do
    local group = by_name[marker.name] or { first = index, count = 0 }
    groups[#groups + 1] = group.count == 0 and group or nil
    by_name[marker.name], group.count, group.zone = group, group.count + 1, group.zone or marker.zone
  end
  return groups
end

---@param out spar.report.Terminal
---@param map spar.report.Map
local function print_markers(out, map)
  local groups = group_markers(map)
  out:quote(#groups > 0 and "\nmarkers\n" or "")
  for index = 1, math.min(#groups, NAMES_SHOWN) do
    local group = groups[index]
    local marker, properties = map.markers[group.first], map.properties_in_json[group.first]
    local kind = (group.zone and "zone, " or "") .. (group.count > 1 and group.count .. ", the first " or "")
    local rest = properties == "{}" and "" or " " .. properties
    out:say("  %-24s %sat (%g, %g)%s", marker.name == "" and "(no name)" or marker.name, kind, marker.x, marker.y, rest)
  end
  out:quote(#groups > NAMES_SHOWN and "  and more, which --json lists\n" or "")
end

---@param map spar.report.Map
---@return string
return function(map)
  local out = terminal()
  print_size(out, map)
  print_layers(out, map)
  print_markers(out, map)
  if map.sketch then
    local partly = map.sketch_metres * map.cells_per_metre > 1 and "+ partly wall, " or ""
    out:say("\n%d m to a character: # wall, %s. floor", map.sketch_metres, partly)
    out:quote(map.sketch)
  end
  return out:text()
end
