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
---@field used table<string, true> the names of the colours that its shapes have
---@field lines string[]

local MOUNTS = { feet = "foot", body = "body", head = "head", right = "right", left = "left" }
local QUARTER_TURNS = { right = 0, up = 1, left = 2, down = 3, upright = -1 }
local IMAGE_WIDTH = 2.4 -- body radii
local LINE_WIDTH = 0.1
local DEPTH = 16 -- parts within parts
---@type table<string, any>
local NO_PARTS = { body = "none", head = "none", right = "none", left = "none", feet = "none", arms = 0 }

local looks = {}

---@type table<spar.Robot, true> those that have been in the fight
local dressed = {}

---The definition that gave a field: this one, or one of its bases.
---@param record spar.internal.Record
---@param field string
---@return spar.internal.Record
local function giver_of(record, field)
  ---@type spar.internal.Record?
  local giver = record
  while giver and not giver.origins[field:match "^[%w_]+%.?[%w_]*"] do
    giver = giver.base
  end
  return giver or record
end

---@param record spar.internal.Record
---@param field string
---@param message string
---@return any never
local function refuse(record, field, message)
  record = giver_of(record, field)
  local line = core.field_line(record.file, record.line, values.dotted(field))
  error(('%s:%d: %s "%s": %s: %s'):format(record.file, line, record.kind, record.name, field, message), 0)
end

---Beside the file that names it, or else from the project's root or its maps.
---@param file string
---@param name string
---@return string[]
local function places_of(file, name)
  local root, places, seen = core.folders(), {}, {}
  local beside = core.is_shipped(file) and root or file:match "^(.*/)" or ""
  for _, folder in ipairs { beside, root, root .. "maps/" } do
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
  local places = places_of(giver_of(record, field).file, name)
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
  dressing.used[name] = true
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
---@param field string where the definition has it
---@param depth integer how many names were followed to it
---@return string? grip its own, or else that of a part within it
local function add_part(dressing, part, field, depth)
  dressing.field = field
  if depth > DEPTH then
    refuse(dressing.record, field, "a part contains itself")
  elseif type(part) == "string" then
    return add_part(dressing, part_named(dressing, part), field, depth + 1)
  end
  for side = 1, part.mirror and -1 or 1, -2 do
    local write = part.image and image_line or (part.disc or part.line or part.polygon) and shape_line
    dressing.lines[#dressing.lines + 1] = write and write(dressing, part --[[@as spar.Shape]], side) or nil
  end
  ---@cast part spar.Part
  local grip = part.grip
  for index, entry in ipairs(part) do
    local inner = add_part(dressing, entry, depth == 0 and ("%s[%d]"):format(field, index) or field, depth)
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

---A colour of the designer's own may be meant for an heir, so only one that is near a known name is a mistake.
---@param dressing spar.internal.Dressing
---@param look spar.Look
local function check_unused(dressing, look)
  local known = modules.require("spar.parts").colors or {}
  for name in pairs(look.colors or {}) do
    local meant, is_near = core.nearest(name, known)
    if is_near and not (known[name] or dressing.used[name]) then
      refuse(dressing.record, "look.colors." .. name, ("no shape has this colour; did you mean '%s'?"):format(meant))
    end
  end
  if not look.image and (look.facing or look.width) then
    refuse(dressing.record, look.facing and "look.facing" or "look.width", "this is only for a look with an image")
  end
end

---@param record spar.internal.Record
---@return string
local function text_of(record)
  local robot, look = record.definition, record.values.look or {}
  local defaults = look.image and NO_PARTS or default_look(robot)
  local dressing = { record = record, field = "look", colors = colors_of(robot), used = {} }
  dressing.lines = { ("arms %s %s"):format(dressing.colors.dark, in_thousandths({ look.arms or defaults.arms }, 1)) }
  for field, mount in pairs(MOUNTS) do
    local heading = #dressing.lines + 1
    dressing.lines[heading] = ""
    if field == "body" and look.image then
      add_part(dressing, { image = look.image, facing = look.facing, width = look.width }, "look.image", 0)
    end
    local grip = add_part(dressing, look[field] or defaults[field], "look." .. field, 0)
    dressing.lines[heading] = ("on %s %s"):format(mount, grip or "bare")
  end
  check_unused(dressing, look)
  return table.concat(dressing.lines, "\n") .. "\n"
end

---@param robot spar.Robot
function looks.dress(robot)
  if not dressed[robot] then
    core.set_look(robot, text_of(values.record_of(robot) --[[@as spar.internal.Record]]))
    dressed[robot] = true
  end
end

---@param record spar.internal.Record a scenario that has an underlay
---@return integer key
---@return number aspect
local function load_underlay(record)
  local fields = record.values
  local has_map = fields.map or fields.scenario and fields.scenario.map or core.given_map()
  if not fields.underlay.width and (fields.underlay.x or fields.underlay.y or not has_map) then
    refuse(record, "underlay.width", "it needs a width in metres, unless it is simply to cover a map")
  end
  return load_image(record, "underlay.image", fields.underlay.image)
end

---@param record spar.internal.Record a scenario
local function lay_under(record)
  local underlay = record.values.underlay
  if not underlay then
    return core.set_underlay()
  end
  local key, aspect = load_underlay(record)
  core.set_underlay(key, underlay.x, underlay.y, underlay.width, underlay.width and underlay.width * aspect)
end

---Raises any mistake in the project's own looks and underlays now, and not when such a robot first appears.
function looks.check()
  for _, record in ipairs(definitions.all) do
    if record.is_own and record.kind == "robot" and record.values.look then
      text_of(record)
    elseif record.is_own and record.values.underlay then
      load_underlay(record)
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
