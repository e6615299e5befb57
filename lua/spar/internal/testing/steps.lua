-- Turns the input that was recorded into a list of steps, with as much left out as a style says.
local steps = {}

---@class spar.internal.Grip the player's input from one tick on
---@field tick integer
---@field move number[]
---@field right_stick number[]?
---@field pointer number[]?
---@field aim number[]?
---@field held string names, each followed by a space
---@field pressed string
---@field is_start? boolean a hero started an action on this tick

---What to leave out. "sparse" keeps a value only where a button or a hero's action could use it.
---@class spar.internal.Style
---@field pointer? "none"|"sparse"
---@field right_stick? "none"|"sparse"
---@field aim? "none"|"rounded"
---@field [string] any for "button NAME": "none", or "tapped" for a press in place of holding it

local STEADY = { "move", "right_stick", "pointer" }

---@param names string
---@return table<string, true>
local function set_of(names)
  local set = {}
  for name in names:gmatch "%S+" do
    set[name] = true
  end
  return set
end

---A stick is cut to full tilt when it is played, so a diagonal can be written as it is meant.
---@param stick number[]
---@return number[]
local function plainly(stick)
  local x, y = stick[1], stick[2]
  local is_diagonal = math.abs(x) == 1 / math.sqrt(2) and math.abs(y) == math.abs(x)
  return is_diagonal and { x > 0 and 1 or -1, y > 0 and 1 or -1 } or stick
end

---@param point number[]
---@return number[]
local function rounded(point)
  return { math.floor(point[1] * 100 + 0.5) / 100, math.floor(point[2] * 100 + 0.5) / 100 }
end

---@param grip spar.internal.Grip
---@param down table<string, true> the buttons that were held before it
---@param style spar.internal.Style
---@return table[] steps that each press, hold or release one button
local function button_changes(grip, down, style)
  local changes, held, pressed = {}, set_of(grip.held), set_of(grip.pressed)
  for name in pairs(down) do
    changes[#changes + 1] = not held[name] and not style["button " .. name] and { release = name } or nil
  end
  for name in pairs(set_of(grip.held .. grip.pressed)) do
    local how = style["button " .. name]
    local change = held[name] and not down[name] and not how and { hold = name } or pressed[name] and { press = name }
    changes[#changes + 1] = how ~= "none" and change or nil
  end
  return changes
end

---@param grips spar.internal.Grip[]
---@param starts integer[]
---@return spar.internal.Grip[] one for each tick on which there was input or a hero started an action
local function by_tick(grips, starts)
  local given, ticks, list = {}, {}, {}
  for _, tick in ipairs(starts) do
    ticks[tick] = true
  end
  for _, grip in ipairs(grips) do
    given[grip.tick], ticks[grip.tick] = grip, ticks[grip.tick] or false
  end
  local last = { move = { 0, 0 }, held = "" }
  for tick in pairs(ticks) do
    list[#list + 1] = tick
  end
  table.sort(list)
  for index, tick in ipairs(list) do
    last = given[tick] or last
    list[index] = setmetatable({ tick = tick, is_start = ticks[tick] }, { __index = last })
    if not given[tick] then
      list[index].pressed, list[index].aim = "", false
    end
  end
  return list
end

---@param grips spar.internal.Grip[]
---@param starts integer[] the ticks on which a hero started an action
---@param style spar.internal.Style
---@return table[]
function steps.from(grips, starts, style)
  local list, down, written = {}, {}, { move = { 0, 0 } }
  for _, grip in ipairs(by_tick(grips, starts)) do
    local changes = button_changes(grip, down, style)
    local step, is_telling = changes[1] or {}, changes[1] or grip.is_start
    for _, field in ipairs(STEADY) do
      local now, before = grip[field], written[field]
      local is_new = not now ~= not before or now and (now[1] ~= before[1] or now[2] ~= before[2])
      if is_new and (not style[field] or style[field] == "sparse" and is_telling) then
        step[field], written[field] = now and (field == "pointer" and now or plainly(now)) or false, now
      end
    end
    step.aim = grip.aim and style.aim ~= "none" and (style.aim and rounded(grip.aim) or grip.aim) or nil
    changes[1], down = next(step) and step or nil, set_of(grip.held)
    for _, change in ipairs(changes) do
      change.at, list[#list + 1] = math.floor(grip.tick / 60 * 100 + 0.5) / 100, change
    end
  end
  return list
end

---@param grips spar.internal.Grip[]
---@return { [1]: string, [2]: string }[] each a field of a style and a value for it, the boldest first
function steps.shortcuts(grips)
  local names, has, list = {}, {}, {}
  for _, grip in ipairs(grips) do
    for name in pairs(set_of(grip.held .. grip.pressed)) do
      names[name] = true
    end
    has.aim, has.pointer, has.right_stick =
      has.aim or grip.aim, has.pointer or grip.pointer, has.right_stick or grip.right_stick
  end
  for name in pairs(names) do
    local is_direction = (" up down left right "):find(" " .. name .. " ", 1, true)
    list[#list + 1] = { "button " .. name, is_direction and "none" or "tapped" }
  end
  for _, field in ipairs { "aim", "pointer", "right_stick" } do
    list[#list + 1] = has[field] and { field, "none" } or nil
    list[#list + 1] = has[field] and { field, field == "aim" and "rounded" or "sparse" } or nil
  end
  return list
end

return steps
