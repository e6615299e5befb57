-- Marks, by which the number of a slider or of the tuning file finds its entry again after a list has been edited.
--
-- An entry has several signs, each a short hash of something about it. Its mark is those that no other entry of its
-- list has, the surest first, with commas between. A path has a mark for each place in it, with a slash after each.
-- Tuning files hold marks, so a sign must keep its meaning in later releases.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local DEPTH = 80 -- levels of tables that are looked into
-- The fields that say which entry this is, unless they are numbers. A change to one makes it another entry.
local NAMING = { "name", "id", "kind", "input", "to", "action", "brain", "pathogen", "robot", 1 }

local marks = {}

---@alias spar.internal.Signs { of: string[][], bearer: table<string, integer|false> } false where several bear it

---@param ... string|integer
---@return string
local function digest(...)
  return ("%06x"):format(core.hash(0, table.concat({ ... }, "\n")) % 0x1000000)
end

---Without blanks and numbers, which change when what shares its lines does.
---@param fn function
---@return string
local function text_of(fn)
  local file, first, last = core.place(fn)
  local lines = {}
  for line = first, last and not core.is_missing(file) and last or 0 do
    lines[#lines + 1] = core.source_line(file, line)
  end
  return ((table.concat(lines):match "function.*end" or ""):gsub("[%s%d.-]", ""))
end

---@param value any
---@param with_numbers boolean
---@param depth integer
---@param seen table<table, string>
---@return string
local function content_of(value, with_numbers, depth, seen)
  local kind, record = type(value), values.record_of(value)
  if kind == "number" then
    return with_numbers and core.digits(value) or kind
  elseif kind == "function" then
    return text_of(value)
  elseif record or kind == "string" or kind == "boolean" then
    return record and record.name or tostring(value)
  elseif depth == 0 or seen[value] or not values.is_data(value) then
    return seen[value] or kind
  end
  local parts = {}
  seen[value] = kind
  for key, item in pairs(value) do
    parts[#parts + 1] = content_of(key, true, 0, seen) .. "=" .. content_of(item, with_numbers, depth - 1, seen)
  end
  table.sort(parts)
  seen[value] = digest(table.concat(parts, "\n"))
  return seen[value]
end

---@param entry any
---@return string name
---@return string code of its own functions
local function name_of(entry)
  local fields, words, code = values.is_data(entry) and entry or {}, {}, {}
  for _, key in ipairs(NAMING) do
    local is_name = type(fields[key]) == "string" or values.record_of(fields[key])
    words[#words + 1] = is_name and content_of(fields[key], false, 0, {}) or ""
  end
  for key, value in pairs(fields) do
    code[key] = type(value) == "function" and value or nil
  end
  return table.concat(words, "\n"), content_of(code, false, 1, {})
end

---@param list any[]
---@return string[][] for each entry
local function list_signs(list)
  local wholes, shapes, copies, total, signs = {}, {}, {}, 0, {}
  for place, entry in ipairs(list) do
    wholes[place], shapes[place] = content_of(entry, true, DEPTH, {}), content_of(entry, false, DEPTH, {})
    copies[wholes[place]] = (copies[wholes[place]] or 0) + 1
    total = total + core.hash(place, wholes[place])
  end
  -- Two numbers are an x and a y, or a least and a most, and each keeps its place whatever the other does.
  local is_pair = #wholes == 2 and type(list[1]) == "number" and type(list[2]) == "number"
  for place, whole in ipairs(wholes) do
    local name, code = name_of(list[place])
    local others = is_pair and "pair" or total - core.hash(place, whole)
    local between = digest("between", shapes[place - 1] or "", whole, shapes[place + 1] or "", copies[whole])
    signs[place] = {
      digest("place", place, name, others),
      copies[whole] == 1 and digest("whole", whole) or between,
      digest("shape", shapes[place]),
      digest("name", name, code),
    }
  end
  return signs
end

---@param giver spar.internal.Record which keeps them for as long as it keeps what it was given
---@param list any[]
---@return spar.internal.Signs
local function signs_of(giver, list)
  local known = giver.signs and giver.signs.given == giver.given and giver.signs or { given = giver.given }
  giver.signs = known
  if not known[list] then
    local of, bearer = list_signs(list), {}
    for place, signs in ipairs(of) do
      for _, sign in ipairs(signs) do
        bearer[sign] = bearer[sign] == nil and place
      end
    end
    known[list] = { of = of, bearer = bearer }
  end
  return known[list]
end

---Lists are inherited whole, so the first on the path says whose file they are all in.
---@param record spar.internal.Record
---@param path string
---@return spar.internal.Record
local function giver_of(record, path)
  local outermost = (path .. "."):match "^(.-)%.%d+%." or path
  while record.base and values.look_up(record.given, outermost) == nil do
    record = record.base --[[@as spar.internal.Record]]
  end
  return record
end

---Goes down a path through what the files say, and lets `choose` say which entry each place in it means.
---@param record spar.internal.Record
---@param path string
---@param choose fun(signs: spar.internal.Signs, place: integer): integer?
---@return string? path as chosen
local function walk(record, path, choose)
  local giver = giver_of(record, path)
  local node, parent, keys = giver.given, nil, {}
  for word in path:gmatch "[^.]+" do
    local key = values.key_from(word) ---@type string|integer|nil
    local list = values.is_data(node) and node or {}
    if type(key) == "number" then
      -- The weights of a tree.random belong to its nodes.
      key =
        choose(signs_of(giver, keys[#keys] == "weights" and parent and parent.kind and parent.children or list), key)
    end
    if not key then
      return nil
    end
    parent, node, keys[#keys + 1] = list, list[key], key
  end
  return table.concat(keys, ".")
end

---@param record spar.internal.Record
---@param path string
---@return string? nil if the path goes through no list that a file gives
function marks.of(record, path)
  local text = ""
  walk(record, path, function(signs, place)
    local own = {}
    for _, sign in ipairs(signs.of[place] or {}) do
      own[#own + 1] = signs.bearer[sign] and sign or nil
    end
    text = text .. table.concat(own, ",") .. "/"
    return place
  end)
  return text:find "%x" and text or nil
end

---@param draft spar.internal.Record
---@param path string as it was when it was marked
---@param text string? its marks. Without any it goes by place.
---@return string? path as it is now, or nil if an entry on it is gone or cannot be told from another
function marks.follow(draft, path, text)
  if not text then
    return path
  end
  local next_mark = text:gmatch "([^/]*)/"
  local now = walk(draft, path, function(signs, place)
    local mark = next_mark() or ""
    for sign in mark:gmatch "%x+" do
      if signs.bearer[sign] ~= nil then
        return signs.bearer[sign] or nil
      end
    end
    return mark == "" and place or nil
  end)
  -- A definition may have removed a list that its base has.
  return now and values.look_up(draft.spec, (now .. "."):match "^(.-%.%d+)%." or "") and now or nil
end

return marks
