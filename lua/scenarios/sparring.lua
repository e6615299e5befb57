-- One robot under study, as `spar profile` runs it. `params.trial` says what is tried, and it takes notes as metrics.
--
--   spar play sparring --set params.robot=coward --set "params.trial=spar cunning 0.9"   nobody falls
--   spar play sparring --set "params.trial=duel damage 1.25"                             against its plain self
local spar = require "spar"
local partner = require "robots.partner"

local BOUT_SECONDS = 40
local SAMPLE_SECONDS = 0.1 -- between two looks at how it moves

-- Reactivity shows only against start-ups that span the time that robots take to notice them.
local flurry = { spar.action { name = "pause", climax = 0.4, interruptible = true, weight = 6 } }
for index, startup in ipairs { 0.12, 0.2, 0.28, 0.36, 0.44 } do
  local swing = { name = "swing " .. index, base = partner.actions.combat[1], startup = startup, cooldown = 0 }
  flurry[#flurry + 1] = spar.action(swing)
end
local flurrier = spar.robot { name = "flurrier", base = partner, actions = { combat = flurry } }

local TRAITS = { aggressiveness = true, defensiveness = true, cunning = true, lucidity = true, reactivity = true }

---@param robot spar.Robot
---@param field string? a trait, `quirks.NAME`, or something that an overlay can scale
---@param value number?
---@return spar.Robot
local function changed(robot, field, value)
  local changes, quirk = { base = robot, name = "changed" }, field and field:match "^quirks%.(.*)"
  if not (field and value) then
    return robot
  elseif TRAITS[field] then
    changes.personality = { [field] = value }
  elseif quirk then
    changes.quirks = { [quirk] = value }
  else
    changes.overlays = { spar.overlay { name = "scaled", scale = { [field] = value } }, table.unpack(robot.overlays) }
  end
  return spar.robot(changes)
end

---What it has, and why it passed each action over.
---@param world spar.World
---@param agent spar.Agent
local function take_stock(world, agent)
  for name in pairs(agent.robot.quirks) do
    world:count("quirk " .. name:sub(1, 40))
  end
  for _, action in ipairs(agent.robot.actions.combat) do
    world:count("has " .. action.name:sub(1, 40))
    for _, trait in ipairs { "aggressiveness", "defensiveness", "cunning" } do
      world:count("answers to " .. trait, action[trait] ~= 0 and 1 or 0)
    end
    for name in pairs(action.quirks) do
      world:count("answers to quirks." .. name:sub(1, 40))
    end
    for _, consideration in ipairs(action.considerations) do
      local name = consideration.input
      if type(name) == "string" then
        world:count("answers to " .. (agent.robot.quirks[name] and "quirks." or "") .. name:sub(1, 40))
      end
    end
  end
  world:on("decision", function(event)
    for _, candidate in ipairs(event.agent == agent and event.candidates or {}) do
      local why = candidate.veto or candidate.weight == 0 and "no weight" or "bad luck"
      world:count(("passed %s|%s"):format(tostring(candidate.action):sub(1, 40), tostring(why):sub(1, 16)))
    end
  end)
end

---@param world spar.World
---@param agent spar.Agent
local function keep_tally(world, agent)
  world:on("action", function(event)
    local is_own, action = event.agent == agent, event.agent.action
    world:count("starts " .. event.action:sub(1, 40), is_own and 1 or 0)
    world:count(is_own and "attacks" or "attacks faced", action and action.hit and 1 or 0)
  end)
  world:on("hit", function(event)
    event.target:heal(math.huge)
    world:count(event.target == agent and "taken" or "dealt", event.damage)
    world:count("landed", event.target == agent and 1 or 0)
  end)
  for _, kind in ipairs { "dodge", "block", "parry" } do
    world:on(kind, function(event)
      event.agent:heal(math.huge)
      world:count("avoided", event.agent == agent and 1 or 0)
    end)
  end
end

---@param world spar.World
---@param agent spar.Agent
---@param opponent spar.Agent
local function spar_with(world, agent, opponent)
  keep_tally(world, agent)
  while world.time < BOUT_SECONDS and agent.alive and opponent.alive do
    world:wait(SAMPLE_SECONDS)
    local across = math.abs((opponent.x - agent.x) * agent.vy - (opponent.y - agent.y) * agent.vx)
    world:count("sideways", across / math.max(agent:distance_to(opponent), 0.01) * SAMPLE_SECONDS)
  end
  world:finish()
end

return spar.scenario {
  name = "sparring",
  seconds = 60,
  params = { robot = "brute", trial = "spar" },

  script = function(world)
    local mode, field, value = world.params.trial:match "^(%a+) *(.-) *([%d.]*)$"
    local file = world.params.robot:match "^lua/(.*)%.lua$"
    local plain = require(file and file:gsub("/", ".") or "robots." .. world.params.robot)
    local agent = world:spawn(changed(plain, field ~= "" and field or nil, tonumber(value)), { team = "red" })
    local other = mode == "duel" and plain or field == "reactivity" and flurrier or partner
    local opponent = world:spawn(other, { x = 6, y = math.random(), team = "blue", facing = 180 })
    if field == "" then
      take_stock(world, agent)
    end
    if mode ~= "duel" then
      spar_with(world, agent, opponent)
    end
  end,
}
