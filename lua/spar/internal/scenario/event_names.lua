-- Finds a handler that waits for a misspelling of an event that the scripts emit.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"

local event_names = {}

---@type table<string, true>
local emitted = {}
---@type table<string, string> the file and line of the first handler of each kind
local awaited = {}

---How often the loaded files have the name as a string, and how often of those it is listened for.
---@param name string
---@param ... string Lua patterns of what comes before it then
---@return integer, integer
local function mentions(name, ...)
  local quoted, all, listening = "[\"']" .. name:gsub("%p", "%%%0") .. "[\"']", 0, 0
  for _, path in ipairs(modules.files()) do
    local text = modules.text_of(path) or ""
    all = all + select(2, text:gsub(quoted, ""))
    for _, before in ipairs { ... } do
      listening = listening + select(2, text:gsub(before .. "%s*" .. quoted, ""))
    end
  end
  return all, listening
end

---Names that are built, or that differ by a number as "wave1" and "wave2" do, are taken to be meant.
---@param heard string
---@param sent string
---@return boolean
local function is_slip(heard, sent)
  if emitted[heard] or select(3, core.nearest(heard, { [sent] = true })) > 1 then
    return false
  end
  local all, listening = mentions(heard, ":on%s*%(", "kind%s*=")
  return heard:gsub("%d", "") ~= sent:gsub("%d", "") and all > 0 and all == listening and mentions(sent) > 0
end

---If both kinds have handlers, the other may come from a robot that this fight has not loaded.
---@param heard string
---@param sent string
local function compare(heard, sent)
  if is_slip(heard, sent) then
    local doubt = ("nothing emits '%s', so this handler is never called; did you mean '%s'?"):format(heard, sent)
    if not awaited[sent] then
      error(awaited[heard] .. doubt, 0)
    end
    core.note(awaited[heard] .. "note: " .. doubt)
  end
end

---@param kind string
function event_names.note_emitted(kind)
  if not emitted[kind] then
    emitted[kind] = true
    for heard in pairs(awaited) do
      compare(heard, kind)
    end
  end
end

---@param kind string
function event_names.note_awaited(kind)
  if not awaited[kind] then
    awaited[kind] = ("%s:%d: "):format(core.place())
    for sent in pairs(emitted) do
      compare(kind, sent)
    end
  end
end

---Any brain may write any state, so a name counts as meant if the files have it anywhere but in a pattern.
---@param name string
---@param known table<string, true> the states and leaves of the machines and trees
---@return string? the one of which it is a misspelling
function event_names.state_meant_by(name, known)
  local nearest, _, edits = core.nearest(name, known)
  if not nearest or edits > 1 or nearest:gsub("%d", "") == name:gsub("%d", "") then
    return nil
  end
  local all, listening = mentions(name, "%f[%w_]to%s*=", "%f[%w_]from%s*=")
  return all > 0 and all == listening and nearest or nil
end

return event_names
