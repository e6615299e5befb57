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
  return types.where('the relative path of a PNG file, such as "art/knight.png"', function(value)
    return type(value) == "string" and value:lower():find "%.png$" and not value:find "^/" and not value:find "[%c\\:]"
  end)
end

---@param fewest integer
local function corners(fewest)
  local list = types.list(types.number(-FURTHEST, FURTHEST), nil, 2 * fewest, 2 * CORNERS_MOST)
  function list.check(numbers, path)
    return #numbers % 2 == 1 and path .. " needs an x and a y for each point" or nil
  end
  return list
end

local function facing()
  return types.choice { "right", "up", "left", "down", "upright" }
end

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
    end
  end,
})

local grip = types.choice { "bare", "weapon", "pole", "aimed", "shield" }

---The name of a part, or a list of shapes and further parts. It is one value, so a derived robot replaces it whole.
schema.part = { removable = true }

function schema.part.accept(value, path, problems)
  if is_word(value) then
    return value
  elseif not values.is_data(value) or select(2, path:gsub("%[", "")) > 8 then
    local message = "%s must be the name of a part or a list of shapes, not %s"
    problems[#problems + 1] = { path = path, message = message:format(path, core.describe(value)) }
    return nil
  elseif value[1] == nil and next(value) ~= nil and not value.grip then
    return { shape.accept(value, path, problems) }
  end
  local part = {}
  for key, entry in pairs(value) do
    if key == "grip" then
      part.grip = grip.accept(entry, path .. ".grip", problems)
    elseif key == #part + 1 then
      part[key] = schema.part.accept(entry, ("%s[%d]"):format(path, key), problems)
      part[key] = type(entry) == "table" and entry[1] == nil and part[key] and part[key][1] or part[key] or "none"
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
  function record.accept(value, path, problems)
    return accept(type(value) == "string" and { image = value } or value, path, problems)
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

schema.underlay = picture("an underlay", {
  image = types.required(file()),
  x = types.number(-1e6, 1e6),
  y = types.number(-1e6, 1e6),
  width = types.number(0.01, 1e6),
})

return schema
