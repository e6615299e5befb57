-- Turns robots' looks into the text that the view draws and recordings hold (docs/reference/formats/recordings.md).
-- A look changes no fight, so this is done only in one that is watched, and the lab never reads an image.
local core = require "spar.internal.core"
local default_look = require "spar.internal.definitions.default_look"
local definitions = require "spar.internal.definitions.registry"
local modules = require "spar.internal.loader.modules"
local schema = require "spar.internal.definitions.look_schemas"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

---@class spar.internal.Dressing
---@field record spar.internal.Record
---@field field string of the definition, for errors
---@field colors table<string, string> as the text has them
---@field lines string[]

local MOUNTS = { feet = "foot", body = "body", head = "head", right = "right", left = "left" }
local QUARTER_TURNS = { right = 0, up = 1, left = 2, down = 3, upright = -1 }
local IMAGE_WIDTH = 2.4 -- body radii
local LINE_WIDTH = 0.1
local DEPTH = 16 -- parts within parts

local looks = {}

---@type table<spar.Robot, true> those that have been in the fight
local dressed = {}

---@param record spar.internal.Record
---@param field string
---@param message string
---@return any never
local function refuse(record, field, message)
  local top = field:match "^[^.]+"
  while record.base and values.equal(values.look_up(record.values, field), values.look_up(record.base.values, field)) do
    record = record.base --[[@as spar.internal.Record]]
  end
  local line = core.field_line(record.file, record.line, type(record.spec[top]) == "string" and top or field)
  error(('%s:%d: %s "%s": %s: %s'):format(record.file, line, record.kind, record.name, field, message), 0)
end

