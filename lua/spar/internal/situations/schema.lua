-- Checks a situation, and fills in its defaults.
local core = require "spar.internal.core"
local mishaps = require "spar.internal.situations.mishaps"
local types = require "spar.internal.definitions.types"

local WHO = { "robot", "post", "sandbag", "idler", "stroller", "striker", "crusher", "shooter", "blocker", "champion" }
local WHAT = {}
for what in pairs(mishaps) do
  WHAT[#WHAT + 1] = what
end

local text = types.where("a string", function(value)
  return type(value) == "string"
end)
local coordinate, seconds = types.number(-1e6, 1e6), types.number(0, 1e6)

local agent = types.record("an agent of a situation", {
  who = types.choice(WHO, "robot", types.definition "robot"),
  team = text,
  x = coordinate,
  y = coordinate,
  facing = coordinate,
  at = types.number(0, 1e6, 0),
})

local mishap = types.record("a mishap", {
  what = types.required(types.choice(WHAT)),
  at = types.number(0, 1e6, 0),
  during = types.choice { "startup", "climax", "recovery", "stunned" },
  whom = types.integer(1, 1e6),
  team = text,
  door = text,
  share = types.number(0, 1),
  x = coordinate,
  y = coordinate,
  seconds = seconds,
})

local SITUATION = types.record("a situation", {
  map = types.list(text),
  agents = types.list(agent, {}),
  mishaps = types.list(mishap, {}),
  seconds = types.number(0, 1e6, 45),
  setup = types.hook(),
})

---@param given any
---@return spar.situations.Plan
return function(given)
  local problems = {}
  local situation = SITUATION.accept(given, "situation", problems)
  if problems[1] then
    core.fail(problems[1].message)
  end
  for index, each in ipairs(situation.mishaps) do
    local needs = mishaps[each.what].needs
    if needs and not each[needs] then
      core.fail(("situation.mishaps[%d] needs `%s` for '%s'"):format(index, needs, each.what))
    elseif (each.whom or 0) > #situation.agents then
      core.fail(("situation.mishaps[%d].whom is %d, and there is no such agent"):format(index, each.whom))
    end
  end
  return situation
end
