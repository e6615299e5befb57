-- A zone is all the areas that share a name, or in a text map all the cells that share a letter. The
-- area of one marker is the zone that is named "#" and its id.
local core = require "spar.internal.core"
local regions = require "spar.internal.scenario.regions"
local views = require "spar.internal.views"

local zones = {}

---@class spar.internal.Known
---@field zone spar.Zone
---@field region spar.internal.Region
---@field properties table
---@field dropped? boolean the map no longer has it

-- A zone is one value for the whole run, so that a script that holds it follows an edit of the map.
---@type table<string, spar.internal.Known>
local known = {}

---@param name string
local function refuse(name)
  local marker = core.world:markers(name)[1] or core.world:marker(name:match "^#(.*)")
  if marker then
    core.fail(("'%s' is a point or a line, not an area; find it with world:markers"):format(marker.name))
  end
  local names = {}
  for _, area in ipairs(core.areas()) do
    names[area.name] = true
  end
  core.fail(("the map has no zone named '%s'; %s"):format(name, views.suggest(name, names)))
end

---@param name string
---@param entry spar.internal.Known
local function read(name, entry)
  local areas = core.areas(name)
  entry.dropped = #areas == 0
  if entry.dropped then
    return
  end
  entry.region = regions.of(areas)
  for key in pairs(entry.properties) do
    entry.properties[key] = nil
  end
  for key, value in pairs(areas[1].properties) do
    entry.properties[key] = value
  end
end

---@param name string
---@return spar.internal.Known
local function create(name)
  local entry = { properties = {} }
  local zone = { name = name, properties = entry.properties }

  local function contains(self, x, y)
    if type(self) ~= "table" or type(x) ~= "number" or type(y) ~= "number" then
      core.fail "call it as zone:contains(x, y)"
    end
    return entry.region.contains(x, y)
  end

  local function random_point()
    return entry.region.draw()
  end

  zone.contains = core.checked(contains, "zone:contains", 3)
  zone.random_point = core.checked(random_point, "zone:random_point", 1)

  entry.zone = views.sealed(zone, "a zone")
  read(name, entry)
  return entry
end

---@param name string
---@return spar.Zone
function zones.named(name)
  local entry = known[name] or create(name)
  if entry.dropped then
    refuse(name)
  end
  known[name] = entry
  return entry.zone
end

---@param value any
---@return string? nil unless it is a zone
function zones.name_of(value)
  for name, entry in pairs(known) do
    if entry.zone == value then
      return name
    end
  end
end

---After the map has changed. A zone that it has dropped stays as it was for those who hold it.
function zones.refresh()
  for name, entry in pairs(known) do
    read(name, entry)
  end
end

return zones