---Beside the file of the definition or of one of its bases, or else from the project's root or its maps.
---@param record spar.internal.Record
---@param name string
---@return string[]
local function places_of(record, name)
  local folders, root = {}, core.folders()
  ---@type spar.internal.Record?
  local heir = record
  while heir and not core.is_shipped(heir.file) do
    folders[#folders + 1], heir = heir.file:match "^(.*/)" or "", heir.base
  end
  local places, seen = {}, {}
  for _, folder in ipairs(table.move({ root, root .. "maps/" }, 1, 2, #folders + 1, folders)) do
    places[#places + 1], seen[folder] = not seen[folder] and folder .. name or nil, true
  end
  return places
end

---@param record spar.internal.Record
---@param field string
---@param name string
---@return integer key
---@return number aspect its height over its width
local function load_image(record, field, name)
  local places = places_of(record, name)
  for _, path in ipairs(places) do
    if core.exists(path) then
      local key, width, height = core.load_image(path)
      return key or refuse(record, field, ("cannot show %s: %s"):format(path, width)), height / width
    end
  end
  return refuse(record, field, ("'%s' not found; looked for %s"):format(name, table.concat(places, ", "))), 0
end

---@param numbers number[] x and y in turn
---@param side integer -1 to mirror them
---@return string
local function in_thousandths(numbers, side)
  local words = {}
  for index, number in ipairs(numbers) do
    words[index] = ("%d"):format(math.floor(number * (index % 2 == 0 and side or 1) * 1000 + 0.5))
  end
  return table.concat(words, " ")
end

---@param dressing spar.internal.Dressing
---@param shape spar.Shape
---@param side integer
---@return string
local function image_line(dressing, shape, side)
  local key, aspect = load_image(dressing.record, dressing.field, shape.image)
  local x, y = table.unpack(shape.at or { 0, 0 })
  local half_x, half_y = (shape.width or IMAGE_WIDTH) / 2, (shape.width or IMAGE_WIDTH) / 2 * aspect
  local corners = in_thousandths({ x - half_x, y - half_y, x + half_x, y + half_y }, side)
  return ("image %d %d %s"):format(key, QUARTER_TURNS[shape.facing or "right"], corners)
end

---@param dressing spar.internal.Dressing
---@param shape spar.Shape
---@param side integer
---@return string
local function shape_line(dressing, shape, side)
  local name, disc = shape.color or "team", shape.disc
  local color = name:match "^#(.*)" or dressing.colors[name]
  if not color then
    refuse(
      dressing.record,
      dressing.field,
      ("no colour is named '%s'; %s"):format(name, views.suggest(name, dressing.colors))
    )
  end
  local width = disc and 2 * disc[3] or shape.width or shape.line and LINE_WIDTH or 0
  return ("%s%s %s %s %s"):format(
    shape.flat and "flat " or "",
    shape.polygon and "polygon" or "line",
    color,
    in_thousandths({ width }, 1),
    in_thousandths(disc and { disc[1], disc[2] } or shape.line or shape.polygon --[[@as number[] ]], side)
  )
end

---@param dressing spar.internal.Dressing
---@param name string
---@return spar.Part
local function part_named(dressing, name)
  local parts, problems = modules.require "spar.parts", {}
  if name == "colors" or not parts[name] then
    refuse(dressing.record, dressing.field, ("no part is named '%s'; %s"):format(name, views.suggest(name, parts)))
  end
  local part = schema.part.accept(parts[name], name, problems)
  return problems[1] and refuse(dressing.record, dressing.field, "in spar.parts, " .. problems[1].message) or part
end

---@param dressing spar.internal.Dressing
---@param part spar.Part|string
---@param depth integer
---@return string? grip its own, or else that of a part within it
local function add_part(dressing, part, depth)
  if depth > DEPTH then
    refuse(dressing.record, dressing.field, "a part contains itself")
  elseif type(part) == "string" then
    return add_part(dressing, part_named(dressing, part), depth + 1)
  end
  for side = 1, part.mirror and -1 or 1, -2 do
    local write = part.image and image_line or (part.disc or part.line or part.polygon) and shape_line
    dressing.lines[#dressing.lines + 1] = write and write(dressing, part --[[@as spar.Shape]], side) or nil
  end
  local grip = part.grip
  for _, entry in ipairs(part --[[@as spar.Part]]) do
    local inner = add_part(dressing, entry, depth + 1)
    grip = grip or inner
  end
  return grip
end

---@param robot spar.Robot
---@return table<string, string>
local function colors_of(robot)
  local own, colors = robot.color, { team = "team", light = "light", dark = "dark", accent = "light" }
  for name, color in pairs(modules.require("spar.parts").colors or {}) do
    colors[name] = color:sub(2)
  end
  if own then
    colors.accent = type(own) == "string" and own:sub(2)
      or ("%02x%02x%02x"):format(math.floor(own[1]), math.floor(own[2]), math.floor(own[3]))
  end
  for name, color in pairs(robot.look and robot.look.colors or {}) do
    colors[name] = color:sub(2)
  end
  return colors
end

---An image is the whole figure, apart from any parts that are given with it.
---@param look spar.Look
---@return spar.Look
local function look_of_image(look)
  local body = { { image = look.image, facing = look.facing, width = look.width } }
  return { body = body, head = "none", right = "none", left = "none", feet = "none", arms = 0 }
end

---@param record spar.internal.Record
---@return string
local function text_of(record)
  local robot, look = record.definition, record.values.look or {}
  local defaults = look.image and look_of_image(look) or default_look(robot)
  local dressing = { record = record, field = "look", colors = colors_of(robot) }
  dressing.lines = { ("arms %s %s"):format(dressing.colors.dark, in_thousandths({ look.arms or defaults.arms }, 1)) }
  for field, mount in pairs(MOUNTS) do
    local heading = #dressing.lines + 1
    local is_image = field == "body" and look.image
    dressing.field, dressing.lines[heading] = is_image and "look.image" or "look." .. field, ""
    local grip = add_part(dressing, not is_image and look[field] or defaults[field], 1)
    dressing.lines[heading] = ("on %s %s"):format(mount, grip or "bare")
  end
  return table.concat(dressing.lines, "\n") .. "\n"
end

---@param robot spar.Robot
function looks.dress(robot)
  if not dressed[robot] then
    core.set_look(robot, text_of(values.record_of(robot) --[[@as spar.internal.Record]]))
    dressed[robot] = true
  end
end

---@param record spar.internal.Record a scenario
local function lay_under(record)
  local underlay = record.values.underlay
  if not underlay then
    return core.set_underlay()
  elseif not underlay.width and (underlay.x or underlay.y or not (record.values.map or core.given_map())) then
    refuse(record, "underlay", "it needs a width in metres, unless it is simply to cover a map")
  end
  local key, aspect = load_image(record, "underlay.image", underlay.image)
  core.set_underlay(key, underlay.x, underlay.y, underlay.width, underlay.width and underlay.width * aspect)
end

---Raises any mistake in the project's own looks and underlays now, and not when such a robot first appears.
function looks.check()
  for _, record in ipairs(definitions.all) do
    if record.is_own and record.kind == "robot" and record.values.look then
      text_of(record)
    elseif record.is_own and record.values.underlay then
      load_image(record, "underlay.image", record.values.underlay.image)
    end
  end
end

---After the definitions, or the files of images, may have changed.
---@param scenario spar.internal.Record
function looks.refresh(scenario)
  looks.check()
  lay_under(scenario)
  for robot in pairs(dressed) do
    dressed[robot] = nil
    looks.dress(robot)
  end
end

return looks
