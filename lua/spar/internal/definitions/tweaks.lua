-- The numbers that sliders have changed. They lie over what the files say, until a file says something new.
--
-- As text, each is a line of module, kind, name, path, what its file gave, and the value, parted by tabs.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

---@alias spar.internal.Tweak { given: string, value: number }

local tweaks = {}

---@type table<string, table<string, spar.internal.Tweak>> by owner, and then by path
local all = {}

---@param record spar.internal.Record
---@return string
function tweaks.owner(record)
  return table.concat({ record.module, record.kind, record.name }, "\t")
end

---@param node any
---@param path string
---@return any
function tweaks.look_up(node, path)
  for word in path:gmatch "[^.]+" do
    node = values.is_data(node) and node[values.key_from(word)] or nil
  end
  return node
end

---@param record spar.internal.Record
---@param path string
---@return string
local function given_at(record, path)
  local given = record.saved and record.saved[path] or tweaks.look_up(record.given, path)
  return type(given) == "number" and core.digits(given) or "none"
end

---A tweak's line, up to its value.
---@param record spar.internal.Record
---@param path string
---@return string
function tweaks.key(record, path)
  return table.concat({ tweaks.owner(record), path, given_at(record, path) }, "\t")
end

---@param record spar.internal.Record
---@return table<string, spar.internal.Tweak> by path
function tweaks.of(record)
  return all[tweaks.owner(record)] or {}
end

---Changes the draft's `spec`, and notes in its `origins` what was changed.
---@param draft spar.internal.Record
---@param schema spar.internal.Type
function tweaks.apply(draft, schema)
  if next(all) == nil then
    return
  end
  local own = tweaks.of(draft)
  for path, tweak in pairs(own) do
    if tweak.given == given_at(draft, path) then
      values.assign(draft.spec, schema, path, tweak.value)
      draft.origins[path] = "slider"
    else
      own[path] = nil
    end
  end
end

---@param lines string
---@return table<string, true> the owners whose tweaks are no longer the same
function tweaks.replace(lines)
  local before, changed = all, {}
  all = {}
  for owner, path, given, value in lines:gmatch "([^\t\n]*\t[^\t]*\t[^\t]*)\t([^\t]*)\t([^\t]*)\t([^\n]*)\n" do
    all[owner] = all[owner] or {}
    all[owner][path] = { given = given, value = assert(tonumber(value)) }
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
    for path, tweak in pairs(own) do
      lines[#lines + 1] = table.concat({ owner, path, tweak.given, core.digits(tweak.value) }, "\t") .. "\n"
    end
  end
  return table.concat(lines)
end

return tweaks
