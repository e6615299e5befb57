-- One robot under study, as `spar profile` runs it. `params.trial` says what is tried, and it takes notes.
--
--   spar play sparring --set params.robot=coward --set "params.trial=spar cunning 0.9"   nobody falls
--   spar play sparring --set "params.trial=listen cunning 0.9"                            and its draws are noted too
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

---Healing alone would not keep one up that falls to a single blow. Nor may a spell without a blow make it reckless.
---@param name string
---@param robot spar.Robot
---@return spar.Robot
local function tireless(name, robot)
  local data = { impasse_after = 2 * BOUT_SECONDS }
  return spar.robot { name = name, base = robot, body = { immortal = true }, data = data }
end

---@class spar.SparringNotes
---@field sums table<string, number>
---@field starts table<string, number> by action
---@field draws table<string, number> likewise
---@field actions string[] those of its combat list
---@field quirks string[]
---@field answers_to table<string, true> the traits and quirks that an action of its depends on
---@field passed table<string, table<string, number>> by action, how often it was passed over for each reason

---@param counts table<string, number>
---@param name string
---@param amount? number
local function count(counts, name, amount)
  counts[name] = (counts[name] or 0) + (amount or 1)
end

---@param notes spar.SparringNotes
---@param robot spar.Robot
local function take_stock(notes, robot)
  for name in pairs(robot.quirks) do
    table.insert(notes.quirks, name)
  end
  for index, action in ipairs(robot.actions.combat) do
    notes.actions[index] = action.name
    for _, trait in ipairs { "aggressiveness", "defensiveness", "cunning" } do
      notes.answers_to[trait] = action[trait] ~= 0 or notes.answers_to[trait]
    end
    for name in pairs(action.quirks) do
      notes.answers_to["quirks." .. name] = true
    end
    for _, consideration in ipairs(action.considerations) do
      local name = consideration.input
      if type(name) == "string" then
        notes.answers_to[(robot.quirks[name] and "quirks." or "") .. name] = true
      end
    end
  end
end

---What it drew, and why it passed each other action over.
---@param notes spar.SparringNotes
---@param agent spar.Agent
local function listen(notes, agent)
  agent.world:on("decision", function(event)
    for _, candidate in ipairs(event.agent == agent and event.candidates or {}) do
      local action = tostring(candidate.action)
      if candidate.action == event.action then
        count(notes.draws, action)
      else
        notes.passed[action] = notes.passed[action] or {}
        count(notes.passed[action], tostring(candidate.veto or candidate.weight == 0 and "no weight" or "bad luck"))
      end
    end
  end)
end

---Whomever it summons is neither counted nor healed.
---@param notes spar.SparringNotes
---@param agent spar.Agent
---@param opponent spar.Agent
local function keep_tally(notes, agent, opponent)
  local world, sums = agent.world, notes.sums
  world:on("action", function(event)
    local is_own, action = event.agent == agent, event.agent.action
    if is_own then
      count(notes.starts, event.action)
    end
    if action and action.hit and (is_own or event.agent == opponent) then
      count(sums, is_own and "attacks" or "attacks faced")
    end
  end)
  world:on("hit", function(event)
    if event.target == agent then
      count(sums, "taken", event.damage)
      count(sums, "landed")
    elseif event.target == opponent then
      count(sums, "dealt", event.damage)
    end
    agent:heal(math.huge)
    opponent:heal(math.huge)
  end)
  for _, kind in ipairs { "dodge", "block", "parry" } do
    world:on(kind, function(event)
      count(sums, "avoided", event.agent == agent and 1 or 0)
      agent:heal(math.huge)
      opponent:heal(math.huge)
    end)
  end
end

---@param agent spar.Agent
---@param opponent spar.Agent
---@param listens boolean
local function spar_with(agent, opponent, listens)
  local world = agent.world
  local notes = { sums = {}, starts = {}, draws = {}, actions = {}, quirks = {}, answers_to = {}, passed = {} }
  world.memory["spar.playtest"] = notes
  take_stock(notes, agent.robot)
  keep_tally(notes, agent, opponent)
  if listens then
    listen(notes, agent)
  end
  while world.time < BOUT_SECONDS and agent.alive and opponent.alive do
    world:wait(SAMPLE_SECONDS)
    local across = math.abs((opponent.x - agent.x) * agent.vy - (opponent.y - agent.y) * agent.vx)
    count(notes.sums, "sideways", across / math.max(agent:distance_to(opponent), 0.01) * SAMPLE_SECONDS)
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
    local subject, other = changed(plain, field ~= "" and field or nil, tonumber(value)), plain
    if mode ~= "duel" then
      subject, other =
        tireless("sparring", subject), tireless("opponent", field == "reactivity" and flurrier or partner)
    end
    local agent = world:spawn(subject, { team = "red" })
    local opponent = world:spawn(other, { x = 6, y = math.random(), team = "blue", facing = 180 })
    if mode ~= "duel" then
      spar_with(agent, opponent, mode == "listen")
    end
  end,
}
