-- The numbers that sliders have changed. They lie over what the files say, until a file says something new.
--
-- As text, each is a line of module, kind, name, path, what its file gave, and the value, parted by tabs. If the path
-- goes through lists, a space and its marks follow what the file gave. A star for what the file gave fits anything.
local core = require "spar.internal.core"
local marks = require "spar.internal.definitions.marks"
local values = require "spar.internal.values"

---@alias spar.internal.Tweak { path: string, marks: string?, given: string, value: number }

local tweaks = {
  -- A line for each that has lost its entry since they were last replaced.
  lost = "",
}

---@type table<string, spar.internal.Tweak[]> by owner. Of two for one number, the later counts.
local all = {}

---@param record spar.internal.Record
---@return string
function tweaks.owner(record)
  return table.concat({ record.module, record.kind, record.name }, "\t")
end

---@param record spar.internal.Record
---@param path string
---@return string
local function given_at(record, path)
  local given = record.saved and record.saved[path] or values.look_up(record.given, path)
  return type(given) == "number" and core.digits(given) or "none"
end

---@param owner string
---@param tweak { path: string, marks: string?, given: string }
---@return string
local function key_from(owner, tweak)
  return table.concat({ owner, tweak.path, tweak.given }, "\t") .. (tweak.marks and " " .. tweak.marks or "")
end

---A tweak's line, up to its value.
---@param record spar.internal.Record
---@param path string
---@param by_place boolean? for saving, which changes the numbers that marks are made of, but moves no entry
---@return string
function tweaks.key(record, path, by_place)
  local own = not by_place and marks.of(record, path) or nil
  return key_from(tweaks.owner(record), { path = path, marks = own, given = given_at(record, path) })
end

---Likewise, for one of many numbers that are saved together. What its file gives may follow another of them.
---@param record spar.internal.Record
---@param path string
---@return string
function tweaks.firm_key(record, path)
  return key_from(tweaks.owner(record), { path = path, given = "*" })
end

---@return boolean
function tweaks.exist()
  return next(all) ~= nil
end

---@param record spar.internal.Record
---@return table<string, spar.internal.Tweak> by path
function tweaks.of(record)
  local by_path = {}
  for _, tweak in ipairs(all[tweaks.owner(record)] or {}) do
    by_path[tweak.path] = tweak
  end
  return by_path
end

---Changes the draft's `spec`, and notes in its `origins` what was changed.
---@param draft spar.internal.Record
---@param schema spar.internal.Type
function tweaks.apply(draft, schema)
  local owner = next(all) and tweaks.owner(draft)
  if not (owner and all[owner]) then
    return
  end
  local kept, places = {}, {}
  for _, tweak in ipairs(all[owner]) do
    local path = marks.follow(draft, tweak.path, tweak.marks)
    if not path then
      local line = "%s: the slider at %s = %s is dropped, since its entry is gone or cannot be told from another\n"
      tweaks.lost = tweaks.lost .. line:format(draft.name, tweak.path, core.digits(tweak.value))
    elseif tweak.given == "*" or tweak.given == given_at(draft, path) then
      values.assign(draft.spec, schema, path, tweak.value)
      draft.origins[path], places[path] = "slider", places[path] or #kept + 1
      kept[places[path]] = { path = path, marks = marks.of(draft, path), given = tweak.given, value = tweak.value }
    end
  end
  all[owner] = kept
end

---@param lines string
---@return table<string, true> the owners whose tweaks are no longer the same
function tweaks.replace(lines)
  local before, changed = all, {}
  all, tweaks.lost = {}, ""
  for owner, path, given, value in lines:gmatch "([^\t\n]*\t[^\t]*\t[^\t]*)\t([^\t]*)\t([^\t]*)\t([^\n]*)\n" do
    local tweak =
      { path = path, marks = given:match " (.*)", given = given:match "%S*", value = assert(tonumber(value)) }
    all[owner] = all[owner] or {}
    table.insert(all[owner], tweak)
  end
  for _, side in ipairs { before, all } do
    for owner in pairs(side) do
      changed[owner] = not values.equal(before[owner], all[owner]) or nil
    end
  end
  return changed
end

---@return string
function tweaks.lines()
  local lines = {}
  for owner, own in pairs(all) do
    for _, tweak in ipairs(own) do
      lines[#lines + 1] = ("%s\t%s\n"):format(key_from(owner, tweak), core.digits(tweak.value))
    end
  end
  return table.concat(lines)
end

return tweaks
