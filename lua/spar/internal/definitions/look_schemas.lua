-- The fields of a robot's look, of the parts in it, and of a scenario's underlay.
local core = require "spar.internal.core"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"

local FURTHEST = 50 -- body radii
local CORNERS_MOST = 24

local schema = {}

local function is_word(value)
  return type(value) == "string" and value:find "^[%a_][%w_]*$"
end

local function is_hex(value)
  return type(value) == "string" and value:find "^#%x%x%x%x%x%x$"
end

local function file()
  local wanted = 'the relative path of a PNG file, with / between its folders, such as "art/knight.png"'
  return types.where(wanted, function(value)
    return type(value) == "string" and value:lower():find "%.png$" and not value:find "^/" and not value:find "[%c\\:]"
  end)
end

---@param fewest integer
local function corners(fewest)
  local list = types.list(types.number(-FURTHEST, FURTHEST))
  function list.check(numbers, path)
    local is_whole = #numbers % 2 == 0 and #numbers >= 2 * fewest and #numbers <= 2 * CORNERS_MOST
    local message = "%s needs an x and a y for each of %d to %d points, in one list such as { 0, 0, 1, 1, 1, 0 }"
    return not is_whole and message:format(path, fewest, CORNERS_MOST) or nil
  end
  return list
end

local function facing()
  return types.choice { "right", "up", "left", "down", "upright" }
end

local grip = types.choice { "bare", "weapon", "pole", "aimed", "shield" }

local shape = types.record("a shape", {
  disc = types.list(types.number(-FURTHEST, FURTHEST), nil, 3, 3),
  line = corners(2),
  polygon = corners(3),
  image = file(),
  at = types.list(types.number(-FURTHEST, FURTHEST), nil, 2, 2),
  facing = facing(),
  width = types.number(0, FURTHEST),
  color = types.where('"#rrggbb", or the name of a colour such as "steel"', function(value)
    return is_hex(value) or is_word(value)
  end),
  mirror = types.flag(),
  flat = types.flag(),
  grip = grip,
}, {
  check = function(given, path)
    local kinds = (given.disc and 1 or 0)
      + (given.line and 1 or 0)
      + (given.polygon and 1 or 0)
      + (given.image and 1 or 0)
    if kinds ~= 1 then
      return path .. " needs just one of disc, line, polygon and image"
    elseif not given.image and (given.at or given.facing) then
      return path .. " has at or facing, which are only for an image"
    elseif given.disc and given.disc[3] <= 0 then
      return path .. ".disc needs a radius above 0", path .. ".disc"
    end
  end,
})

---@param value table
---@return boolean
local function is_shape(value)
  local first = next(value)
  return value[1] == nil and first ~= nil and (first ~= "grip" or next(value, first) ~= nil)
end

---The name of a part, or a list of shapes and further parts. It is one value, so a derived robot replaces it whole.
schema.part = { removable = true }

function schema.part.accept(value, path, problems)
  if is_word(value) then
    return value
  elseif not values.is_data(value) or select(2, path:gsub("%[", "")) > 8 then
    local message = "%s must be the name of a part or a list of shapes, not %s"
    problems[#problems + 1] = { path = path, message = message:format(path, core.describe(value)) }
    return nil
  elseif is_shape(value) then
    return { shape.accept(value, path, problems) }
  end
  local part = {}
  for key, entry in pairs(value) do
    if key == "grip" then
      part.grip = grip.accept(entry, path .. ".grip", problems)
    elseif key == #part + 1 then
      part[key] = schema.part.accept(entry, ("%s[%d]"):format(path, key), problems)
      part[key] = values.is_data(entry) and is_shape(entry) and part[key] and part[key][1] or part[key] or "none"
    else
      local message = "%s is a list of shapes with an optional grip, and cannot have '%s'"
      problems[#problems + 1] = { path = path, message = message:format(path, key) }
    end
  end
  return part
end

---A record with an `image`, for which the file's name alone may stand.
---@param label string
---@param fields table<string, spar.internal.Type>
---@return spar.internal.Type
local function picture(label, fields)
  local record = types.record(label, fields, { optional = true })
  local accept = record.accept
  function record.spell_out(value)
    return type(value) == "string" and { image = value } or value
  end
  function record.accept(value, path, problems)
    return accept(record.spell_out(value), path, problems)
  end
  return record
end

schema.look = picture("a look", {
  body = schema.part,
  head = schema.part,
  right = schema.part,
  left = schema.part,
  feet = schema.part,
  arms = types.number(0, 2),
  colors = types.map(types.where('"#rrggbb"', is_hex), 64),
  image = file(),
  facing = facing(),
  width = types.number(0.01, FURTHEST),
})

---An image takes the place of an inherited figure, and one that is removed takes its facing and width with it.
function schema.look.heritage(inherited, given)
  if given.image and not inherited.image then
    return { colors = inherited.colors }
  elseif given.image == false then
    inherited.facing, inherited.width = nil, nil
  end
  return inherited
end

schema.underlay = picture("an underlay", {
  image = types.required(file()),
  x = types.number(-1e6, 1e6),
  y = types.number(-1e6, 1e6),
  width = types.number(0.01, 1e6),
})

return schema
