-- The module `spar.snapshot`, with which a kept moment puts a fight back. lua/spar/meta has its types.
local agents = require "spar.internal.snapshot.agents"
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local public = require "spar.internal.loader.public"
local surroundings = require "spar.internal.snapshot.surroundings"
local views = require "spar.internal.views"

local PLACE = { "id", "team", "x", "y", "facing", "gone", "health" }

---@param given any
---@param names string[]
---@param what string
local function check_fields(given, names, what)
  if type(given) ~= "table" then
    core.fail(("%s must be a table, not %s"):format(what, core.describe(given)))
  end
  local known = {}
  for _, name in ipairs(names) do
    known[name] = true
  end
  for key in pairs(given) do
    if not known[key] then
      core.fail(("%s has no field '%s'; %s"):format(what, tostring(key), views.suggest(key, known)))
    end
  end
end

local snapshot = {}

function snapshot.require(name)
  return modules.require(name)
end

function snapshot.spawn(robot, place)
  check_fields(place, PLACE, "the place")
  return agents.spawn(robot, place)
end

function snapshot.restore(subject, description)
  if subject == core.world then
    check_fields(description, surroundings.PARTS, "the world's description")
    surroundings.restore(description)
  elseif getmetatable(subject) == "agent" then
    check_fields(description, agents.PARTS, "an agent's description")
    agents.restore(subject, description)
  else
    core.fail("snapshot.restore takes an agent or the world, not " .. core.describe(subject))
  end
end

return views.sealed(public.check_all(snapshot, "snapshot"), "spar.snapshot")
